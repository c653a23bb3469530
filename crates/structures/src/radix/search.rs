//! Finding a key, and its neighbours. A key comes before every longer key that it begins.

use super::Slot;
use super::tree::Tree;
use crate::work;

impl Tree {
    /// Follows a key through whole nodes for as long as it can. Returns the last node, and the bytes not followed.
    pub fn descend<'k>(&self, key: &'k [u8]) -> (Slot, &'k [u8]) {
        let (mut at, mut rest) = (Slot::ROOT, key);
        loop {
            work::steps(1);
            let node = &self[at];
            let step = match node.is_run() {
                true => rest.strip_prefix(node.bytes()).map(|after| (0, after)),
                false => {
                    rest.split_first().and_then(|(byte, after)| Some((node.bytes().binary_search(byte).ok()?, after)))
                }
            };
            let Some((index, after)) = step else { return (at, rest) };
            (at, rest) = (node.children()[index], after);
        }
    }

    pub fn find(&self, key: &[u8]) -> Option<Slot> {
        let (at, rest) = self.descend(key);
        (rest.is_empty() && self[at].is_key()).then_some(at)
    }

    pub fn at_or_after(&self, key: &[u8]) -> Option<Slot> {
        let (at, rest) = self.descend(key);
        let (node, Some(byte)) = (&self[at], rest.first()) else { return self.first_under(at) };
        let smaller_children = match node.is_run() {
            true => usize::from(*node.bytes() < *rest),
            false => node.bytes().partition_point(|other| other < byte),
        };
        self.first_from_child(at, smaller_children)
    }

    pub fn at_or_before(&self, key: &[u8]) -> Option<Slot> {
        self.find(key).or_else(|| match self.at_or_after(key) {
            Some(after) => self.previous(after),
            None => self.last_under(Slot::ROOT),
        })
    }

    pub fn first_under(&self, mut at: Slot) -> Option<Slot> {
        while !self[at].is_key() {
            at = *self[at].children().first()?;
        }
        Some(at)
    }

    pub fn last_under(&self, mut at: Slot) -> Option<Slot> {
        while let Some(&child) = self[at].children().last() {
            at = child;
        }
        self[at].is_key().then_some(at)
    }

    pub fn next(&self, key: Slot) -> Option<Slot> {
        work::steps(1);
        self.first_from_child(key, 0)
    }

    /// The first key under a node's child `index`. Without such a child, the first key after all that are under it.
    fn first_from_child(&self, mut at: Slot, mut index: usize) -> Option<Slot> {
        while index == self[at].children().len() {
            if at == Slot::ROOT {
                return None;
            }
            (at, index) = (self[at].parent, self.index_in_parent(at) + 1);
        }
        self.first_under(self[at].children()[index])
    }

    pub fn previous(&self, mut at: Slot) -> Option<Slot> {
        work::steps(1);
        while at != Slot::ROOT {
            let parent = self[at].parent;
            match self.index_in_parent(at).checked_sub(1) {
                Some(sibling) => return self.last_under(self[parent].children()[sibling]),
                None if self[parent].is_key() => return Some(parent),
                None => at = parent,
            }
        }
        None
    }

    /// The edges from the root to a node: the bytes of each, and where it leads.
    pub fn path(&self, mut at: Slot) -> Vec<(&[u8], Slot)> {
        let mut edges = Vec::new();
        while at != Slot::ROOT {
            let (parent, index) = (&self[self[at].parent], self.index_in_parent(at));
            edges.push((if parent.is_run() { parent.bytes() } else { &parent.bytes()[index..=index] }, at));
            at = self[at].parent;
        }
        edges.reverse();
        edges
    }

    pub fn index_in_parent(&self, child: Slot) -> usize {
        self[self[child].parent].children().iter().position(|&other| other == child).expect("a parent has its child")
    }
}
