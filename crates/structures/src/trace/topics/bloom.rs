//! The rows and steps of the picture of a Bloom filter.

use serde::Serialize;

use crate::bloom::Refusal as BloomRefusal;
use crate::trace::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum BloomRow {
    /// A cell for each layer, oldest first.
    BloomLayers,
    /// The bits of all layers, one layer after another, 64 to a cell.
    BloomWords,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BloomHeader {
    BloomLayers { items: f64, capacity: f64, error_rate: f64, expansion: f64, bytes: f64 },
    BloomWords,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BloomCell {
    BloomLayer {
        layer: BloomLayer,
    },
    /// As binary digits.
    BloomWord {
        bits: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BloomLayer {
    pub items: f64,
    pub capacity: f64,
    /// How many bits an item sets.
    pub probes: usize,
    pub bits: f64,
    pub ones: f64,
    /// The share of absent items that it may take for present once it is full, and the share that it does now.
    pub error_rate: f64,
    pub error_now: f64,
    /// Its cells in the row of words.
    pub first_word: usize,
    pub words: usize,
}

/// An item's way through its bits in one layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BloomWalk {
    pub item: Label,
    pub layer: usize,
    /// How many of its `total` bits it has come to.
    pub reached: usize,
    pub total: usize,
    /// All of them or, of many, some around the last one reached.
    pub probes: Vec<BloomProbe>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BloomProbe {
    /// Counted from 1.
    pub number: usize,
    pub hash: String,
    pub offset: f64,
    /// Absent until it is reached.
    pub bit: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum BloomVerdict {
    /// Every layer has a clear bit for it.
    Absent,
    /// One layer has all its bits set.
    Maybe,
    /// Likewise, so it is not added.
    NotAdded,
    Added,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BloomEvent {
    BloomHashed { walk: BloomWalk, layers: usize },
    BloomTested { walk: BloomWalk, offset: f64, is_set: bool },
    BloomBitSet { walk: BloomWalk, offset: f64, was_set: bool },
    BloomAnswered { walk: BloomWalk, verdict: BloomVerdict, layer: BloomLayer },
    BloomLayerAdded { index: usize, layer: BloomLayer },
    BloomRefused { item: Label, refusal: BloomRefusal },
}
