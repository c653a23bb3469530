//! Commands that ask about the server, or set it up.

mod config;
mod info;
mod observe;

pub static TABLES: &[&[super::Command]] = &[config::COMMANDS, info::COMMANDS, observe::COMMANDS];
