//! A command as the transcript echoes it, with each word's role so that it gets its concept's colour.

use glasskey_protocol::text::argument;
use glasskey_structures::trace::Label;
use serde::Serialize;

use crate::assist::reading::{self, Reading};
use crate::assist::syntax::{self, Kind, Node};
use crate::help;

const MAX_WORDS: usize = 32;
const MAX_WORD_BYTES: usize = 200;
const EXCERPT_CHARS: usize = 40;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Words {
    pub words: Vec<Word>,
    /// How many more the line has.
    pub omitted: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Word {
    /// As it would be typed, ending in "…" if it was cut short.
    pub text: String,
    pub role: WordRole,
    /// The `Label::id` of a member or value.
    pub id: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum WordRole {
    Command,
    Keyword,
    Key,
    /// Also a field or a list's element.
    Member,
    Score,
    Value,
    Deadline,
    Plain,
}

impl Words {
    /// The Redis command starts at `command_at`; any words before it are the console's own.
    pub(crate) fn of(line: &[Vec<u8>], command_at: usize) -> Self {
        let shown = &line[..line.len().min(MAX_WORDS)];
        let (own, command) = shown.split_at(command_at.min(shown.len()));
        let roles = name_then_plain(own).into_iter().chain(roles(command, shown.len() == line.len()));
        let words = shown.iter().zip(roles).map(|(word, role)| {
            let id = matches!(role, WordRole::Member | WordRole::Value).then(|| Label::of(word).id);
            let text = if word.len() > MAX_WORD_BYTES { Label::of(word).text } else { argument(word) };
            Word { text, role, id }
        });
        Self { words: words.collect(), omitted: line.len() - shown.len() }
    }

    /// Short enough to quote in a sentence.
    pub(crate) fn excerpt(&self) -> String {
        let line = self.words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        match line.char_indices().nth(EXCERPT_CHARS) {
            Some((cut, _)) => format!("{}…", &line[..cut]),
            None => line,
        }
    }
}

fn name_then_plain(words: &[Vec<u8>]) -> Vec<WordRole> {
    (0..words.len()).map(|at| if at == 0 { WordRole::Command } else { WordRole::Plain }).collect()
}

fn roles(words: &[Vec<u8>], is_whole: bool) -> Vec<WordRole> {
    let Some((command, args)) = help::resolve(words) else { return name_then_plain(words) };
    let syntax = syntax::parse(command.syntax);
    let role_of = |(at, arg): (usize, &Vec<u8>)| {
        let readings = reading::follow(&syntax, &args[..at]);
        let expected: Vec<_> = readings.iter().flat_map(Reading::expected).collect();
        if expected.iter().any(|node| node.kind == Kind::Keyword && node.text.as_bytes().eq_ignore_ascii_case(arg)) {
            return WordRole::Keyword;
        }
        // In `BLPOP a b 5`, a key or the timeout may follow each key; only the last word is the timeout.
        let ending = syntax.last().filter(|node| is_whole && at + 1 == args.len() && expected.contains(node));
        let placeholder = ending.into_iter().chain(expected).find(|node| node.kind == Kind::Placeholder);
        placeholder.map_or(WordRole::Plain, placeholder_role)
    };
    let name = std::iter::repeat_n(WordRole::Command, words.len() - args.len());
    name.chain(args.iter().enumerate().map(role_of)).collect()
}

fn placeholder_role(node: &Node) -> WordRole {
    match node.text {
        _ if node.names_key() => WordRole::Key,
        "member" | "field" | "element" | "pivot" => WordRole::Member,
        "score" => WordRole::Score,
        "value" => WordRole::Value,
        text if text.ends_with("seconds") => WordRole::Deadline,
        _ => WordRole::Plain,
    }
}
