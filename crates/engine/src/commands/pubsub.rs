//! Publishing and subscribing.

pub static TABLES: &[&[super::Command]] = &[];
