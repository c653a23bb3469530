//! Where a member is, for a reader who jumps to it.

use glasskey_protocol::number::parse_i64;
use glasskey_structures::trace::{Located, Trace};

use super::{ByMember, Set};

impl Set {
    pub fn locate(&self, member: &[u8]) -> Option<Located> {
        match self {
            Self::Integers(intset) => {
                let value = parse_i64(member)?;
                let spots = Trace::last_focus_of(|trace| intset.contains(value, trace));
                Some(Located { position: Some(spots.first()?.index), spots })
            }
            Self::Packed(listpack) => listpack.locate(member),
            Self::Table(dict) => {
                Located::unordered(Trace::last_focus_of(|trace| dict.search(member, &ByMember, trace).is_some()))
            }
        }
    }
}
