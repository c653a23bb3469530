//! An intset as a row of integers, and the steps of its searches and writes.

use std::ops::Range;

use glasskey_protocol::number::Digits;

use super::{HEADER_BYTES, Intset};
use crate::trace::{Cell, Event, Film, Header, Hex, Label, Pictured, Placed, RowId, ends};

const ROW: RowId = RowId::Intset;

fn label(value: i64) -> Label {
    Label::of(&Digits::integer(value))
}

impl Pictured for Intset {
    fn id(&self) -> RowId {
        ROW
    }

    fn header(&self) -> Header {
        let (width_hex, count_hex) = (Hex::of(&self.bytes[..4]), Hex::of(&self.bytes[4..HEADER_BYTES]));
        Header::Intset { width: self.width(), bytes: self.bytes.len(), width_hex, count_hex }
    }

    fn cell_count(&self) -> usize {
        self.len()
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let place = |&index: &usize| {
            let offset = self.offset(index);
            let hex = Hex::of(&self.bytes[offset..][..self.width()]);
            Placed { index, offset, cell: Cell::Integer { value: label(self.get(index)), hex } }
        };
        indexes.iter().map(place).collect()
    }

    fn overview(&self) -> Vec<usize> {
        ends(self.len(), 40, 6, 4)
    }
}

impl Intset {
    /// The trail covers the integers that are still candidates.
    pub(super) fn show_probe(&self, film: &mut Film, value: i64, middle: usize, candidates: Range<usize>) {
        film.reveal(self, [middle]);
        film.clear_trail(ROW);
        if !candidates.is_empty() {
            film.leave_trail(ROW.run(candidates.start, candidates.len()));
        }
        let (sought, go_right) = (label(value), candidates.start > middle);
        let event = Event::Bisected { sought, middle: label(self.get(middle)), go_right, remaining: candidates.len() };
        film.step(event, [ROW.cell(middle)]);
    }

    pub(super) fn show_search_end(&self, film: &mut Film, value: i64, result: Result<usize, usize>, probes: usize) {
        if !self.is_empty() {
            film.reveal(self, [result.unwrap_or_else(|index| index)]);
            film.clear_trail(ROW);
            let event = Event::BisectionEnded { sought: label(value), found: result.is_ok(), probes };
            film.step(event, result.map(|index| ROW.cell(index)));
        }
    }

    pub(super) fn show_widening(&self, film: &mut Film, value: i64, from: usize) {
        film.show(self);
        film.step(Event::Widened { value: label(value), from, to: self.width() }, [ROW.run(0, self.len())]);
    }

    pub(super) fn show_insertion(&self, film: &mut Film, index: usize) {
        film.splice(self, index, 0, 1, self.width() as isize);
        let shifted = self.bytes.len() - self.offset(index + 1);
        film.step(Event::IntegerInserted { value: label(self.get(index)), shifted }, [ROW.cell(index)]);
    }

    pub(super) fn show_removal(&self, film: &mut Film, index: usize, value: i64) {
        film.splice(self, index, 1, 0, -(self.width() as isize));
        film.step(Event::IntegerRemoved { value: label(value), shifted: self.bytes.len() - self.offset(index) }, []);
    }
}
