//! Writing values. A compact encoding is saved as its own bytes; the others element by element.

use glasskey_protocol::number::parse_i64;
use glasskey_structures::listpack::Shape;
use glasskey_structures::quicklist::Node;
use glasskey_structures::work;

use super::{LIBRARY, PACKED_NODE, PLAIN_NODE, bloom, checksum, stream, tag};
use crate::config::{Config, Setting};
use crate::value::{Hash, List, Set, Stored, Value, Zset};

/// A shorter string is not worth compressing.
const SHORTEST_COMPRESSED: usize = 21;

pub fn tag_of(value: &Value) -> u8 {
    match value {
        Value::Text(_) => tag::STRING,
        Value::List(_) => tag::LIST_QUICKLIST,
        Value::Stream(_) => tag::STREAM,
        Value::Bloom(_) => tag::MODULE,
        Value::Set(set) => match **set {
            Set::Integers(_) => tag::SET_INTSET,
            Set::Packed(_) => tag::SET_LISTPACK,
            Set::Table(_) => tag::SET,
        },
        Value::Hash(hash) => match &**hash {
            Hash::Packed(listpack) if listpack.shape() == Shape::FieldValue => tag::HASH_LISTPACK,
            Hash::Packed(_) => tag::HASH_LISTPACK_DEADLINES,
            Hash::Table(_) if hash.next_deadline().is_some() => tag::HASH_DEADLINES,
            Hash::Table(_) => tag::HASH,
        },
        Value::Zset(zset) => match **zset {
            Zset::Packed(_) => tag::ZSET_LISTPACK,
            Zset::Indexed(_) => tag::ZSET,
        },
    }
}

pub struct Writer {
    pub bytes: Vec<u8>,
    compress: bool,
}

impl Writer {
    pub fn new(config: &Config) -> Self {
        Self { bytes: Vec::new(), compress: config.is_on(Setting::RdbCompression) }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(checksum(&self.bytes));
        self.bytes
    }

    /// The top two bits of the first byte say how many bytes a length takes.
    pub fn length(&mut self, length: u64) {
        match length {
            0..64 => self.bytes.push(length as u8),
            64..16_384 => self.bytes.extend((0x4000 | length as u16).to_be_bytes()),
            16_384..=0xffff_ffff => self.bytes.extend([0x80].into_iter().chain((length as u32).to_be_bytes())),
            _ => self.bytes.extend([0x81].into_iter().chain(length.to_be_bytes())),
        }
    }

    pub fn count(&mut self, count: usize) {
        self.length(count as u64);
    }

    pub fn string(&mut self, text: &[u8]) {
        work::bytes(text.len());
        if let Some(value) = parse_i64(text).and_then(|value| i32::try_from(value).ok()) {
            let size_log = if i8::try_from(value).is_ok() { 0 } else { 1 + u8::from(i16::try_from(value).is_err()) };
            self.bytes.push(0xc0 | size_log);
            self.bytes.extend(&value.to_le_bytes()[..1 << size_log]);
        } else if self.compress
            && text.len() >= SHORTEST_COMPRESSED
            && let mut packed = vec![0; text.len() - 4]
            && let Ok(packed_len) = lzf_rust::compress(text, &mut packed)
        {
            self.bytes.push(0xc3);
            self.count(packed_len);
            self.count(text.len());
            self.bytes.extend(&packed[..packed_len]);
        } else {
            self.count(text.len());
            self.bytes.extend(text);
        }
    }

    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Text(text) => self.string(&text.bytes()),
            Value::List(list) => self.list(list),
            Value::Set(set) => self.set(set),
            Value::Hash(hash) => self.hash(hash),
            Value::Zset(zset) => self.zset(zset),
            Value::Stream(value) => stream::save(value, self),
            Value::Bloom(value) => bloom::save(value, self),
        }
    }

    pub fn library(&mut self, source: &[u8]) {
        self.bytes.push(LIBRARY);
        self.string(source);
    }

    /// A listpack is saved as a quicklist of one node.
    fn list(&mut self, list: &List) {
        match list {
            List::Packed(listpack) => {
                self.count(1);
                self.length(PACKED_NODE);
                self.string(listpack.as_bytes());
            }
            List::Linked(quicklist) => {
                self.count(quicklist.nodes().len());
                for node in quicklist.nodes() {
                    self.length(if let Node::Plain(_) = node { PLAIN_NODE } else { PACKED_NODE });
                    self.string(node.as_bytes());
                }
            }
        }
    }

    fn set(&mut self, set: &Set) {
        match set {
            Set::Integers(intset) => self.string(intset.as_bytes()),
            Set::Packed(listpack) => self.string(listpack.as_bytes()),
            Set::Table(_) => {
                self.count(set.len());
                set.iter().for_each(|member| self.string(&member));
            }
        }
    }

    fn hash(&mut self, hash: &Hash) {
        let earliest = hash.next_deadline();
        if earliest.is_some() || matches!(hash, Hash::Packed(listpack) if listpack.shape() != Shape::FieldValue) {
            self.bytes.extend(earliest.unwrap_or(0).to_le_bytes());
        }
        if let Hash::Packed(listpack) = hash {
            return self.string(listpack.as_bytes());
        }
        self.count(hash.len());
        for field in hash.iter() {
            if let Some(earliest) = earliest {
                // Counted from the earliest, deadlines take fewer bytes; 0 is none.
                self.length(field.deadline.map_or(0, |deadline| deadline.abs_diff(earliest) + 1));
            }
            self.string(&field.name);
            self.string(&field.value);
        }
    }

    fn zset(&mut self, zset: &Zset) {
        if let Zset::Packed(packed) = zset {
            return self.string(packed.0.as_bytes());
        }
        self.count(zset.len());
        // Highest first, so that loading inserts each member right after the head.
        for (member, score) in zset.iter().collect::<Vec<_>>().into_iter().rev() {
            self.string(&member);
            self.bytes.extend(score.to_le_bytes());
        }
    }
}
