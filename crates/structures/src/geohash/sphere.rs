//! Distances in metres, on a sphere.
//!
//! `STOREDIST` shows every bit of a distance. Redis takes its sines from the C library, whose results are nearly
//! always the correctly rounded ones, so these are correctly rounded. The order of the operations matters as much.

use pxfm::{f_asin, f_cos, f_sin};

use super::Point;

const EARTH_RADIUS: f64 = 6_372_797.560_856;
const RADIANS_PER_DEGREE: f64 = std::f64::consts::PI / 180.0;

fn radians(degrees: f64) -> f64 {
    degrees * RADIANS_PER_DEGREE
}

/// The latitude that a distance spans.
pub fn degrees_north(metres: f64) -> f64 {
    metres / EARTH_RADIUS / RADIANS_PER_DEGREE
}

/// The longitude that a distance spans, which is more the nearer it is to a pole.
pub fn degrees_east(metres: f64, latitude: f64) -> f64 {
    metres / EARTH_RADIUS / f_cos(radians(latitude)) / RADIANS_PER_DEGREE
}

impl Point {
    /// Along a meridian, to the other's latitude.
    pub(super) fn distance_north(self, other: Self) -> f64 {
        EARTH_RADIUS * (radians(other.latitude) - radians(self.latitude)).abs()
    }

    /// Along a great circle, by the haversine formula.
    pub fn distance(self, other: Self) -> f64 {
        let half_sine = |from, to| f_sin((radians(to) - radians(from)) / 2.0);
        let east = half_sine(self.longitude, other.longitude);
        if east == 0.0 {
            return self.distance_north(other);
        }
        let north = half_sine(self.latitude, other.latitude);
        let haversine = north * north + f_cos(radians(self.latitude)) * f_cos(radians(other.latitude)) * east * east;
        // Between opposite points, rounding could pass 1.
        2.0 * EARTH_RADIUS * f_asin(haversine.sqrt().min(1.0))
    }
}
