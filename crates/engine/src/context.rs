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
            rng: fastrand::Rng::with_seed(seed),
            trace: Trace::off(),
            watchers: Watchers::default(),
            waiters: Waiters::default(),
        }
    }

    /// Tells the clients that watch a key, or wait for it, that it has changed.
    #[inline]
    pub fn signal(&mut self, db: usize, key: &[u8]) {
        self.watchers.touch(db, key);
        self.waiters.touch(db, key);
    }

    /// A random index below `len`, the same in wasm as on a 64-bit machine.
    pub fn random_below(&mut self, len: usize) -> usize {
        self.rng.u32(..len as u32) as usize
    }
}

impl Cx<'_> {
    /// A handler's word that it changed a value in place. An emptied value goes, and interested clients hear of it.
    #[inline]
    pub fn changed(&mut self, key: &[u8]) {
        self.keys.changed(key, self.env);
    }
}
