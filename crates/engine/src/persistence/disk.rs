//! How much of the AOF has reached the disk.
//!
//! Redis hands each command to the operating system before it replies, whatever `appendfsync` says. There it waits in
//! a cache, which outlives the process but not the power. The setting decides only when that cache is written out.

use glasskey_structures::trace::topics::persistence::Fsync;

use super::journal::Mark;

const EVERYSEC_MS: i64 = 1000;
/// Linux writes a cached file out, unasked, once it has waited about this long.
const WRITEBACK_MS: i64 = 30_000;

/// Unlike a real disk's, its sync takes no time.
#[derive(Clone, Copy)]
pub struct Disk {
    pub fsync: Fsync,
    pub synced: Mark,
    written: Mark,
    synced_at: i64,
    /// When the cache will next be written out, if it holds anything.
    pub due: Option<i64>,
}

impl Disk {
    pub fn new(fsync: Fsync, end: Mark, now: i64) -> Self {
        Self { fsync, synced: end, written: end, synced_at: now, due: None }
    }

    /// Follows the clock, and the file's growth to `end`.
    pub fn write(&mut self, end: Mark, now: i64) {
        self.pass_time(now);
        self.written = end;
        if end != self.synced && self.due.is_none() {
            self.due = Some(self.next_sync(now));
        }
        self.pass_time(now);
    }

    fn next_sync(&self, now: i64) -> i64 {
        match self.fsync {
            Fsync::Always => now,
            // So the first write after a quiet second is synced straight away.
            Fsync::Everysec => now.max(self.synced_at.saturating_add(EVERYSEC_MS)),
            Fsync::No => now.saturating_add(WRITEBACK_MS),
        }
    }

    pub fn pass_time(&mut self, now: i64) {
        if let Some(due) = self.due.filter(|&due| due <= now) {
            self.sync(due);
        }
    }

    pub fn sync(&mut self, now: i64) {
        (self.synced, self.synced_at, self.due) = (self.written, now, None);
    }

    pub fn change_policy(&mut self, fsync: Fsync, now: i64) {
        self.pass_time(now);
        self.fsync = fsync;
        self.due = self.due.map(|_| self.next_sync(now));
        self.pass_time(now);
    }
}
