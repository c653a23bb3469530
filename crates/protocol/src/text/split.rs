//! Splitting a typed line into arguments, as redis-cli and the server's inline protocol both do.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitError {
    UnclosedQuote,
    TextAfterQuote,
}

impl fmt::Display for SplitError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::UnclosedQuote => "a quote is never closed",
            Self::TextAfterQuote => "a closing quote must be followed by a space",
        })
    }
}

impl std::error::Error for SplitError {}

/// A space to C, which unlike Rust counts the vertical tab.
pub fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

pub fn split_line(mut line: &[u8]) -> Result<Vec<Vec<u8>>, SplitError> {
    let mut args = Vec::new();
    while let Some(start) = line.iter().position(|&byte| !is_space(byte)) {
        line = &line[start..];
        let bare_len = line.iter().position(|byte| b" \t\r\n\"'".contains(byte)).unwrap_or(line.len());
        let mut arg = line[..bare_len].to_vec();
        line = &line[bare_len..];
        // A quote may open in the middle of a word, but its closing ends the word.
        if let Some(quote) = line.first().copied().and_then(Quote::opened_by) {
            line = &line[quote.read(line, &mut arg).ok_or(SplitError::UnclosedQuote)?..];
            if line.first().is_some_and(|&byte| !is_space(byte)) {
                return Err(SplitError::TextAfterQuote);
            }
        }
        args.push(arg);
    }
    Ok(args)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quote {
    /// Knows `\n`, `\r`, `\t`, `\a`, `\b` and `\xff`. Any other byte after a backslash stands for itself.
    Double,
    /// Knows only `\'`.
    Single,
}

impl Quote {
    pub fn opened_by(byte: u8) -> Option<Self> {
        match byte {
            b'"' => Some(Self::Double),
            b'\'' => Some(Self::Single),
            _ => None,
        }
    }

    /// Appends the content of the quoted string that `text` starts with. Returns its length with both quotes, or
    /// `None` if it is never closed.
    pub fn read(self, text: &[u8], content: &mut Vec<u8>) -> Option<usize> {
        let mut position = 1;
        while text.get(position)? != &text[0] {
            let (byte, len) = self.unescape(&text[position..])?;
            content.push(byte);
            position += len;
        }
        Some(position + 1)
    }

    /// The first byte that `text` means between these quotes, and how many bytes spell it.
    pub fn unescape(self, text: &[u8]) -> Option<(u8, usize)> {
        let hex = |digit: u8| char::from(digit).to_digit(16).map(|value| value as u8);
        Some(match (self, text) {
            (Self::Double, &[b'\\', b'x', high, low, ..]) if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (hex(high)? << 4 | hex(low)?, 4)
            }
            (Self::Double, [b'\\', b'n', ..]) => (b'\n', 2),
            (Self::Double, [b'\\', b'r', ..]) => (b'\r', 2),
            (Self::Double, [b'\\', b't', ..]) => (b'\t', 2),
            (Self::Double, [b'\\', b'a', ..]) => (0x07, 2),
            (Self::Double, [b'\\', b'b', ..]) => (0x08, 2),
            (Self::Double, &[b'\\', byte, ..]) | (Self::Single, &[b'\\', byte @ b'\'', ..]) => (byte, 2),
            _ => (*text.first()?, 1),
        })
    }
}
