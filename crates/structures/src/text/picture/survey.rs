//! A string as a bitmap: the bytes worth seeing, and how many ones lie in each run between them.
//!
//! Counting takes a pass over the string, so it is done once, as the command leaves it. Bit commands change only
//! bytes in the frame's window, so the counts hold for earlier steps too, back to one that replaced the value.
//! A very long string is not counted, or every `GETBIT` would cost as much as a `BITCOUNT`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::rows_of;
use crate::text::bits::{self, bytes_of};
use crate::trace::topics::bitmap::{BitStretch, BitmapAside};
use crate::trace::{Cell, Event, Frame, Header, Row, Step, TextStorage};

/// Up to this many bytes, even zeros are drawn bit by bit.
const WHOLE: usize = 32;
/// Of a longer string, this many bytes with ones are drawn.
const BYTES_SOUGHT: usize = 12;
/// A string is counted if it had at most this many bytes before the command, which has paid for any that it added.
const MOST_COUNTED: usize = 16 << 20;
/// In one that is not, bytes with ones are sought only so far.
const MOST_SEARCHED: usize = 1 << 20;
/// The widest field touches this many bytes.
const LONGEST_SPAN: usize = 9;
/// So many steps share one choice of bytes, which keeps the picture both still and small.
const STEPS_TOGETHER: usize = 8;

/// Adds the bits at each position of a frame, which leaves the key with the string `now`.
pub fn annotate_bits(frame: &mut Frame, now: Option<&[u8]>) {
    let (rows, mut surveys) = (rows_of(frame), Vec::new());
    let windows: Vec<_> = rows.iter().map(|row| row.as_ref().map(window).unwrap_or_default()).collect();
    let had = rows.first().and_then(Option::as_ref).map_or(0, length);
    let known =
        |bytes: &[u8]| Known::of(bytes, windows.iter().flat_map(BTreeMap::keys), had.min(bytes.len()) <= MOST_COUNTED);
    let mut known = now.map(known).unwrap_or_default();
    let longest = rows.iter().flatten().map(length).max().unwrap_or(0);
    for (position, row) in rows.iter().enumerate().rev() {
        if frame.steps.get(position).is_some_and(replaces_value) {
            known = Known::default();
        }
        let Some(len) = row.as_ref().map(length) else { continue };
        known.bytes.extend(&windows[position]);
        let together = frame.steps.chunks(STEPS_TOGETHER).nth(position.saturating_sub(1) / STEPS_TOGETHER);
        let in_play = together.unwrap_or_default().iter().flat_map(bytes_in_play);
        let mut shown: BTreeSet<_> = in_play.filter(|&index| known.has(index, len)).collect();
        if longest <= WHOLE || is_explored(&windows[position], len) {
            shown.extend(windows[position].keys());
        } else {
            shown.extend(known.telling(len));
        }
        surveys.push((position, len, known.stretches(shown, len)));
    }
    surveys.reverse();
    surveys.dedup_by(|later, earlier| (later.1, &later.2) == (earlier.1, &earlier.2));
    frame.asides.extend(surveys.into_iter().map(|(position, bytes, stretches)| {
        let ones = stretches.iter().try_fold(0.0, |sum, stretch| Some(sum + stretch.ones?));
        BitmapAside::BitmapSurvey { position, bytes, ones, stretches }.into()
    }));
}

#[derive(Default)]
struct Known {
    bytes: BTreeMap<usize, u8>,
    /// The ones in the runs between those bytes, by where each run starts. Absent if they could not be counted.
    between: Option<BTreeMap<usize, u64>>,
}

