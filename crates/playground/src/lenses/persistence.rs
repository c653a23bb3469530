//! The AOF, snapshots, and what a crash would keep.

use serde::Serialize;

use crate::console::Console;
use crate::gallery::Thumbnail;

/// What the lens's controls show.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PersistenceState {
    pub is_logging: bool,
    pub fsync: String,
    /// How many commands of the AOF are only in the operating system's cache.
    pub unsynced: usize,
}

impl Console {
    pub fn persistence(&self) -> PersistenceState {
        PersistenceState {
            is_logging: self.engine.setting("appendonly").is_some_and(|value| value == "yes"),
            fsync: self.engine.setting("appendfsync").unwrap_or_default(),
            unsynced: self.engine.unsynced_commands(),
        }
    }

    /// `.crash`, or `.crash power` if the machine goes down with the server. The clients reconnect by themselves.
    pub(crate) fn crash(&mut self, loses_power: bool) -> Vec<Thumbnail> {
        let frame = self.engine.crash(loses_power);
        self.gallery.keep("", vec![frame])
    }
}
