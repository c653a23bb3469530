//! Iteration by a cursor that survives any resize between calls.
//!
//! A bucket is the low bits of a hash, so when a table doubles, bucket `b` splits into `b` and `b` with one more
//! high bit. The cursor therefore counts from its *highest* bit down (0, 4, 2, 6, 1, 5, 3, 7 for 8 buckets): what it
//! has covered is then the same set of hashes at any table size. Every element that is present throughout is
//! visited, and only a shrink can repeat some.

use super::{Dict, Keys};
use crate::trace::Trace;

impl<T> Dict<T> {
    /// The share of all hashes that come before a cursor: its bits reversed, as a fraction.
    pub fn share_before(cursor: u64) -> f64 {
        f64::from((cursor as u32).reverse_bits()) / 2_f64.powi(32)
    }

    /// Visits the elements at `cursor` and returns the next cursor, or 0 after the last.
    pub fn scan<'a>(
        &'a self,
        cursor: u64,
        keys: &impl Keys<T>,
        trace: &mut Trace,
        mut visit: impl FnMut(&'a T),
    ) -> u64 {
        if self.is_empty() {
            return 0;
        }
        let mask = |table: usize| self.tables[table].buckets.len() as u64 - 1;
        let mut visit_bucket = |table: usize, cursor: u64, next: Option<u64>| {
            let bucket = (cursor & mask(table)) as usize;
            self.chain(table, bucket).for_each(|slot| visit(&self[slot]));
            trace.record(|film| self.show_scanned(film, keys, table, bucket, next));
        };
        if !self.is_rehashing() {
            let next = advance(cursor, mask(0));
            visit_bucket(0, cursor, Some(next));
            return next;
        }

        // One bucket of the smaller table, and all of the larger one's that it splits into.
        let (smaller, larger) = if mask(0) < mask(1) { (0, 1) } else { (1, 0) };
        visit_bucket(smaller, cursor, None);
        let mut cursor = cursor;
        loop {
            let next = advance(cursor, mask(larger));
            let is_last = next & (mask(smaller) ^ mask(larger)) == 0;
            visit_bucket(larger, cursor, is_last.then_some(next));
            if is_last {
                return next;
            }
            cursor = next;
        }
    }
}

/// Adds one at the mask's highest bit, carrying downwards.
fn advance(cursor: u64, mask: u64) -> u64 {
    (cursor | !mask).reverse_bits().wrapping_add(1).reverse_bits()
}
