//! The packed formats that came before the listpack. They are only ever read.

use glasskey_structures::listpack::Element;

use super::reader::{Read, Reader};

const END: u8 = 0xff;
/// In place of a one-byte length, says that a four-byte one follows.
const LONG: u8 = 0xfe;

/// Up to Redis 6.2. Each entry starts with the length of the one before, so one insert could resize them all.
pub fn ziplist(bytes: &[u8]) -> Read<Vec<Element<'_>>> {
    let mut reader = Reader::new(bytes);
    reader.take(10)?;
    let mut elements = Vec::new();
    while reader.rest() != [END] {
        short_or_long(&mut reader)?;
        elements.push(match reader.rest().first() {
            Some(0x00..=0x80) => Element::of(reader.count().and_then(|len| reader.take(len))?),
            _ => Element::Integer(match reader.byte()? {
                0xfe => reader.signed(1)?,
                0xc0 => reader.signed(2)?,
                0xf0 => reader.signed(3)?,
                0xd0 => reader.signed(4)?,
                0xe0 => reader.signed(8)?,
                small @ 0xf1..=0xfd => i64::from(small - 0xf1),
                _ => return Err(reader.error("unknown entry")),
            }),
        });
    }
    Ok(elements)
}

/// Up to Redis 2.4, for small hashes. A value may be followed by unused bytes.
pub fn zipmap(bytes: &[u8]) -> Read<Vec<Element<'_>>> {
    let mut reader = Reader::new(bytes);
    reader.byte()?;
    let mut elements = Vec::new();
    while reader.rest() != [END] {
        let field_len = short_or_long(&mut reader)?;
        elements.push(Element::of(reader.take(field_len)?));
        let (value_len, unused) = (short_or_long(&mut reader)?, reader.byte()?);
        elements.push(Element::of(reader.take(value_len)?));
        reader.take(unused.into())?;
    }
    Ok(elements)
}

fn short_or_long(reader: &mut Reader) -> Read<usize> {
    match reader.byte()? {
        LONG => Ok(u32::from_le_bytes(reader.array()?) as usize),
        short => Ok(short.into()),
    }
}
