//! The header that Redis puts in front of a string's bytes, field by field.
//! ```text
//! 1 byte           [length × 8 + type]               no capacity, so it cannot grow in place
//! 3, 5 or 9 bytes  [length | capacity | type]        the first two take 1, 2 or 4 bytes each
//! ```

use super::rows_of;
use crate::text::size::embedded_spare;
use crate::trace::topics::bitmap::{BitmapAside, TextHeaderField};
use crate::trace::{Event, Frame, Header, Hex, TextStorage};

/// Adds the header at each position of a string's frame. `spare_now` is the spare room as the frame leaves it.
pub fn annotate_header(frame: &mut Frame, spare_now: Option<usize>) {
    let moves_object = |event: &Event| matches!(event, Event::DeadlineChanged { .. });
    let settled = frame.steps.iter().rposition(|step| !step.writes.is_empty() || moves_object(&step.event));
    let mut last = None;
    for (position, row) in rows_of(frame).into_iter().enumerate() {
        let Some(row) = row else { continue };
        let (header_bytes, spare) = match row.header {
            Header::Text { storage: TextStorage::Raw { header_bytes, spare }, .. } => (header_bytes, Some(spare)),
            Header::Text { storage: TextStorage::Embedded { header_bytes, .. }, .. } => {
                let known = spare_now.filter(|_| settled.is_none_or(|step| position > step));
                (header_bytes, known.or_else(|| embedded_spare(frame.name.len(), row.len)))
            }
            _ => continue,
        };
        if last.replace((header_bytes, row.len, spare)) != Some((header_bytes, row.len, spare)) {
            frame.asides.push(header(position, header_bytes, row.len, spare).into());
        }
    }
}

fn header(position: usize, header_bytes: usize, len: usize, spare: Option<usize>) -> BitmapAside {
    let field = |name, bytes, value: Option<usize>| {
        let hex = value.map(|value| Hex::of(&value.to_le_bytes()[..bytes]));
        TextHeaderField { name, bytes, value, hex }
    };
    let (length_bits, fields) = match header_bytes / 2 {
        0 => (5, vec![field("flags", 1, Some(len << 3))]),
        width => {
            let (capacity, kind) = (spare.map(|spare| len + spare), width.ilog2() as usize + 1);
            let fields =
                [field("len", width, Some(len)), field("alloc", width, capacity), field("flags", 1, Some(kind))];
            (8 * width as u8, fields.into())
        }
    };
    BitmapAside::TextHeader { position, length_bits, fields, spare }
}
