//! The rows and steps of the picture of eviction.

use serde::Serialize;

use crate::trace::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum EvictionRow {
    EvictionMemory,
    /// The keys that the policy may take: all of a few, or else the latest sample.
    EvictionKeys,
    /// The best candidate is first.
    EvictionPool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum EvictionHeader {
    /// `used` includes the `startup` bytes of an empty server, and the words of a command that has arrived.
    /// `evicted` counts keys, as `INFO` does.
    EvictionMemory {
        used: f64,
        evicted: f64,
        startup: f64,
        limit: Option<f64>,
        policy: String,
        order: EvictionOrder,
        only_volatile: bool,
    },
    EvictionKeys {
        keys: usize,
    },
    EvictionPool {
        size: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum EvictionCell {
    /// `figure` is what the policy ranks by: seconds idle, the frequency counter, or milliseconds left.
    EvictionCandidate { key: Label, db: usize, figure: Option<f64> },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum EvictionEvent {
    /// Memory is over the limit as a command arrives or, if not `by_command`, as the limit is set.
    EvictionNeeded { excess: f64, by_command: bool },
    /// Keys were drawn at random, `each` from every database that has any. A key may come twice.
    EvictionSampled { each: usize, databases: usize, different: usize },
    /// The pool took them in, and `kept` so many of them.
    EvictionPooled { kept: usize },
    /// The pool's best candidate is no longer one.
    EvictionSkipped { key: Label },
    /// A key is to go. `figure` is as the pool had it.
    EvictionChosen { key: Label, db: usize, figure: Option<f64> },
    /// It went. A negative `excess` is room to spare.
    EvictionFreed { key: Label, db: usize, bytes: f64, excess: f64 },
    /// Nothing more can go.
    EvictionStuck { is_paused: bool },
    /// The command may need memory, and gets an error.
    EvictionRefused,
    /// The command has run.
    EvictionEnded { evicted: f64, excess: Option<f64> },
}

/// Which key goes first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum EvictionOrder {
    LeastRecentlyUsed,
    LeastFrequentlyUsed,
    Random,
    SoonestToExpire,
    LeastRecentlyModified,
    Never,
}
