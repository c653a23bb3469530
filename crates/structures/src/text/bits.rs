//! A string as an array of bits.
//! ```text
//! offset   0 1 2 3 4 5 6 7   8 9 10 …
//! bit      0 1 1 0 0 0 0 1   0 1 1  …     "ab"
//! ```
//! Offset 0 is the highest bit of the first byte, so the bits read in the same order as the text. Past the end, a
//! string reads as zeros. Offsets are `u64`, since the bits of a long string outnumber a 32-bit `usize`.

use std::ops::Range;

use serde::Serialize;

use crate::work;

/// The bytes that hold these bits.
pub fn bytes_of(bits: &Range<u64>) -> Range<usize> {
    (bits.start / 8) as usize..bits.end.div_ceil(8) as usize
}

/// A string's bits as binary digits.
pub fn digits(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:08b}")).collect()
}

pub fn get(bytes: &[u8], offset: u64) -> bool {
    bytes.get((offset / 8) as usize).is_some_and(|byte| byte & (0x80 >> (offset % 8)) != 0)
}

pub fn set(bytes: &mut [u8], offset: u64, bit: bool) {
    let (byte, mask) = (&mut bytes[(offset / 8) as usize], 0x80 >> (offset % 8));
    *byte = if bit { *byte | mask } else { *byte & !mask };
}

/// Cuts a range into the 64-bit words that it covers whole, and the loose bits before and after them.
fn split(bytes: &[u8], range: Range<u64>) -> (Range<u64>, &[[u8; 8]], Range<u64>) {
    let start = range.start.next_multiple_of(8).min(range.end);
    let end = range.end - (range.end - start) % 64;
    (range.start..start, bytes[(start / 8) as usize..(end / 8) as usize].as_chunks().0, end..range.end)
}

/// How many bits are 1, in a range that lies within the string.
pub fn count(bytes: &[u8], range: Range<u64>) -> u64 {
    work::bytes(bytes_of(&range).len());
    let (before, words, after) = split(bytes, range);
    let in_words: u64 = words.iter().map(|word| u64::from(u64::from_ne_bytes(*word).count_ones())).sum();
    in_words + before.chain(after).filter(|&offset| get(bytes, offset)).count() as u64
}

/// The offset of the first bit with this value, in a range that lies within the string.
pub fn find(bytes: &[u8], range: Range<u64>, bit: bool) -> Option<u64> {
    let (before, words, after) = split(bytes, range.clone());
    let without_it = if bit { 0 } else { u64::MAX };
    let skipped = words.iter().take_while(|word| u64::from_ne_bytes(**word) == without_it).count() as u64;
    let rest = before.end + 64 * skipped..after.end;
    let found = before.chain(rest).find(|&offset| get(bytes, offset) == bit);
    work::bytes(bytes_of(&(range.start..found.map_or(range.end, |found| found + 1))).len());
    found
}

/// How `BITOP` makes each bit from the bits at the same offset in its sources.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "UPPERCASE")]
pub enum Operation {
    And,
    Or,
    Xor,
    /// Of the first source alone.
    Not,
    /// In the first, and in none of the others.
    Diff,
    /// In one of the others, and not in the first.
    Diff1,
    /// In the first, and in one of the others.
    AndOr,
    /// In exactly one.
    One,
}

impl Operation {
    /// The result is as long as the longest source.
    pub fn apply(self, first: &[u8], others: &[&[u8]]) -> Vec<u8> {
        let len = others.iter().map(|source| source.len()).fold(first.len(), usize::max);
        work::bytes(others.iter().map(|source| source.len()).fold(first.len(), usize::saturating_add));
        let fold = |start: &[u8], merge: fn(&mut [u8], &[u8])| {
            let mut result = vec![0; len];
            result[..start.len()].copy_from_slice(start);
            others.iter().for_each(|source| merge(&mut result, source));
            result
        };
        let mut result = match self {
            Self::And => fold(first, and),
            Self::Xor | Self::One => fold(first, |result, source| blend(result, source, |a, b| a ^ b)),
            Self::Or | Self::Not => fold(first, or),
            Self::Diff => fold(first, and_not),
            Self::Diff1 | Self::AndOr => fold(&[], or),
        };
        match self {
            Self::Not => blend(&mut result, first, |bits, _| !bits),
            Self::Diff1 => and_not(&mut result, first),
            Self::AndOr => and(&mut result, first),
            Self::One => clear_repeated(&mut result, first, others),
            _ => {}
        }
        result
    }
}

/// Merges a source into the start of the result, a word at a time.
fn blend(result: &mut [u8], source: &[u8], merge: impl Fn(u64, u64) -> u64) {
    let ((words, tail), (source_words, source_tail)) = (result[..source.len()].as_chunks_mut(), source.as_chunks());
    for (word, other) in words.iter_mut().zip(source_words) {
        *word = merge(u64::from_ne_bytes(*word), u64::from_ne_bytes(*other)).to_ne_bytes();
    }
    for (byte, &other) in tail.iter_mut().zip(source_tail) {
        *byte = merge((*byte).into(), other.into()) as u8;
    }
}

fn and(result: &mut [u8], source: &[u8]) {
    blend(result, source, |a, b| a & b);
    result[source.len()..].fill(0);
}

fn or(result: &mut [u8], source: &[u8]) {
    blend(result, source, |a, b| a | b);
}

fn and_not(result: &mut [u8], source: &[u8]) {
    blend(result, source, |a, b| a & !b);
}

/// Clears every bit that two sources or more have.
fn clear_repeated(result: &mut [u8], first: &[u8], others: &[&[u8]]) {
    let mut seen = vec![0; result.len()];
    for source in [&first].into_iter().chain(others) {
        let mut repeated = source.to_vec();
        and(&mut repeated, &seen[..source.len()]);
        and_not(result, &repeated);
        or(&mut seen, source);
    }
}
