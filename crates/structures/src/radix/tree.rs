//! The nodes: how a new key splits them, and how they join again when a key goes.

use std::ops::Index;

use super::Tally;
use crate::text::size_class;
use crate::work;

/// What Redis keeps of a tree beside its nodes.
const HEADER_BYTES: u64 = 32;
const NODE_HEADER_BYTES: usize = 4;
const POINTER_BYTES: usize = 8;

/// Where a node is in the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot(u32);

impl Slot {
    pub const ROOT: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Default)]
pub struct Node {
    /// With one child, all of these lead to it. Otherwise each leads to the child at the same index.
    pub bytes: Vec<u8>,
    pub children: Vec<Slot>,
    /// Whether the path to this node spells a key.
    pub is_key: bool,
    pub(super) parent: Slot,
    /// Of this node and all under it.
    pub(super) tally: Tally,
    memory: u32,
}

impl Node {
    pub fn is_run(&self) -> bool {
        self.children.len() == 1
    }

    fn memory_needed(&self) -> u32 {
        let pointers = self.children.len() + usize::from(self.is_key);
        let padded = (NODE_HEADER_BYTES + self.bytes.len()).next_multiple_of(POINTER_BYTES);
        size_class((padded + POINTER_BYTES * pointers) as u64) as u32
    }
}

#[derive(Clone)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    free: Vec<Slot>,
    pub keys: usize,
    pub memory: u64,
}

impl Default for Tree {
    fn default() -> Self {
        let mut tree = Self { nodes: Vec::new(), free: Vec::new(), keys: 0, memory: HEADER_BYTES };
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
        &self.nodes[slot.index()]
    }
}

impl Tree {
    pub fn node_count(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    pub fn tally_mut(&mut self, slot: Slot) -> &mut Tally {
        &mut self.nodes[slot.index()].tally
    }

    pub fn insert(&mut self, key: &[u8]) -> Slot {
        let (mut at, mut rest) = self.descend(key);
        // The key ends or turns off inside a run, so a node must begin there.
        let shared = self[at].bytes.iter().zip(rest).take_while(|(one, other)| one == other).count();
        if self[at].is_run() && shared > 0 {
            (at, rest) = (self.split(at, shared), &rest[shared..]);
        }
        if !rest.is_empty() && !self[at].children.is_empty() {
            // Only a single byte can have a rival beside it.
            if self[at].is_run() && self[at].bytes.len() > 1 {
                self.split(at, 1);
            }
            (at, rest) = (self.add_child(at, &rest[..1]), &rest[1..]);
        }
        if !rest.is_empty() {
            at = self.add_child(at, rest);
        }
        self.keys += usize::from(!self[at].is_key);
        self.edit(at, |node| node.is_key = true);
        at
    }

    /// Cuts a run after `len` bytes, and returns the node with the others.
    fn split(&mut self, run: Slot, len: usize) -> Slot {
        let (tail, child) = (self.allocate(run), self[run].children[0]);
        let bytes = self.edit(run, |node| {
            node.children[0] = tail;
            node.bytes.split_off(len)
        });
        self.edit(tail, |node| (node.bytes, node.children) = (bytes, vec![child]));
        self.nodes[child.index()].parent = tail;
        *self.tally_mut(tail) = self[child].tally;
        tail
    }

    /// Any number of bytes can lead out of a leaf, and one out of a branch.
    fn add_child(&mut self, parent: Slot, bytes: &[u8]) -> Slot {
        let child = self.allocate(parent);
        self.edit(parent, |node| {
            let index = node.bytes.partition_point(|&byte| byte < bytes[0]);
            node.bytes.splice(index..index, bytes.iter().copied());
            node.children.insert(index, child);
        });
        child
    }

    pub fn remove(&mut self, key: Slot) {
        self.keys -= 1;
        self.edit(key, |node| node.is_key = false);
        let mut at = key;
        while at != Slot::ROOT && self[at].children.is_empty() && !self[at].is_key {
            at = self.remove_leaf(at);
        }
        // What was a branch or a key may now be the middle of a longer run.
        self.join(at);
        self.join(self[at].parent);
        if self.keys == 0 {
            (self.nodes, self.free) = (vec![self[Slot::ROOT].clone()], Vec::new());
        }
    }

    /// Returns the leaf's parent.
    fn remove_leaf(&mut self, leaf: Slot) -> Slot {
        let (parent, index) = (self[leaf].parent, self.index_in_parent(leaf));
        self.release(leaf);
        if self[parent].is_run() && self[parent].bytes.len() > 1 {
            // Redis empties a run without giving its room back.
            let run = &mut self.nodes[parent.index()];
            (run.bytes, run.children) = Default::default();
        } else {
            self.edit(parent, |node| (node.bytes.remove(index), node.children.remove(index)));
        }
        parent
    }

    /// Makes one run of two, unless a key ends between them.
    fn join(&mut self, run: Slot) {
        let [next] = self[run].children[..] else { return };
        if self[next].is_run() && !self[next].is_key {
            let Node { bytes, children, .. } = self.release(next);
            self.nodes[children[0].index()].parent = run;
            self.edit(run, |node| {
                node.bytes.extend(bytes);
                node.children = children;
            });
        }
    }

    fn allocate(&mut self, parent: Slot) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(Node::default());
            Slot(self.nodes.len() as u32 - 1)
        });
        self.edit(slot, |node| node.parent = parent);
        slot
    }

    fn release(&mut self, slot: Slot) -> Node {
        self.free.push(slot);
        self.memory -= u64::from(self[slot].memory);
        std::mem::take(&mut self.nodes[slot.index()])
    }

    /// Changes a node, and charges for its new size.
    fn edit<T>(&mut self, slot: Slot, change: impl FnOnce(&mut Node) -> T) -> T {
        let node = &mut self.nodes[slot.index()];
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
            if let [next] = node.children[..] {
                assert!(!node.bytes.is_empty(), "a run has bytes");
                assert!(self[next].is_key || !self[next].is_run(), "only a key parts two runs");
            } else {
                assert_eq!(node.bytes.len(), node.children.len(), "a branch has a byte for each child");
                assert!(node.bytes.is_sorted_by(|one, other| one < other), "a branch's bytes ascend");
            }
            assert!(node.is_key || !node.children.is_empty() || slot == Slot::ROOT, "a leaf is a key");
            assert!(node.children.iter().all(|&child| self[child].parent == slot), "children know their parent");
            assert!(node.memory >= node.memory_needed(), "a node is charged for its size");
            (nodes, keys, memory) = (nodes + 1, keys + usize::from(node.is_key), memory + u64::from(node.memory));
            unvisited.extend(&node.children);
        }
        assert_eq!((nodes, keys, memory), (self.node_count(), self.keys, self.memory), "the totals are right");
    }
}
