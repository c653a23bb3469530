//! A bloom value.

use glasskey_structures::trace::{Look, Row};

use super::Stored;

#[derive(Clone)]
pub struct Bloom;

impl Stored for Bloom {
    fn encoding(&self) -> &'static str {
        "raw"
    }

    fn len(&self) -> usize {
        0
    }

    fn rows(&self, _: Look) -> Vec<Row> {
        Vec::new()
    }

    fn validate(&self) {}
}
