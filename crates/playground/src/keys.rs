//! The list of keys above the picture.

use std::collections::BTreeMap;

use glasskey_engine::Engine;
use glasskey_structures::trace::Label;
use serde::Serialize;

const MAX_LISTED: usize = 100;
/// The list is made anew after every input, so in a larger database it chooses among this many keys.
const MAX_SORTED: usize = 10_000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ListedKey {
    pub key: Label,
    pub kind: &'static str,
    pub encoding: &'static str,
    pub elements: usize,
    pub ttl_ms: Option<f64>,
    /// The whole name, which the label may cut short.
    #[serde(skip)]
    pub name: Vec<u8>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct KeyList {
    pub db: usize,
    /// In order of name.
    pub listed: Vec<ListedKey>,
    pub unlisted: usize,
}

impl KeyList {
    /// The first keys by name, and those of `pinned` that exist, wherever they sort.
    pub(crate) fn of(engine: &Engine, db: usize, pinned: &[Vec<u8>]) -> Self {
        let mut chosen: BTreeMap<_, _> =
            pinned.iter().filter_map(|name| engine.key(db, name)).map(|key| (key.name, key)).collect();
        let mut sorted: Vec<_> = engine.keys(db).take(MAX_SORTED).collect();
        let total = if sorted.len() < MAX_SORTED { sorted.len() } else { engine.key_count(db) };
        sorted.sort_unstable_by_key(|key| key.name);
        for key in sorted {
            if chosen.len() < MAX_LISTED {
                chosen.insert(key.name, key);
            }
        }
        let listed = chosen.into_values().map(|key| ListedKey {
            key: Label::of(key.name),
            kind: key.kind,
            encoding: key.encoding,
            elements: key.elements,
            ttl_ms: key.expires_at.map(|deadline| deadline.saturating_sub(engine.now()) as f64),
            name: key.name.to_vec(),
        });
        let listed: Vec<_> = listed.collect();
        Self { db, unlisted: total - listed.len(), listed }
    }

    pub(crate) fn find(&self, id: u32) -> Option<&ListedKey> {
        self.listed.iter().find(|listed| listed.key.id == id)
    }
}
