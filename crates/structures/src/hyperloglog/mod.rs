//! A count of distinct elements, to about 0.81%, in at most 12 KiB. It lives inside an ordinary string.
//! ```text
//! hash of an element    … 1 0 1 0 0 0 | 14 bits that choose a register
//!                             ◀──────   the first 1 is in place 4, so the register becomes at least 4
//!
//! string    [H Y L L | encoding | 3 unused | cached count, 8 bytes | registers, sparse or dense]
//! ```
//! A 1 comes as late as place `n` in about one hash of 2^n, so a register's value hints at how many distinct
//! elements have come its way, and a repeated element changes nothing. 16,384 registers average the luck out.
//! (Flajolet, Fusy, Gandouet and Meunier, "HyperLogLog", 2007.)
//!
//! Invariants: a register never falls; the encoding goes from sparse to dense and never back; the cached count is
//! right unless its top bit is set. `SETRANGE` can break any of them, so every operation distrusts the bytes.

mod dense;
mod estimate;
mod self_test;
mod sparse;

use std::ops::Range;

pub use self::self_test::self_test;
pub use self::sparse::Run;
use crate::text::Text;
use crate::trace::Trace;

const INDEX_BITS: u32 = 14;
pub const REGISTERS: usize = 1 << INDEX_BITS;
/// The rest of a hash, in which the first 1 is sought.
const RANK_BITS: u32 = 64 - INDEX_BITS;
const HASH_SEED: u64 = 0xadc8_3b19;

const MAGIC: &[u8] = b"HYLL";
const ENCODING_AT: usize = 4;
const DENSE: u8 = 0;
const SPARSE: u8 = 1;
const CACHE: Range<usize> = 8..16;
/// In the cache's last byte, which is its highest.
const STALE: u8 = 0x80;
const HEADER_BYTES: usize = 16;

/// The runs of a sparse string do not add up to the number of registers.
#[derive(Debug, PartialEq)]
pub struct Corrupt;

pub type Result<T = ()> = std::result::Result<T, Corrupt>;

/// The register that an element belongs to, and the value that it offers.
pub fn place(element: &[u8]) -> (usize, u8) {
    let hash = murmur2::murmur64a(element, HASH_SEED);
    ((hash % REGISTERS as u64) as usize, 1 + (hash >> INDEX_BITS).trailing_zeros().min(RANK_BITS) as u8)
}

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
        estimate::cardinality(self.0.iter().map(|&value| Run { value, len: 1 }))
    }
}

/// A string that has a HyperLogLog's header.
pub struct HyperLogLog<'a>(&'a mut Text);

impl<'a> HyperLogLog<'a> {
    /// A string whose registers are all 0.
    pub fn empty() -> Text {
        let mut bytes = [MAGIC, &[SPARSE]].concat();
        bytes.resize(HEADER_BYTES, 0);
        Run { value: 0, len: REGISTERS }.encode(&mut bytes);
        Text::raw(bytes)
    }

    pub fn of(text: &'a mut Text) -> Option<Self> {
        let is_one = text.bytes().split_at_checked(HEADER_BYTES).is_some_and(|(header, body)| {
            let encoding = header[ENCODING_AT];
            header.starts_with(MAGIC) && (encoding == SPARSE || (encoding == DENSE && body.len() == dense::BYTES))
        });
        is_one.then_some(Self(text))
    }

    /// A short one comes back embedded from `SET` or `RESTORE`, and turns raw for any command that might edit it.
    pub fn make_raw(&mut self, trace: &mut Trace) {
        if let Text::Embedded(_) = self.0 {
            self.edit(0..0, trace, |_| {});
        }
    }

    fn edit(&mut self, written: Range<usize>, trace: &mut Trace, change: impl FnOnce(&mut [u8])) {
        let before = self.0.before_edit();
        change(self.0.bytes_mut());
        self.0.show_edit(before, written, trace);
    }

    pub fn is_dense(&self) -> bool {
        self.0.bytes()[ENCODING_AT] == DENSE
    }

    /// The runs that the string spells out, whatever they add up to, if it is sparse.
    pub fn runs(&self) -> Option<Vec<(Run, usize)>> {
        (!self.is_dense()).then(|| sparse::runs(&self.0.bytes()[HEADER_BYTES..]).collect())
    }

    /// Says whether a register rose. A sparse string turns dense rather than grow past `sparse_limit` bytes.
    pub fn add(&mut self, element: &[u8], sparse_limit: usize, trace: &mut Trace) -> Result<bool> {
        let (index, value) = place(element);
        self.raise(index, value, sparse_limit, trace)
    }

