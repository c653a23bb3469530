//! Who has called `WATCH` on which key, and whose keys have changed since.

use std::collections::{BTreeMap, BTreeSet};

use crate::client::ClientId;
use crate::config::DATABASES;
use crate::keyspace::Key;

#[derive(Default)]
pub struct Watchers {
    by_key: [BTreeMap<Key, BTreeSet<ClientId>>; DATABASES],
    by_client: BTreeMap<ClientId, Vec<(usize, Key)>>,
    disturbed: BTreeSet<ClientId>,
}

impl Watchers {
    pub fn watch(&mut self, client: ClientId, db: usize, key: &[u8]) {
        if self.by_key[db].entry(key.into()).or_default().insert(client) {
            self.by_client.entry(client).or_default().push((db, key.into()));
        }
    }

    #[inline]
    pub fn touch(&mut self, db: usize, key: &[u8]) {
        if let Some(clients) = self.by_key[db].get(key) {
            self.disturbed.extend(clients);
        }
    }

    pub fn keys_in(&self, db: usize) -> impl Iterator<Item = &Key> {
        self.by_key[db].keys()
    }

    pub fn keys_of(&self, client: ClientId) -> Vec<(usize, Key)> {
        self.by_client.get(&client).cloned().unwrap_or_default()
    }

    /// Ends all of a client's watches, and says whether any key changed meanwhile.
    pub fn release(&mut self, client: ClientId) -> bool {
        for (db, key) in self.by_client.remove(&client).unwrap_or_default() {
            if self.by_key[db].get_mut(&key).is_some_and(|clients| clients.remove(&client) && clients.is_empty()) {
                self.by_key[db].remove(&key);
            }
        }
        self.disturbed.remove(&client)
    }
}
