//! Commands that ask about the server, or set it up.

mod command;
mod config;
mod info;
mod observe;

pub static TABLES: &[&[super::Command]] = &[command::COMMANDS, config::COMMANDS, info::COMMANDS, observe::COMMANDS];
