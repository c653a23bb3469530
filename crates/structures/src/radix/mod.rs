//! A map from byte strings to values, in the order of the bytes, with every operation in O(length of the key).
//! ```text
//! "an" --> [ n t ] --n--> "a" --> ()          holds anna, ant and ants
//!               `----t--> "s" --> ()
//! ```
//! A key is spelled by the path from the root, so keys that begin alike share their beginning. That suits stream IDs,
//! whose first bytes are a time that rarely changes. A node is a *branch*, with one byte for each child; a *run* of
//! bytes, with one child; or a leaf. A value belongs to the node that its key leads *to*, as `ant` leads to `"s"`.
//!
//! Invariants: a branch's bytes ascend; every leaf but the root has a value; and a run is followed by another only
//! where a key ends. So the shape depends on the keys alone, and with keys of one length it is exactly Redis's.
//! Unlike in Redis, nodes live in an arena and know their parents, so that walking needs no stack.

mod arena;
mod edges;
mod search;
mod tally;
mod tree;

use std::iter::successors;
use std::ops::Index;

use self::arena::Arena;
pub use self::arena::Slot;
pub use self::tally::Tally;
pub use self::tree::Node;
use self::tree::Tree;

/// A value that knows its size, so that a tree can keep the total.
pub trait Measured {
    /// Its bytes in 64-bit Redis, in O(1).
    fn memory(&self) -> u64;

    /// How many cells of a picture it holds.
    fn items(&self) -> usize {
        0
    }
}

fn tally(value: &impl Measured) -> Tally {
    Tally { keys: 1, items: value.items() }
}

#[derive(Clone)]
pub struct Radix<V> {
    tree: Tree,
    values: Arena<Option<V>>,
    values_memory: u64,
    was_used: bool,
}

impl<V> Default for Radix<V> {
    fn default() -> Self {
        Self { tree: Tree::default(), values: Arena::default(), values_memory: 0, was_used: false }
    }
}

impl<V> Index<Slot> for Radix<V> {
    type Output = V;

    fn index(&self, slot: Slot) -> &V {
        self.values[self.value_of(slot)].as_ref().expect("a key has a value")
    }
}

impl<V> Radix<V> {
    fn value_of(&self, key: Slot) -> Slot {
        self.tree[key].value.expect("the slot is a key's")
    }
}

impl<V: Measured> Radix<V> {
    /// The number of keys.
    pub fn len(&self) -> usize {
        self.tree.keys
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn node_count(&self) -> usize {
        self.tree.node_count()
    }

    /// The node in a slot. The others are reached from `Slot::ROOT`.
    pub fn node(&self, slot: Slot) -> &Node {
        &self.tree[slot]
    }

    /// The bytes of the tree and its values in 64-bit Redis.
    pub fn memory(&self) -> u64 {
        self.tree.memory + self.values_memory
    }

    /// The same, for a tree that Redis creates only with its first key.
    pub fn memory_once_used(&self) -> u64 {
        if self.was_used { self.memory() } else { 0 }
    }

    pub fn values_memory(&self) -> u64 {
        self.values_memory
    }

    /// A key keeps its slot until it is removed.
    pub fn find(&self, key: &[u8]) -> Option<Slot> {
        self.tree.find(key)
    }

    pub fn get(&self, key: &[u8]) -> Option<&V> {
        self.find(key).map(|slot| &self[slot])
    }

    pub fn first(&self) -> Option<Slot> {
        self.tree.first_under(Slot::ROOT)
    }

    pub fn last(&self) -> Option<Slot> {
        self.tree.last_under(Slot::ROOT)
    }

    pub fn next(&self, slot: Slot) -> Option<Slot> {
        self.tree.next(slot)
    }

    pub fn previous(&self, slot: Slot) -> Option<Slot> {
        self.tree.previous(slot)
    }

    pub fn at_or_after(&self, key: &[u8]) -> Option<Slot> {
        self.tree.at_or_after(key)
    }

    pub fn at_or_before(&self, key: &[u8]) -> Option<Slot> {
        self.tree.at_or_before(key)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        successors(self.first(), |&slot| self.next(slot))
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.values_from(&[])
    }

    /// The values of `key` and of the keys after it.
    pub fn values_from<'a>(&'a self, key: &[u8]) -> impl Iterator<Item = &'a V> + use<'a, V> {
        successors(self.at_or_after(key), |&slot| self.next(slot)).map(|slot| &self[slot])
    }

    /// Adds a key, or gives it another value.
    pub fn insert(&mut self, key: &[u8], value: V) -> Slot {
        let slot = self.tree.insert(key, || self.values.add(None));
        let place = self.value_of(slot);
        self.was_used = true;
        self.values_memory += value.memory();
        let (new, old) = (tally(&value), self.values[place].replace(value));
        self.values_memory -= old.as_ref().map_or(0, V::memory);
        self.tree.recount(slot, old.as_ref().map(tally).unwrap_or_default(), new);
        slot
    }

    /// The only way to change a value, so that the total stays true.
    pub fn update<T>(&mut self, slot: Slot, change: impl FnOnce(&mut V) -> T) -> T {
        let place = self.value_of(slot);
        let value = self.values[place].as_mut().expect("a key has a value");
        self.values_memory -= value.memory();
        let old = tally(value);
        let result = change(value);
        self.values_memory += value.memory();
        self.tree.recount(slot, old, tally(value));
        result
    }

    pub fn remove(&mut self, slot: Slot) -> V {
        let value = self.values.take(self.value_of(slot)).expect("a key has a value");
        self.values_memory -= value.memory();
        self.tree.recount(slot, tally(&value), Tally::default());
        self.tree.remove(slot);
        if self.is_empty() {
            self.values = Arena::default();
        }
        value
    }

    // For pictures.

    /// The last node that a key leads to through whole edges.
    pub fn descend(&self, key: &[u8]) -> Slot {
        self.tree.descend(key).0
    }

    pub fn first_under(&self, node: Slot) -> Option<Slot> {
        self.tree.first_under(node)
    }

    /// The edges from the root to a node: the bytes of each, and where it leads.
    pub fn path(&self, node: Slot) -> Vec<(&[u8], Slot)> {
        self.tree.path(node)
    }

    pub fn items(&self) -> usize {
        self.tree[Slot::ROOT].tally.items
    }

    /// The keys that come before one, and their items.
    pub fn before(&self, slot: Slot) -> Tally {
        self.tree.before(slot)
    }

    pub fn nth(&self, index: usize) -> Option<Slot> {
        self.tree.select(index, |tally| tally.keys).map(|(slot, _)| slot)
    }

    /// The key that has an item, and the item's place among that key's.
    pub fn holding(&self, item: usize) -> Option<(Slot, usize)> {
        self.tree.select(item, |tally| tally.items)
    }

    pub fn validate(&self) {
        self.tree.validate();
        let is_tallied = |slot| self.tree.before_child(slot, 0) == tally(&self[slot]);
        assert!(self.slots().all(is_tallied), "a key counts for itself and its items");
        let all = Tally { keys: self.len(), items: self.values().map(V::items).sum() };
        assert_eq!(self.tree[Slot::ROOT].tally, all, "the root counts everything");
        assert_eq!(self.values.len(), self.len(), "only keys have values");
        assert_eq!(self.values().count(), self.len(), "a walk meets every key");
        assert_eq!(self.values().map(V::memory).sum::<u64>(), self.values_memory, "the values' total is right");
    }
}
