//! The steps of the picture of a sorted set used as a geo index. Its rows are the sorted set's own.

use serde::{Deserialize, Serialize};

use crate::trace::Label;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum GeoAside {
    /// The members that the rows show, and a sample of the others as `dots`, which are true from step `dots_from` on.
    GeoPlot { stays: Vec<GeoStay>, dots: Vec<[f64; 2]>, dots_from: usize },
    /// What lies in a part of the map: a few places by name, or else `dots`, which may be only a sample.
    GeoCloseUp { centre: [f64; 2], height: f64, named: Vec<GeoPlace>, dots: Vec<[f64; 2]>, is_sample: bool },
}

/// A part of the map, `height` degrees tall and, on the ground, `aspect` times as wide.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GeoView {
    /// Without one, it is centred on the member that was jumped to.
    pub centre: Option<[f64; 2]>,
    pub height: f64,
    pub aspect: f64,
}

/// A member, and its longitude and latitude.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GeoPlace {
    pub member: Label,
    pub at: [f64; 2],
}

/// A place is in the set `from` one step `through` another. Step 0 is the scene before.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GeoStay {
    pub place: GeoPlace,
    pub from: usize,
    pub through: usize,
}

/// A geohash cell. Its scores run `from` one up `to` another.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GeoTile {
    pub longitudes: [f64; 2],
    pub latitudes: [f64; 2],
    pub from: f64,
    pub to: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum GeoEvent {
    /// Halving the map again and again gives these `tiles`, and the bits of the place's `column` and `row`.
    GeoHalved {
        place: GeoPlace,
        tiles: Vec<GeoTile>,
        column: String,
        row: String,
    },
    /// Those bits, taken in turns, are the score.
    GeoInterleaved {
        place: GeoPlace,
        bits: String,
        score: f64,
    },
    /// The command's other places get their scores in the same way.
    GeoRestEncoded {
        count: usize,
    },
    /// A score is turned back into a position, and for `GEOHASH` into `text`.
    GeoDecoded {
        place: GeoPlace,
        column: String,
        row: String,
        bits: String,
        score: f64,
        text: Option<String>,
    },
    GeoMissed {
        member: Label,
    },
    /// The `route` is the great circle's. Every `unit` is named as commands name it.
    GeoDistanceMeasured {
        ends: [GeoPlace; 2],
        route: Vec<[f64; 2]>,
        distance: String,
        unit: &'static str,
    },
    /// `size` is a radius, or a width and a height. At each latitude of its `outline`, the area reaches so many degrees
    /// east and west.
    GeoAreaChosen {
        centre: [f64; 2],
        size: Vec<f64>,
        unit: &'static str,
        outline: Vec<[f64; 2]>,
    },
    /// In the order of reading. Those that are `far` lie at the opposite edge of the map.
    GeoCellsChosen {
        level: u32,
        tiles: Vec<GeoTile>,
        far: Vec<usize>,
    },
    /// The search turns to the tile of this `index`, which is so many `members` from a `rank` on, of the `total`.
    GeoCellEntered {
        index: usize,
        from: f64,
        to: f64,
        rank: usize,
        members: usize,
        total: usize,
    },
    GeoPlaceChecked {
        place: GeoPlace,
        distance: String,
        unit: &'static str,
        is_inside: bool,
    },
    /// Many places at once. The lists are a sample.
    GeoPlacesChecked {
        checked: usize,
        inside: usize,
        accepted: Vec<GeoPlace>,
        rejected: Vec<GeoPlace>,
    },
    /// Of the places `checked` in so many `cells`, `inside` lie in the area. `ANY` may stop the search early.
    GeoSearchEnded {
        cells: usize,
        checked: usize,
        inside: usize,
        had_enough: bool,
    },
    /// Of so many `found`, so many are `kept`, starting with these.
    GeoSorted {
        found: usize,
        kept: usize,
        nearest_first: bool,
        first: Vec<GeoPlace>,
    },
    /// A search's result keeps its geohashes as scores.
    GeoStored {
        count: usize,
    },
}
