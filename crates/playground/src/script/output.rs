//! Recognising what Redis printed: replies, and the lines of `MONITOR`.

use glasskey_protocol::text::Quote;

use super::prompt::starts_with_command;
use super::words::{after_comment_mark, is_space, skip_spaces};

/// A terminal may wrap a long string over this many lines and still have it seen as one reply.
const MAX_WRAPPED_LINES: usize = 200;

const STATUSES: [&str; 8] = ["OK", "QUEUED", "PONG", "nil", "Invalid argument(s)", "...", "…", "^C"];

const STATUS_STARTS: [&str; 8] = [
    "-> Redirected to slot",
    "Reading messages",
    "Background saving ",
    "Background append only file ",
    "Warning: Using a password",
    "Could not connect to Redis",
    "ERR ",
    "WRONGTYPE ",
];

const TYPE_NAMES: [&str; 9] = ["none", "string", "list", "set", "zset", "hash", "stream", "array", "vectorset"];

pub fn is_fence(line: &str) -> bool {
    ['`', '~'].iter().any(|&mark| {
        let label = line.trim_start_matches(mark);
        line.len() - label.len() >= 3 && !label.contains(mark)
    })
}

/// Whether a trimmed line is laid out as a reply to the `previous` command.
pub fn is_reply(line: &str, previous: &[u8]) -> bool {
    let only_comment = |rest: &str| rest.is_empty() || after_comment_mark(skip_spaces(rest)).is_some();
    let is = |word: &&str| line.strip_prefix(word).is_some_and(only_comment);
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.len() < line.len() && after_digits.starts_with([')', '#', '~']);
    let is_number = line.ends_with(|c: char| c.is_ascii_digit()) && line.parse::<f64>().is_ok();
    // `(integer) 5`, `(nil)`, `(empty array)`, and the `(1.52s)` after a slow command.
    let is_labelled = line.starts_with('(') && line.contains(')');
    // A string that is cut short or badly escaped is no command either. Only `"SET" "a" "1"` goes on after a space.
    let goes_on = |len: usize| line[len..].starts_with(is_space) && !only_comment(&line[len..]);
    let is_string = line.starts_with('"') && !string_len(line).is_some_and(goes_on);
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_stream_id = line.split_once('-').is_some_and(|(ms, sequence)| is_digits(ms) && is_digits(sequence));
    // `used_memory:1024`, `id=3 addr=…`, `Value at:0x7f…`
    let follows = |name: &&str| previous.eq_ignore_ascii_case(name.as_bytes());
    let first_word = line.strip_prefix("Value ").unwrap_or(line).split(is_space).next().unwrap_or_default();
    let is_report = ["info", "client", "debug"].iter().any(follows) && first_word.contains([':', '=']);
    is_numbered
        || is_stream_id
        || is_report
        || is_number
        || is_labelled
        || is_string
        || STATUSES.iter().any(is)
        || STATUS_STARTS.iter().any(|start| line.starts_with(start))
        || (previous.eq_ignore_ascii_case(b"type") && TYPE_NAMES.iter().any(is))
}

/// If `text` starts with a string reply that a terminal wrapped over several lines, its length.
pub fn wrapped_reply_len(text: &str) -> Option<usize> {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next()?;
    let start = first.len() - first.trim_start_matches(|c: char| c.is_ascii_digit() || " \t)~#".contains(c)).len();
    if !first[start..].starts_with('"') || string_len(&first[start..]).is_some() {
        return None;
    }
    // A reply that was only cut short must not take the commands below with it.
    let wrapped = lines.take(MAX_WRAPPED_LINES).take_while(|line| !starts_with_command(line));
    let limit = first.len() + wrapped.map(str::len).sum::<usize>();
    let end = start + string_len(&text[start..limit])?;
    text[end..].chars().next().is_none_or(is_space).then_some(end)
}

fn string_len(text: &str) -> Option<usize> {
    text.starts_with('"').then(|| Quote::Double.read(text.as_bytes(), &mut Vec::new()))?
}

/// `1700000000.000101 [0 127.0.0.1:50000] "get" "k"`
pub struct Monitored<'a> {
    pub database: u32,
    pub from_lua: bool,
    pub command: &'a str,
}

pub fn monitored(line: &str) -> Option<Monitored<'_>> {
    let after_time = line.trim_start_matches('+').trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let source = after_time.strip_prefix(" [").filter(|_| after_time.len() < line.len())?;
    let (database, rest) = source.split_once(' ')?;
    let (client, command) = rest.split_once("] ")?;
    Some(Monitored { database: database.parse().ok()?, from_lua: client == "lua", command })
}
