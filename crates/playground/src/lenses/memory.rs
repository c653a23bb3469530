//! Big and hot keys, and what each key's memory goes on.

use glasskey_structures::trace::Frame;

use crate::console::Console;
use crate::entry::Entry;

#[derive(Clone, Default)]
pub(crate) struct Ledger {}

impl Console {
    pub(crate) fn annotate_memory(&self, _frame: &mut Frame) {}

    /// Follows each job that has an entry, once the entry has its thumbnails.
    pub(crate) fn note_memory(&mut self, _entry: &Entry, _args: &[Vec<u8>]) {}
}
