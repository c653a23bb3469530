//! Integers of any width up to 64 bits, at any bit offset of a string, with the highest bit first.

use std::ops::Range;

use serde::Serialize;

use super::bits;

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub offset: u64,
    /// From 1 to 64; at most 63 if unsigned, so that every value is an `i64`.
    pub width: u32,
    pub signed: bool,
}

/// What becomes of a value that does not fit its field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Overflow {
    Wrap,
    Saturate,
    Fail,
}

impl Field {
    pub fn bits(self) -> Range<u64> {
        self.offset..self.offset + u64::from(self.width)
    }

    /// As a command writes it, such as `u8`.
    pub fn encoding(self) -> String {
        format!("{}{}", if self.signed { 'i' } else { 'u' }, self.width)
    }

    pub fn max(self) -> i64 {
        i64::MAX >> (63 + u32::from(self.signed) - self.width)
    }

    pub fn min(self) -> i64 {
        if self.signed { !self.max() } else { 0 }
    }

    /// Keeps the lowest `width` bits, of which the highest may be a sign.
    fn wrap(self, value: u64) -> i64 {
        let unused = 64 - self.width;
        if self.signed { (value << unused) as i64 >> unused } else { (value << unused >> unused) as i64 }
    }

    /// What to store for a value, if anything.
    pub fn fit(self, value: i128, overflow: Overflow) -> Option<i64> {
        let nearest = value.clamp(self.min().into(), self.max().into());
        match overflow {
            Overflow::Wrap => Some(self.wrap(value as u64)),
            Overflow::Saturate => Some(nearest as i64),
            Overflow::Fail => (nearest == value).then_some(nearest as i64),
        }
    }

    pub fn read(self, bytes: &[u8]) -> i64 {
        self.wrap(self.bits().fold(0, |value, offset| value << 1 | u64::from(bits::get(bytes, offset))))
    }

    /// The field must lie within the string.
    pub fn write(self, bytes: &mut [u8], value: i64) {
        for (place, offset) in self.bits().rev().enumerate() {
            bits::set(bytes, offset, value >> place & 1 == 1);
        }
    }
}
