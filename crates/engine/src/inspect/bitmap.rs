//! What the picture of a string that is used as a bitmap needs besides its rows.

use glasskey_structures::trace::Frame;

use crate::engine::Engine;

impl Engine {
    pub fn annotate_bitmap(&self, _frame: &mut Frame) {}
}
