//! A note after a command says which part of its reply can be expected.

use glasskey_protocol::value::Reply;

use crate::loose::{self, label};

#[derive(Clone, Copy)]
pub enum Note {
    AnyOrder,
    AnyNumber,
    Random,
    Length,
    Checksum,
    ToTheSecond,
    OwnWords,
}

impl Note {
    pub fn named(name: &str) -> Self {
        match name {
            "any order" => Self::AnyOrder,
            "any number" => Self::AnyNumber,
            "random" => Self::Random,
            "length" => Self::Length,
            "checksum" => Self::Checksum,
            "to the second" => Self::ToTheSecond,
            "own words" => Self::OwnWords,
            _ => panic!("unknown note: {name}"),
        }
    }

    /// A reply of a kind that the note does not speak of, such as an error, stays whole.
    pub fn apply(self, args: &[Vec<u8>], reply: Reply) -> Reply {
        match (self, reply) {
            (Self::AnyOrder, reply) => loose::sorted(args, reply),
            (Self::AnyNumber, Reply::Integer(_)) => label("integer"),
            (Self::Random, reply) => loose::shape(reply),
            (Self::Length, Reply::Array(items)) => label(&format!("{} elements", items.len())),
            // A payload ends with the CRC-64 of all its other bytes.
            (Self::Checksum, Reply::Bulk(payload)) => {
                let checksum = payload.last_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
                label(&format!("{} bytes, checksum {checksum:016x}", payload.len()))
            }
            (Self::ToTheSecond, reply) => loose::map_leaves(reply, &|leaf| match leaf {
                Reply::Integer(ms) if ms > 0 => Reply::Integer((ms + 500) / 1000 * 1000),
                other => other,
            }),
            (Self::OwnWords, Reply::Array(lines)) if matches!(lines[..], [Reply::Status(_), ..]) => label("help text"),
            (_, reply) => reply,
        }
    }
}
