//! What a key costs in 64-bit Redis.

use super::Object;

impl Object {
    /// What `MEMORY USAGE` answers.
    pub fn memory(&self) -> u64 {
        self.value.memory()
    }
}
