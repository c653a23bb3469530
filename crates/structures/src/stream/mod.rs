//! A log of entries in the order of their IDs: listpacks of neighbouring entries, found through a radix tree.
//! ```text
//! radix tree     1-0                         5-0
//!                 |                           |
//! listpacks      [ 1-0 | 2-0 | (3-0) | 4-0 ]  [ 5-0 | 6-0 ]        (3-0) is a tombstone
//! ```
//! The tree finds the node that an ID would be in, and a short scan does the rest. Entries are only ever added to the
//! last node. Deleting one just sets a flag, so its memory comes back only when its whole node goes.
//!
//! Invariants: the IDs of live entries ascend, and each is at least its own node's key and below the next node's.
//! A node's bytes are exactly Redis's after the same commands.
//! Unlike in Redis, the last node reserves no room for the entries to come.

mod id;
mod node;
pub mod picture;
mod trim;

use std::iter::{from_fn, successors};
use std::ops::RangeInclusive;

pub use self::id::Id;
pub use self::node::{Entry, Node, Pair};
pub use self::trim::{Threshold, Trim};
use crate::radix::{Radix, Slot};

/// When a node is full.
#[derive(Clone, Copy)]
pub struct NodeLimits {
    /// Tombstones count.
    pub entries: usize,
    /// Compared with the node's bytes plus the bare lengths of the new entry's names and values.
    pub bytes: usize,
}

impl NodeLimits {
    pub fn has_room_in_entries(self, node: &Node) -> bool {
        node.live() + node.deleted() < self.entries
    }

    pub fn has_room(self, node: &Node, pairs: &[Pair]) -> bool {
        let new_bytes: usize = pairs.as_flattened().iter().map(|text| text.len()).sum();
        self.has_room_in_entries(node) && node.listpack().as_bytes().len() + new_bytes < self.bytes
    }
}

#[derive(Clone, Default)]
pub struct Entries {
    nodes: Radix<Node>,
    len: u64,
}

impl Entries {
    /// The entries of saved nodes, or `None` if those are out of order.
    pub fn of(nodes: impl IntoIterator<Item = Node>) -> Option<Self> {
        let mut entries = Self::default();
        for node in nodes {
            if entries.nodes.find(&node.master_id().key()).is_some() {
                return None;
            }
            entries.len += node.live() as u64;
            entries.nodes.insert(&node.master_id().key(), node);
        }
        entries.is_in_order().then_some(entries)
    }

    /// The number of live entries.
    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn nodes(&self) -> &Radix<Node> {
        &self.nodes
    }

    pub fn first(&self) -> Option<Entry<'_>> {
        self.range(Id::ZERO..=Id::MAX, false).next()
    }

    pub fn last(&self) -> Option<Entry<'_>> {
        self.range(Id::ZERO..=Id::MAX, true).next()
    }

    pub fn get(&self, id: Id) -> Option<Entry<'_>> {
        self.range(id..=id, false).next()
    }

    /// The live entries with these IDs.
    pub fn range(&self, ids: RangeInclusive<Id>, reverse: bool) -> impl Iterator<Item = Entry<'_>> {
        let (start, end) = ids.into_inner();
        let first_node = self.first_node(if reverse { end } else { start }, reverse);
        successors(first_node, move |&slot| if reverse { self.nodes.previous(slot) } else { self.nodes.next(slot) })
            .flat_map(move |slot| {
                let mut entries = self.nodes[slot].entries();
                from_fn(move || if reverse { entries.next_back() } else { entries.next() })
            })
            .filter(|entry| !entry.is_deleted)
            .skip_while(move |entry| if reverse { entry.id > end } else { entry.id < start })
            .take_while(move |entry| (start..=end).contains(&entry.id))
    }

    /// Where a scan from an ID begins.
    fn first_node(&self, id: Id, reverse: bool) -> Option<Slot> {
        self.nodes.at_or_before(&id.key()).or_else(|| self.nodes.first().filter(|_| !reverse))
    }

    /// The ID must be above that of every live entry.
    pub fn push(&mut self, id: Id, pairs: &[Pair], limits: NodeLimits) {
        // Only a node of tombstones can begin at or after the ID, and only if the stream's last ID was wound back.
        while let Some(slot) = self.nodes.last().filter(|&slot| self.nodes[slot].master_id() >= id) {
            self.nodes.remove(slot);
        }
        let last = self.nodes.last().filter(|&slot| limits.has_room(&self.nodes[slot], pairs));
        let slot = last.unwrap_or_else(|| self.nodes.insert(&id.key(), Node::new(id, pairs)));
        self.nodes.update(slot, |node| node.push(id, pairs));
        self.len += 1;
    }

    /// Says whether there was such an entry.
    pub fn remove(&mut self, id: Id) -> bool {
        let Some(position) = self.get(id).map(|entry| entry.position) else { return false };
        let slot = self.nodes.at_or_before(&id.key()).expect("an entry is in a node");
        if self.nodes[slot].live() == 1 {
            self.nodes.remove(slot);
        } else {
            self.nodes.update(slot, |node| node.bury(&[position]));
        }
        self.len -= 1;
        true
    }

    fn is_in_order(&self) -> bool {
        let mut previous = None;
        self.nodes.values().all(|node| {
            let mut ids = node.entries().filter(|entry| !entry.is_deleted).map(|entry| entry.id);
            previous < Some(node.master_id()) && ids.all(|id| id >= node.master_id() && previous.replace(id) < Some(id))
        })
    }

    pub fn validate(&self) {
        self.nodes.validate();
        for slot in self.nodes.slots() {
            self.nodes[slot].validate();
            assert_eq!(self.nodes.find(&self.nodes[slot].master_id().key()), Some(slot), "a node is under its ID");
        }
        assert!(self.is_in_order(), "IDs ascend");
        assert_eq!(self.nodes.values().map(|node| node.live() as u64).sum::<u64>(), self.len, "the length is right");
    }
}
