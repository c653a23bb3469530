//! An entry's ID.

use std::fmt;

/// A time in milliseconds, and a sequence number that tells apart the entries of one millisecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id {
    pub ms: u64,
    pub seq: u64,
}

impl Id {
    /// No entry has this ID, so it also stands for "none".
    pub const ZERO: Self = Self { ms: 0, seq: 0 };
    pub const MAX: Self = Self { ms: u64::MAX, seq: u64::MAX };

    /// Big-endian, so that the order of the bytes is the order of the IDs.
    pub fn key(self) -> [u8; 16] {
        self.number().to_be_bytes()
    }

    pub fn from_key(key: [u8; 16]) -> Self {
        Self::from_number(u128::from_be_bytes(key))
    }

    pub fn next(self) -> Option<Self> {
        self.number().checked_add(1).map(Self::from_number)
    }

    pub fn previous(self) -> Option<Self> {
        self.number().checked_sub(1).map(Self::from_number)
    }

    /// A sequence number can be below the other's; the difference then wraps round to a small negative number.
    pub(super) fn difference_from(self, other: Self) -> (i64, i64) {
        (self.ms.wrapping_sub(other.ms) as i64, self.seq.wrapping_sub(other.seq) as i64)
    }

    fn number(self) -> u128 {
        u128::from(self.ms) << 64 | u128::from(self.seq)
    }

    fn from_number(number: u128) -> Self {
        Self { ms: (number >> 64) as u64, seq: number as u64 }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.ms, self.seq)
    }
}
