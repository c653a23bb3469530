//! The AOF and the snapshot, as their pictures show them.

use glasskey_structures::trace::{Look, Scene};

use crate::engine::Engine;

impl Engine {
    pub(super) fn persistence_scene(&self, look: Look) -> Scene {
        self.env.persistence.scene(look)
    }
}
