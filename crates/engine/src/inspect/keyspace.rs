//! The keyspace dict, expiry and eviction, as their pictures show them.

use glasskey_structures::trace::{Look, Scene, Subject};

use crate::engine::Engine;

impl Engine {
    pub(super) fn keyspace_scene(&self, _subject: Subject, _db: usize, _look: Look) -> Scene {
        Scene::default()
    }
}
