//! `MEMORY`.

pub static TABLES: &[&[super::Command]] = &[];
