//! Places as numbers.
