//! The table of all keys, a page at a time.

use std::cell::RefCell;

use glasskey_structures::trace::Label;
use glasskey_structures::trace::topics::memory::MemoryHistory;
use serde::Serialize;

use super::ranking::{KeyOrder, KeyTotals, Ranking};
use crate::console::Console;
use crate::keys::{KeyList, ListedKey};

const MAX_PAGE_ROWS: usize = 200;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct KeyPage {
    /// The index of the first row.
    pub first: usize,
    pub rows: Vec<KeyRow>,
    pub totals: KeyTotals,
    /// Whether the order and the totals may be out of date. The rows' figures never are.
    pub is_stale: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct KeyRow {
    pub key: Label,
    /// Absent if the key has gone since the table was sorted.
    pub figures: Option<ListedKey>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct KeyDetail {
    pub key: Label,
    /// It ends with the key as it is now.
    pub history: MemoryHistory,
}

/// What is remembered of the page's questions, only to answer the next ones sooner. A copy starts afresh.
#[derive(Default)]
pub(super) struct Table {
    ranking: RefCell<Option<Ranking>>,
    /// The ids and names on the last page. Among very many keys, an id alone could stand for two.
    shown: RefCell<Vec<(u32, Vec<u8>)>>,
    chosen: RefCell<Option<(u32, Vec<u8>)>>,
}

impl Clone for Table {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Console {
    /// Rows of the current database. Unless asked to `refresh`, it keeps to the order of the last page, even if stale.
    pub fn key_page(&self, order: KeyOrder, first: usize, count: usize, refresh: bool) -> KeyPage {
        let (Self { engine, ledger, .. }, db) = (self, self.keys.db);
        let is_stale =
            |ranking: &Ranking| ranking.revision != engine.revision() || ranking.first_deadline < engine.now();
        let mut ranking = ledger.table.ranking.borrow_mut();
        ranking.take_if(|ranking| ranking.order != order || ranking.db != db || (refresh && is_stale(ranking)));
        let ranking = ranking.get_or_insert_with(|| Ranking::of(engine, db, order));

        let count = count.min(MAX_PAGE_ROWS);
        let first = first.min(ranking.totals.keys.saturating_sub(count));
        let mut shown = Vec::new();
        let rows = ranking.names(first, count).map(|name| {
            let key = Label::of(name);
            shown.push((key.id, name.to_vec()));
            KeyRow { key, figures: engine.figures(db, name).map(|key| ListedKey::of(key, engine.now())) }
        });
        let rows = rows.collect();
        ledger.table.shown.replace(shown);
        KeyPage { first, rows, totals: ranking.totals, is_stale: is_stale(ranking) }
    }

    /// A key's memory, by the id of its label.
    pub fn key_detail(&self, key: u32) -> Option<KeyDetail> {
        let name = self.name_of(key)?;
        let bill = self.engine.figures(self.keys.db, &name)?.bill();
        Some(KeyDetail { key: Label::of(&name), history: self.memory_history(self.keys.db, &name, &bill) })
    }

    /// The name that has this label's id, among those that the page was shown lately. The last one asked for is kept,
    /// since the key in view may drop out of the list.
    pub(crate) fn name_of(&self, key: u32) -> Option<Vec<u8>> {
        let name = self.shown_name(key).or_else(|| self.gallery.name_of(key))?;
        self.ledger.table.chosen.replace(Some((key, name.clone())));
        Some(name)
    }

    /// The key list, with a key that was opened from the table.
    pub(crate) fn keys_including(&self, key: Option<u32>) -> KeyList {
        match key.filter(|&key| self.keys.find(key).is_none()).and_then(|key| self.shown_name(key)) {
            Some(name) => KeyList::of(&self.engine, self.keys.db, &[name]),
            None => self.keys.clone(),
        }
    }

    fn shown_name(&self, key: u32) -> Option<Vec<u8>> {
        let (chosen, shown) = (self.ledger.table.chosen.borrow(), self.ledger.table.shown.borrow());
        let in_table = shown.iter().chain(&*chosen).find(|(id, _)| *id == key).map(|(_, name)| name);
        in_table.or_else(|| self.keys.find(key).map(|listed| &listed.name)).cloned()
    }
}
