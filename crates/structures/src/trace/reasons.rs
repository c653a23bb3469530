//! What a search was after, and why a key went or converted.

use serde::Serialize;

use super::{Label, Limit, Scored};

/// What a scan or a descent is looking for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Goal {
    /// A member, field or element by its bytes.
    Element { element: Label },
    /// Where a new score and member belong in the order.
    Place { member: Scored },
    /// A member that is present, by its score and bytes.
    Member { member: Scored },
    /// A 0-based rank.
    Rank { rank: usize },
    /// The lower or upper end of a range of scores or, if `lex`, of members.
    Bound { bound: String, exclusive: bool, upper: bool, lex: bool },
    /// Where a hash field belongs in the order of deadlines.
    Deadline { field: Label },
}

impl Goal {
    pub fn element(text: &[u8]) -> Self {
        Self::Element { element: Label::of(text) }
    }

    pub fn place(score: f64, member: &[u8]) -> Self {
        Self::Place { member: Scored::of(score, member) }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Removal {
    Deleted,
    /// Its last element went.
    Emptied,
    Expired,
    /// It was chosen to bring the memory in use back under `maxmemory`.
    Evicted,
    /// Its value now has another name or database.
    Moved,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Conversion {
    /// The key's type.
    pub kind: &'static str,
    pub from: &'static str,
    pub to: &'static str,
    pub cause: Cause,
    /// Whether adding or removing elements one by one can bring the old encoding back.
    pub reversible: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Cause {
    /// The key would hold `count` elements.
    Elements { count: usize, limit: Limit },
    /// The command names `count` elements, which alone decides, before any is inserted.
    Arguments { count: usize, limit: Limit },
    /// One element is `bytes` long.
    Length { bytes: usize, limit: Limit },
    /// The listpack would take `bytes`.
    Bytes { bytes: usize, limit: Limit },
    /// A list is down to one node of `size`, in the limit's measure, which is at most half the limit.
    Shrunk { size: usize, limit: Limit },
    /// An intset cannot hold `member`.
    NotInteger { member: Label },
    /// A field got a deadline, which needs a third entry per field.
    FieldDeadline,
    /// `SORT` reads a sorted set only as a skiplist.
    Sort,
    /// `SPOP` took so many members that the `left` others were put in a new set.
    Rebuilt { left: usize },
}
