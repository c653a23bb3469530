//! A line that is still being typed, whose last word may be unfinished or inside an open quote.

use glasskey_protocol::text::Quote;

pub struct Typed {
    /// The words that a space has ended.
    pub finished: Vec<Vec<u8>>,
    /// The word at the caret, without its quotes.
    pub current: Vec<u8>,
    /// The byte offset of that word, or the length of the line if none is begun.
    pub current_start: usize,
}

impl Typed {
    pub fn read(line: &str) -> Self {
        let mut typed = Self { finished: Vec::new(), current: Vec::new(), current_start: 0 };
        let mut position = 0;
        while let Some(c) = line[position..].chars().next() {
            let rest = &line.as_bytes()[position..];
            let at_start = position == typed.current_start;
            if let Some(quote) = Quote::opened_by(rest[0]).filter(|_| at_start) {
                position += quote.read(rest, &mut typed.current).unwrap_or(rest.len());
                continue;
            }
            position += c.len_utf8();
            if c.is_ascii_whitespace() || (c.is_whitespace() && typed.finished.is_empty()) {
                if !at_start {
                    typed.finished.push(std::mem::take(&mut typed.current));
                }
                typed.current_start = position;
            } else {
                typed.current.extend_from_slice(&rest[..c.len_utf8()]);
            }
        }
        typed
    }
}
