//! The rows and steps of the picture of expiry.

use serde::Serialize;

use crate::trace::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ExpiryRow {
    /// Keys with deadlines, in the order in which the active cycle meets them.
    ExpiryKeys,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ExpiryHeader {
    /// The row has some or all of the `keys`. The cycle goes on at the cell `next`, with the share `covered` of the
    /// table behind it. `lazily` and `actively` count the server's expired keys by what deleted them.
    ExpiryKeys { keys: usize, next: usize, covered: f64, is_active: bool, lazily: f64, actively: f64 },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ExpiryCell {
    ExpiryKey { key: Label, left_ms: f64, state: ExpiryState },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ExpiryEvent {
    /// A command opened a key `late_ms` after its deadline.
    ExpiryFoundDead { key: Label, late_ms: f64 },
    /// The command deleted it.
    ExpiryDeletedLazily { key: Label },
    /// A round of the active cycle, counted from 1 in each tick, read keys at its cursor.
    ExpirySampled { round: usize, sampled: usize, wanted: usize },
    /// It deleted those that had expired.
    ExpirySwept { expired: usize, sampled: usize },
    /// Their share decides whether another round follows, unless the cursor is `at_end`.
    ExpiryJudged { expired: usize, sampled: usize, tolerated_percent: usize, at_end: bool, goes_on: bool },
    /// So many keys went in all, which includes any that there were no steps left for.
    ExpiryEnded { lazily: f64, actively: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ExpiryState {
    Alive,
    /// Past its deadline, and still in memory.
    Dead,
    Deleted,
}