    /// Makes a register at least `value`, and says whether it was less.
    pub fn raise(&mut self, index: usize, value: u8, sparse_limit: usize, trace: &mut Trace) -> Result<bool> {
        if !self.is_dense() {
            match sparse::raise(self.0, index, value, sparse_limit, trace)? {
                sparse::Outcome::Kept => return Ok(false),
                sparse::Outcome::Raised => {
                    self.forget_count(trace);
                    return Ok(true);
                }
                sparse::Outcome::DoesNotFit => self.make_dense(trace)?,
            }
        }
        let bytes = dense::bytes_of(index);
        let bytes = HEADER_BYTES + bytes.start..HEADER_BYTES + bytes.end;
        if dense::get(&self.0.bytes()[HEADER_BYTES..], index) >= value {
            self.0.show_read(bytes, trace);
            return Ok(false);
        }
        self.edit(bytes, trace, |string| dense::set(&mut string[HEADER_BYTES..], index, value));
        self.forget_count(trace);
        Ok(true)
    }

    pub fn make_dense(&mut self, trace: &mut Trace) -> Result {
        if !self.is_dense() {
            let mut registers = Registers::default();
            self.merge_into(&mut registers, &mut Trace::off())?;
            let mut bytes = [&self.0.bytes()[..HEADER_BYTES], &dense::pack(&registers.0)].concat();
            bytes[ENCODING_AT] = DENSE;
            let before = self.0.before_edit();
            *self.0 = Text::raw(bytes);
            self.0.show_edit(before, 0..HEADER_BYTES + dense::BYTES, trace);
        }
        Ok(())
    }

    /// The union of two sets has, in each register, the larger of their values.
    pub fn merge_into(&self, union: &mut Registers, trace: &mut Trace) -> Result {
        let bytes = self.0.bytes();
        self.0.show_read(HEADER_BYTES..bytes.len(), trace);
        if self.is_dense() {
            dense::merge(&bytes[HEADER_BYTES..], &mut union.0);
            return Ok(());
        }
        let mut start = 0;
        for Run { value, len } in sparse::checked_runs(&bytes[HEADER_BYTES..])? {
            if value > 0 {
                union.0[start..start + len].iter_mut().for_each(|register| *register = value.max(*register));
            }
            start += len;
        }
        Ok(())
    }

    /// Takes the values of a union that it is a part of.
    pub fn adopt(&mut self, union: &Registers, sparse_limit: usize, trace: &mut Trace) -> Result {
        for (index, &value) in union.0.iter().enumerate().filter(|(_, value)| **value > 0) {
            if self.is_dense() {
                let all = HEADER_BYTES..HEADER_BYTES + dense::BYTES;
                self.edit(all.clone(), trace, |string| string[all].copy_from_slice(&dense::pack(&union.0)));
                break;
            }
            self.raise(index, value, sparse_limit, trace)?;
        }
        self.forget_count(trace);
        Ok(())
    }

    /// The last count, unless it has gone stale.
    pub fn cached_count(&self, trace: &mut Trace) -> Option<i64> {
        self.0.show_read(CACHE, trace);
        let bytes = self.0.bytes();
        let count = i64::from_le_bytes(std::array::from_fn(|index| bytes[CACHE.start + index]));
        (count >= 0).then_some(count)
    }

    pub fn forget_count(&mut self, trace: &mut Trace) {
        let last = CACHE.end - 1;
        if self.0.bytes()[last] & STALE == 0 {
            self.edit(last..CACHE.end, trace, |string| string[last] |= STALE);
        }
    }

    /// Reads every register, and caches the result.
    pub fn count(&mut self, trace: &mut Trace) -> Result<i64> {
        let bytes = self.0.bytes();
        self.0.show_read(HEADER_BYTES..bytes.len(), trace);
        let count = match self.is_dense() {
            true => {
                let mut registers = Registers::default();
                dense::merge(&bytes[HEADER_BYTES..], &mut registers.0);
                registers.estimate()
            }
            false => estimate::cardinality(sparse::checked_runs(&bytes[HEADER_BYTES..])?),
        };
        self.edit(CACHE, trace, |string| string[CACHE].copy_from_slice(&count.to_le_bytes()));
        Ok(count)
    }

    /// For a string that only these operations have written.
    pub fn validate(&self) {
        let mut registers = Registers::default();
        assert_eq!(self.merge_into(&mut registers, &mut Trace::off()), Ok(()));
        assert!(self.cached_count(&mut Trace::off()).is_none_or(|count| count == registers.estimate()));
        self.0.validate(0);
    }
}
