//! Collects the entries of one input, of which there are only so many however long the script is.

use crate::entry::{Entry, Outcome};

/// A script of more commands than this shows only its first and last few, and what is notable between them.
const SHOWN_WHOLE: usize = 200;
const SHOWN_FIRST: usize = 10;
const SHOWN_LAST: usize = 40;
const MAX_NOTABLE: usize = 40;
const CROWDED: usize = 300;

pub(crate) fn is_shown(index: usize, total: usize) -> bool {
    total <= SHOWN_WHOLE || index < SHOWN_FIRST || index + SHOWN_LAST >= total
}

#[derive(Clone, Default)]
pub(crate) struct Report {
    entries: Vec<Entry>,
    last_id: u32,
    /// The id of the entry that ends the transcript.
    bottom: u32,
    notable: usize,
}

impl Report {
    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    pub fn add(&mut self, entry: Entry) {
        self.bottom = entry.id;
        self.amend(entry);
    }

    /// Replaces the entry with the same id, here or on the page.
    pub fn amend(&mut self, entry: Entry) {
        match self.entries.iter().rposition(|earlier| earlier.id == entry.id) {
            Some(at) if matches!(entry.outcome, Outcome::Withdrawn) => drop(self.entries.remove(at)),
            Some(at) => self.entries[at] = entry,
            None => self.entries.push(entry),
        }
    }

    pub fn is_last(&self, id: u32) -> bool {
        self.bottom == id
    }

    /// Whether messages had better be gathered up until the end of the input.
    pub fn is_crowded(&self) -> bool {
        self.entries.len() > CROWDED
    }

    /// Counts a command that gets no entry.
    pub fn omit(&mut self, failed: bool) {
        if let Some(Entry { outcome: Outcome::Omitted { commands, errors }, .. }) = self.entries.last_mut() {
            *commands += 1;
            *errors += u32::from(failed);
            return;
        }
        let outcome = Outcome::Omitted { commands: 1, errors: failed.into() };
        let id = self.new_id();
        self.add(Entry { id, outcome, ran: true, ..Entry::default() });
    }

    /// Whether there is room for one more error or conversion from the middle of a script.
    pub fn admit_notable(&mut self) -> bool {
        self.notable += 1;
        self.notable <= MAX_NOTABLE
    }

    pub fn is_full(&self) -> bool {
        self.notable >= MAX_NOTABLE
    }

    /// Hands over the entries and starts afresh.
    pub fn take(&mut self) -> Vec<Entry> {
        std::mem::replace(self, Self { last_id: self.last_id, bottom: self.bottom, ..Self::default() }).entries
    }
}
