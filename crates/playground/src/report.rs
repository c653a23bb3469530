//! Collects the entries of one input, of which there are only so many however long the script is.

use glasskey_structures::trace::Frame;

use crate::entry::{Entry, Outcome};

/// A script of more commands than this shows only its first and last few, and what is notable between them.
const SHOWN_WHOLE: usize = 200;
const SHOWN_FIRST: usize = 10;
const SHOWN_LAST: usize = 40;
const MAX_NOTABLE: usize = 40;
/// Unshown commands are traced too, in case they convert a key, until this is spent. At 1 for each, it lasts until
/// the longest listpack that the default limits allow is full.
const TRACING_BUDGET: usize = 4_200;
/// What a command costs that leaves no listpack or intset, and so is unlikely to lead to a conversion.
const FRUITLESS_COST: usize = 20;

pub(crate) fn is_shown(index: usize, total: usize) -> bool {
    total <= SHOWN_WHOLE || index < SHOWN_FIRST || index + SHOWN_LAST >= total
}

#[derive(Default)]
pub(crate) struct Report {
    entries: Vec<Entry>,
    last_id: u32,
    notable: usize,
    tracing_spent: usize,
}

impl Report {
    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// Replaces the entry with the same id, if it is still here.
    pub fn add(&mut self, entry: Entry) {
        match self.entries.iter_mut().rfind(|earlier| earlier.id == entry.id) {
            Some(earlier) => *earlier = entry,
            None => self.entries.push(entry),
        }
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
        self.entries.push(Entry { id, outcome, ran: true, ..Entry::default() });
    }

    /// Whether there is room for one more error or conversion from the middle of a script.
    pub fn admit_notable(&mut self) -> bool {
        self.notable += 1;
        self.notable <= MAX_NOTABLE
    }

    /// Whether to trace one more command that will be shown only if it turns out to convert a key.
    pub fn may_trace(&self) -> bool {
        self.tracing_spent < TRACING_BUDGET
    }

    pub fn charge_for(&mut self, frames: &[Frame]) {
        let mut encodings = frames.iter().filter_map(|frame| frame.after.form).map(|form| form.encoding);
        let is_compact = encodings.any(|encoding| matches!(encoding, "listpack" | "listpackex" | "intset"));
        self.tracing_spent += if is_compact { 1 } else { FRUITLESS_COST };
    }

    /// Hands over the entries and starts afresh.
    pub fn take(&mut self) -> Vec<Entry> {
        std::mem::replace(self, Self { last_id: self.last_id, ..Self::default() }).entries
    }
}
