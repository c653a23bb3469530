//! Counting distinct things in little memory.

pub static TABLES: &[&[super::Command]] = &[];
