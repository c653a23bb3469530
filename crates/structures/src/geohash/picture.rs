//! Places, cells and areas as a plot needs them.

use std::f64::consts::PI;

use pxfm::{f_asin, f_cos, f_sin};

use super::sphere::degrees_north;
use super::{Area, Cell, FINEST_LEVEL, LATITUDES, LONGITUDES, Outline, Point};
use crate::trace::topics::geo::{GeoEvent, GeoPlace, GeoTile};
use crate::trace::{Film, Label};

const OUTLINE_SLICES: u32 = 48;
const ROUTE_LEGS: u32 = 32;

impl Cell {
    /// At most 17 by 17 cells that cover so many degrees around a position, in the order of their scores.
    pub fn covering([longitude, latitude]: [f64; 2], [width, height]: [f64; 2]) -> Vec<Self> {
        let share = (width / 360.0).max(height / (2.0 * LATITUDES.limit));
        let level = ((16.0 / share) as u32).max(2).ilog2().min(FINEST_LEVEL);
        let slices = 1 << level;
        // A turn is added, so that columns west of the antimeridian are not negative.
        let [west, east] = [-width, width].map(|reach| LONGITUDES.slice_of(longitude + 360.0 + reach / 2.0, level));
        let [south, north] =
            [-height, height].map(|reach| LATITUDES.slice_of(latitude + reach / 2.0, level).min(slices - 1));
        let columns = (west..=east).take(slices as usize).map(|column| column % slices);
        let mut cells: Vec<_> =
            columns.flat_map(|column| (south..=north).map(move |row| Self { level, column, row })).collect();
        cells.sort_by_key(|cell| cell.bits());
        cells
    }
}

impl Point {
    pub fn at(self) -> [f64; 2] {
        [self.longitude, self.latitude]
    }

    pub fn named(self, member: &[u8]) -> GeoPlace {
        GeoPlace { member: Label::of(member), at: self.at() }
    }

    pub fn show_encoding(self, member: &[u8], film: &mut Film) {
        let tiles = (1..=FINEST_LEVEL).map(|level| Cell::around(self, level).tile()).collect();
        let (place, [column, row, bits]) = (self.named(member), Cell::around(self, FINEST_LEVEL).digits());
        film.step(GeoEvent::GeoHalved { place: place.clone(), tiles, column, row }, []);
        film.step(GeoEvent::GeoInterleaved { place, bits, score: self.score() }, []);
    }

    /// Concludes the lookup that has just found the member. `as_text` adds the standard geohash.
    pub fn show_decoding(score: f64, member: &[u8], as_text: bool, film: &mut Film) {
        let point = Self::from_score(score);
        let [column, row, bits] = Cell::of_score(score).digits();
        let text = as_text.then(|| point.text().map(char::from).iter().collect());
        film.step(
            GeoEvent::GeoDecoded { place: point.named(member), column, row, bits, score, text },
            film.last_focus(),
        );
    }

    /// Points on the shortest way to the other, found beneath the straight line through the globe.
    pub fn route(self, other: Self) -> Vec<[f64; 2]> {
        let [from, to] = [self, other].map(|point| {
            let [east, north] = point.at().map(f64::to_radians);
            [f_cos(north) * f_cos(east), f_cos(north) * f_sin(east), f_sin(north)]
        });
        let point = |leg: u32| {
            let share = f64::from(leg) / f64::from(ROUTE_LEGS);
            let [x, y, z] = std::array::from_fn(|axis| from[axis] + share * (to[axis] - from[axis]));
            [libm::atan2(y, x), libm::atan2(z, (x * x + y * y).sqrt())].map(f64::to_degrees)
        };
        (0..=ROUTE_LEGS).map(point).collect()
    }
}

impl Cell {
    fn tile(self) -> GeoTile {
        let (east, north, scores) = (self.longitudes(), self.latitudes(), self.scores());
        let (longitudes, latitudes) = ([east.start, east.end], [north.start, north.end]);
        GeoTile { longitudes, latitudes, from: scores.start, to: scores.end }
    }

    /// The column, the row, and both in turns. One that is past the map's edge has more digits than its level.
    fn digits(self) -> [String; 3] {
        let width = self.level.max(u32::BITS - (self.column | self.row).leading_zeros()) as usize;
        let binary = |bits: u64, width: usize| format!("{bits:0width$b}");
        [binary(self.column.into(), width), binary(self.row.into(), width), binary(self.bits(), 2 * width)]
    }
}

impl Area {
    pub fn show(&self, unit: &'static str, cells: &[Cell], film: &mut Film) {
        let size = match self.outline {
            Outline::Circle { radius } => vec![radius],
            Outline::Box { width, height } => vec![width, height],
        };
        film.step(GeoEvent::GeoAreaChosen { centre: self.centre.at(), size, unit, outline: self.edge() }, []);
        let far = (0..cells.len()).filter(|&index| cells[index].row.abs_diff(cells[0].row) > 1).collect();
        let tiles = cells.iter().map(|cell| cell.tile()).collect();
        film.step(GeoEvent::GeoCellsChosen { level: cells[0].level, tiles, far }, []);
    }

    /// Latitudes from south to north, each with the degrees that the area reaches east and west there.
    pub fn edge(&self) -> Vec<[f64; 2]> {
        let (east, north) = self.reach();
        let [east, north] = [east, north].map(|metres| degrees_north(metres).min(180.0));
        let [south_end, north_end] =
            [-north, north].map(|degrees| (self.centre.latitude + degrees).clamp(-LATITUDES.limit, LATITUDES.limit));
        let cosine = |degrees: f64| f_cos(degrees.to_radians());
        let haversine = |degrees: f64| {
            let sine = f_sin(degrees.to_radians() / 2.0);
            sine * sine
        };
        let slice = |nth: u32| {
            // Slices crowd towards both ends, where a circle's width changes fastest.
            let share = (1.0 - f_cos(PI * f64::from(nth) / f64::from(OUTLINE_SLICES))) / 2.0;
            let latitude = south_end + share * (north_end - south_end);
            // The haversine formula, solved for the difference in longitude.
            let across = match self.outline {
                Outline::Circle { .. } => {
                    (haversine(east) - haversine(latitude - self.centre.latitude)) / cosine(self.centre.latitude)
                }
                Outline::Box { .. } => haversine(east) / cosine(latitude),
            };
            [latitude, 2.0 * f_asin((across / cosine(latitude)).clamp(0.0, 1.0).sqrt()).to_degrees()]
        };
        (0..=OUTLINE_SLICES).map(slice).collect()
    }
}
