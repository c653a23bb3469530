//! Keeping the data within `maxmemory`.

use crate::context::Env;
use crate::keyspace::Keyspace;

#[derive(Default)]
pub struct Eviction {
    /// Whether the data was still too large when the running command arrived.
    pub out_of_memory: bool,
    pub peak_bytes: u64,
}

/// What `INFO` reports as `used_memory`, and `maxmemory` limits.
pub fn used_memory(keys: &Keyspace) -> u64 {
    keys.memory()
}

#[inline]
pub fn make_room(_keys: &mut Keyspace, _env: &mut Env) {}
