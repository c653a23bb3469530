//! A library of Lua functions, pasted as the file that a tutorial would have you save and load.

use super::survey::shell_call;
use super::{output, prompt};

/// The length of the library that `text` starts with: up to a code fence, a prompt or a Redis command.
pub fn len(text: &str) -> Option<usize> {
    let source = text.trim_start_matches([' ', '\t']).starts_with("#!lua name=").then_some(text)?;
    let mut lines = source.split_inclusive('\n');
    let shebang = lines.next()?.len();
    let len = shebang + lines.take_while(|line| is_lua(line.trim_end())).map(str::len).sum::<usize>();
    Some(source[..len].trim_end().len())
}

/// Lua has a `function` and a `type` of its own, so but for `fcall` only a name in capitals counts as a command.
fn is_lua(line: &str) -> bool {
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_loud = !name.is_empty() && !name.contains(|c: char| c.is_ascii_lowercase());
    let is_command =
        (is_loud || name.starts_with("fcall")) && !rest.starts_with('=') && prompt::starts_with_command(name);
    let is_next_library = line.starts_with("#!");
    !(is_command
        || is_next_library
        || output::is_fence(line)
        || prompt::redis(line).is_some()
        || shell_call(line).is_some())
}

/// Whether this line of a shell only loads a library from its file.
pub fn is_loaded_by(shell_line: &str) -> bool {
    shell_line.to_ascii_lowercase().contains("function load")
}
