//! Quoted strings, straight and curly.

use glasskey_protocol::text::Quote;

use super::change::{Change, Changes};
use super::words::is_space;

/// A string's content, and the length of its source with both quotes.
pub struct Quoted {
    pub content: Vec<u8>,
    pub len: usize,
}

/// The string that `text` opens with a straight quote, if that is ever closed.
pub fn straight(text: &str, quote: Quote, changes: &mut Changes) -> Option<Quoted> {
    let bytes = text.as_bytes();
    let (mut content, mut position) = (Vec::new(), 1);
    loop {
        let rest = &bytes[position..];
        if *rest.first()? == bytes[0] {
            if quote == Quote::Double || !is_inside_word(text, position) {
                return Some(Quoted { content, len: position + 1 });
            }
            changes.add(Change::Apostrophe);
        }
        if quote == Quote::Double && rest.starts_with(b"\\\n") {
            changes.add(Change::LineContinued);
            position += 2;
            continue;
        }
        if rest[0] == b'\n' {
            changes.add(Change::MultilineString);
        }
        let (byte, len) = quote.unescape(rest)?;
        content.push(byte);
        position += len;
    }
}

/// The string that `text` opens, by redis-cli's rules alone, if it is closed on the same line.
pub fn within_line(text: &str, quote: Quote) -> Option<Quoted> {
    let bytes = text.as_bytes();
    let (mut content, mut position) = (Vec::new(), 1);
    while *bytes.get(position)? != bytes[0] {
        let (byte, len) = quote.unescape(&bytes[position..])?;
        if bytes[position + len - 1] == b'\n' {
            return None;
        }
        content.push(byte);
        position += len;
    }
    Some(Quoted { content, len: position + 1 })
}

/// Whether the character at `position` has a letter or digit on both sides.
pub fn is_inside_word(text: &str, position: usize) -> bool {
    let (before, from) = text.split_at(position);
    before.ends_with(char::is_alphanumeric) && from.chars().nth(1).is_some_and(char::is_alphanumeric)
}

/// The string that `text` opens with a curly quote, if its partner ends an argument. Otherwise the quote is just a
/// character, as it is to redis-cli.
pub fn curly(text: &str, changes: &mut Changes) -> Option<Quoted> {
    let opener = text.chars().next().filter(|c| matches!(c, '“' | '”' | '„' | '‘'))?;
    let quote = straightened(opener)?;
    let (end, closer) = closing_quote(text, quote)?;
    let inner = &text[opener.len_utf8()..end];
    changes.add(Change::CurlyQuotes);
    if inner.contains('\n') {
        changes.add(Change::MultilineString);
    }
    let source = if was_curled_by_editor(inner) { inner.chars().map(straighten).collect() } else { inner.to_owned() };
    let (mut content, mut rest) = (Vec::new(), source.as_bytes());
    while let Some((byte, len)) = quote.unescape(rest) {
        content.push(byte);
        rest = &rest[len..];
    }
    Some(Quoted { content, len: end + closer.len_utf8() })
}

/// Steps over one level of inner quotation, as in `“say “hi” twice”`. Giving up at anything stranger also keeps a
/// paste full of stray quotes from being searched to its end once for each.
fn closing_quote(text: &str, quote: Quote) -> Option<(usize, char)> {
    let (mut nested, mut escaped, mut first_line) = (false, false, true);
    for (position, c) in text.char_indices().skip(1) {
        let counts = !escaped && straightened(c) == Some(quote) && !(c == '’' && is_inside_word(text, position));
        escaped = c == '\\' && !escaped;
        first_line &= c != '\n';
        if !counts {
            continue;
        }
        let ends_word = text[position + c.len_utf8()..].chars().next().is_none_or(is_space);
        let opens = matches!(c, '“' | '„' | '‘') && !ends_word;
        match (opens, nested) {
            (true, false) if first_line => nested = true,
            (true, _) => return None,
            (false, true) => nested = false,
            (false, false) => return ends_word.then_some((position, c)),
        }
    }
    None
}

/// An editor that curled the outer quotes curled the inner ones too, which breaks JSON and Lua. In Chinese prose,
/// though, they are the proper punctuation.
fn was_curled_by_editor(inner: &str) -> bool {
    inner.contains(['{', '[', '(', '=']) || inner.chars().all(|c| c < '\u{3000}')
}

/// Blog engines turn a quote after a digit into a prime.
fn straightened(c: char) -> Option<Quote> {
    match c {
        '“' | '”' | '„' | '″' => Some(Quote::Double),
        '‘' | '’' | '′' => Some(Quote::Single),
        _ => None,
    }
}

fn straighten(c: char) -> char {
    match straightened(c) {
        Some(Quote::Double) => '"',
        Some(Quote::Single) => '\'',
        None => c,
    }
}
