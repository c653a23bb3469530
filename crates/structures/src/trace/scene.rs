//! What a picture shows at one moment: a bounded window on each structure of one key.
//!
//! Every structure is pictured as a *row*: a header and a sequence of cells, of which only some are present.
//! A missing run of indexes is a gap, drawn as a count.

use std::fmt;

use glasskey_protocol::number::Digits;
use glasskey_protocol::text;
use serde::Serialize;
use siphasher::sip::SipHasher13;

use super::topics;
use crate::listpack::Shape;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Scene {
    /// Absent while the key does not exist.
    pub form: Option<Form>,
    pub rows: Vec<Row>,
}

/// What `TYPE` and `OBJECT ENCODING` answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Form {
    pub kind: &'static str,
    pub encoding: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "CoreRowId"))]
#[serde(rename_all = "camelCase")]
pub enum RowId {
    Text,
    Intset,
    Listpack,
    Quicklist,
    Skiplist,
    /// A dict's table; during a rehash, the one being emptied.
    Table0,
    /// The table that a rehash is filling.
    Table1,

    // The topics. Skipping keeps them out of the generated type, and `topics` joins them to it.
    #[serde(untagged, skip_deserializing)]
    Bitmap(topics::bitmap::BitmapRow),
    #[serde(untagged, skip_deserializing)]
    Bloom(topics::bloom::BloomRow),
    #[serde(untagged, skip_deserializing)]
    HyperLogLog(topics::hyperloglog::HyperLogLogRow),
    #[serde(untagged, skip_deserializing)]
    Stream(topics::stream::StreamRow),
    #[serde(untagged, skip_deserializing)]
    Deadline(topics::deadlines::DeadlineRow),
    #[serde(untagged, skip_deserializing)]
    Algebra(topics::algebra::AlgebraRow),
    #[serde(untagged, skip_deserializing)]
    Keyspace(topics::keyspace::KeyspaceRow),
    #[serde(untagged, skip_deserializing)]
    Expiry(topics::expiry::ExpiryRow),
    #[serde(untagged, skip_deserializing)]
    Eviction(topics::eviction::EvictionRow),
    #[serde(untagged, skip_deserializing)]
    Thread(topics::thread::ThreadRow),
    #[serde(untagged, skip_deserializing)]
    Persistence(topics::persistence::PersistenceRow),
}

/// The name by which the page knows the row.
impl fmt::Display for RowId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Row {
    pub id: RowId,
    pub header: Header,
    /// How many cells the whole structure has.
    pub len: usize,
    /// The cells in the window, by ascending index.
    pub cells: Vec<Placed>,
}

