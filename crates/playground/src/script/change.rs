//! The ways in which a paste is read differently from how redis-cli would read it, or perhaps from how it was meant.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Change {
    /// A prompt such as `127.0.0.1:6379>` was taken off.
    PromptRemoved,
    /// A reply, or other text that is no command, was skipped.
    OutputSkipped,
    /// A line before the first prompt looks like a command, but has no prompt and so was skipped.
    UnpromptedSkipped,
    FenceSkipped,
    CommentSkipped,
    /// `exit`, `quit`, `clear` or the start of a redis-cli session, which mean nothing here.
    SessionLineSkipped,
    /// The command was taken out of a shell's call of `redis-cli`, whose connection and format options were dropped.
    ShellUnwrapped,
    /// The shell sent the reply on to a file or another program; here it is shown.
    RedirectIgnored,
    /// Lua that starts with `#!lua name=` was put in a `FUNCTION LOAD REPLACE`.
    LibraryLoaded,
    MonitorReplayed,
    /// `MONITOR` showed what a script called. Replaying the script calls it again.
    MonitorLuaSkipped,
    /// A `SELECT` was added, for `redis-cli -n` or for the database in a `MONITOR` line.
    SelectAdded,
    /// The prompt names a database that the paste never selects, so its commands run in the current one.
    PromptDatabaseIgnored,
    CurlyQuotes,
    /// Non-breaking or full-width spaces were read as separators.
    UnusualSpaces,
    /// An argument holds a non-breaking or zero-width space. It was kept, though it is easy to miss.
    UnusualSpaceKept,
    /// A quoted string runs over several lines.
    MultilineString,
    /// A final backslash joined two lines.
    LineContinued,
    /// An apostrophe inside a word was read as a letter.
    Apostrophe,
    /// The last word starts like a comment, as in `LPUSH l a #note`, but is an argument.
    CommentMarkKept,
    /// A final semicolon is part of the last word.
    SemicolonKept,
    /// A comment such as `# client 2` names another client, and the paste has no `.client`.
    ClientOnlyNamed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub change: Change,
    /// The first line it was made on.
    pub line: u32,
    /// How many lines it was made on.
    pub count: u32,
}

/// The changes made to one command, each at most once.
#[derive(Default)]
pub(super) struct Changes(pub Vec<Change>);

impl Changes {
    pub fn add(&mut self, change: Change) {
        if !self.0.contains(&change) {
            self.0.push(change);
        }
    }
}
