//! A consumer group: one position in the stream, shared by consumers who each get different entries.

use glasskey_structures::radix::{Measured, Radix};
use glasskey_structures::text::allocated_size;

use super::pending::PendingList;
use super::{Id, Pending};

const GROUP_BYTES: u64 = 64;
const CONSUMER_BYTES: u64 = 32;

#[derive(Clone, Copy, PartialEq)]
pub struct Progress {
    /// The last entry delivered to any consumer.
    pub last_id: Id,
    /// How many entries had been added up to that one, if that is known.
    pub entries_read: Option<u64>,
}

#[derive(Clone)]
pub struct Group {
    pub name: Box<[u8]>,
    pub progress: Progress,
    pub pending: PendingList,
    pub consumers: Radix<Consumer>,
}

#[derive(Clone)]
pub struct Consumer {
    pub name: Box<[u8]>,
    /// When it last tried to read or claim.
    pub seen_at: i64,
    /// When an entry last became its own.
    pub active_at: Option<i64>,
    owned: Radix<Owned>,
}

/// Stands for an entry in the group's pending list, where its details are.
#[derive(Clone)]
struct Owned(Id);

impl Measured for Owned {
    fn memory(&self) -> u64 {
        0
    }
}

impl Measured for Consumer {
    fn memory(&self) -> u64 {
        CONSUMER_BYTES + allocated_size(self.name.len() as u64) + self.owned.memory()
    }
}

impl Measured for Group {
    fn memory(&self) -> u64 {
        GROUP_BYTES + self.pending.memory() + self.consumers.memory()
    }

    fn items(&self) -> usize {
        self.pending.len()
    }
}

impl Consumer {
    pub fn new(name: &[u8], seen_at: i64, active_at: Option<i64>) -> Self {
        Self { name: name.into(), seen_at, active_at, owned: Radix::default() }
    }

    pub fn pending_count(&self) -> usize {
        self.owned.len()
    }

    pub fn pending_ids_from(&self, start: Id) -> impl Iterator<Item = Id> {
        self.owned.values_from(&start.key()).map(|owned| owned.0)
    }
}

impl Group {
    pub(super) fn new(name: &[u8], progress: Progress) -> Self {
        Self { name: name.into(), progress, pending: PendingList::default(), consumers: Radix::default() }
    }

    /// Empty for an entry that has been released.
    pub fn owner_name(&self, pending: Pending) -> &[u8] {
        pending.consumer.map_or(&[], |slot| &self.consumers[slot].name)
    }

    /// One consumer's pending entries, in the order of their IDs.
    pub fn pending_of<'a>(&'a self, consumer: &'a Consumer, start: Id) -> impl Iterator<Item = Pending> {
        consumer.pending_ids_from(start).filter_map(|id| self.pending.get(id))
    }

    /// Says whether the entry was not pending before.
    pub(super) fn set_pending(&mut self, pending: Pending) -> bool {
        let old = self.pending.set(pending);
        if old.and_then(|old| old.consumer) != pending.consumer {
            old.inspect(|&old| self.disown(old));
            if let Some(slot) = pending.consumer {
                self.consumers.update(slot, |consumer| consumer.owned.insert(&pending.id.key(), Owned(pending.id)));
            }
        }
        old.is_none()
    }

    /// Says whether the entry was pending.
    pub(super) fn remove_pending(&mut self, id: Id) -> bool {
        self.pending.remove(id).map(|pending| self.disown(pending)).is_some()
    }

    fn disown(&mut self, pending: Pending) {
        let Some(slot) = pending.consumer else { return };
        self.consumers.update(slot, |Consumer { owned, .. }| {
            owned.remove(owned.find(&pending.id.key()).expect("a consumer lists its entries"))
        });
    }

    pub(super) fn validate(&self) {
        self.pending.validate();
        self.consumers.validate();
        for slot in self.consumers.slots() {
            let consumer = &self.consumers[slot];
            consumer.owned.validate();
            let is_its_own = |id| self.pending.get(id).is_some_and(|pending| pending.consumer == Some(slot));
            assert!(consumer.pending_ids_from(Id::ZERO).all(is_its_own), "a consumer lists only its own entries");
        }
        let owned: usize = self.consumers.values().map(Consumer::pending_count).sum();
        assert_eq!(owned + self.pending.released().count(), self.pending.len(), "each entry is listed once");
    }
}
