//! The steps of the commands that read and write a string's bits.

use std::ops::Range;

use crate::hyperloglog;
use crate::text::Text;
use crate::text::bits::bytes_of;
use crate::trace::topics::bitmap::{BitSpan, BitmapEvent};
use crate::trace::{Pictured, RowId, Trace};

/// A byte can be part of a character that starts this far before it.
const CHARACTER_TAIL: usize = 3;

impl Text {
    /// Records a step about these bits, which may lie past the end.
    #[inline]
    pub fn show_bits(&self, bits: Range<u64>, trace: &mut Trace, event: impl FnOnce(BitSpan) -> BitmapEvent) {
        trace.record(|film| {
            let (bytes, len) = (bytes_of(&bits), self.cell_count());
            let held = bytes.start.min(len)..bytes.end.min(len);
            film.reveal(self, held.clone().next().into_iter().chain(held.clone().next_back()));
            film.step(event(bits.into()), [RowId::Text.run(held.start, held.len())]);
        });
    }

    /// Lets `write` change a few bits of a raw string. The next step carries the change.
    #[inline]
    pub fn edit_bits(&mut self, bits: Range<u64>, trace: &mut Trace, write: impl FnOnce(&mut [u8])) {
        let bytes = bytes_of(&bits);
        let cells = bytes.start.saturating_sub(CHARACTER_TAIL)..bytes.end;
        trace.record(|film| film.reveal_only(self, cells.clone()));
        write(self.bytes_mut());
        trace.record(|film| {
            cells.for_each(|index| film.update(self, index));
            film.header(RowId::Text, self.header());
            hyperloglog::redraw(self, film);
        });
    }
}
