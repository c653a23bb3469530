//! Splitting one typed command into arguments.

use glasskey_protocol::text::Quote;

use super::MAX_ARGUMENTS;
use super::change::{Change, Changes};
use super::directive::from_command_name;
use super::error::{Fault, ScriptCause};
use super::quotes::{self, Quoted};
use super::slips;
use crate::assist;

const COMMENT_MARKS: [&str; 3] = ["#", "//", "--"];

#[derive(Default)]
pub struct Words {
    pub args: Vec<Vec<u8>>,
    /// Bytes read, up to the line break that ends the command.
    pub len: usize,
    pub changes: Changes,
    pub has_lookalike_number: bool,
}

/// Reads the command that `text` starts with, over as many lines as it takes.
///
/// An unusual space may be data, as in `山田　太郎`, or damage from a web page. The first reading takes it for data.
/// One in a place where it cannot be data shows that the line is damaged, and the line is read again.
pub fn read(text: &str) -> Result<Words, Fault> {
    let mut unusual_spaces_separate = false;
    loop {
        let words = Words::default();
        match (Splitter { text, words, unusual_spaces_separate, end_of_spaces: 0, last_is_bare: false }).split() {
            Ok(words) => return Ok(words),
            Err(Stop::Fault(fault)) => return Err(fault),
            Err(Stop::UnusualSeparator) => unusual_spaces_separate = true,
        }
    }
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || is_unusual_space(c)
}

pub fn is_unusual_space(c: char) -> bool {
    !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}'))
}

/// Skips spaces, but stays on the line.
pub fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|c| c != '\n' && is_space(c))
}

pub fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

/// The text after the line that ends at `len`.
pub fn below(text: &str, len: usize) -> &str {
    text.get(len + 1..).unwrap_or_default()
}

pub fn after_comment_mark(text: &str) -> Option<&str> {
    COMMENT_MARKS.iter().find_map(|mark| text.strip_prefix(mark))
}

fn at_line_end(text: &str) -> bool {
    text.is_empty() || text.starts_with('\n')
}

enum Stop {
    Fault(Fault),
    UnusualSeparator,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

struct Splitter<'a> {
    text: &'a str,
    words: Words,
    unusual_spaces_separate: bool,
    /// Where the last run of spaces that was looked past ends, so that a long run is not crossed once per space.
    end_of_spaces: usize,
    /// Whether the latest argument has no quotes.
    last_is_bare: bool,
}

impl<'a> Splitter<'a> {
    fn split(mut self) -> Result<Words, Stop> {
        while let Some(c) = self.peek().filter(|&c| c != '\n') {
            if self.separates(c) {
                self.words.len += c.len_utf8();
            } else if self.is_comment(self.rest()) {
                self.words.changes.add(Change::CommentSkipped);
                self.words.len += first_line(self.rest()).len();
            } else if !self.continue_line()? {
                self.argument()?;
            }
        }
        if self.unusual_spaces_separate {
            self.words.changes.add(Change::UnusualSpaces);
        }
        if let Some(slip) = slips::in_last_word(self.command()).filter(|_| self.last_is_bare) {
            self.words.changes.add(slip);
        }
        Ok(self.words)
    }

    fn argument(&mut self) -> Result<(), Stop> {
        if self.words.args.len() == MAX_ARGUMENTS {
            return Err(Fault::from(ScriptCause::TooManyArguments { limit: MAX_ARGUMENTS as u32 }).into());
        }
        if let Some(quoted) = quotes::curly(self.rest(), &mut self.words.changes) {
            self.words.args.push(Vec::new());
            return self.end_with(quoted);
        }
        self.words.args.push(Vec::new());
        let mut has_backslash = false;
        while let Some(c) = self.peek().filter(|&c| !self.separates(c)) {
            if let Some(quoted) = self.quoted_part(c)? {
                return self.end_with(quoted);
            }
            // The backslash that ends `C:\temp\` belongs to the path.
            if c == '\\' && !has_backslash && self.continue_line()? {
                continue;
            }
            has_backslash |= c == '\\';
            if is_unusual_space(c) {
                self.keep_unusual_space(c)?;
            }
            self.append(c.encode_utf8(&mut [0; 4]).as_bytes(), c.len_utf8());
        }
        self.last_is_bare = true;
        self.words.has_lookalike_number |= self.words.args.last().is_some_and(|word| slips::is_lookalike_number(word));
        Ok(())
    }

