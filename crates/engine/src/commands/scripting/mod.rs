//! Lua scripts and functions.

mod function;
mod script;

pub static TABLES: &[&[super::Command]] = &[script::COMMANDS, function::COMMANDS];
