//! How much one quicklist node may hold.

use super::{Node, Quicklist};
use crate::listpack;

/// The most that an entry's encoding and back-length are reckoned to add.
const ENTRY_OVERHEAD: usize = 8;
/// A node that is limited by count still holds no more than this.
const SAFE_BYTES: usize = 8192;

/// The value of `list-max-listpack-size`: a count of elements or, from -1 to -5, a size from 4 to 64 KiB.
#[derive(Clone, Copy, Debug)]
pub struct Fill(pub i32);

impl Fill {
    /// As a quicklist records it, in 16 bits.
    pub fn setting(self) -> i32 {
        self.0.clamp(-5, i16::MAX.into())
    }

    pub fn max_bytes(self) -> usize {
        if self.0 < 0 { 2048 << self.0.unsigned_abs().min(5) } else { SAFE_BYTES }
    }

    pub fn max_elements(self) -> Option<usize> {
        usize::try_from(self.0).ok().map(|count| count.max(1))
    }

    pub fn allows(self, bytes: usize, elements: usize) -> bool {
        bytes <= self.max_bytes() && self.max_elements().is_none_or(|most| elements <= most)
    }

    pub(super) fn can_merge(self, left: &Node, right: &Node) -> bool {
        matches!((left, right), (Node::Packed(_), Node::Packed(_)))
            && self
                .allows(left.as_bytes().len() + right.as_bytes().len() - listpack::OVERHEAD, left.len() + right.len())
    }
}

impl Quicklist {
    pub(super) fn needs_plain_node(&self, element: &[u8]) -> bool {
        match self.plain_threshold {
            Some(threshold) => element.len() as u64 >= threshold,
            None => element.len() > self.fill.max_bytes(),
        }
    }

    pub(super) fn has_room(&self, node: &Node, element: &[u8]) -> bool {
        matches!(node, Node::Packed(_))
            && !self.needs_plain_node(element)
            && self.fill.allows(node.as_bytes().len() + element.len() + ENTRY_OVERHEAD, node.len() + 1)
    }
}
