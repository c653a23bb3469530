//! Unquoted words that keep the meaning redis-cli gives them, though it is probably not the one meant.

use super::change::Change;
use crate::assist;

/// What is doubtful about the last word of a command.
pub fn in_last_word(command: &[Vec<u8>]) -> Option<Change> {
    let (last, before) = command.split_last()?;
    let is_marked = |word: &Vec<u8>| word.starts_with(b"#") || word.starts_with(b"//");
    // `SET colour #fff` needs its last word, and `SADD tags #a #b` is a list of tags.
    if is_marked(last) && !before.iter().any(is_marked) && assist::is_complete(before) {
        return Some(Change::CommentMarkKept);
    }
    [";", "；"].iter().any(|mark| last.ends_with(mark.as_bytes())).then_some(Change::SemicolonKept)
}

/// Whether it reads as a number to a person but not to Redis, like `–1` with an en dash or a full-width `１０`.
pub fn is_lookalike_number(word: &[u8]) -> bool {
    let is_digit = |c: char| matches!(c, '0'..='9' | '０'..='９');
    let is_sign = |c: char| matches!(c, '(' | '+' | '-' | '.' | '‐'..='―' | '−' | '（' | '＋' | '－' | '．');
    let is_number = |text: &str| match text.trim_start_matches(is_sign) {
        "inf" => true,
        digits => !digits.is_empty() && digits.chars().all(|c| is_digit(c) || is_sign(c)),
    };
    !word.is_ascii() && str::from_utf8(word).is_ok_and(is_number)
}
