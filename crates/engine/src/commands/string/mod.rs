//! String commands.

mod counter;
mod edit;
mod get_set;
mod lcs;

use super::Command;

pub static TABLES: &[&[Command]] = &[get_set::COMMANDS, edit::COMMANDS, counter::COMMANDS, lcs::COMMANDS];
