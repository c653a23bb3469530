//! The list of keys above the picture.

use std::collections::BTreeMap;

use glasskey_engine::Engine;
use glasskey_structures::trace::Label;
use serde::Serialize;

const MAX_LISTED: usize = 100;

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
        let (mut first, mut chosen) = (BTreeMap::new(), BTreeMap::new());
        let mut total = 0;
        for key in engine.keys(db) {
            total += 1;
            if pinned.iter().any(|name| name == key.name) {
                chosen.insert(key.name, key);
            } else if first.len() < MAX_LISTED || first.last_key_value().is_some_and(|(last, _)| key.name < *last) {
                first.insert(key.name, key);
                if first.len() > MAX_LISTED {
                    first.pop_last();
                }
            }
        }
        let room = MAX_LISTED.saturating_sub(chosen.len());
        chosen.extend(first.into_iter().take(room));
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
