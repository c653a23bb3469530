use fastrand::Rng;
use glasskey_structures::geohash::{Area, Cell, Outline, Point};

use crate::for_seeds;

fn near(centre: Point, degrees: f64, rng: &mut Rng) -> Option<Point> {
    let mut shift = || (rng.f64() * 2.0 - 1.0) * degrees;
    Point::new((centre.longitude + shift() + 180.0).rem_euclid(360.0) - 180.0, centre.latitude + shift())
}

fn anywhere(rng: &mut Rng) -> Point {
    Point::new(rng.f64() * 360.0 - 180.0, rng.f64() * 170.0 - 85.0).unwrap()
}

#[test]
fn a_score_is_a_series_of_halvings() {
    for_seeds(300, |rng| {
        let point = anywhere(rng);
        let mut axes = [(point.longitude, 0.0, 180.0), (point.latitude, 0.0, 85.051_128_78)];
        let model = (0..52).fold(0u64, |bits, step| {
            let (degrees, middle, reach) = &mut axes[step % 2];
            let is_upper = degrees >= middle;
            *reach /= 2.0;
            *middle += if is_upper { *reach } else { -*reach };
            bits << 1 | u64::from(is_upper)
        });
        assert_eq!(point.score(), model as f64);
        assert!(Point::from_score(point.score()).distance(point) < 0.4);
        assert!((1..=26).all(|level| Cell::around(point, level).scores().contains(&point.score())));
    });
}

#[test]
fn a_distance_is_the_angle_between_two_directions() {
    let direction = |point: Point| {
        let (longitude, latitude) = (point.longitude.to_radians(), point.latitude.to_radians());
        [latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin(), latitude.sin()]
    };
    for_seeds(300, |rng| {
        let (one, other) = (anywhere(rng), anywhere(rng));
        let cosine: f64 = direction(one).iter().zip(direction(other)).map(|(a, b)| a * b).sum();
        assert!((one.distance(other) - cosine.acos() * 6_372_797.560_856).abs() < 0.01);
    });
}

#[test]
fn every_place_in_an_area_is_in_just_one_of_its_cells() {
    for_seeds(300, |rng| {
        let (centre, degrees) = (anywhere(rng), 10f64.powf(rng.f64() * 4.5 - 4.0));
        let (width, height) = (rng.f64() * degrees * 222.0, rng.f64() * degrees * 222.0);
        let outline = if rng.bool() { Outline::Box { width, height } } else { Outline::Circle { radius: width / 2.0 } };
        let area = Area { centre, outline, unit: 1000.0 };
        let cells = area.cells();
        for score in (0..50).filter_map(|_| near(centre, 2.0 * degrees, rng)).map(Point::score) {
            let holders = cells.iter().filter(|cell| cell.scores().contains(&score)).count();
            assert!(holders == 1 || (holders == 0 && area.measure(Point::from_score(score)).is_none()));
        }
    });
}
