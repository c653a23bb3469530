//! `BITOP`, with its sources lined up over its result.

use std::collections::BTreeSet;

use crate::text::bits::{self, Operation};
use crate::trace::topics::bitmap::{BitmapCell, BitmapEvent, BitmapHeader, BitmapRow, BitopSource};
use crate::trace::{Cell, Film, Label, Placed, Row, RowId, Scene, Write};

const ROW: RowId = RowId::Bitmap(BitmapRow::Bitop);
const MOST_SOURCES: usize = 6;
const MOST_COLUMNS: usize = 8;

/// Records how the result came from the sources. Each of those, like the destination, is a key and its bytes.
pub fn show_bitop(film: &mut Film, operation: Operation, sources: &[(&[u8], &[u8])], destination: (&[u8], &[u8])) {
    let (shown, (destination, result)) = (&sources[..sources.len().min(MOST_SOURCES)], destination);
    let digits = |bytes: &[u8], index: usize| bits::digits(&[bytes.get(index).copied().unwrap_or(0)]);
    let column = |index: usize, result: Option<String>| -> Cell {
        let sources = shown.iter().map(|(_, bytes)| digits(bytes, index)).collect();
        BitmapCell::BitopColumn { sources, result }.into()
    };
    let header = BitmapHeader::Bitop {
        operation,
        sources: shown.iter().map(|(key, bytes)| BitopSource { key: Label::of(key), bytes: bytes.len() }).collect(),
        unshown: sources.len() - shown.len(),
        destination: Label::of(destination),
    };
    let (bytes, columns) = (result.len(), columns(shown, result));
    let cells = columns.iter().map(|&index| Placed { index, offset: 0, cell: column(index, None) }).collect();
    film.cut_to(Scene { form: None, rows: vec![Row { id: ROW, header: header.into(), len: bytes, cells }] });
    let padded = sources.iter().filter(|(_, source)| source.len() < bytes).count();
    film.step(BitmapEvent::BitopLinedUp { bytes, padded }, []);

    for &index in &columns {
        let made = digits(result, index);
        film.write(Write::Set { row: ROW, index, cell: column(index, Some(made.clone())) });
        film.step(BitmapEvent::BitopByteMade { operation, index, result: made }, [ROW.cell(index)]);
    }
    if columns.len() < bytes {
        film.step(BitmapEvent::BitopRestMade { bytes: bytes - columns.len() }, []);
    }
    let ones = bits::count(result, 0..8 * bytes as u64) as f64;
    film.step(BitmapEvent::BitopStored { destination: Label::of(destination), bytes, ones }, []);
}

/// Of a long result: its ends, where each string's ones begin, and where each source runs out.
fn columns(sources: &[(&[u8], &[u8])], result: &[u8]) -> BTreeSet<usize> {
    let first_one = |bytes: &[u8]| bits::find(bytes, 0..8 * bytes.len() as u64, true).map(|bit| (bit / 8) as usize);
    let strings = || sources.iter().map(|&(_, bytes)| bytes);
    let mut wanted = [0, result.len().saturating_sub(1)]
        .into_iter()
        .chain([result].into_iter().chain(strings()).filter_map(first_one))
        .chain(strings().flat_map(|bytes| [bytes.len().saturating_sub(1), bytes.len()]))
        .chain(0..if result.len() <= MOST_COLUMNS { MOST_COLUMNS } else { 3 })
        .filter(|&index| index < result.len());
    let mut columns = BTreeSet::new();
    while let Some(index) = wanted.next().filter(|_| columns.len() < MOST_COLUMNS) {
        columns.insert(index);
    }
    columns
}
