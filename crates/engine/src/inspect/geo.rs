//! What the picture of a sorted set that is used as a geo index needs besides its rows.

use glasskey_structures::trace::Frame;

use crate::engine::Engine;

impl Engine {
    pub fn annotate_geo(&self, _frame: &mut Frame) {}
}
