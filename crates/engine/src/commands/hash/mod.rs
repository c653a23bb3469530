//! Hash commands.

mod changes;
mod expiry;
mod fields;
mod options;

pub use self::changes::expire_named;
use super::Command;

pub static TABLES: &[&[Command]] = &[fields::COMMANDS, expiry::COMMANDS];
