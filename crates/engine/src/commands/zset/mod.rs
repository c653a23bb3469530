//! Sorted-set commands.

mod algebra;
mod members;
mod pops;
mod ranges;

use super::Command;
use super::prelude::*;

pub static TABLES: &[&[Command]] = &[members::COMMANDS, ranges::COMMANDS, pops::COMMANDS, algebra::COMMANDS];

/// One item of an array of members, which `Out::items_len` counts.
#[inline]
fn write_member(member: &[u8], score: f64, with_score: bool, out: &mut Out) -> Result {
    if !with_score {
        return out.bulk(member);
    }
    out.pair()?;
    out.bulk(member)?;
    out.double(score)
}
