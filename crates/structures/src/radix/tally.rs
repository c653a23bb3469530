//! How many keys and items lie under each node. Redis keeps no such counts, and no command uses them here:
//! they let a picture number the cells of a huge tree without walking it.

use super::Slot;
use super::tree::Tree;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub keys: usize,
    /// What the keys' values hold, as `Measured::items` counts it.
    pub items: usize,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self { keys: self.keys + other.keys, items: self.items + other.items }
    }

    fn minus(self, other: Self) -> Self {
        Self { keys: self.keys - other.keys, items: self.items - other.items }
    }
}

impl Tree {
    /// Follows a change of what the node in a slot itself counts for.
    pub fn recount(&mut self, mut at: Slot, old: Tally, new: Tally) {
        if old == new {
            return;
        }
        loop {
            let tally = self.tally_mut(at);
            *tally = tally.plus(new).minus(old);
            if at == Slot::ROOT {
                break;
            }
            at = self[at].parent;
        }
    }

    /// All that is under a node, but for its children from `index` on.
    pub fn before_child(&self, at: Slot, index: usize) -> Tally {
        self[at].children()[index..].iter().fold(self[at].tally, |rest, &child| rest.minus(self[child].tally))
    }

    pub fn before(&self, mut at: Slot) -> Tally {
        let mut before = Tally::default();
        while at != Slot::ROOT {
            before = before.plus(self.before_child(self[at].parent, self.index_in_parent(at)));
            at = self[at].parent;
        }
        before
    }

    /// The key that has number `index` of whatever `counted` counts, and that number's place within the key.
    pub fn select(&self, mut index: usize, counted: fn(Tally) -> usize) -> Option<(Slot, usize)> {
        let mut at = Slot::ROOT;
        while let Some(past_own) = index.checked_sub(counted(self.before_child(at, 0))) {
            index = past_own;
            at = *self[at].children().iter().find(|&&child| {
                index.checked_sub(counted(self[child].tally)).inspect(|&past_child| index = past_child).is_none()
            })?;
        }
        Some((at, index))
    }
}
