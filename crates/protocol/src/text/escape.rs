//! Showing bytes to a person.

/// Printable UTF-8 as it is, and everything else in redis-cli's escapes, so that different bytes never look alike.
pub fn readable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    push_escaped(&mut text, bytes, "\\");
    text
}

/// A message such as an error, in which a backslash is only a backslash.
pub(crate) fn prose(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    push_escaped(&mut text, bytes, "");
    text
}

/// As redis-cli shows a string, except that UTF-8 stays readable.
pub fn quoted(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() + 2);
    text.push('"');
    push_escaped(&mut text, bytes, "\\\"");
    text.push('"');
    text
}

/// As a person would type it: bare if neither redis-cli nor the reader of pasted scripts could mistake it.
pub fn argument(bytes: &[u8]) -> String {
    let is_plain = |c: char| is_visible(c) && !c.is_whitespace() && !"\"'\\|;&“”„‘".contains(c);
    let looks_like_comment = |text: &str| ["#", "//", "--"].iter().any(|mark| text.starts_with(mark));
    match str::from_utf8(bytes) {
        Ok(text) if !text.is_empty() && text.chars().all(is_plain) && !looks_like_comment(text) => text.to_owned(),
        _ => quoted(bytes),
    }
}

/// A command as a person would type it.
pub fn command_line(args: &[impl AsRef<[u8]>]) -> String {
    args.iter().map(|arg| argument(arg.as_ref())).collect::<Vec<_>>().join(" ")
}

fn push_escaped(text: &mut String, bytes: &[u8], reserved: &str) {
    for chunk in bytes.utf8_chunks() {
        let mut previous = ' ';
        for c in chunk.valid().chars() {
            match c {
                '\\' | '"' if reserved.contains(c) => text.extend(['\\', c]),
                '\n' => text.push_str("\\n"),
                '\r' => text.push_str("\\r"),
                '\t' => text.push_str("\\t"),
                '\x07' => text.push_str("\\a"),
                '\x08' => text.push_str("\\b"),
                c if is_visible(c) || shapes_emoji(previous, c) => text.push(c),
                c => push_hex(text, c.encode_utf8(&mut [0; 4]).as_bytes()),
            }
            previous = c;
        }
        push_hex(text, chunk.invalid());
    }
}

fn push_hex(text: &mut String, bytes: &[u8]) {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    for byte in bytes {
        text.extend(['\\', 'x', digit(byte >> 4), digit(byte & 15)]);
    }
}

/// False for what draws nothing, reorders the text around it, or passes for a plain space. The ideographic space is
/// plainly wider, and is ordinary in Chinese and Japanese.
fn is_visible(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    let is_other_space = c.is_whitespace() && c != '\u{3000}';
    // Unicode's default-ignorable code points, then private use and non-characters.
    let draws_nothing = matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e000}'..='\u{f8ff}' | '\u{fdd0}'..='\u{fdef}' | '\u{fffe}'..='\u{ffff}'
        | '\u{e0000}'..);
    !(c.is_control() || is_other_space || draws_nothing)
}

/// The joiner and the presentation selector are invisible alone, but are part of emoji such as ❤️ and 👩‍💻.
fn shapes_emoji(previous: char, c: char) -> bool {
    let is_symbol = matches!(previous, '\u{203c}'..='\u{2049}' | '\u{2122}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    match c {
        '\u{fe0f}' => is_symbol,
        '\u{200d}' => is_symbol || previous == '\u{fe0f}',
        _ => false,
    }
}
