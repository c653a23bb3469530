//! Commands on all the data at once.

mod databases;
pub mod persistence;

pub static TABLES: &[&[super::Command]] = &[databases::COMMANDS, persistence::COMMANDS];
