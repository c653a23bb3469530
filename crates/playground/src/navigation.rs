//! Large structures: making one, and moving the window over it as it now is.

mod fill;

use std::collections::BTreeSet;
use std::ops::Range;

use glasskey_engine::inspect::navigation::MOST_SEARCHED;
use glasskey_protocol::text::split_line;
use glasskey_structures::trace::topics::bloom::{BloomCell, BloomRow};
use glasskey_structures::trace::topics::geo::GeoView;
use glasskey_structures::trace::{
    Cell, Event, Frame, Header, Label, Located, Look, Row, RowId, Scene, Spot, Step, Subject,
};
use glasskey_structures::work;
use serde::{Deserialize, Serialize};

pub use self::fill::{FillKind, FillPlan};
use crate::console::Console;

const WIDEST_WINDOW: usize = 256;
/// An element shows with its two neighbours in the rows that are not being explored.
const GLIMPSE: usize = 3;
const BLOOM_LAYERS: RowId = RowId::Bloom(BloomRow::BloomLayers);

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Visit {
    pub subject: Subject,
    pub db: usize,
    /// As its frame quotes it.
    pub key: String,
    #[cfg_attr(feature = "typescript", tsify(type = "RowId"))]
    pub row: String,
    /// The size of the window.
    pub cells: usize,
    /// In a skiplist, the window takes in only the towers that reach this level.
    pub level: usize,
    pub target: VisitTarget,
    /// For a set of places, the part of its plot to show.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub view: Option<GeoView>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum VisitTarget {
    /// The cells around this one, or else the last ones.
    Around { index: usize },
    /// A cell to light, or one part of it.
    Cell { index: usize, part: Option<usize> },
    /// The start of a Bloom filter's layer.
    Layer { index: usize },
    /// A list's element, counted from the tail if the index is negative.
    Element { index: f64 },
    /// A member, field, element, entry or key, as it was typed.
    Name { text: String },
}

/// A window from the cell `first` to the cell `last` of a row.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Visited {
    pub frame: Frame,
    pub row: RowId,
    pub level: usize,
    pub first: usize,
    pub centre: usize,
    pub last: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "miss", rename_all = "camelCase")]
pub enum Miss {
    /// The key or the structure no longer exists.
    Gone,
    BadQuotes,
    /// `searched` is how many elements were looked at, if not all were.
    NoSuchName {
        name: Label,
        searched: Option<usize>,
    },
    OutOfRange,
}

impl Console {
    pub fn visit(&self, visit: &Visit) -> Result<Visited, Miss> {
        work::uncounted(|| self.open_window(visit))
    }

    fn open_window(&self, visit: &Visit) -> Result<Visited, Miss> {
        let (subject, db, key) = (visit.subject, visit.db, lone_argument(&visit.key).ok_or(Miss::Gone)?);
        let mut rest = match subject {
            Subject::Key => self.engine.look(db, &key).ok_or(Miss::Gone)?,
            _ => self.engine.look_at(subject, db),
        };
        rest.after = self.engine.listing(subject, db, 0..0).unwrap_or(rest.after);
        let asked = rest.after.rows.iter().find(|row| row.id.to_string() == visit.row).ok_or(Miss::Gone)?;
        let step = self.jump(&rest, asked, &visit.target)?;
        let layer = self.bloom_layer(&rest, &visit.target);
        let places = match (&step, &visit.target) {
            (None, VisitTarget::Layer { .. }) => {
                Vec::from_iter(layer.iter().map(|(_, words)| asked.id.cell(words.start)))
            }
            (None, &VisitTarget::Around { index }) => vec![asked.id.cell(index.min(asked.len.saturating_sub(1)))],
            _ => step.iter().flat_map(|step| step.focus.clone()).collect(),
        };
        let main = *places.iter().find(|spot| spot.row == asked.id).or(places.first()).ok_or(Miss::Gone)?;
        // What was jumped to may stand on level 0 alone.
        let level = match asked.header {
            Header::Skiplist { levels, .. } if step.is_none() => visit.level.min(levels - 1),
            _ => 0,
        };

        let (mut wanted, mut window) = (rest.after.clone(), Vec::new());
        for row in &mut wanted.rows {
            if let Some((index, _)) = layer.as_ref().filter(|_| row.id == BLOOM_LAYERS) {
                row.ask_for(BTreeSet::from_iter(row.cells.iter().map(|placed| placed.index).chain([*index])));
                continue;
            }
            let Some(spot) = places.iter().find(|spot| spot.row == row.id) else { continue };
            let count = if row.id == main.row { visit.cells.clamp(1, WIDEST_WINDOW) } else { GLIMPSE };
            let indexes = match row.header {
                _ if row.cells.len() == row.len && level == 0 => (0..row.len).collect(),
                Header::Skiplist { .. } => self.engine.towers_around(db, &key, spot.index, level, count),
                _ => run_around(row, layer.clone().map_or(0..row.len, |(_, words)| words), spot.index, count),
            };
            let head = (row.id == RowId::Skiplist).then_some(0);
            row.ask_for(head.into_iter().chain(indexes.iter().copied()));
            if row.id == main.row {
                window = indexes;
            }
        }
        let (&first, &last) = window.first().zip(window.last()).ok_or(Miss::Gone)?;
        let centre = if level == 0 { window[window.len() / 2] } else { main.index };
        let listing = self.engine.listing(subject, db, first..last + 1);
        let scene = listing.unwrap_or_else(|| self.engine.scene_of(subject, db, &key, Look::SameCellsAs(&wanted)));
        let mut frame = Frame { before: scene.clone(), after: scene, steps: Vec::from_iter(step), ..rest };
        frame.asides.extend(visit.view.and_then(|view| self.engine.geo_close_up(&frame, view)).map(Into::into));
        Ok(Visited { frame: self.annotate(frame), row: main.row, level, first, centre, last })
    }

