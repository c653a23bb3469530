//! How each key's memory has changed from one command to the next.

use std::collections::VecDeque;
use std::rc::Rc;

use glasskey_structures::trace::topics::memory::{MemoryAside, MemoryBill, MemoryCause, MemoryChange, MemoryHistory};
use glasskey_structures::trace::{Aside, Frame, Subject};

use crate::console::Console;
use crate::entry::Entry;
use crate::gallery::Exhibit;

const MAX_KEYS: usize = 64;
const MAX_CHANGES: usize = 24;

#[derive(Clone, Default)]
pub(super) struct Histories {
    /// The key that was last pictured comes first.
    keys: VecDeque<Rc<Kept>>,
    /// The id of the last frame that they take in.
    noted: u32,
}

struct Kept {
    db: usize,
    name: Box<[u8]>,
    history: MemoryHistory,
}

impl Console {
    /// Replaces the engine's notes on a frame by the key's memory before and after, with its history.
    pub(crate) fn annotate_memory(&self, frame: &mut Frame) {
        let key = self.engine.figures(frame.db, &frame.name);
        let after = key.map(|key| key.bill());
        let notes: Vec<_> = frame.asides.extract_if(.., |aside| matches!(aside, Aside::Memory(_))).collect();
        let before = match notes.into_iter().next() {
            Some(Aside::Memory(MemoryAside::MemoryFound { bill })) => bill,
            Some(Aside::Memory(MemoryAside::MemoryConverting { bill })) => key.map(|key| key.bill_with(&bill)),
            _ => after.clone().filter(|_| frame.before.form.is_some()),
        };
        let mut history = MemoryHistory::default();
        if let Some(before) = &before {
            history = self.memory_history(frame.db, &frame.name, before);
        }
        if let Some(after) = &after {
            extend(&mut history, MemoryCause::Pictured, after, !frame.conversions.is_empty());
        }
        frame.asides.push(MemoryAside::Memory { before, after, history }.into());
    }

    /// Follows each job that has an entry, once the entry has its thumbnails.
    pub(crate) fn note_memory(&mut self, entry: &Entry) {
        let Histories { keys, noted } = &mut self.ledger.histories;
        keys.retain(|kept| self.engine.figures(kept.db, &kept.name).is_some());
        let mut ids: Vec<_> = entry.thumbnails.iter().chain(&entry.mechanisms).map(|thumbnail| thumbnail.id).collect();
        ids.sort_unstable();
        for id in ids {
            *noted = id;
            let Some(frame) = self.gallery.find(id).map(|exhibit| &exhibit.frame) else { continue };
            let Some(mut history) = history_of(frame) else { continue };
            // A batch's last picture is of the key at rest, which the whole batch brought about.
            let is_of_batch = entry.batch.is_some() && frame.conversions.is_empty();
            let line = entry.command.excerpt();
            let known = keys.iter().position(|kept| kept.db == frame.db && kept.name == frame.name);
            let known = known.and_then(|at| keys.remove(at));
            let is_new = |change: &Rc<_>| known.iter().all(|kept| kept.history.changes.last() != Some(change));
            if let Some(last) = history.changes.last_mut()
                && (last.cause == MemoryCause::Pictured
                    || (is_of_batch && last.cause == MemoryCause::Unseen && is_new(last)))
            {
                Rc::make_mut(last).cause = MemoryCause::Command { line };
            }
            keys.truncate(MAX_KEYS - 1);
            keys.push_front(Rc::new(Kept { db: frame.db, name: frame.name.clone(), history }));
        }
    }

    /// A key's history, brought up to the moment of this bill.
    pub(super) fn memory_history(&self, db: usize, name: &[u8], bill: &MemoryBill) -> MemoryHistory {
        let Histories { keys, noted } = &self.ledger.histories;
        // A batch pictures its conversions before it has an entry.
        let unnoted = (noted + 1..).map_while(|id| self.gallery.find(id));
        let converted = unnoted.filter(|Exhibit { frame, .. }| frame.db == db && *frame.name == *name).last();
        let converted = converted.filter(|exhibit| !exhibit.frame.conversions.is_empty()).and_then(|exhibit| {
            let (mut history, line) = (history_of(&exhibit.frame)?, exhibit.origin.as_ref()?.command.clone());
            Rc::make_mut(history.changes.last_mut()?).cause = MemoryCause::Command { line };
            Some(history)
        });
        let kept = || keys.iter().find(|kept| kept.db == db && *kept.name == *name).map(|kept| kept.history.clone());
        let mut history = converted.or_else(kept).unwrap_or_default();
        extend(&mut history, MemoryCause::Unseen, bill, false);
        history
    }
}

/// Nothing if the key is gone.
fn history_of(frame: &Frame) -> Option<MemoryHistory> {
    frame.asides.iter().filter(|_| frame.subject == Subject::Key).find_map(|aside| match aside {
        Aside::Memory(MemoryAside::Memory { after: Some(_), history, .. }) => Some(history.clone()),
        _ => None,
    })
}

/// Adds a bill that differs from the last. The oldest change makes room, but never the two sides of the last conversion.
fn extend(MemoryHistory { changes }: &mut MemoryHistory, cause: MemoryCause, bill: &MemoryBill, converts: bool) {
    let last = changes.last().map(|change| &change.bill);
    if last == Some(bill) {
        return;
    }
    let converts = converts || last.is_some_and(|last| last.form.kind == bill.form.kind && last.form != bill.form);
    changes.push(Rc::new(MemoryChange { cause, bill: bill.clone(), converts, follows_gap: false }));
    if changes.len() > MAX_CHANGES {
        let conversion = changes.iter().rposition(|change| change.converts);
        let oldest = conversion.filter(|&at| at <= 1).map_or(0, |at| at + 1);
        changes.remove(oldest);
        Rc::make_mut(&mut changes[oldest]).follows_gap = true;
    }
}
