//! The registers of either encoding, unpacked.

use super::{HEADER_BYTES, REGISTERS, Result, Run, dense, estimate, is_dense, sparse};
use crate::work;

/// One byte for each register, as a union is worked out.
#[derive(Clone, Debug, PartialEq)]
pub struct Registers(pub Vec<u8>);

impl Default for Registers {
    fn default() -> Self {
        Self(vec![0; REGISTERS])
    }
}

impl Registers {
    pub fn estimate(&self) -> i64 {
        estimate::cardinality(&self.counts())
    }

    pub(super) fn counts(&self) -> estimate::Counts {
        let mut counts = [0; 64];
        self.0.iter().for_each(|&value| counts[usize::from(value)] += 1);
        counts
    }

    /// The union of two sets has, in each register, the larger of their values.
    pub(super) fn merge(&mut self, string: &[u8]) -> Result {
        let body = &string[HEADER_BYTES..];
        work::bytes(body.len());
        if is_dense(string) {
            dense::merge(body, &mut self.0);
            return Ok(());
        }
        let mut start = 0;
        for Run { value, len } in sparse::checked_runs(body)? {
            if value > 0 {
                self.0[start..start + len].iter_mut().for_each(|register| *register = value.max(*register));
            }
            start += len;
        }
        Ok(())
    }
}
