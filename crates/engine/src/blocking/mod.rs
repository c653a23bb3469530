//! Commands that wait: who waits for which key, and until when.
//!
//! A blocked command keeps no half-done state. When a key it named holds the right type, it simply runs again.

mod wake;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glasskey_protocol::number::LongDouble;

use crate::client::ClientId;
use crate::config::DATABASES;
use crate::context::Cx;
use crate::error::Result;
use crate::keyspace::Key;
use crate::out::Out;

pub struct Wait {
    pub keys: Vec<Key>,
    /// The type that a key must have for the command to be worth running again.
    pub kind: &'static str,
    /// Whether it also runs again when a key goes or changes type, to report that.
    pub needs_key: bool,
    pub deadline: Option<i64>,
    pub timeout_reply: fn(&mut Out) -> Result,
}

#[derive(Default)]
pub struct Waiters {
    /// Each key's clients, in the order they came.
    by_key: [BTreeMap<Key, Vec<ClientId>>; DATABASES],
    deadlines: BTreeSet<(i64, ClientId)>,
    /// Keys with waiters that have come into being, in the order they did.
    ready: VecDeque<(usize, Key)>,
    /// The clients whose waits need their keys.
    needing_keys: BTreeSet<ClientId>,
    /// Clients that were blocked, and may have sent more meanwhile.
    pub resumed: VecDeque<ClientId>,
}

impl Waiters {
    pub fn add(&mut self, client: ClientId, db: usize, wait: &Wait) {
        for key in &wait.keys {
            let queue = self.by_key[db].entry(key.clone()).or_default();
            if queue.last() != Some(&client) {
                queue.push(client);
            }
        }
        self.needing_keys.extend(wait.needs_key.then_some(client));
        self.deadlines.extend(wait.deadline.map(|deadline| (deadline, client)));
    }

    pub fn remove(&mut self, client: ClientId, db: usize, wait: &Wait) {
        for key in &wait.keys {
            if let Some(queue) = self.by_key[db].get_mut(key) {
                queue.retain(|&other| other != client);
                if queue.is_empty() {
                    self.by_key[db].remove(key);
                }
            }
        }
        self.needing_keys.remove(&client);
        if let Some(deadline) = wait.deadline {
            self.deadlines.remove(&(deadline, client));
        }
    }

    #[inline]
    pub fn touch(&mut self, db: usize, key: &[u8]) {
        if self.by_key[db].contains_key(key) && !self.ready.iter().any(|ready| ready.0 == db && *ready.1 == *key) {
            self.ready.push_back((db, key.into()));
        }
    }

    /// A key has been deleted, or given another value.
    #[inline]
    pub fn lost(&mut self, db: usize, key: &[u8]) {
        if self.by_key[db].get(key).is_some_and(|queue| queue.iter().any(|id| self.needing_keys.contains(id))) {
            self.touch(db, key);
        }
    }

    pub fn keys_in(&self, db: usize) -> impl Iterator<Item = &Key> {
        self.by_key[db].keys()
    }

    #[inline]
    pub fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    /// The next such key, with its database and its clients.
    pub fn next_ready(&mut self) -> Option<(usize, Key, Vec<ClientId>)> {
        let (db, key) = self.ready.pop_front()?;
        let clients = self.by_key[db].get(&key).cloned().unwrap_or_default();
        Some((db, key, clients))
    }

    /// The earliest deadline, and whose it is.
    pub fn next_timeout(&self) -> Option<(i64, ClientId)> {
        self.deadlines.first().copied()
    }
}

impl Cx<'_> {
    /// The deadline for a timeout in seconds; 0 means none.
    pub fn deadline_in(&self, seconds: &[u8]) -> Result<Option<i64>> {
        let seconds = LongDouble::parse(seconds).ok_or("timeout is not a float or out of range")?;
        self.deadline_in_ms(seconds.times_rounded_up(1000))
    }

    pub fn deadline_in_ms(&self, milliseconds: i64) -> Result<Option<i64>> {
        match milliseconds {
            ..0 => Err("timeout is negative".into()),
            0 => Ok(None),
            _ => Ok(Some(self.env.now.checked_add(milliseconds).ok_or("timeout is out of range")?)),
        }
    }

    /// Waits for one of `keys` to hold a value of type `kind`.
    pub fn block_on(&mut self, keys: &[&[u8]], kind: &'static str, deadline: Option<i64>, out: &mut Out) -> Result {
        let keys = keys.iter().map(|&key| key.into()).collect();
        self.block(Wait { keys, kind, needs_key: false, deadline, timeout_reply: |out| out.null_array() }, out)
    }

    /// Inside a transaction, a wait times out at once.
    pub fn block(&mut self, wait: Wait, out: &mut Out) -> Result {
        if self.session.never_blocks {
            return (wait.timeout_reply)(out);
        }
        self.session.wait = Some(wait);
        Ok(())
    }
}
