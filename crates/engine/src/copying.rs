//! What a caller needs to know who keeps clones of an engine to go back to.

use crate::engine::Engine;

/// Clones share their Lua interpreters. A clone is as it was for as long as its mark stays the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LuaMark([u64; 2]);

impl Engine {
    pub fn lua_mark(&self) -> LuaMark {
        LuaMark(self.env.scripts.uses())
    }

    /// About what a clone takes, in modelled bytes.
    pub fn held_bytes(&self) -> u64 {
        crate::scripting::held_bytes(&self.keys, &self.env)
    }
}
