//! Recognising what a terminal printed before the command.

use super::words::{after_comment_mark, is_space, skip_spaces};
use crate::help::is_redis_command;

/// No prompt is longer, so long lines of data are not searched for one.
const MAX_PROMPT_LEN: usize = 200;

pub const SUBSCRIBED: &str = "(subscribed mode)";

#[derive(Clone, Copy)]
pub struct Prompt {
    /// Bytes from the start of the line, with any indentation.
    pub len: usize,
    /// Just a `>` or `$`, which other text can start with too.
    pub bare: bool,
    /// The 2 of `127.0.0.1:6379[2]>`.
    pub database: Option<u32>,
}

/// The prompt of redis-cli, or the `>` that documentation writes for it.
pub fn redis(line: &str) -> Option<Prompt> {
    let first = single(line)?;
    // A session quoted in Markdown or mail has a `>` before each prompt.
    let second = single(&line[first.len..]).filter(|second| first.bare && !second.bare);
    Some(second.map_or(first, |second| Prompt { len: first.len + second.len, ..second }))
}

fn single(line: &str) -> Option<Prompt> {
    let text = skip_spaces(line);
    let indent = line.len() - text.len();
    if let Some(command) = text.strip_prefix("$ ") {
        // Lower case is left to the shell, which has a `set` and an `echo` of its own.
        let name = first_word(command);
        let is_redis = !name.contains(|c: char| c.is_ascii_lowercase()) && is_command(name);
        return is_redis.then_some(Prompt { len: indent + 1, bare: true, database: None });
    }
    let end = text.bytes().take(MAX_PROMPT_LEN).position(|byte| byte == b'>')?;
    let mut name = text[..end].trim_end();
    for state in [SUBSCRIBED, "(TX)"] {
        name = name.strip_suffix(state).unwrap_or(name);
    }
    let numbered = name.strip_suffix(']').and_then(|name| name.rsplit_once('['));
    let (name, database) = match numbered.and_then(|(name, number)| Some((name, number.parse().ok()?))) {
        Some((name, number)) => (name, Some(number)),
        None => (name, None),
    };
    is_server(name).then_some(Prompt { len: indent + end + 1, bare: end == 0, database })
}

fn is_server(name: &str) -> bool {
    let is_host = |host: &str| host.chars().all(|c| c.is_alphanumeric() || ".-_:[]%@".contains(c));
    let is_address = |text: &str| {
        text.rsplit_once(':')
            .is_some_and(|(host, port)| !host.is_empty() && is_host(host) && port.parse::<u16>().is_ok())
    };
    let lower = name.to_ascii_lowercase();
    match ["redis", "valkey"].iter().find_map(|product| lower.strip_prefix(product)) {
        // Old versions put `redis ` before the address, and all do before a socket's path.
        Some(rest) => is_host(rest) || rest.strip_prefix(' ').is_some_and(|at| is_address(at) || at.starts_with('/')),
        None => name.is_empty() || name == "not connected" || is_address(name),
    }
}

/// Where the shell's command starts, in a line that may call redis-cli: after `$`, `[me@box ~]#` or `C:\Redis>`,
/// or at 0 if there is no prompt.
pub fn shell(line: &str) -> Option<usize> {
    // Every line of a paste comes through here, and one character is much quicker to search for than a word.
    let mut dashes = line.match_indices('-').map(|(position, _)| line.split_at(position));
    let program = dashes.find_map(|(before, after)| {
        let path = before.strip_suffix("redis").or(before.strip_suffix("valkey"))?;
        after.starts_with("-cli").then_some(path.len())
    })?;
    let text = skip_spaces(line);
    let name = first_word(text);
    if after_comment_mark(text).is_some() || is_command(name) {
        // The shell has an `echo` too, which may be feeding redis-cli.
        return (name == "echo").then_some(0);
    }
    let before = line[..program].split(['"', '\'', '|', '=']).next()?;
    if let Some((position, mark)) = before.match_indices(['$', '#', '%', '>', '❯']).next() {
        return Some(position + mark.len());
    }
    // This style of zsh prompt ends in the directory's name, with no mark after it.
    let last_word = before.trim_end_matches(|c| !is_space(c)).len();
    Some(if text.starts_with('➜') { last_word } else { 0 })
}

pub fn starts_with_command(line: &str) -> bool {
    is_command(first_word(line))
}

fn is_command(word: &str) -> bool {
    is_redis_command(word.as_bytes())
}

fn first_word(text: &str) -> &str {
    skip_spaces(text).split(is_space).next().unwrap_or_default()
}
