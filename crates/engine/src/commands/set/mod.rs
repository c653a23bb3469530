//! Set commands.

mod algebra;
pub(super) mod combining;
mod members;

use super::Command;

pub static TABLES: &[&[Command]] = &[members::COMMANDS, algebra::COMMANDS];