    /// The layer that a target is in, and its words. Offsets count from a layer's start, so a window keeps within one.
    fn bloom_layer(&self, frame: &Frame, target: &VisitTarget) -> Option<(usize, Range<usize>)> {
        let mut layers = frame.after.row(BLOOM_LAYERS)?.clone();
        layers.ask_for(0..layers.len);
        let wanted = Scene { form: None, rows: vec![layers] };
        let scene = self.engine.scene(frame.db, &frame.name, Look::SameCellsAs(&wanted));
        scene.row(BLOOM_LAYERS)?.cells.iter().rev().find_map(|placed| {
            let Cell::Bloom(BloomCell::BloomLayer { layer }) = &placed.cell else { return None };
            let is_it = match *target {
                VisitTarget::Layer { index } => index == placed.index,
                VisitTarget::Around { index } | VisitTarget::Cell { index, .. } => index >= layer.first_word,
                _ => false,
            };
            is_it.then_some((placed.index, layer.first_word..layer.first_word + layer.words))
        })
    }

    /// The step that lights the target, unless the window only moves.
    fn jump(&self, frame: &Frame, row: &Row, target: &VisitTarget) -> Result<Option<Step>, Miss> {
        let found = |element, Located { spots, position }| (Event::ElementLocated { element, position }, spots);
        let (event, focus) = match *target {
            VisitTarget::Around { .. } | VisitTarget::Layer { .. } => return Ok(None),
            VisitTarget::Cell { index, .. } if index >= row.len => return Err(Miss::OutOfRange),
            VisitTarget::Cell { index, part } => (Event::CellLocated, vec![Spot { part, ..row.id.cell(index) }]),
            VisitTarget::Element { index } => {
                let located = self.engine.locate_index(frame.db, &frame.name, index as i64);
                located.map(|(element, located)| found(element, located)).ok_or(Miss::OutOfRange)?
            }
            VisitTarget::Name { ref text } => {
                let name = lone_argument(text).ok_or(Miss::BadQuotes)?;
                let is_long = matches!(row.header, Header::Quicklist { elements, .. } if elements > MOST_SEARCHED);
                let miss = Miss::NoSuchName { name: Label::of(&name), searched: is_long.then_some(MOST_SEARCHED) };
                found(Label::of(&name), self.engine.locate(frame.subject, frame.db, &frame.name, &name).ok_or(miss)?)
            }
        };
        Ok(Some(Step { event, writes: Vec::new(), focus, trail: Vec::new() }))
    }
}

/// About `count` consecutive cells of those `within`, which never cut a listpack's record in two.
fn run_around(row: &Row, within: Range<usize>, index: usize, count: usize) -> Vec<usize> {
    let stride = if let Header::Listpack { stride, .. } = row.header { stride } else { 1 };
    let (records, count) = (within.end / stride, count.div_ceil(stride));
    let start =
        (index / stride).saturating_sub(count / 2).min(records.saturating_sub(count)).max(within.start / stride);
    (start * stride..records.min(start + count) * stride).collect()
}

/// The bytes that a text field stands for. It needs no quotes for spaces, but with them it reads as in the console.
fn lone_argument(text: &str) -> Option<Vec<u8>> {
    let text = text.trim();
    if !text.starts_with(['"', '\'']) {
        return Some(text.into());
    }
    let [argument] = split_line(text.as_bytes()).ok()?.try_into().ok()?;
    Some(argument)
}
