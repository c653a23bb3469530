//! The rows and steps of the picture of the deadlines of a hash's fields. Deadlines are in Unix milliseconds.

use serde::Serialize;

use crate::trace::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum DeadlineRow {
    /// A hashtable's fields that have a deadline, soonest first, while it has any. A listpackex is its own order.
    DeadlineOrder,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DeadlineHeader {
    DeadlineOrder,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DeadlineCell {
    DeadlineField { field: Label, deadline: f64 },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DeadlineEvent {
    /// The field has its place in the order, with so many `ahead` of it.
    DeadlinePlaced { field: Label, deadline: f64, ahead: usize },
    /// The field has left the order.
    DeadlineCleared { field: Label },
    /// The field is about to go: a command has `named` it, or else it is the first in the order.
    DeadlinePassed { field: Label, named: bool },
}
