//! A snapshot's bytes, labelled by reading them back.

use glasskey_structures::trace::topics::persistence::SnapshotRole::{self, *};
use glasskey_structures::trace::topics::persistence::{
    PersistenceCell, PersistenceHeader, PersistenceRow, SnapshotField,
};
use glasskey_structures::trace::{Header, Hex, Label, Pictured, Placed, RowId};

use super::file::{AUXILIARY, DATABASE, DEADLINE_MS, END, FREQUENCY, IDLE_TIME, Image};
use super::reader::{Read, Reader};
use super::{LIBRARY, tag};

/// A deadline with its opcode takes this many.
const HEX_BYTES: usize = 9;
/// The text of a longer record is not worth unpacking for a glance.
const LONGEST_READ: usize = 4096;
const FIRST_RECORDS: usize = 13;
const LAST_RECORDS: usize = 3;

impl Pictured for Image {
    fn id(&self) -> RowId {
        PersistenceRow::Snapshot.into()
    }

    fn header(&self) -> Header {
        PersistenceHeader::Snapshot { bytes: self.bytes.len(), keys: self.keys }.into()
    }

    fn cell_count(&self) -> usize {
        self.records.len()
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let cell = |index| PersistenceCell::SnapshotRecord { fields: self.fields(index) }.into();
        indexes.iter().map(|&index| Placed { index, offset: self.records[index], cell: cell(index) }).collect()
    }

    fn overview(&self) -> Vec<usize> {
        (0..FIRST_RECORDS).chain(self.records.len() - LAST_RECORDS..self.records.len()).collect()
    }
}

impl Image {
    pub fn fields(&self, index: usize) -> Vec<SnapshotField> {
        let record = &self.bytes[self.records[index]..*self.records.get(index + 1).unwrap_or(&self.bytes.len())];
        let mut fields = Fields { record, reader: Reader::new(record), start: 0, found: Vec::new() };
        let read = if index == 0 { fields.opening() } else { fields.record() };
        read.expect("the engine reads what it wrote");
        fields.found
    }
}

struct Fields<'a> {
    record: &'a [u8],
    reader: Reader<'a>,
    /// Where the field that is being read began. An opcode belongs to the field that follows it.
    start: usize,
    found: Vec<SnapshotField>,
}

impl<'a> Fields<'a> {
    fn opening(&mut self) -> Read<()> {
        for (role, len) in [(Magic, 5), (Version, 4)] {
            let text = self.reader.take(len)?;
            self.end(role, Some(text));
        }
        Ok(())
    }

    fn record(&mut self) -> Read<()> {
        while !self.reader.rest().is_empty() {
            match self.reader.byte()? {
                AUXILIARY => self.string(AuxName).and_then(|()| self.string(AuxValue))?,
                LIBRARY => self.rest(Library)?,
                DATABASE => {
                    self.length(Database)?;
                    self.reader.byte()?;
                    self.length(KeyCount).and_then(|()| self.length(DeadlineCount))?;
                }
                DEADLINE_MS => self.integer(Deadline, |reader| reader.signed(8))?,
                FREQUENCY => self.integer(Frequency, Reader::byte)?,
                IDLE_TIME => self.length(IdleTime)?,
                END => {
                    self.end(End, None);
                    self.rest(Checksum)?;
                }
                tag => {
                    self.end(Type, Some(name_of(tag).as_bytes()));
                    self.string(Key)?;
                    let is_readable = tag == tag::STRING && self.reader.rest().len() <= LONGEST_READ;
                    if is_readable { self.string(Value)? } else { self.rest(Value)? }
                }
            }
        }
        Ok(())
    }

    fn string(&mut self, role: SnapshotRole) -> Read<()> {
        self.reader.string().map(|text| self.end(role, Some(&text)))
    }

    fn length(&mut self, role: SnapshotRole) -> Read<()> {
        self.integer(role, Reader::length)
    }

    fn integer<T: ToString>(&mut self, role: SnapshotRole, read: fn(&mut Reader<'a>) -> Read<T>) -> Read<()> {
        read(&mut self.reader).map(|number| self.end(role, Some(number.to_string().as_bytes())))
    }

    fn rest(&mut self, role: SnapshotRole) -> Read<()> {
        self.reader.take(self.reader.rest().len()).map(|_| self.end(role, None))
    }

    fn end(&mut self, role: SnapshotRole, text: Option<&[u8]>) {
        let bytes = &self.record[std::mem::replace(&mut self.start, self.reader.offset)..self.reader.offset];
        let is_cut_short = bytes.len() > HEX_BYTES;
        let hex = Hex::of(if is_cut_short { &bytes[..HEX_BYTES / 2] } else { bytes });
        self.found.push(SnapshotField { role, bytes: bytes.len(), hex, is_cut_short, text: text.map(Label::of) });
    }
}

/// The type and, where it is saved as its own bytes, the encoding.
fn name_of(tag: u8) -> &'static str {
    match tag {
        tag::STRING => "string",
        tag::LIST_QUICKLIST => "list",
        tag::SET => "set",
        tag::SET_INTSET => "set intset",
        tag::SET_LISTPACK => "set listpack",
        tag::HASH | tag::HASH_DEADLINES => "hash",
        tag::HASH_LISTPACK => "hash listpack",
        tag::HASH_LISTPACK_DEADLINES => "hash listpackex",
        tag::ZSET => "zset",
        tag::ZSET_LISTPACK => "zset listpack",
        tag::STREAM => "stream",
        _ => "module",
    }
}
