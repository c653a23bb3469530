//! Runs of equal registers, which take little room while nearly all registers are 0.
//! ```text
//! 00nnnnnn             n + 1 zeros, up to 64
//! 01nnnnnn nnnnnnnn    n + 1 zeros, up to 16,384
//! 1vvvvvnn             n + 1 registers, up to 4, of value v + 1, up to 32
//! ```
//! The same registers can be spelt in more than one way. Which one results depends on the order of the additions,
//! since runs are joined only near an edit.

use super::{Corrupt, HEADER_BYTES, REGISTERS, Result};
use crate::text::Text;
use crate::trace::Trace;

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

pub enum Outcome {
    Kept,
    Raised,
    /// The value or the string would be too large, and no register has changed.
    DoesNotFit,
}

/// The run that holds a register.
struct Found {
    run: Run,
    /// The register's place in the run.
    place: usize,
    at: usize,
    size: usize,
    /// Where the run before it starts, or the run itself if it is the first.
    previous_at: usize,
}

fn find(string: &[u8], index: usize) -> Result<Found> {
    let (mut place, mut at, mut previous_at) = (index, HEADER_BYTES, HEADER_BYTES);
    while let Some((run, size)) = Run::decode(&string[at..]) {
        if place < run.len {
            return Ok(Found { run, place, at, size, previous_at });
        }
        (place, previous_at, at) = (place - run.len, at, at + size);
    }
    Err(Corrupt)
}

/// Cuts the register's run in three, with the new value in the middle.
pub fn raise(text: &mut Text, index: usize, value: u8, limit: usize, trace: &mut Trace) -> Result<Outcome> {
    if value > HIGHEST_VALUE {
        return Ok(Outcome::DoesNotFit);
    }
    make_room(text, limit, trace);
    let Found { run, place, at, size, previous_at } = find(&text.bytes(), index)?;
    text.show_read(HEADER_BYTES..at + size, trace);
    if run.value >= value {
        return Ok(Outcome::Kept);
    }
    let mut pieces = Vec::new();
    for piece in [Run { len: place, ..run }, Run { value, len: 1 }, Run { len: run.len - place - 1, ..run }] {
        piece.encode(&mut pieces);
    }
    if pieces.len() > size && text.bytes().len() - size + pieces.len() > limit {
        return Ok(Outcome::DoesNotFit);
    }
    let before = text.before_edit();
    text.splice(at..at + size, &pieces);
    text.show_edit(before, at..at + pieces.len(), trace);
    join_runs(text, previous_at, trace);
    Ok(Outcome::Raised)
}

/// Redis reserves for the worst case before it knows whether anything will change.
fn make_room(text: &mut Text, limit: usize, trace: &mut Trace) {
    let (len, before) = (text.bytes().len(), text.before_edit());
    if text.spare() < MOST_ADDED_BYTES && len + text.spare() < limit {
        let needed = len + MOST_ADDED_BYTES;
        text.reserve((needed + needed.min(MOST_GROWTH)).min(limit));
        text.show_edit(before, len..len, trace);
    }
}

fn join_runs(text: &mut Text, mut at: usize, trace: &mut Trace) {
    for _ in 0..JOINS_TRIED {
        let bytes = text.bytes();
        let Some((run, size)) = Run::decode(&bytes[at..]) else { return };
        match Run::decode(&bytes[at + size..]) {
            Some((next, _)) if run.value > 0 && next.value == run.value && run.len + next.len <= MOST_REPEATS => {
                let (before, mut joined) = (text.before_edit(), Vec::new());
                Run { len: run.len + next.len, ..run }.encode(&mut joined);
                text.splice(at..at + 2, &joined);
                text.show_edit(before, at..at + 1, trace);
            }
            _ => at += size,
        }
    }
}
