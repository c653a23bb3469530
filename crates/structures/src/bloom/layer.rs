//! One Bloom filter of a fixed size. Saved filters depend on these sizes and on this choice of bits.

use std::f64::consts::LN_2;

use murmur2::murmur64a;

use crate::text::bits;
use crate::work;

pub(super) fn hash(item: &[u8]) -> u64 {
    murmur64a(item, 0)
}

/// Hashing again for each probe keeps them independent, which a small layer with a strict rate needs.
pub(super) fn probe_hash(hash: u64, probe: usize) -> u64 {
    murmur64a(&hash.wrapping_add(probe as u64).to_le_bytes(), 0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plan {
    pub capacity: u64,
    pub error_rate: f64,
    /// How many bits an item sets.
    pub probes: usize,
    pub bytes: u64,
}

impl Plan {
    /// A full layer is best with half its bits set. Each probe then halves the errors, and costs 1 / ln 2 bits an item.
    pub fn new(capacity: u64, error_rate: f64) -> Self {
        let halvings = -libm::log2(error_rate);
        let words = (capacity as f64 * halvings / LN_2 / 64.0).ceil();
        Self { capacity, error_rate, probes: halvings.ceil() as usize, bytes: (words * 8.0) as u64 }
    }

    pub fn bits(self) -> u64 {
        8 * self.bytes
    }

    pub fn offset(self, hash: u64, probe: usize) -> u64 {
        probe_hash(hash, probe) % self.bits()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub(super) plan: Plan,
    pub(super) bits: Vec<u8>,
    /// How many bits are set, kept so that a picture need not count them.
    pub(super) ones: u64,
}

impl Layer {
    pub fn bits(&self) -> &[u8] {
        &self.bits
    }

    pub(super) fn test(&self, hash: u64, probe: usize) -> bool {
        work::steps(1);
        bits::get(&self.bits, self.plan.offset(hash, probe))
    }

    /// Says whether the bit was set already.
    pub(super) fn set(&mut self, hash: u64, probe: usize) -> bool {
        let was_set = self.test(hash, probe);
        bits::set(&mut self.bits, self.plan.offset(hash, probe), true);
        self.ones += u64::from(!was_set);
        was_set
    }
}
