//! What a command handler can reach.

use glasskey_structures::trace::Trace;

use crate::blocking::Waiters;
use crate::client::Session;
use crate::config::Config;
use crate::keyspace::Keyspace;
use crate::watching::Watchers;

/// The parts are separate fields, so that a handler can hold a value from `keys` and still pass `env` to it.
pub struct Cx<'a> {
    pub keys: &'a mut Keyspace,
    pub env: &'a mut Env,
    pub session: &'a mut Session,
}

/// Everything but the data that an operation on the data may need.
pub struct Env {
    pub config: Config,
    /// Unix time in milliseconds. It stands still while a command runs.
    pub now: i64,
    /// How many commands have run, wrapping round.
    pub calls: u32,
    /// Whether ticks reclaim what has expired.
    pub active_expiry: bool,
    pub rng: fastrand::Rng,
    pub trace: Trace,
    pub watchers: Watchers,
    pub waiters: Waiters,
}

impl Env {
    pub fn new(seed: u64, now: i64) -> Self {
        Self {
            config: Config::default(),
            now,
            calls: 0,
            active_expiry: true,
            rng: fastrand::Rng::with_seed(seed),
            trace: Trace::off(),
            watchers: Watchers::default(),
            waiters: Waiters::default(),
        }
    }

    /// A random index below `len`, the same in wasm as on a 64-bit machine.
    pub fn random_below(&mut self, len: usize) -> usize {
        self.rng.u32(..len as u32) as usize
    }
}

impl Cx<'_> {
    /// A handler's word that it changed a value in place. An emptied value goes, and watchers are told.
    #[inline]
    pub fn changed(&mut self, key: &[u8]) {
        self.keys.changed(key, self.env);
    }
}
