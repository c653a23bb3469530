//! What the server counts.

/// `CONFIG RESETSTAT` sets these back to zero.
#[derive(Default)]
pub struct Counters {
    pub keyspace_hits: u64,
    pub keyspace_misses: u64,
    pub expired_keys: u64,
    pub expired_keys_active: u64,
    pub expired_fields: u64,
    pub expired_fields_active: u64,
    pub evicted_keys: u64,
    pub evicted_scripts: u64,
    pub forks: u64,
    pub snapshots: u64,
    pub aof_rewrites: u64,
}

pub struct Stats {
    pub started_at: i64,
    pub counters: Counters,
}

impl Stats {
    pub fn new(now: i64) -> Self {
        Self { started_at: now, counters: Counters::default() }
    }
}
