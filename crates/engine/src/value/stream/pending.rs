//! A group's entries that have been delivered and not acknowledged.
//!
//! They are in a radix tree by ID, and chained by their time of delivery, so that the idlest need no search.
//! ```text
//! idlest --> released --> released --> 10:00:01 --> 10:00:01 --> 10:00:07 <-- freshest
//!                            ^ last_released
//! ```
//! An entry that `XNACK` has released has no consumer. It comes before all others, so it is the first to be claimed.

use std::iter::successors;

use glasskey_structures::radix::{Measured, Radix, Slot};
use glasskey_structures::work;

use super::Id;

/// Where a count of deliveries stops. `XNACK … FATAL` jumps to it.
pub const MOST_DELIVERIES: u64 = i64::MAX as u64;

#[derive(Clone, Copy)]
pub struct Pending {
    pub id: Id,
    /// A slot in the group's consumers.
    pub consumer: Option<Slot>,
    /// Unix milliseconds; 0 for an entry that has been released.
    pub delivered_at: i64,
    pub deliveries: u64,
}

impl Pending {
    pub fn idle(self, now: i64) -> i64 {
        now.saturating_sub(self.delivered_at).max(0)
    }

    /// Nobody is working on a released entry, so it passes any test of idleness.
    pub fn has_idled(self, least: i64, now: i64) -> bool {
        self.consumer.is_none() || self.idle(now) >= least
    }

    pub fn delivered_again(self, consumer: Slot, now: i64) -> Self {
        let deliveries = self.deliveries + u64::from(self.deliveries < MOST_DELIVERIES);
        Self { consumer: Some(consumer), delivered_at: now, deliveries, ..self }
    }
}

#[derive(Clone)]
struct Link {
    pending: Pending,
    idler: Option<Slot>,
    fresher: Option<Slot>,
}

impl Measured for Link {
    fn memory(&self) -> u64 {
        64
    }
}

#[derive(Clone, Default)]
pub struct PendingList {
    by_id: Radix<Link>,
    idlest: Option<Slot>,
    freshest: Option<Slot>,
    last_released: Option<Slot>,
}

impl PendingList {
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn memory(&self) -> u64 {
        self.by_id.memory()
    }

    pub fn get(&self, id: Id) -> Option<Pending> {
        self.by_id.get(&id.key()).map(|link| link.pending)
    }

    pub fn last(&self) -> Option<Pending> {
        self.by_id.last().map(|slot| self.by_id[slot].pending)
    }

    pub(super) fn nth(&self, index: usize) -> Option<Pending> {
        self.by_id.nth(index).map(|slot| self.by_id[slot].pending)
    }

    pub(super) fn position(&self, id: Id) -> Option<usize> {
        self.by_id.find(&id.key()).map(|slot| self.by_id.before(slot).keys)
    }

    /// In the order of their IDs.
    pub fn from(&self, start: Id) -> impl Iterator<Item = Pending> {
        self.by_id.values_from(&start.key()).map(|link| link.pending)
    }

    pub fn idlest_first(&self) -> impl Iterator<Item = Pending> {
        successors(self.idlest, |&slot| self.by_id[slot].fresher)
            .inspect(|_| work::steps(1))
            .map(|slot| self.by_id[slot].pending)
    }

    /// In the order they were released.
    pub fn released(&self) -> impl Iterator<Item = Pending> {
        self.idlest_first().take_while(|pending| pending.consumer.is_none())
    }

    /// Adds an entry or changes it, and returns what it was.
    pub(super) fn set(&mut self, pending: Pending) -> Option<Pending> {
        let old = self.by_id.find(&pending.id.key()).map(|slot| self.unlink(slot));
        // A delivery is nearly always the latest, so the search from that end stops at once.
        let is_fresher = |other: Pending| other.consumer.is_some() && other.delivered_at > pending.delivered_at;
        let idler = match pending.consumer {
            None => self.last_released,
            Some(_) => successors(self.freshest, |&slot| self.by_id[slot].idler)
                .find(|&slot| !is_fresher(self.by_id[slot].pending)),
        };
        let fresher = idler.map_or(self.idlest, |slot| self.by_id[slot].fresher);
        let slot = Some(self.by_id.insert(&pending.id.key(), Link { pending, idler, fresher }));
        self.join(idler, slot);
        self.join(slot, fresher);
        if pending.consumer.is_none() {
            self.last_released = slot;
        }
        old
    }

    pub(super) fn remove(&mut self, id: Id) -> Option<Pending> {
        let slot = self.by_id.find(&id.key())?;
        self.unlink(slot);
        Some(self.by_id.remove(slot).pending)
    }

    fn unlink(&mut self, slot: Slot) -> Pending {
        let Link { pending, idler, fresher } = self.by_id[slot];
        self.join(idler, fresher);
        if self.last_released == Some(slot) {
            self.last_released = idler;
        }
        pending
    }

    /// Makes neighbours of two entries, or of an entry and an end of the chain.
    fn join(&mut self, idler: Option<Slot>, fresher: Option<Slot>) {
        match idler {
            Some(slot) => self.by_id.update(slot, |link| link.fresher = fresher),
            None => self.idlest = fresher,
        }
        match fresher {
            Some(slot) => self.by_id.update(slot, |link| link.idler = idler),
            None => self.freshest = idler,
        }
    }

    pub(super) fn validate(&self) {
        self.by_id.validate();
        let backwards = successors(self.freshest, |&slot| self.by_id[slot].idler);
        assert_eq!((self.idlest_first().count(), backwards.count()), (self.len(), self.len()), "all are chained");
        let times = self.idlest_first().map(|pending| pending.consumer.map(|_| pending.delivered_at));
        assert!(times.is_sorted(), "the released come first, then the others by time");
        let last_released = self.last_released.map(|slot| self.by_id[slot].pending.id);
        assert_eq!(last_released, self.released().last().map(|pending| pending.id), "the last released is known");
    }
}
