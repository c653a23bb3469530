//! Numbers as Redis reads and writes them.
//!
//! Redis stores a number as text as often as not, so these rules are visible: they decide whether a value gets the
//! `int` encoding, which bytes a score takes in a listpack, and what `INCRBYFLOAT` leaves behind.

mod digits;
mod grisu;
mod long_double;
mod parse;

pub use digits::Digits;
pub use long_double::LongDouble;
pub use parse::{parse_double, parse_double_bound, parse_i64};
