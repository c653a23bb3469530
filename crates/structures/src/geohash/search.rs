//! Which cells to read for a circle or a box.
//! ```text
//! ┌───┬───┬───┐
//! │ 7 │ 2 │ 6 │    The cells are about as large as the area, so the centre's cell and its eight
//! ├───┼───┼───┤    neighbours cover it. They are read in this order, but for those that the area
//! │ 5 │ 1 │ 4 │    does not reach, and each place in them is then measured.
//! ├───┼───┼───┤
//! │ 9 │ 3 │ 8 │
//! └───┴───┴───┘
//! ```

use std::ops::Range;

use super::sphere::{degrees_east, degrees_north};
use super::{Cell, FINEST_LEVEL, Point};

/// Steps east and north, in the order of reading, which is that of an unsorted reply.
const NEIGHBOURS: [(i32, i32); 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];
/// In metres: the width of a cell of level 1 at the equator.
const HALF_EQUATOR: f64 = 20_037_726.37;
/// Past each of these latitudes, cells are so narrow that the search takes a coarser level.
const NARROW_LATITUDES: [f64; 2] = [66.0, 80.0];

#[derive(Clone, Copy, Debug)]
pub enum Outline {
    Circle { radius: f64 },
    Box { width: f64, height: f64 },
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub centre: Point,
    pub outline: Outline,
    /// The metres in one unit of the outline.
    pub unit: f64,
}

impl Area {
    /// A point's distance from the centre in metres, if it lies inside.
    pub fn measure(&self, point: Point) -> Option<f64> {
        let (east, north) = self.reach();
        match self.outline {
            Outline::Circle { .. } => Some(self.centre.distance(point)).filter(|&distance| distance <= east),
            Outline::Box { .. } => {
                let abreast = Point { longitude: self.centre.longitude, ..point };
                let is_inside = point.distance_north(self.centre) <= north && point.distance(abreast) <= east;
                is_inside.then(|| self.centre.distance(point))
            }
        }
    }

    /// How many metres it reaches to the east and to the north.
    pub(super) fn reach(&self) -> (f64, f64) {
        match self.outline {
            Outline::Circle { radius } => (radius * self.unit, radius * self.unit),
            Outline::Box { width, height } => (width / 2.0 * self.unit, height / 2.0 * self.unit),
        }
    }

    /// The longitudes and latitudes that enclose it.
    fn bounds(&self) -> (Range<f64>, Range<f64>) {
        let (Point { longitude, latitude }, (east, north)) = (self.centre, self.reach());
        let latitudes = latitude - degrees_north(north)..latitude + degrees_north(north);
        let half_width = degrees_east(east, if latitude < 0.0 { latitudes.start } else { latitudes.end });
        (longitude - half_width..longitude + half_width, latitudes)
    }

    /// A first guess at the finest level whose cells are large enough.
    fn level(&self) -> u32 {
        let radius = match self.outline {
            Outline::Circle { radius } => radius,
            Outline::Box { width, height } => (width / 2.0 * (width / 2.0) + height / 2.0 * (height / 2.0)).sqrt(),
        };
        let doubled = std::iter::successors(Some(radius * self.unit), |metres| Some(metres * 2.0));
        let doublings = doubled.take(2 * FINEST_LEVEL as usize).take_while(|&metres| metres < HALF_EQUATOR).count();
        let coarser = NARROW_LATITUDES.iter().filter(|&&narrow| self.centre.latitude.abs() > narrow).count();
        (doublings.saturating_sub(1 + coarser) as u32).clamp(1, FINEST_LEVEL)
    }

    pub fn cells(&self) -> Vec<Cell> {
        let (longitudes, latitudes) = self.bounds();
        let mut middle = Cell::around(self.centre, self.level());
        let falls_short = middle.neighbour(0, 1).latitudes().end < latitudes.end
            || middle.neighbour(0, -1).latitudes().start > latitudes.start
            || middle.neighbour(1, 0).longitudes().end < longitudes.end
            || middle.neighbour(-1, 0).longitudes().start > longitudes.start;
        if falls_short && middle.level > 1 {
            middle = Cell::around(self.centre, middle.level - 1);
        }
        let is_needless = |&(east, north): &(i32, i32)| {
            middle.level > 1
                && (stops_inside(&longitudes, middle.longitudes(), east)
                    || stops_inside(&latitudes, middle.latitudes(), north))
        };
        let needed = NEIGHBOURS.into_iter().filter(|step| !is_needless(step));
        let mut cells: Vec<_> = needed.map(|(east, north)| middle.neighbour(east, north)).collect();
        // On level 1, opposite neighbours are the same cell.
        cells.dedup();
        cells.insert(0, middle);
        cells
    }
}

/// Whether the area ends before the cell does, in this direction.
fn stops_inside(area: &Range<f64>, cell: Range<f64>, direction: i32) -> bool {
    (direction > 0 && area.end < cell.end) || (direction < 0 && area.start > cell.start)
}
