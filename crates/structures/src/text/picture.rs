//! A string as a row of bytes.

use std::ops::Range;

use glasskey_protocol::text::readable;

use super::{EMBED_LIMIT, Text};
use crate::trace::{Cell, Event, Form, Header, Hex, Label, Pictured, Placed, RowId, TextStorage, Trace, ends};

const EMBEDDED_HEADER_BYTES: usize = 3;
/// Of an edit, this many bytes are brought into the window.
const BYTES_SHOWN: usize = 16;

/// What a string was like before an edit.
#[derive(Clone, Copy)]
pub struct Before {
    encoding: &'static str,
    capacity: usize,
}

impl Text {
    pub fn before_edit(&self) -> Before {
        Before { encoding: self.encoding(), capacity: self.bytes().len() + self.spare() }
    }

    /// Records that these bytes were written.
    #[inline]
    pub fn show_edit(&self, before: Before, written: Range<usize>, trace: &mut Trace) {
        trace.record(|film| {
            film.form(Form { kind: "string", encoding: self.encoding() });
            film.show(self);
            film.reveal(self, written.clone().take(BYTES_SHOWN).chain([written.end]));
            let (offset, bytes, spare) = (written.start, written.len(), self.spare());
            let grew = self.before_edit().capacity > before.capacity;
            let event = Event::TextEdited { offset, bytes, was: before.encoding, grew, spare };
            film.step(event, [RowId::Text.run(offset, bytes)]);
        });
    }

    /// Records that these bytes were read, as far as the string has them.
    #[inline]
    pub fn show_read(&self, read: Range<usize>, trace: &mut Trace) {
        trace.record(|film| {
            let len = self.bytes().len();
            let read = read.start.min(len)..read.end.min(len);
            film.reveal(self, [read.start, read.end]);
            film.step(Event::TextRead { bytes: read.len() }, [RowId::Text.run(read.start, read.len())]);
        });
    }
}

impl Pictured for Text {
    fn id(&self) -> RowId {
        RowId::Text
    }

    fn header(&self) -> Header {
        let storage = match self {
            Self::Int(value) => TextStorage::Int { hex: Hex::of(&value.to_le_bytes()) },
            Self::Embedded(_) => TextStorage::Embedded { header_bytes: EMBEDDED_HEADER_BYTES, limit: EMBED_LIMIT },
            Self::Raw(raw) => TextStorage::Raw { header_bytes: raw.header_bytes, spare: self.spare() },
        };
        Header::Text { value: Label::of(&self.bytes()), storage }
    }

    fn cell_count(&self) -> usize {
        if let Self::Int(_) = self { 0 } else { self.bytes().len() }
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let bytes = self.bytes();
        let place = |&index: &usize| {
            let glyph = glyph_at(&bytes[index..]).map(String::from).unwrap_or_default();
            let cell = Cell::Byte { hex: Hex::of(&bytes[index..=index]), glyph_bytes: glyph.len(), glyph };
            Placed { index, offset: 0, cell }
        };
        indexes.iter().map(place).collect()
    }

    fn overview(&self) -> Vec<usize> {
        ends(self.cell_count(), 72, 36, 12)
    }
}

/// The character that the bytes start with, if it can be shown as itself.
fn glyph_at(bytes: &[u8]) -> Option<char> {
    let character = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next()?;
    (character.is_ascii_graphic() || !readable(&bytes[..character.len_utf8()]).starts_with('\\')).then_some(character)
}
