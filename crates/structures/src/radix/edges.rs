//! What leads out of a node. Nearly all nodes are leaves or the short runs above them, so those allocate nothing.

use super::Slot;

/// Enough for what a stream ID does not share with its neighbours: its sequence number and the end of its time.
const SHORT_RUN: usize = 10;

#[derive(Clone, Default)]
pub(super) enum Edges {
    #[default]
    None,
    ShortRun {
        len: u8,
        bytes: [u8; SHORT_RUN],
        child: Slot,
    },
    Other(Box<(Vec<u8>, Vec<Slot>)>),
}

impl Edges {
    pub fn run(path: &[u8], child: Slot) -> Self {
        if path.len() > SHORT_RUN {
            return Self::Other(Box::new((path.to_vec(), vec![child])));
        }
        let mut bytes = [0; SHORT_RUN];
        bytes[..path.len()].copy_from_slice(path);
        Self::ShortRun { len: path.len() as u8, bytes, child }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::None => &[],
            Self::ShortRun { len, bytes, .. } => &bytes[..usize::from(*len)],
            Self::Other(other) => &other.0,
        }
    }

    pub fn children(&self) -> &[Slot] {
        match self {
            Self::None => &[],
            Self::ShortRun { child, .. } => std::slice::from_ref(child),
            Self::Other(other) => &other.1,
        }
    }

    /// Any number of bytes can lead out of a leaf, and one out of a branch or a run of one byte.
    pub fn add(&mut self, path: &[u8], child: Slot) {
        let mut branch = match std::mem::take(self) {
            Self::None => return *self = Self::run(path, child),
            Self::ShortRun { bytes, child, .. } => Box::new((vec![bytes[0]], vec![child])),
            Self::Other(branch) => branch,
        };
        let (bytes, children) = &mut *branch;
        let index = bytes.partition_point(|&byte| byte < path[0]);
        bytes.insert(index, path[0]);
        children.insert(index, child);
        *self = Self::Other(branch);
    }

    pub fn remove(&mut self, index: usize) {
        match self {
            Self::Other(branch) if branch.1.len() > 2 => _ = (branch.0.remove(index), branch.1.remove(index)),
            Self::Other(branch) if branch.1.len() == 2 => {
                *self = Self::run(&[branch.0[1 - index]], branch.1[1 - index])
            }
            _ => *self = Self::None,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::radix::{Measured, Node, Radix};
    use crate::stream::Id;

    impl Measured for () {
        fn memory(&self) -> u64 {
            0
        }
    }

    #[test]
    fn a_tree_of_ids_allocates_only_for_its_branches_and_its_root() {
        let mut tree = Radix::default();
        let keys: Vec<_> = (0..5000).map(|nth| tree.insert(&Id { ms: 7 * nth, seq: 0 }.key(), ())).collect();
        keys.iter().step_by(3).for_each(|&key| tree.remove(key));
        tree.validate();
        for (_, slot) in tree.slots().flat_map(|key| tree.path(key)) {
            let node = tree.node(slot);
            assert_eq!(matches!(node.edges, super::Edges::Other(_)), node.children().len() > 1);
        }
        assert!(size_of::<Node>() <= 48);
    }
}
