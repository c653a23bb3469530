//! Removing a stream's oldest entries.

use super::{Entries, Id, Node};
use crate::radix::Slot;

/// What a trim keeps.
#[derive(Clone, Copy)]
pub enum Threshold {
    MaxLen(u64),
    MinId(Id),
}

#[derive(Clone, Copy)]
pub struct Trim {
    pub threshold: Threshold,
    /// Stops at the first node that is not wholly past the threshold, which spares looking inside it.
    pub approximate: bool,
    /// Stops at the first node that could take the number of entries removed above this.
    pub limit: u64,
}

impl Entries {
    /// The first part of a trim frees the nodes that are wholly past the threshold. Returns the node, if any, that is
    /// left for `trim_inside`. If there is a `may_go`, it is asked about each entry first.
    pub fn trim_nodes(&mut self, trim: Trim, mut may_go: Option<&mut dyn FnMut(Id) -> bool>) -> Option<Slot> {
        let (before, mut next) = (self.len, self.nodes.first());
        while let Some(slot) = next {
            next = self.nodes.next(slot);
            let node = &self.nodes[slot];
            let is_short_enough = matches!(trim.threshold, Threshold::MaxLen(most) if self.len <= most);
            if is_short_enough || before - self.len + node.live() as u64 > trim.limit {
                break;
            }
            if !self.is_wholly_past(node, trim.threshold) {
                // With a `may_go`, nodes are looked into anyway.
                return (!trim.approximate || may_go.is_some()).then_some(slot);
            }
            let remaining = may_go.as_mut().map_or(0, |may_go| self.trim_inside(slot, trim.threshold, may_go));
            if remaining == 0 {
                self.len -= self.nodes.remove(slot).live() as u64;
            }
        }
        None
    }

    fn is_wholly_past(&self, node: &Node, threshold: Threshold) -> bool {
        match threshold {
            Threshold::MaxLen(most) => self.len - node.live() as u64 >= most,
            // A tombstone counts too, so a trim can leave a node that holds nothing else.
            Threshold::MinId(least) => node.entries().next_back().is_some_and(|last| last.id < least),
        }
    }

    /// Buries a node's entries one by one, and says how many remain.
    pub fn trim_inside(&mut self, slot: Slot, threshold: Threshold, may_go: &mut dyn FnMut(Id) -> bool) -> usize {
        let mut doomed = Vec::new();
        for entry in self.nodes[slot].entries().filter(|entry| !entry.is_deleted) {
            match threshold {
                Threshold::MaxLen(most) if self.len <= most => break,
                Threshold::MinId(least) if entry.id >= least => break,
                _ if may_go(entry.id) => {
                    doomed.push(entry.position);
                    self.len -= 1;
                }
                _ => {}
            }
        }
        self.nodes.update(slot, |node| node.bury(&doomed));
        self.nodes[slot].live()
    }
}
