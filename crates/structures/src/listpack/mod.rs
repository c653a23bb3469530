//! A sequence of strings and integers packed into one block of bytes.

use serde::Serialize;

/// What the entries mean. They are read in records of `stride` entries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Elements,
    FieldValue,
    /// The deadline is in Unix milliseconds, or 0 for none.
    FieldValueDeadline,
    MemberScore,
}