    /// The quoted string that `c` opens here, if it does.
    fn quoted_part(&mut self, c: char) -> Result<Option<Quoted>, Fault> {
        let Some(quote) = u8::try_from(c).ok().and_then(Quote::opened_by) else { return Ok(None) };
        let (offset, rest) = (self.words.len, self.rest());
        if self.words.args.last().is_some_and(Vec::is_empty) {
            let quoted = quotes::straight(rest, quote, &mut self.words.changes);
            return quoted.map(Some).ok_or(Fault::unfinished(offset, ScriptCause::UnclosedQuote));
        }
        // redis-cli lets a quote open inside a word, as in name="Amy Li". Such a quote stays on its line, or the
        // inch mark in 5" could swallow the commands below it.
        if quote == Quote::Double {
            return quotes::within_line(rest, quote).map(Some).ok_or(Fault::at(offset, ScriptCause::UnclosedQuote));
        }
        let follows_letter = self.text[..offset].ends_with(|c: char| c.is_alphanumeric() || c == '\\');
        let quoted = if follows_letter { None } else { quotes::within_line(rest, quote) };
        let quoted = quoted.filter(|quoted| rest[quoted.len..].chars().next().is_none_or(is_space));
        if quoted.is_none() {
            self.words.changes.add(Change::Apostrophe);
        }
        Ok(quoted)
    }

    /// A closing quote must be the end of its argument.
    fn end_with(&mut self, quoted: Quoted) -> Result<(), Stop> {
        let (offset, source) = (self.words.len, &self.rest()[..quoted.len]);
        self.append(&quoted.content, quoted.len);
        self.last_is_bare = false;
        match self.peek() {
            None => Ok(()),
            Some(c) if self.separates(c) => Ok(()),
            Some(c) if is_unusual_space(c) => Err(Stop::UnusualSeparator),
            _ if self.continue_line()? => Ok(()),
            _ => Err(match source.matches('\n').count() as u32 {
                0 => Fault::at(offset, ScriptCause::TextAfterQuote).into(),
                lines_below => Fault::at(offset, ScriptCause::MismatchedQuote { lines_below }).into(),
            }),
        }
    }

    /// Fails if this one cannot be data, being beside the command's name or before a comment.
    fn keep_unusual_space(&mut self, c: char) -> Result<(), Stop> {
        let beside_name = match self.command() {
            [] | [_] => true,
            [_, argument] => argument.is_empty(),
            _ => false,
        };
        let starts_run = self.words.len >= self.end_of_spaces;
        if beside_name || (starts_run && self.is_comment_after_spaces()) {
            return Err(Stop::UnusualSeparator);
        }
        if starts_run {
            self.end_of_spaces = self.text.len() - skip_spaces(self.rest()).len();
        }
        if c != '\u{3000}' {
            self.words.changes.add(Change::UnusualSpaceKept);
        }
        Ok(())
    }

    fn is_comment_after_spaces(&mut self) -> bool {
        // If the space stands at the start of a word, that word is not an argument yet.
        let started = self.words.args.pop_if(|argument| argument.is_empty());
        let is_comment = self.is_comment(skip_spaces(self.rest()));
        self.words.args.extend(started);
        is_comment
    }

    /// Whether the word that `text` starts with begins a comment, after the arguments so far.
    fn is_comment(&self, text: &str) -> bool {
        let Some(after) = after_comment_mark(text) else { return false };
        let is = |word: &[u8], name: &str| word.eq_ignore_ascii_case(name.as_bytes());
        let stands_alone = after.starts_with(is_space) && !at_line_end(skip_spaces(after));
        match self.command() {
            [] => true,
            // To SORT, `GET #` means the element itself.
            [name, _, .., last] if (is(name, "sort") || is(name, "sort_ro")) && is(last, "get") => {
                stands_alone && !text.starts_with('#')
            }
            [name] if is(name, ".pause") || is(name, ".resume") => true,
            [name, _] if is(name, ".wait") || is(name, ".client") || is(name, ".close") => true,
            command => stands_alone || !assist::has_room_after(command),
        }
    }

    /// Steps over a final backslash and its line break, if that is what comes next.
    fn continue_line(&mut self) -> Result<bool, Fault> {
        let Some(after) = self.rest().strip_prefix('\\').map(skip_spaces).filter(|after| at_line_end(after)) else {
            return Ok(false);
        };
        if after.len() <= 1 {
            return Err(Fault::unfinished(self.words.len, ScriptCause::TrailingBackslash));
        }
        self.words.changes.add(Change::LineContinued);
        self.words.len = self.text.len() - after.len() + 1;
        Ok(true)
    }

    /// The arguments so far, from the command's name on.
    fn command(&self) -> &[Vec<u8>] {
        from_command_name(&self.words.args)
    }

    fn append(&mut self, content: &[u8], source_len: usize) {
        if let Some(argument) = self.words.args.last_mut() {
            argument.extend_from_slice(content);
        }
        self.words.len += source_len;
    }

    fn separates(&self, c: char) -> bool {
        if c.is_ascii() { c.is_whitespace() } else { self.unusual_spaces_separate && is_unusual_space(c) }
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.words.len..]
    }
}
