//! Places, kept in a sorted set with their geohashes as scores.

mod nearest;
mod places;
mod query;
mod search;

use glasskey_structures::geohash::Point;

use super::Command;
use super::prelude::*;

pub static TABLES: &[&[Command]] = &[places::COMMANDS, search::COMMANDS];

fn read_point(args: &mut Args) -> Result<Point> {
    let (longitude, latitude) = (args::double(args.bytes()?)?, args::double(args.bytes()?)?);
    Point::new(longitude, latitude)
        .ok_or_else(|| format!("invalid longitude,latitude pair {longitude:.6},{latitude:.6}").into())
}

/// The metres in the unit.
fn read_unit(args: &mut Args) -> Result<f64> {
    match args.keyword().ok_or(Error::SYNTAX)?.as_str() {
        "M" => Ok(1.0),
        "KM" => Ok(1000.0),
        "FT" => Ok(0.3048),
        "MI" => Ok(1609.34),
        _ => Err("unsupported unit provided. please use M, KM, FT, MI".into()),
    }
}

fn write_point(point: Point, out: &mut Out) -> Result {
    out.array(2)?;
    out.double(point.longitude)?;
    out.double(point.latitude)
}

/// Text with four decimals, even in RESP3.
fn write_distance(distance: f64, out: &mut Out) -> Result {
    let scaled = (distance * 10_000.0).round_ties_even() as u64;
    out.bulk(format!("{}.{:04}", scaled / 10_000, scaled % 10_000).as_bytes())
}