impl Row {
    /// Empties the cells and moves them to these indexes, for `Look::SameCellsAs` to fill in.
    pub fn ask_for(&mut self, indexes: impl IntoIterator<Item = usize>) {
        let blank = |index| Placed { index, offset: 0, cell: Cell::Bucket { chain: Vec::new() } };
        self.cells = indexes.into_iter().map(blank).collect();
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Placed {
    pub index: usize,
    /// Where the cell starts: in bytes for a listpack or intset, in elements for a quicklist. For a dict's bucket,
    /// its turn in a scan. Otherwise 0.
    pub offset: usize,
    pub cell: Cell,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "CoreHeader"))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Header {
    /// Its cells are the value's bytes; an int has none.
    Text { value: Label, storage: TextStorage },
    /// `width` is the bytes per integer, `bytes` the whole intset's; the two hex fields are its 8-byte header.
    Intset { width: usize, bytes: usize, width_hex: Hex, count_hex: Hex },
    /// Each record is `stride` entries. `longest` is the longest member, field or value, as the length limits count it.
    /// The two hex fields are the 6-byte header; the byte `ff` follows the last entry.
    Listpack {
        shape: Shape,
        stride: usize,
        records: usize,
        longest: usize,
        bytes: usize,
        bytes_hex: Hex,
        count_hex: Hex,
    },
    /// A node holds at most `node_bytes` and, if the setting is a count, `node_elements`.
    Quicklist { elements: usize, node_bytes: usize, node_elements: Option<usize> },
    /// Cell 0 is the head, so the member of rank `r` is cell `r + 1`.
    Skiplist { members: usize, levels: usize, tail: Option<u32> },
    /// `cursor` is the next bucket that the rehash will move; only the table being emptied has one.
    Table { used: usize, cursor: Option<usize> },

    // The topics. Skipping keeps them out of the generated type, and `topics` joins them to it.
    #[serde(untagged, skip_deserializing)]
    Bitmap(topics::bitmap::BitmapHeader),
    #[serde(untagged, skip_deserializing)]
    Bloom(topics::bloom::BloomHeader),
    #[serde(untagged, skip_deserializing)]
    HyperLogLog(topics::hyperloglog::HyperLogLogHeader),
    #[serde(untagged, skip_deserializing)]
    Stream(topics::stream::StreamHeader),
    #[serde(untagged, skip_deserializing)]
    Deadline(topics::deadlines::DeadlineHeader),
    #[serde(untagged, skip_deserializing)]
    Algebra(topics::algebra::AlgebraHeader),
    #[serde(untagged, skip_deserializing)]
    Keyspace(topics::keyspace::KeyspaceHeader),
    #[serde(untagged, skip_deserializing)]
    Expiry(topics::expiry::ExpiryHeader),
    #[serde(untagged, skip_deserializing)]
    Eviction(topics::eviction::EvictionHeader),
    #[serde(untagged, skip_deserializing)]
    Thread(topics::thread::ThreadHeader),
    #[serde(untagged, skip_deserializing)]
    Persistence(topics::persistence::PersistenceHeader),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TextStorage {
    /// The number sits where the object's pointer would.
    Int { hex: Hex },
    /// The bytes share the allocation of the object and its key, as long as key and value fit in `limit`.
    Embedded { header_bytes: usize, limit: usize },
    /// The bytes have an allocation of their own, with `spare` bytes to grow into.
    Raw { header_bytes: usize, spare: usize },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "CoreCell"))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Cell {
    /// One byte of a string. A printable character starts here if `glyph` is not empty, and takes `glyph_bytes`.
    Byte { hex: Hex, glyph: String, glyph_bytes: usize },
    /// One integer of an intset.
    Integer { value: Label, hex: Hex },
    /// One listpack entry of `size` bytes. `data` shows the first of its `data_bytes`; small integers have none.
    /// `bits` is the width of the integer, or of the string's length.
    Entry {
        value: Label,
        is_integer: bool,
        bits: u8,
        size: usize,
        encoding: Hex,
        data: Hex,
        data_bytes: usize,
        back_length: Hex,
    },
    /// One quicklist node with its first and last few elements. A plain node is one large element without a listpack.
    Node { plain: bool, elements: usize, bytes: usize, first: Vec<Label>, last: Vec<Label> },
    /// One skiplist node, with its links from level 0 up. The head has no member.
    Tower { id: u32, member: Option<Scored>, backward: Option<u32>, links: Vec<TowerLink> },
    /// One dict bucket, with its chain from the front.
    Bucket { chain: Vec<Chained> },

    // The topics. Skipping keeps them out of the generated type, and `topics` joins them to it.
    #[serde(untagged, skip_deserializing)]
    Bitmap(topics::bitmap::BitmapCell),
    #[serde(untagged, skip_deserializing)]
    Bloom(topics::bloom::BloomCell),
    #[serde(untagged, skip_deserializing)]
    HyperLogLog(topics::hyperloglog::HyperLogLogCell),
    #[serde(untagged, skip_deserializing)]
    Stream(topics::stream::StreamCell),
    #[serde(untagged, skip_deserializing)]
    Deadline(topics::deadlines::DeadlineCell),
    #[serde(untagged, skip_deserializing)]
    Algebra(topics::algebra::AlgebraCell),
    #[serde(untagged, skip_deserializing)]
    Expiry(topics::expiry::ExpiryCell),
    #[serde(untagged, skip_deserializing)]
    Eviction(topics::eviction::EvictionCell),
    #[serde(untagged, skip_deserializing)]
    Thread(topics::thread::ThreadCell),
    #[serde(untagged, skip_deserializing)]
    Persistence(topics::persistence::PersistenceCell),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Scored {
    pub member: Label,
    pub score: String,
}

impl Scored {
    pub fn of(score: f64, member: &[u8]) -> Self {
        Self { member: Label::of(member), score: Digits::double(score).as_str().to_owned() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TowerLink {
    /// The id of the next tower, which may lie in a gap; absent at the end of the list.
    pub to: Option<u32>,
    pub span: u32,
    /// The tower is not part of this level, not yet or no longer: there is no link to draw.
    pub detached: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Chained {
    pub key: Label,
    /// A hash field's value.
    pub value: Option<Label>,
    /// A hash field's deadline, in Unix milliseconds.
    pub deadline: Option<f64>,
}

/// Bytes as pairs of hex digits with a space between them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Hex(pub String);

impl Hex {
    pub fn of(bytes: &[u8]) -> Self {
        Self(bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" "))
    }
}

/// A user's bytes, ready to show.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Label {
    /// Readable text, ending in "…" if it was cut short.
    pub text: String,
    /// The whole length.
    pub bytes: usize,
    /// Equal for equal bytes, so that the page can light a member wherever it appears.
    pub id: u32,
}

impl Label {
    const SHOWN_BYTES: usize = 96;

    pub fn of(bytes: &[u8]) -> Self {
        Self { text: Self::shorten(bytes), bytes: bytes.len(), id: SipHasher13::new().hash(bytes) as u32 }
    }

    fn shorten(bytes: &[u8]) -> String {
        if bytes.len() <= Self::SHOWN_BYTES {
            return text::readable(bytes);
        }
        let starts_character = |&at: &usize| bytes[at] & 0xc0 != 0x80;
        let cut = (Self::SHOWN_BYTES - 3..=Self::SHOWN_BYTES).rfind(starts_character).unwrap_or(Self::SHOWN_BYTES);
        text::readable(&bytes[..cut]) + "…"
    }
}
