//! Snapshots and the append-only file.

use crate::commands::Command;
use crate::context::{Cx, Env};
use crate::keyspace::Keyspace;
use crate::report::Report;

pub struct Persistence {
    /// Changes to the data since the server started. `changed`, `store` and `remove` each count one.
    pub changes: u64,
    pub saved_at: i64,
}

pub struct Begun;

impl Persistence {
    pub fn new(now: i64) -> Self {
        Self { changes: 0, saved_at: now }
    }

    #[inline]
    pub fn begin_command(&mut self) -> Begun {
        Begun
    }

    #[inline]
    pub fn end_command(&mut self, _begun: Begun, _db: usize, _command: &Command, _words: &[&[u8]]) {}
}

impl Cx<'_> {
    /// Logs what the command did in place of what it was told, since that would not replay the same. Each call adds
    /// one command. `words` runs only while there is an AOF.
    #[inline]
    pub fn log_as(&mut self, _words: impl FnOnce() -> Vec<Vec<u8>>) {}

    /// Counts a change to something that `WATCH` and subscribers do not see, so that the command is logged.
    pub fn count_change(&mut self) {
        self.env.persistence.changes += 1;
    }
}

/// Follows any `CONFIG SET`.
pub fn settings_changed(_keys: &mut Keyspace, _env: &mut Env) {}

pub fn tick(_keys: &mut Keyspace, _env: &mut Env) {}

/// The lines of `INFO persistence`.
pub fn report(env: &Env, report: &mut Report) {
    report.line("loading", 0);
    report.line("rdb_changes_since_last_save", env.persistence.changes);
    report.line("rdb_bgsave_in_progress", 0);
    report.line("aof_rewrite_in_progress", 0);
    report.line("aof_rewrite_scheduled", 0);
}
