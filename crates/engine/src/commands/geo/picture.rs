//! The steps of a search, cell by cell.

use glasskey_structures::geohash::{Area, Cell};
use glasskey_structures::trace::topics::geo::{GeoEvent, GeoPlace};
use glasskey_structures::trace::{Film, RowId, Spot};

use super::{distance_text, unit_name};
use crate::value::{Stored, Zset};

/// In a cell with no more places than this, each has a step of its own.
const CHECKED_SINGLY: usize = 3;
/// Of a cell's places, at most this many are plotted.
const SAMPLE: usize = 100;

/// Brings the ends of a run of members into the window, and says where the run is.
fn reveal(zset: &Zset, rank: usize, count: usize, film: &mut Film) -> Option<Spot> {
    let last = rank + count.checked_sub(1)?;
    Some(match zset {
        Zset::Packed(packed) => {
            [rank, last].into_iter().for_each(|end| _ = packed.0.reveal_record(film, end));
            packed.0.spot(rank, last)
        }
        Zset::Indexed(indexed) => {
            film.reveal_only(&indexed.list, [rank + 1, last + 1]);
            RowId::Skiplist.run(rank + 1, count)
        }
    })
}

/// Leaves nothing lit from the sorted set's own search.
pub fn clear_trails(film: &mut Film) {
    film.clear_trail(RowId::Listpack);
    film.clear_trail(RowId::Skiplist);
}

/// The first cell is followed by the sorted set's search for it. The others go straight to their members.
pub fn show_entry(zset: &Zset, cell: Cell, index: usize, film: &mut Film) {
    let (from, to) = (cell.scores().start, cell.scores().end);
    let rank = zset.count_below(from);
    let members = zset.count_below(to) - rank;
    let focus = if index > 0 { reveal(zset, rank, members, film) } else { None };
    film.step(GeoEvent::GeoCellEntered { index, from, to, rank, members, total: zset.len() }, focus);
}

/// Records that the first `checked` places of a cell were measured, and that `inside` of them lie in the area.
pub fn show_checks(zset: &Zset, area: &Area, cell: Cell, [checked, inside]: [usize; 2], film: &mut Film) {
    clear_trails(film);
    let rank = zset.count_below(cell.scores().start);
    let (mut accepted, mut rejected) = (Vec::new(), Vec::new());
    for (nth, (point, member)) in zset.sample(rank..rank + checked, SAMPLE).into_iter().enumerate() {
        let (place, is_inside) = (GeoPlace { member, at: point.at() }, area.measure(point).is_some());
        if checked <= CHECKED_SINGLY {
            let (distance, unit) = (distance_text(area.centre.distance(point) / area.unit), unit_name(area.unit));
            let focus = reveal(zset, rank + nth, 1, film);
            film.step(GeoEvent::GeoPlaceChecked { place, distance, unit, is_inside }, focus);
        } else {
            if is_inside { &mut accepted } else { &mut rejected }.push(place);
        }
    }
    if checked > CHECKED_SINGLY {
        let focus = reveal(zset, rank, checked, film);
        film.step(GeoEvent::GeoPlacesChecked { checked, inside, accepted, rejected }, focus);
    }
}
