//! The nodes: how a new key splits them, and how they join again when a key goes.

use std::ops::Index;

use super::arena::Arena;
use super::edges::Edges;
use super::{Slot, Tally};
use crate::text::size_class;
use crate::work;

/// What Redis keeps of a tree beside its nodes.
const HEADER_BYTES: u64 = 32;
const NODE_HEADER_BYTES: usize = 4;
const POINTER_BYTES: usize = 8;

#[derive(Clone, Default)]
pub struct Node {
    pub(super) edges: Edges,
    /// Among the tree's values.
    pub(super) value: Option<Slot>,
    pub(super) parent: Slot,
    /// Of this node and all under it.
    pub(super) tally: Tally,
    memory: u32,
}

impl Node {
    /// With one child, all of these lead to it. Otherwise each leads to the child at the same index.
    pub fn bytes(&self) -> &[u8] {
        self.edges.bytes()
    }

    pub fn children(&self) -> &[Slot] {
        self.edges.children()
    }

    /// Whether the path to this node spells a key.
    pub fn is_key(&self) -> bool {
        self.value.is_some()
    }

    pub fn is_run(&self) -> bool {
        self.children().len() == 1
    }

    fn memory_needed(&self) -> u32 {
        let pointers = self.children().len() + usize::from(self.is_key());
        let padded = (NODE_HEADER_BYTES + self.bytes().len()).next_multiple_of(POINTER_BYTES);
        size_class((padded + POINTER_BYTES * pointers) as u64) as u32
    }
}

#[derive(Clone)]
pub(super) struct Tree {
    nodes: Arena<Node>,
    pub keys: usize,
    pub memory: u64,
}

impl Default for Tree {
    fn default() -> Self {
        let mut tree = Self { nodes: Arena::default(), keys: 0, memory: HEADER_BYTES };
        tree.allocate(Slot::ROOT);
        tree
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        work::frees(self.node_count() + self.keys);
    }
}

impl Index<Slot> for Tree {
    type Output = Node;

    fn index(&self, slot: Slot) -> &Node {
        &self.nodes[slot]
    }
}

impl Tree {
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn tally_mut(&mut self, slot: Slot) -> &mut Tally {
        &mut self.nodes[slot].tally
    }

    /// Makes a node for a key, if it has none. `value` is asked only then.
    pub fn insert(&mut self, key: &[u8], value: impl FnOnce() -> Slot) -> Slot {
        let (mut at, mut rest) = self.descend(key);
        // The key ends or turns off inside a run, so a node must begin there.
        let shared = self[at].bytes().iter().zip(rest).take_while(|(one, other)| one == other).count();
        if self[at].is_run() && shared > 0 {
            (at, rest) = (self.split(at, shared), &rest[shared..]);
        }
        if !rest.is_empty() && !self[at].children().is_empty() {
            // Only a single byte can have a rival beside it.
            if self[at].is_run() && self[at].bytes().len() > 1 {
                self.split(at, 1);
            }
            (at, rest) = (self.add_child(at, &rest[..1]), &rest[1..]);
        }
        if !rest.is_empty() {
            at = self.add_child(at, rest);
        }
        self.keys += usize::from(!self[at].is_key());
        self.edit(at, |node| node.value = node.value.or_else(|| Some(value())));
        at
    }

    /// Cuts a run after `len` bytes, and returns the node with the others.
    fn split(&mut self, run: Slot, len: usize) -> Slot {
        let (tail, child) = (self.allocate(run), self[run].children()[0]);
        let (first, others) = self[run].bytes().split_at(len);
        let (first, others) = (Edges::run(first, tail), Edges::run(others, child));
        self.edit(run, |node| node.edges = first);
        self.edit(tail, |node| node.edges = others);
        self.nodes[child].parent = tail;
        *self.tally_mut(tail) = self[child].tally;
        tail
    }

    fn add_child(&mut self, parent: Slot, bytes: &[u8]) -> Slot {
        let child = self.allocate(parent);
        self.edit(parent, |node| node.edges.add(bytes, child));
        child
    }

    pub fn remove(&mut self, key: Slot) {
        self.keys -= 1;
        self.edit(key, |node| node.value = None);
        let mut at = key;
        while at != Slot::ROOT && self[at].children().is_empty() && !self[at].is_key() {
            at = self.remove_leaf(at);
        }
        // What was a branch or a key may now be the middle of a longer run.
        self.join(at);
        self.join(self[at].parent);
        if self.keys == 0 {
            let root = std::mem::take(&mut self.nodes).take(Slot::ROOT);
            self.nodes.add(root);
        }
    }

    /// Returns the leaf's parent.
    fn remove_leaf(&mut self, leaf: Slot) -> Slot {
        let (parent, index) = (self[leaf].parent, self.index_in_parent(leaf));
        self.release(leaf);
        if self[parent].is_run() && self[parent].bytes().len() > 1 {
            // Redis empties a run without giving its room back.
            self.nodes[parent].edges = Edges::None;
        } else {
            self.edit(parent, |node| node.edges.remove(index));
        }
        parent
    }

    /// Makes one run of two, unless a key ends between them.
    fn join(&mut self, run: Slot) {
        let [next] = self[run].children()[..] else { return };
        if self[next].is_run() && !self[next].is_key() {
            let next = self.release(next);
            let child = next.children()[0];
            self.nodes[child].parent = run;
            self.edit(run, |node| node.edges = Edges::run(&[node.bytes(), next.bytes()].concat(), child));
        }
    }

    fn allocate(&mut self, parent: Slot) -> Slot {
        let slot = self.nodes.add(Node::default());
        self.edit(slot, |node| node.parent = parent);
        slot
    }

    fn release(&mut self, slot: Slot) -> Node {
        self.memory -= u64::from(self[slot].memory);
        self.nodes.take(slot)
    }

    /// Changes a node, and charges for its new size.
    fn edit<T>(&mut self, slot: Slot, change: impl FnOnce(&mut Node) -> T) -> T {
        let node = &mut self.nodes[slot];
        let result = change(node);
        self.memory -= u64::from(node.memory);
        node.memory = node.memory_needed();
        self.memory += u64::from(node.memory);
        result
    }

    pub fn validate(&self) {
        let (mut unvisited, mut nodes, mut keys, mut memory) = (vec![Slot::ROOT], 0, 0, HEADER_BYTES);
        while let Some(slot) = unvisited.pop() {
            let node = &self[slot];
            if let [next] = node.children()[..] {
                assert!(!node.bytes().is_empty(), "a run has bytes");
                assert!(self[next].is_key() || !self[next].is_run(), "only a key parts two runs");
            } else {
                assert_eq!(node.bytes().len(), node.children().len(), "a branch has a byte for each child");
                assert!(node.bytes().is_sorted_by(|one, other| one < other), "a branch's bytes ascend");
            }
            assert!(node.is_key() || !node.children().is_empty() || slot == Slot::ROOT, "a leaf is a key");
            assert!(node.children().iter().all(|&child| self[child].parent == slot), "children know their parent");
            assert!(node.memory >= node.memory_needed(), "a node is charged for its size");
            (nodes, keys, memory) = (nodes + 1, keys + usize::from(node.is_key()), memory + u64::from(node.memory));
            unvisited.extend(node.children());
        }
        assert_eq!((nodes, keys, memory), (self.node_count(), self.keys, self.memory), "the totals are right");
    }
}
