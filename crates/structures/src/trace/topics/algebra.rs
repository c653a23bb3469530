//! The rows and steps of the picture of set and sorted-set algebra.

use serde::Serialize;

use crate::trace::{Form, Label};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum AlgebraRow {
    AlgebraInputs,
    AlgebraResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum AlgebraOperation {
    Intersection,
    Union,
    Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum AlgebraAggregate {
    Sum,
    Min,
    Max,
    /// Adds up the weights of the inputs that have the member.
    Count,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum AlgebraHeader {
    /// Its cells are the keys, in the order in which they are used. A part of a cell is one of its members.
    AlgebraInputs { command: &'static str, operation: AlgebraOperation },
    /// Its cells are the members so far. It has a `form` once it has been stored.
    AlgebraResult { output: AlgebraOutput, form: Option<Form>, walked: usize, lookups: usize },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum AlgebraOutput {
    Reply,
    Count,
    Store { key: Label },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum AlgebraCell {
    /// `place` is where the command names it. It has a `weight` only if some input's is not 1.
    AlgebraInput {
        place: usize,
        key: Label,
        form: Option<Form>,
        len: usize,
        weight: Option<String>,
        first: Vec<AlgebraMember>,
    },
    AlgebraMember(AlgebraMember),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct AlgebraMember {
    pub member: Label,
    pub score: Option<String>,
}

/// A score is weighed, and then combined with the member's score `so_far`, if it has one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct AlgebraSum {
    pub aggregate: AlgebraAggregate,
    pub so_far: Option<String>,
    pub score: String,
    pub weight: String,
    pub total: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum AlgebraPlan {
    WalkSmallest,
    WalkAll {
        smallest_first: bool,
    },
    /// The two ways to a difference, with Redis's estimates of both: asking is `first × inputs ÷ 2`.
    Difference {
        asks: bool,
        first: usize,
        inputs: usize,
        work_to_ask: f64,
        work_to_strike: f64,
    },
    /// A key that is missing leaves nothing to find.
    Missing,
    /// The first key is to be taken away from itself.
    SameKey,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum AlgebraEvent {
    /// `key` is the one that decides the plan.
    AlgebraPlanned {
        plan: AlgebraPlan,
        key: Label,
        len: usize,
    },
    AlgebraTaken {
        member: Label,
        key: Label,
        sum: Option<AlgebraSum>,
    },
    /// `input` is the cell that was asked. It has no `form` if it is the key being walked, which needs no lookup.
    AlgebraProbed {
        member: Label,
        key: Label,
        input: usize,
        form: Option<Form>,
        found: bool,
        sum: Option<AlgebraSum>,
    },
    /// An input that is out of view rules the member out.
    AlgebraDropped {
        member: Label,
        key: Label,
    },
    AlgebraKept {
        member: Label,
        score: Option<String>,
    },
    AlgebraMerged {
        member: Label,
        key: Label,
        is_new: bool,
        sum: Option<AlgebraSum>,
    },
    AlgebraStruck {
        member: Label,
        key: Label,
        was_there: bool,
    },
    /// Members that get no steps of their own: the rest of one input or, without a `key`, of all that are out of view.
    AlgebraSkipped {
        key: Option<Label>,
        members: usize,
    },
    AlgebraLimitReached {
        limit: usize,
    },
    AlgebraEmptied,
    AlgebraFinished {
        len: usize,
        has_scores: bool,
    },
}