impl Known {
    /// Takes the bytes at these indexes, and the first few that are not zero.
    fn of<'a>(string: &[u8], indexes: impl Iterator<Item = &'a usize>, is_counted: bool) -> Self {
        let end = 8 * if is_counted { string.len() } else { MOST_SEARCHED } as u64;
        let next = |from: usize| bits::find(string, 8 * from as u64..end, true).map(|offset| (offset / 8) as usize);
        let sought: Vec<_> = std::iter::successors(next(0), |&index| next(index + 1)).take(BYTES_SOUGHT).collect();
        let has_more = sought.len() == BYTES_SOUGHT;
        let bytes: BTreeMap<_, _> =
            indexes.copied().chain(sought).filter_map(|index| Some((index, *string.get(index)?))).collect();
        let starts = [0].into_iter().chain(bytes.keys().map(|index| index + 1));
        let runs = starts.zip(bytes.keys().copied().chain([string.len()])).filter(|_| has_more);
        let count = |(start, end): (usize, usize)| (start, bits::count(string, 8 * start as u64..8 * end as u64));
        let between = is_counted.then(|| runs.map(count).collect());
        Self { bytes, between }
    }

    fn has(&self, index: usize, len: usize) -> bool {
        index >= len || self.bytes.contains_key(&index)
    }

    /// The ends of a string of `len` bytes, and its first bytes with ones.
    fn telling(&self, len: usize) -> impl Iterator<Item = usize> {
        let with_ones = self.bytes.range(..len).filter(|(_, byte)| **byte != 0).map(|(&index, _)| index);
        with_ones.take(BYTES_SOUGHT).chain([0, len.wrapping_sub(1)].into_iter().filter(move |&index| index < len))
    }

    fn ones(&self, run: Range<usize>) -> Option<u64> {
        let bytes = || self.bytes.range(run.clone()).map(|(_, byte)| u64::from(byte.count_ones()));
        let between = match &self.between {
            Some(between) => between.range(run.clone()).map(|(_, ones)| ones).sum(),
            None if bytes().count() == run.len() => 0,
            None => return None,
        };
        Some(between + bytes().sum::<u64>())
    }

    /// Covers the string, and what lies past its end up to the last byte `shown`.
    fn stretches(&self, shown: BTreeSet<usize>, len: usize) -> Vec<BitStretch> {
        let edges: BTreeSet<_> = shown.iter().flat_map(|&index| [index, index + 1]).chain([0, len]).collect();
        let stretch = |(&index, &end): (&usize, &usize)| {
            let byte = self.bytes.get(&index).filter(|_| index < len).copied().unwrap_or(0);
            let ones = if index < len { self.ones(index..end) } else { Some(0) };
            let is_drawn = end - index == 1 && (self.has(index, len) || ones == Some(0));
            let (bits, ones) = (is_drawn.then(|| bits::digits(&[byte])), ones.map(|ones| ones as f64));
            BitStretch { index, bytes: end - index, bits, ones }
        };
        edges.iter().zip(edges.iter().skip(1)).map(stretch).collect()
    }
}

fn length(row: &Row) -> usize {
    if let Header::Text { value, .. } = &row.header { value.bytes } else { 0 }
}

/// An int has no cells, and its bits are those of its digits.
fn window(row: &Row) -> BTreeMap<usize, u8> {
    if let Header::Text { value, storage: TextStorage::Int { .. } } = &row.header {
        return value.text.bytes().enumerate().collect();
    }
    let byte = |cell: &Cell| if let Cell::Byte { hex, .. } = cell { u8::from_str_radix(&hex.0, 16).ok() } else { None };
    row.cells.iter().filter_map(|placed| Some((placed.index, byte(&placed.cell)?))).collect()
}

/// A window that the reader has moved is a single run, where a command's has both ends of the string.
fn is_explored(window: &BTreeMap<usize, u8>, len: usize) -> bool {
    let ends = window.first_key_value().zip(window.last_key_value());
    window.len() < len && ends.is_some_and(|((first, _), (last, _))| last - first + 1 == window.len())
}

fn replaces_value(step: &Step) -> bool {
    !step.writes.is_empty() && !matches!(step.event, Event::Bitmap(_))
}

/// All the bytes of a short span, and the ends of a long one.
fn bytes_in_play(step: &Step) -> Vec<usize> {
    let span = if let Event::Bitmap(event) = &step.event { event.span() } else { None };
    let bytes = span.map_or(0..0, |span| bytes_of(&span.range()));
    if bytes.len() <= LONGEST_SPAN { bytes.collect() } else { vec![bytes.start, bytes.end - 1] }
}
