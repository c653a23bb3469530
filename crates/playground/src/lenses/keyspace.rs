//! The keyspace dict, expiry and eviction.

use glasskey_structures::trace::Subject;

use crate::console::Console;
use crate::gallery::Exhibit;

impl Console {
    /// A mechanism as it now is.
    pub fn mechanism(&self, subject: Subject) -> Exhibit {
        Exhibit { frame: self.engine.look_at(subject, self.keys.db), origin: None }
    }
}
