//! A note after a command says which part of its reply can be expected.

use glasskey_protocol::{cli, value::Reply};

use crate::loose::{self, label};

#[derive(Clone, Copy)]
pub enum Note<'a> {
    AnyOrder,
    AnyNumber,
    Random,
    Length,
    Checksum,
    ToTheSecond,
    OwnWords,
    Untimed,
    /// The names of the fields to keep, in a text such as that of `INFO` or in a list such as that of `XINFO`.
    Fields(&'a str),
}

impl<'a> Note<'a> {
    pub fn named(name: &'a str) -> Self {
        match name {
            "any order" => Self::AnyOrder,
            "any number" => Self::AnyNumber,
            "random" => Self::Random,
            "length" => Self::Length,
            "checksum" => Self::Checksum,
            "to the second" => Self::ToTheSecond,
            "untimed" => Self::Untimed,
            "own words" => Self::OwnWords,
            _ => Self::Fields(name.strip_prefix("fields ").unwrap_or_else(|| panic!("unknown note: {name}"))),
        }
    }

    /// A reply of a kind that the note does not speak of, such as an error, stays whole.
    pub fn apply(self, args: &[Vec<u8>], reply: Reply) -> Reply {
        match (self, reply) {
            (Self::AnyOrder, reply) => loose::sorted(args, reply),
            (Self::AnyNumber, reply) => {
                loose::map_leaves(reply, &|leaf| if let Reply::Integer(_) = leaf { label("integer") } else { leaf })
            }
            (Self::Fields(names), Reply::Bulk(text) | Reply::Verbatim(text) | Reply::Status(text)) => {
                label(&fields(&String::from_utf8_lossy(&text), names))
            }
            (Self::Fields(names), Reply::Array(items)) => label(&named_items(&items, names).join(" ")),
            (Self::Untimed, reply) => loose::untimed(reply),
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

/// The `name:value` and `name=value` words that have one of the names. Times are left out of `INFO commandstats`.
fn fields(text: &str, names: &str) -> String {
    let is_named = |word: &&str| names.split(' ').any(|name| word.split([':', '=']).next() == Some(name));
    let untimed = |word: &str| word.split(',').filter(|part| !part.starts_with("usec")).collect::<Vec<_>>().join(",");
    text.split_ascii_whitespace().filter(is_named).map(untimed).collect::<Vec<_>>().join(" ")
}

/// The same for a list of names and values, and for the lists inside it.
fn named_items(items: &[Reply], names: &str) -> Vec<String> {
    let keep = |(index, item): (usize, &Reply)| match (item, items.get(index + 1)) {
        (Reply::Array(inner), _) => named_items(inner, names),
        (Reply::Bulk(name), Some(value)) if names.split(' ').any(|kept| kept.as_bytes() == name) => {
            vec![format!(
                "{}={}",
                name.escape_ascii(),
                cli::text(value).trim_start_matches("(integer) ").trim_matches('"')
            )]
        }
        _ => Vec::new(),
    };
    items.iter().enumerate().flat_map(keep).collect()
}
