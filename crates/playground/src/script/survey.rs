//! Looking a paste over before reading it: one prompt anywhere makes every line without a prompt output.

use super::invocation::{self, Commands, Invocation};
use super::shell::{self, ShellLine};
use super::words::{self, below, first_line};
use super::{library, prompt};

/// Every prompt has one of these in it. Most long pastes have none, and need no closer look.
const PROMPT_SIGNS: [&str; 3] = [">", "$ ", "-cli"];

/// A `>` inside a command's multi-line string is no prompt, so commands are stepped over whole.
pub fn has_prompts(text: &str) -> bool {
    if !PROMPT_SIGNS.iter().any(|sign| text.contains(sign)) {
        return false;
    }
    let mut rest = text;
    while !rest.is_empty() {
        let line = first_line(rest);
        let mut len = line.len();
        if let Some(library) = library::len(rest) {
            len = library + first_line(&rest[library..]).len();
        } else if let Some((start, call)) = shell_call(rest) {
            // A bare `$ redis-cli` only opens a session, and says nothing of how the lines below are written.
            let opens_session = |index| {
                matches!(invocation::read(&call.stages, index), Ok(Some(Invocation { commands: Commands::None, .. })))
            };
            if call.fault.is_some() || (start > 0 && !(0..call.stages.len()).any(opens_session)) {
                return true;
            }
            len = start + call.len;
        } else if prompt::redis(line).is_some() {
            return true;
        } else if prompt::starts_with_command(line) {
            match words::read(rest) {
                Ok(words) => len = words.len,
                Err(fault) if fault.at_end => return rest.lines().filter_map(prompt::redis).any(|prompt| !prompt.bare),
                Err(fault) => len = fault.offset + first_line(&rest[fault.offset..]).len(),
            }
        }
        rest = below(rest, len);
    }
    false
}

/// The call of redis-cli that `text` starts with, and the length of the shell's prompt before it.
pub fn shell_call(text: &str) -> Option<(usize, ShellLine)> {
    let line = first_line(text);
    let start = prompt::shell(line)?;
    // The first line alone settles it, so that a stray quote in prose is not followed through the whole paste.
    let runs_redis_cli = shell::read(&line[start..]).stages.iter().any(|s| invocation::program_position(s).is_some());
    runs_redis_cli.then(|| (start, shell::read(&text[start..])))
}
