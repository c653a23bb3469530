//! Reading a listpack record by record, in either direction.

use super::entry::{Element, Layout, size_of_last};
use crate::work;

/// Where a record starts, or the end of the listpack. A write at or before it makes it stale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub index: usize,
    pub(super) offset: usize,
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub position: Position,
    /// The listpack's bytes from this record on.
    rest: &'a [u8],
}

impl<'a> Record<'a> {
    #[inline]
    pub fn entry(self, nth: usize) -> Element<'a> {
        let entry = &self.rest[size_of_entries(self.rest, nth)..];
        layout_of(entry).decode(entry)
    }
}

#[derive(Clone)]
pub struct Records<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) stride: usize,
    pub(super) front: Position,
    pub(super) back: Position,
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    #[inline]
    fn next(&mut self) -> Option<Record<'a>> {
        if self.front.index == self.back.index {
            return None;
        }
        let record = Record { position: self.front, rest: &self.bytes[self.front.offset..] };
        work::steps(self.stride);
        self.front.index += 1;
        self.front.offset += size_of_entries(record.rest, self.stride);
        Some(record)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.back.index - self.front.index;
        (len, Some(len))
    }
}

impl DoubleEndedIterator for Records<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.front.index == self.back.index {
            return None;
        }
        work::steps(self.stride);
        self.back.index -= 1;
        for _ in 0..self.stride {
            self.back.offset -= size_of_last(&self.bytes[..self.back.offset]);
        }
        Some(Record { position: self.back, rest: &self.bytes[self.back.offset..] })
    }
}

impl ExactSizeIterator for Records<'_> {}

#[inline]
pub(super) fn layout_of(entry: &[u8]) -> Layout {
    Layout::read(entry).expect("a listpack holds only entries that it encoded")
}

/// The bytes that the first `count` entries take.
#[inline]
pub(super) fn size_of_entries(entries: &[u8], count: usize) -> usize {
    (0..count).fold(0, |size, _| size + layout_of(&entries[size..]).size())
}
