//! Where a field is, for a reader who jumps to it.

use glasskey_structures::dict::OwnKey;
use glasskey_structures::trace::{Located, Trace};

use super::Hash;
use super::field::Field;

impl AsRef<[u8]> for Field {
    fn as_ref(&self) -> &[u8] {
        &self.name
    }
}

impl Hash {
    pub fn locate(&self, name: &[u8]) -> Option<Located> {
        match self {
            Self::Packed(listpack) => listpack.locate(name),
            Self::Table(table) => {
                Located::unordered(Trace::last_focus_of(|trace| table.dict().search(name, &OwnKey, trace).is_some()))
            }
        }
    }
}
