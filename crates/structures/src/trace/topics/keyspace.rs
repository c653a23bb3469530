//! The rows and steps of the picture of the keyspace dict.

use serde::Serialize;

use crate::trace::{Label, Removal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum KeyspaceRow {
    /// It has no cells, since a cursor means the same at any size of table.
    KeyspaceScan,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum KeyspaceHeader {
    /// `covered` is the share of all hashes that an iteration has behind it at this cursor.
    KeyspaceScan { cursor: String, covered: f64 },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum KeyspaceEvent {
    /// A `SCAN` call begins, and wants `count` keys.
    KeyspaceScanStarted { cursor: String, count: usize },
    /// Of the keys `seen`, those `returned` matched and had not expired.
    KeyspaceScanReplied { cursor: String, count: usize, seen: usize, returned: usize },
    /// `KEYS` read every bucket.
    KeyspaceWalked { buckets: usize, keys: usize, returned: usize },
    /// `RANDOMKEY` drew a key.
    KeyspaceDrawn { key: Label },
    /// A key left its chain, for another reason than that the command deleted it.
    KeyspaceKeyLost { key: Label, cause: Removal },
    /// The database was flushed, swapped or loaded.
    KeyspaceReplaced { keys: usize },
    /// A tick is about to work on a resize.
    KeyspaceTended,
}
