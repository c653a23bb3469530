//! The server's scripts and function libraries.

use crate::commands::{Command, Flags};
use crate::context::Env;
use crate::report::Report;

#[derive(Default)]
pub struct Scripts {
    /// Whether scripts may call commands flagged `noscript`.
    pub allows_any_command: bool,
}

/// Function libraries that have been checked, and are not yet in use.
pub struct Libraries;

impl Scripts {
    /// A command's flags. Those of `EVAL` and `FCALL` depend on what the script declares.
    #[inline]
    pub fn flags_of(&self, command: &Command, _words: &[&[u8]]) -> Flags {
        command.flags
    }

    /// The code of each function library, as a snapshot holds it.
    pub fn library_sources(&self) -> Vec<Vec<u8>> {
        Vec::new()
    }

    /// Compiles a snapshot's libraries, or says what is wrong with one.
    pub fn prepare_libraries(sources: &[Vec<u8>]) -> Result<Libraries, String> {
        if sources.is_empty() { Ok(Libraries) } else { Err("Lua functions are not available in Glasskey".into()) }
    }

    pub fn replace_libraries(&mut self, _libraries: Libraries) {}
}

/// The scripts' lines of `INFO memory`.
pub fn report(_env: &Env, _report: &mut Report) {}
