//! A stream value.

use glasskey_structures::trace::{Look, Row};

use super::Stored;

#[derive(Clone)]
pub struct Stream;

impl Stored for Stream {
    fn encoding(&self) -> &'static str {
        "stream"
    }

    fn len(&self) -> usize {
        0
    }

    fn rows(&self, _: Look) -> Vec<Row> {
        Vec::new()
    }

    fn validate(&self) {}
}

impl Stream {
    /// As `COPY` makes it.
    pub fn copy(&self) -> Self {
        self.clone()
    }

    /// The background work that a stream needs, ten times a second, for as long as `needs_ticks` says so.
    pub fn tick(&mut self, _now: i64) {}

    pub fn needs_ticks(&self) -> bool {
        false
    }

    /// What `DEBUG DIGEST` mixes in, in order: each entry's ID, then its fields and values.
    pub fn digest_parts(&self, _mix: &mut dyn FnMut(&[u8])) {}
}
