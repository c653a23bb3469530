//! Stream commands.

pub static TABLES: &[&[super::Command]] = &[];
