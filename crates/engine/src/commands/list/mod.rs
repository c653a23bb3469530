//! List commands.

mod ends;
mod inside;

use super::Command;

pub static TABLES: &[&[Command]] = &[ends::COMMANDS, inside::COMMANDS];
