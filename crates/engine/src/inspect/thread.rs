//! The one thread and its clients, as their picture shows them.

use glasskey_structures::trace::{Look, Scene};

use crate::engine::Engine;

impl Engine {
    pub(super) fn thread_scene(&self, _look: Look) -> Scene {
        Scene::default()
    }
}
