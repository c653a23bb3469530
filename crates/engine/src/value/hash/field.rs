//! One field of a large hash, and what it costs in 64-bit Redis.
//! ```text
//! [deadline? | name | value]          while all that fits in 128 bytes
//! [deadline? | • | name] → [value]    otherwise
//! ```

use glasskey_structures::Blob;
use glasskey_structures::text::{allocated_size, bare_size, growable_header};

use super::FieldView;

const MOST_EMBEDDED_BYTES: u64 = 128;
const DEADLINE_BYTES: u64 = 16;
const POINTER_BYTES: u64 = 8;

#[derive(Clone)]
pub struct Field {
    pub(super) name: Box<[u8]>,
    pub(super) value: Box<[u8]>,
    pub(super) deadline: Option<i64>,
}

impl Field {
    pub(super) fn view(&self) -> FieldView<'_> {
        FieldView { name: Blob::Borrowed(&self.name), value: Blob::Borrowed(&self.value), deadline: self.deadline }
    }

    pub(super) fn memory(&self) -> u64 {
        let (name, value) = (self.name.len() as u64, self.value.len() as u64);
        // What precedes the name is flagged in its header, and the one-byte header has no bits to spare.
        let with_full_header = |len| growable_header(len) + len + 1;
        let deadline = if self.deadline.is_some() { DEADLINE_BYTES } else { 0 };
        let embedded =
            deadline + if deadline > 0 { with_full_header(name) } else { bare_size(name) } + with_full_header(value);
        if embedded <= MOST_EMBEDDED_BYTES {
            return embedded;
        }
        deadline + POINTER_BYTES + with_full_header(name) + allocated_size(value)
    }
}
