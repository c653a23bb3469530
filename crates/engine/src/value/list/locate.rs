//! Where an element is, for a reader who jumps to it.

use glasskey_structures::trace::{Label, Located, Trace};

use super::{List, text_of};

impl List {
    /// A list has no index by value, so a jump looks only this far from the head.
    pub const MOST_SEARCHED: usize = 1_000_000;

    pub fn locate(&self, element: &[u8]) -> Option<Located> {
        let index = self.search(element, false, Self::MOST_SEARCHED, 1, &mut Trace::off()).pop()?;
        self.locate_index(index as i64).map(|(_, located)| located)
    }

    pub fn locate_index(&self, index: i64) -> Option<(Label, Located)> {
        let (index, trace) = (self.position(index)?, &mut Trace::off());
        let (element, spot) = match self {
            Self::Packed(listpack) => (text_of(listpack.record(listpack.seek(index, trace))), listpack.spot_of(index)),
            Self::Linked(quicklist) => {
                let place = quicklist.locate(index, trace);
                (quicklist.get(place), place.spot())
            }
        };
        Some((Label::of(&element), Located { spots: vec![spot], position: Some(index) }))
    }
}
