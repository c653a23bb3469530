//! One input's text, as the lines that the console runs one at a time.

use crate::clients::MAX_CLIENTS;
use crate::entry::Refusal;
use crate::script::{self, Action, Line, Note, Script};

/// A command repeated more often than this is one step, with one entry for all its runs.
const MAX_SEPARATE_RUNS: u32 = 20;

pub(crate) struct Paste {
    pub lines: Vec<Line>,
    pub notes: Vec<Note>,
}

impl Paste {
    /// Refuses all of the text if one line cannot run, and says which.
    pub fn read(text: &str) -> Result<Self, (u32, Refusal)> {
        let Script { lines, notes } =
            script::parse(text).map_err(|error| (error.line, Refusal::Unreadable { cause: error.cause }))?;
        let is_past_limit = |line: &&Line| matches!(line.action, Action::Client(number) if number > MAX_CLIENTS);
        if let Some(line) = lines.iter().find(is_past_limit) {
            return Err((line.number, Refusal::ClientNumber { limit: MAX_CLIENTS }));
        }
        let lines = lines.into_iter().flat_map(|line| {
            let copies = if line.repeat <= MAX_SEPARATE_RUNS { line.repeat } else { 1 };
            std::iter::repeat_n(Line { repeat: line.repeat / copies, ..line }, copies as usize)
        });
        Ok(Self { lines: lines.collect(), notes })
    }
}
