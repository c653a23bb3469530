//! Set commands.

mod algebra;
mod members;

use super::Command;

pub static TABLES: &[&[Command]] = &[members::COMMANDS, algebra::COMMANDS];
