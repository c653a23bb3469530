//! Runs of equal registers, which take little room while nearly all registers are 0.
//! ```text
//! 00nnnnnn             n + 1 zeros, up to 64
//! 01nnnnnn nnnnnnnn    n + 1 zeros, up to 16,384
//! 1vvvvvnn             n + 1 registers, up to 4, of value v + 1, up to 32
//! ```
//! The same registers can be spelt in more than one way. Which one results depends on the order of the additions,
//! since runs are joined only near an edit.

use super::estimate::Counts;
use super::{Corrupt, HEADER_BYTES, REGISTERS, Result, picture};
use crate::text::Text;
use crate::trace::Trace;
use crate::work;

const MOST_SHORT_ZEROS: usize = 64;
const MOST_REPEATS: usize = 4;
const HIGHEST_VALUE: u8 = 32;
/// At worst, two bytes of zeros become zeros, a value and zeros again.
const MOST_ADDED_BYTES: usize = 3;
/// The allocation doubles while it is small, and then grows by this much.
const MOST_GROWTH: usize = 300;
/// After an edit, this many runs are tried for joining with their successors.
const JOINS_TRIED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub value: u8,
    pub len: usize,
}

impl Run {
    /// The run that the bytes start with, and how many of them it takes. One that is cut short reads on as zeros.
    #[inline]
    fn decode(bytes: &[u8]) -> Option<(Self, usize)> {
        let (value, repeats, size) = match *bytes {
            [] => return None,
            [byte @ 0x00..0x40, ..] => (0, byte.into(), 1),
            [byte @ 0x80..=0xff, ..] => ((byte >> 2 & 0x1f) + 1, (byte & 3).into(), 1),
            [high, low, ..] => (0, u16::from_be_bytes([high & 0x3f, low]), 2),
            [high] => (0, u16::from_be_bytes([high & 0x3f, 0]), 1),
        };
        Some((Self { value, len: usize::from(repeats) + 1 }, size))
    }

    /// An empty run takes no bytes.
    pub(super) fn encode(self, bytes: &mut Vec<u8>) {
        match (self.value, self.len) {
            (_, 0) => {}
            (0, len @ ..=MOST_SHORT_ZEROS) => bytes.push(len as u8 - 1),
            (0, len) => bytes.extend((0x4000 | (len as u16 - 1)).to_be_bytes()),
            (value, len) => bytes.push(0x80 | (value - 1) << 2 | (len as u8 - 1)),
        }
    }
}

/// Each run, with the number of bytes that it takes.
pub fn runs(mut body: &[u8]) -> impl Iterator<Item = (Run, usize)> {
    std::iter::from_fn(move || Run::decode(body).inspect(|(_, size)| body = &body[*size..]))
}

/// The runs, if they cover each register once.
pub fn checked_runs(body: &[u8]) -> Result<impl Iterator<Item = Run>> {
    let uncovered = runs(body).try_fold(REGISTERS, |left, (run, _)| left.checked_sub(run.len));
    if uncovered == Some(0) { Ok(runs(body).map(|(run, _)| run)) } else { Err(Corrupt) }
}

pub fn counts(body: &[u8]) -> Result<Counts> {
    let mut counts = [0; 64];
    work::bytes(body.len());
    checked_runs(body)?.for_each(|run| counts[usize::from(run.value)] += run.len);
    Ok(counts)
}

/// If the value or the string would be too large, no register has changed.
pub enum Outcome {
    Kept,
    Raised,
    TooHigh,
    TooLong { bytes: usize },
}

/// The run that holds a register.
pub struct Found {
    pub run: Run,
    /// The register's place in the run.
    place: usize,
    /// How many runs come before it.
    pub passed: usize,
    pub at: usize,
    pub size: usize,
    /// Where the run before it starts, or the run itself if it is the first.
    previous_at: usize,
}

fn find(string: &[u8], index: usize) -> Result<Found> {
    let (mut place, mut at, mut previous_at) = (index, HEADER_BYTES, HEADER_BYTES);
    for (passed, (run, size)) in runs(&string[HEADER_BYTES..]).enumerate() {
        if place < run.len {
            work::steps(passed);
            return Ok(Found { run, place, passed, at, size, previous_at });
        }
        (place, previous_at, at) = (place - run.len, at, at + size);
    }
    Err(Corrupt)
}

/// Cuts the register's run in three, with the new value in the middle.
pub fn raise(text: &mut Text, index: usize, value: u8, limit: usize, trace: &mut Trace) -> Result<Outcome> {
    if value > HIGHEST_VALUE {
        return Ok(Outcome::TooHigh);
    }
    make_room(text, limit, trace);
    let found = find(&text.bytes(), index)?;
    let Found { run, place, at, size, previous_at, .. } = found;
    if run.value >= value {
        trace.record(|film| picture::show_kept(text, index, at, [value, run.value], film));
        return Ok(Outcome::Kept);
    }
    trace.record(|film| picture::show_run(text, index, &found, film));
    let mut pieces = Vec::new();
    for piece in [Run { len: place, ..run }, Run { value, len: 1 }, Run { len: run.len - place - 1, ..run }] {
        piece.encode(&mut pieces);
    }
    let bytes = text.bytes().len() - size + pieces.len();
    if pieces.len() > size && bytes > limit {
        return Ok(Outcome::TooLong { bytes });
    }
    work::bytes(bytes - at);
    text.splice(at..at + size, &pieces);
    trace.record(|film| picture::show_split(text, index, &found, value, &pieces, film));
    join_runs(text, previous_at, trace);
    Ok(Outcome::Raised)
}

/// Redis reserves for the worst case before it knows whether anything will change.
fn make_room(text: &mut Text, limit: usize, trace: &mut Trace) {
    let len = text.bytes().len();
    if text.spare() < MOST_ADDED_BYTES && len + text.spare() < limit {
        let needed = len + MOST_ADDED_BYTES;
        text.reserve((needed + needed.min(MOST_GROWTH)).min(limit));
        trace.record(|film| picture::show_bytes(text, film));
    }
}

fn join_runs(text: &mut Text, mut at: usize, trace: &mut Trace) {
    for _ in 0..JOINS_TRIED {
        let bytes = text.bytes();
        let Some((run, size)) = Run::decode(&bytes[at..]) else { return };
        match Run::decode(&bytes[at + size..]) {
            Some((next, _)) if run.value > 0 && next.value == run.value && run.len + next.len <= MOST_REPEATS => {
                let (joined, mut opcode) = (Run { len: run.len + next.len, ..run }, Vec::new());
                joined.encode(&mut opcode);
                trace.record(|film| picture::show_joining(text, at, film));
                text.splice(at..at + 2, &opcode);
                trace.record(|film| picture::show_joined(text, at, joined, film));
            }
            _ => at += size,
        }
    }
}
