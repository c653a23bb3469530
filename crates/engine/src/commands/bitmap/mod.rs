//! Strings as arrays of bits.

pub static TABLES: &[&[super::Command]] = &[];
