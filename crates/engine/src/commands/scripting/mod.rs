//! Lua scripts and functions.

pub static TABLES: &[&[super::Command]] = &[];
