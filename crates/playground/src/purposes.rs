//! What a string or a sorted set is used as. `TYPE` cannot tell a bitmap from text, or places from scores.

use glasskey_engine::commands::{self, Flags, Group};

use crate::suggest::MAX_NAME_BYTES;

const MAX_KEYS: usize = 100;

/// The keys last used by a bitmap or geo command, oldest first. A HyperLogLog is known by its header instead.
#[derive(Clone, Default)]
pub(crate) struct Purposes(Vec<(usize, Vec<u8>, Group)>);

impl Purposes {
    /// Takes note of a command that Redis accepted.
    pub fn observe(&mut self, db: usize, args: &[Vec<u8>]) {
        let Some(command) = commands::find(&args[0]) else { return };
        let stores_distances = || args.iter().any(|arg| arg.eq_ignore_ascii_case(b"storedist"));
        let has_purpose = command.group == Group::Bitmap || (command.group == Group::Geo && !stores_distances());
        let is_other_use = command.name == "zadd"
            || command.group == Group::Geo
            || command.group == Group::HyperLogLog
            || (command.group == Group::String && command.flags.has(Flags::WRITE));
        if let ("rename" | "copy", [_, from, to]) = (command.name, args) {
            self.set(db, to, self.of(db, from));
        } else if has_purpose || (is_other_use && !self.0.is_empty()) {
            for at in command.key_positions(&args.iter().map(Vec::as_slice).collect::<Vec<_>>()) {
                // A search that stores distances still reads places: from its first key or, in `GEOSEARCHSTORE`, its second.
                let is_source = command.group == Group::Geo && (at == 1) != command.name.ends_with("store");
                self.set(db, &args[at], (has_purpose || is_source).then_some(command.group));
            }
        }
    }

    fn set(&mut self, db: usize, key: &[u8], purpose: Option<Group>) {
        self.0.retain(|(known_db, name, _)| *known_db != db || name != key);
        if let Some(purpose) = purpose.filter(|_| key.len() <= MAX_NAME_BYTES) {
            self.0.push((db, key.to_vec(), purpose));
            self.0.drain(..self.0.len().saturating_sub(MAX_KEYS));
        }
    }

    pub fn of(&self, db: usize, key: &[u8]) -> Option<Group> {
        self.0.iter().find(|(known_db, name, _)| *known_db == db && name == key).map(|&(.., group)| group)
    }
}
