//! Places, kept in a sorted set.

pub static TABLES: &[&[super::Command]] = &[];
