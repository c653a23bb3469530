//! Bloom filters.

pub static TABLES: &[&[super::Command]] = &[];
