//! What the picture of a sorted set that is used as a geo index needs besides its rows.
//!
//! The members in a frame's windows are plotted at exactly the steps that show them. The others can only be read from
//! the set as it now is, so they are plotted from the last step that could have changed them unseen.

use std::collections::BTreeSet;
use std::ops::Range;

use glasskey_protocol::number::parse_double;
use glasskey_structures::geohash::Point;
use glasskey_structures::trace::topics::geo::{GeoAside, GeoPlace, GeoStay};
use glasskey_structures::trace::{Cell, Event, Frame, Label, Placed, Scene, Trace};

use crate::engine::Engine;
use crate::value::{Kind, Selection, Stored, Value, Zset};

/// A larger set is plotted by a sample.
const MOST_DOTS: usize = 1000;
/// In a larger set, only the members in a window have names.
const MOST_NAMED: usize = 64;

impl Engine {
    /// The engine must be as the frame leaves it.
    pub fn annotate_geo(&self, frame: &mut Frame) {
        let sample = match self.keys.peek(frame.db, &frame.name).map(|object| &object.value) {
            Some(Value::Zset(zset)) => zset.sample(0..zset.len(), MOST_DOTS),
            None if frame.before.form.is_none_or(|form| form.kind == Zset::NAME) => Vec::new(),
            _ => return,
        };
        let (mut stays, end) = (stays_in_windows(frame), frame.steps.len());
        let after_last = |is_it: fn(&Event) -> bool| {
            frame.steps.iter().rposition(|step| is_it(&step.event)).map_or(0, |index| index + 1)
        };
        let is_changed = frame.before != frame.after;
        let settled = frame.steps.iter().rposition(|step| !step.writes.is_empty()).map_or(0, |index| index + 1);
        let dots_from = after_last(|event| matches!(event, Event::ValueStored { .. } | Event::KeyRemoved { .. }))
            .max(if is_changed { after_last(|event| matches!(event, Event::Capped { .. })) } else { 0 });

        let seen: BTreeSet<u32> = stays.iter().map(|stay| stay.place.member.id).collect();
        let (is_small, mut dots) = (sample.len() <= MOST_NAMED, Vec::new());
        for (point, member) in sample {
            let place = GeoPlace { member, at: point.at() };
            if !seen.contains(&place.member.id) && !is_small {
                dots.push(place.at);
            } else if let Some(stay) = stays.iter_mut().rfind(|stay| stay.place == place) {
                stay.through = end;
            } else {
                let from = if seen.contains(&place.member.id) { settled } else { dots_from };
                stays.push(GeoStay { place, from, through: end });
            }
        }
        frame.asides.push(GeoAside::GeoPlot { stays, dots, dots_from }.into());
    }
}

fn stays_in_windows(frame: &Frame) -> Vec<GeoStay> {
    let (mut scene, mut stays) = (frame.before.clone(), Vec::<GeoStay>::new());
    // The stays that have lasted until the present step.
    let mut open: Vec<usize> = Vec::new();
    for position in 0..=frame.steps.len() {
        let writes = position.checked_sub(1).map(|index| &frame.steps[index].writes);
        if writes.is_none_or(|writes| !writes.is_empty()) {
            writes.into_iter().flatten().for_each(|write| scene.apply(write));
            let mut stay_of = |place: GeoPlace| {
                open.iter().copied().find(|&index| stays[index].place == place).unwrap_or_else(|| {
                    stays.push(GeoStay { place, from: position, through: position });
                    stays.len() - 1
                })
            };
            open = places_in(&scene).into_iter().map(&mut stay_of).collect();
        }
        open.iter().for_each(|&index| stays[index].through = position);
    }
    stays
}

/// During a conversion, the listpack comes first and still has every member.
fn places_in(scene: &Scene) -> Vec<GeoPlace> {
    let place = |member: &Label, score: &str| {
        Some(GeoPlace { member: member.clone(), at: Point::from_score(parse_double(score.as_bytes())?).at() })
    };
    let row = scene.rows.first().filter(|_| scene.form.is_some_and(|form| form.kind == Zset::NAME));
    let cells = row.map_or(&[][..], |row| &row.cells);
    let read = |(nth, Placed { index, cell, .. }): (usize, &Placed)| match (cell, cells.get(nth + 1)) {
        (Cell::Tower { member: Some(scored), .. }, _) => place(&scored.member, &scored.score),
        (Cell::Entry { value, .. }, Some(Placed { index: next, cell: Cell::Entry { value: score, .. }, .. }))
            if index % 2 == 0 && *next == index + 1 =>
        {
            place(value, &score.text)
        }
        _ => None,
    };
    cells.iter().enumerate().filter_map(read).collect()
}

impl Zset {
    /// At most so many of the members with these ranks, evenly spaced. Since scores follow a curve that fills the
    /// map, they are spread as the whole run is.
    pub(crate) fn sample(&self, ranks: Range<usize>, most: usize) -> Vec<(Point, Label)> {
        let stride = ranks.len().div_ceil(most).max(1);
        if let Self::Packed(_) = self {
            let members = self.iter().skip(ranks.start).take(ranks.len()).step_by(stride);
            return members.map(|(member, score)| (Point::from_score(score), Label::of(&member))).collect();
        }
        let mut sample = Vec::new();
        for rank in ranks.step_by(stride) {
            _ = self.select(&Selection::Ranks(rank..rank + 1), false, &mut Trace::off(), |member, score| {
                sample.push((Point::from_score(score), Label::of(member)));
                Ok(())
            });
        }
        sample
    }
}
