//! What lets a producer send an entry again without adding it twice.
//!
//! A producer gives each entry an *idempotent ID* of its own. The stream remembers the latest few of each producer
//! for a while, with the ID that each entry got. Unlike in Redis, they are in a radix tree instead of a dict.

use std::collections::VecDeque;

use glasskey_structures::radix::{Measured, Radix, Slot};
use glasskey_structures::text::size_class;
use xxhash_rust::xxh3::xxh3_128;

use super::{Id, Pair};
use crate::config::{Config, Setting};

const PRODUCER_BYTES: u64 = 24;
const RECORD_BYTES: u64 = 32;
const SWEEP_INTERVAL_MS: u64 = 1000;

#[derive(Clone)]
pub struct Record {
    pub idempotent_id: Box<[u8]>,
    pub entry: Id,
}

impl Measured for Record {
    fn memory(&self) -> u64 {
        size_class(RECORD_BYTES + self.idempotent_id.len() as u64)
    }
}

#[derive(Clone, Default)]
pub struct Producer {
    pub name: Box<[u8]>,
    records: Radix<Record>,
    oldest_first: VecDeque<Slot>,
}

impl Measured for Producer {
    fn memory(&self) -> u64 {
        PRODUCER_BYTES + self.records.values_memory()
    }
}

impl Producer {
    /// Oldest first.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.oldest_first.iter().map(|&slot| &self.records[slot])
    }

    fn forget_while(&mut self, should_go: impl Fn(&Self, &Record) -> bool) {
        while let Some(&slot) = self.oldest_first.front().filter(|&&slot| should_go(self, &self.records[slot])) {
            self.oldest_first.pop_front();
            self.records.remove(slot);
        }
    }
}

#[derive(Clone)]
pub struct Producers {
    /// How long a record is kept, counted from the time in its entry's ID.
    pub seconds: u64,
    /// How many records each producer keeps.
    pub capacity: u64,
    /// Records ever made.
    pub added: u64,
    /// Entries ever recognized as sent before.
    pub duplicates: u64,
    by_name: Radix<Producer>,
    /// The time of the latest record or tick.
    clock: i64,
    swept_at: i64,
}

impl Producers {
    pub const MOST_SECONDS: u64 = 86_400;
    pub const MOST_CAPACITY: u64 = 10_000;

    pub(super) fn new(config: &Config) -> Self {
        let [seconds, capacity] =
            [Setting::StreamIdmpSeconds, Setting::StreamIdmpEntries].map(|setting| config.get(setting) as u64);
        Self { seconds, capacity, added: 0, duplicates: 0, by_name: Radix::default(), clock: 0, swept_at: 0 }
    }

    pub fn len(&self) -> usize {
        self.by_name.len()
    }

    pub fn record_count(&self) -> usize {
        self.iter().map(|producer| producer.records.len()).sum()
    }

    pub fn memory(&self) -> u64 {
        self.by_name.memory_once_used()
    }

    /// In the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = &Producer> {
        self.by_name.values()
    }

    /// The entry that a producer has already sent under this idempotent ID.
    pub fn find(&self, producer: &[u8], idempotent_id: &[u8]) -> Option<Id> {
        self.by_name.get(producer)?.records.get(idempotent_id).map(|record| record.entry)
    }

    pub fn record(&mut self, name: &[u8], idempotent_id: &[u8], entry: Id, now: i64) {
        if self.by_name.is_empty() {
            self.swept_at = now;
        }
        self.clock = now;
        self.added = self.added.wrapping_add(1);
        let slot = self.by_name.find(name);
        let slot =
            slot.unwrap_or_else(|| self.by_name.insert(name, Producer { name: name.into(), ..Producer::default() }));
        self.by_name.update(slot, |producer| {
            // Replaying a log runs no sweeps, so a record may still be here that had gone when the log was written.
            if let Some(stale) = producer.records.find(idempotent_id) {
                producer.oldest_first.retain(|&slot| slot != stale);
            }
            let record = Record { idempotent_id: idempotent_id.into(), entry };
            producer.oldest_first.push_back(producer.records.insert(idempotent_id, record));
            producer.forget_while(|producer, _| producer.records.len() as u64 > self.capacity);
        });
    }

    /// Says whether the limits are new, in which case every record is forgotten.
    pub fn configure(&mut self, seconds: u64, capacity: u64) -> bool {
        let are_new = (seconds, capacity) != (self.seconds, self.capacity);
        if are_new {
            (self.seconds, self.capacity, self.by_name) = (seconds, capacity, Radix::default());
        }
        are_new
    }

    /// Whether the record of an entry has had its time. It still counts until a sweep comes, but is not saved.
    pub fn has_lapsed(&self, entry: Id) -> bool {
        has_lapsed(entry, self.seconds, self.clock)
    }

    pub fn tick(&mut self, now: i64) {
        self.clock = now;
        if now.abs_diff(self.swept_at) < SWEEP_INTERVAL_MS {
            return;
        }
        self.swept_at = now;
        for slot in self.by_name.slots().collect::<Vec<_>>() {
            let lapsed = |_: &Producer, record: &Record| has_lapsed(record.entry, self.seconds, now);
            self.by_name.update(slot, |producer| producer.forget_while(lapsed));
            if self.by_name[slot].records.is_empty() {
                self.by_name.remove(slot);
            }
        }
        if self.by_name.is_empty() {
            self.by_name = Radix::default();
        }
    }

    pub(super) fn validate(&self) {
        self.by_name.validate();
        for producer in self.iter() {
            producer.records.validate();
            assert_eq!(producer.records().count(), producer.records.len(), "each record is in the queue");
            assert!((1..=self.capacity).contains(&(producer.records.len() as u64)), "a producer has a few records");
        }
    }
}

fn has_lapsed(entry: Id, seconds: u64, now: i64) -> bool {
    entry.ms.saturating_add(1000 * seconds) <= now as u64
}

/// The idempotent ID that `IDMPAUTO` gives an entry. Sums and exclusive ors make it the same in any order of fields.
pub fn content_hash(pairs: &[Pair]) -> [u8; 16] {
    let (mut low_sum, mut high_sum, mut xor) = (0u64, 0u64, 0u128);
    for [name, value] in pairs {
        let hash = xxh3_128(&[name, &(name.len() as u64).to_le_bytes()[..], value].concat());
        (low_sum, high_sum) = (low_sum.wrapping_add(hash as u64), high_sum.wrapping_add((hash >> 64) as u64));
        xor ^= hash;
    }
    let (low, high) = (low_sum ^ ((xor >> 64) as u64).rotate_left(1), high_sum ^ (xor as u64).rotate_left(1));
    (u128::from(high) << 64 | u128::from(low)).to_le_bytes()
}
