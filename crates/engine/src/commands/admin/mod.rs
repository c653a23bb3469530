//! Commands that ask about the server, or set it up.

mod config;

pub static TABLES: &[&[super::Command]] = &[config::COMMANDS];
