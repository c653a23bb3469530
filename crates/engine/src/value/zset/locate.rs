//! Where a member is, for a reader who jumps to it.

use glasskey_structures::trace::{Located, RowId, Trace};

use super::Zset;

impl Zset {
    pub fn locate(&self, member: &[u8]) -> Option<Located> {
        let (list, dict) = match self {
            Self::Packed(packed) => return packed.0.locate(member),
            Self::Indexed(indexed) => (&indexed.list, indexed.dict()),
        };
        let rank = list.rank(dict[dict.peek(member, list)?], false, &mut Trace::off());
        let in_dict = Trace::last_focus_of(|trace| dict.search(member, list, trace).is_some());
        Some(Located { spots: [vec![RowId::Skiplist.cell(rank + 1)], in_dict].concat(), position: Some(rank) })
    }

    pub fn towers_around(&self, index: usize, level: usize, count: usize) -> Vec<usize> {
        match self {
            Self::Packed(_) => Vec::new(),
            Self::Indexed(indexed) => indexed.list.towers_around(index, level, count),
        }
    }
}
