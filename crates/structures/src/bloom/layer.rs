//! One Bloom filter of a fixed size. Saved filters depend on these sizes and on this choice of bits.

use std::f64::consts::LN_2;

use murmur2::murmur64a;

use crate::text::bits;

pub(super) fn hash(item: &[u8]) -> u64 {
    murmur64a(item, 0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plan {
    pub capacity: u64,
    pub error_rate: f64,
    /// How many bits an item sets.
    probes: u64,
    pub bytes: u64,
}

impl Plan {
    /// A full layer is best with half its bits set. Each probe then halves the errors, and costs 1 / ln 2 bits an item.
    pub fn new(capacity: u64, error_rate: f64) -> Self {
        let halvings = -libm::log2(error_rate);
        let words = (capacity as f64 * halvings / LN_2 / 64.0).ceil();
        Self { capacity, error_rate, probes: halvings.ceil() as u64, bytes: (words * 8.0) as u64 }
    }

    /// Hashing again for each probe keeps them independent, which a small layer with a strict rate needs.
    fn offsets(self, hash: u64) -> impl Iterator<Item = u64> {
        (0..self.probes).map(move |probe| murmur64a(&hash.wrapping_add(probe).to_le_bytes(), 0) % (8 * self.bytes))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub(super) plan: Plan,
    pub(super) bits: Vec<u8>,
}

impl Layer {
    pub fn bits(&self) -> &[u8] {
        &self.bits
    }

    pub(super) fn contains(&self, hash: u64) -> bool {
        self.plan.offsets(hash).all(|offset| bits::get(&self.bits, offset))
    }

    pub(super) fn add(&mut self, hash: u64) {
        self.plan.offsets(hash).for_each(|offset| bits::set(&mut self.bits, offset, true));
    }
}
