//! A Bloom filter as a key's value.

pub use glasskey_structures::bloom::Filter as Bloom;
use glasskey_structures::trace::{Look, Row};

use super::Stored;

/// What Redis's module spends beside the bits, on the filter and on each of its layers.
const FILTER_HEADER_BYTES: u64 = 32;
const LAYER_HEADER_BYTES: u64 = 64;

impl Stored for Bloom {
    /// As for every value of a module.
    fn encoding(&self) -> &'static str {
        "raw"
    }

    fn len(&self) -> usize {
        usize::try_from(self.items()).unwrap_or(usize::MAX)
    }

    fn memory(&self) -> u64 {
        FILTER_HEADER_BYTES + LAYER_HEADER_BYTES * self.layers().len() as u64 + self.bytes()
    }

    fn rows(&self, look: Look) -> Vec<Row> {
        self.rows(look)
    }

    fn validate(&self) {
        self.validate();
    }
}
