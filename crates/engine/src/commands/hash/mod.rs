//! Hash commands.

mod changes;
mod expiry;
mod fields;
mod options;

pub use self::changes::read_without_expired;
use super::Command;

pub static TABLES: &[&[Command]] = &[fields::COMMANDS, expiry::COMMANDS];
