//! Adding places, and asking where they are.

use glasskey_protocol::number::Digits;
use glasskey_structures::geohash::Point;
use glasskey_structures::trace::topics::geo::GeoEvent;
use glasskey_structures::trace::{Label, Look};

use super::{distance_text, picture, read_point, read_unit, unit_name, write_point};
use crate::commands::prelude::*;
use crate::context::Env;
use crate::value::{self, Zset};

commands! { COMMANDS, Geo;
    "geoadd" geoadd, -5, "write denyoom", (1, 1, 1),
        "key [NX|XX] [CH] longitude latitude member [longitude latitude member ...]",
        "O(log N) per member; O(N) in a listpack", "Adds or moves places, as members of a sorted set.";
    "geopos" geopos, -2, "readonly", (1, 1, 1),
        "key [member ...]", "O(1) per member; O(N) in a listpack", "Gives the longitudes and latitudes of places.";
    "geohash" geohash, -2, "readonly", (1, 1, 1),
        "key [member ...]", "O(1) per member; O(N) in a listpack", "Gives the standard geohashes of places, as text.";
    "geodist" geodist, -4, "readonly", (1, 1, 1),
        "key member1 member2 [M|KM|FT|MI]", "O(1); O(N) in a listpack", "Measures the distance between two places.";
}

/// Of the places in one `GEOADD`, this many are shown becoming scores.
const ENCODINGS_SHOWN: usize = 2;

/// Works out the scores, and leaves the rest to `ZADD`.
fn geoadd(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let key = args.bytes()?;
    let mut words = vec![key];
    let (mut nx, mut xx) = (false, false);
    while let Some(option) = args.clone().keyword() {
        match option.as_str() {
            "NX" => nx = true,
            "XX" => xx = true,
            "CH" => {}
            _ => break,
        }
        words.push(args.bytes()?);
    }
    if !args.len().is_multiple_of(3) || (nx && xx) {
        return Err(Error::SYNTAX);
    }
    let places = (0..args.len() / 3).map(|_| Ok((read_point(args)?, args.bytes()?))).collect::<Result<Vec<_>>>()?;
    let scores: Vec<_> = places.iter().map(|(point, _)| Digits::double(point.score())).collect();
    words.extend(places.iter().zip(&scores).flat_map(|((_, member), score)| [&**score, member]));
    show_encodings(cx, key, &places);

    let (zadd, changes) = (crate::commands::find(b"zadd").ok_or(Error::SYNTAX)?, cx.env.persistence.changes);
    (zadd.handler)(cx, &mut Args::new(args.command, &words), out)?;
    if cx.env.persistence.changes != changes {
        cx.log_as(|| [&b"zadd"[..]].iter().chain(&words).map(|word| word.to_vec()).collect());
    }
    Ok(())
}

/// The key has not been opened yet, so its frame starts here.
fn show_encodings(cx: &mut Cx, key: &[u8], places: &[(Point, &[u8])]) {
    let db = cx.keys.selected();
    let before = || value::scene(cx.keys.peek(db, key).map(|object| &object.value), Look::Overview);
    cx.env.trace.select(db, key, before);
    cx.env.trace.record(|film| {
        places.iter().take(ENCODINGS_SHOWN).for_each(|(point, member)| point.show_encoding(member, film));
        if let count @ 1.. = places.len().saturating_sub(ENCODINGS_SHOWN) {
            film.step(GeoEvent::GeoRestEncoded { count }, []);
        }
    });
}

/// `as_text` says that the place is wanted for its standard geohash.
pub fn locate(zset: &mut Zset, member: &[u8], as_text: bool, env: &mut Env) -> Option<Point> {
    let score = zset.score(member, &mut env.trace);
    env.trace.record(|film| {
        picture::clear_trails(film);
        match score {
            Some(score) => Point::show_decoding(score, member, as_text, film),
            None => film.step(GeoEvent::GeoMissed { member: Label::of(member) }, []),
        }
    });
    score.map(Point::from_score)
}

fn for_each_place(cx: &mut Cx, args: &mut Args, out: &mut Out, as_text: bool) -> Result {
    let mut zset = cx.keys.read::<Zset>(args.bytes()?, cx.env)?;
    out.array(args.len())?;
    args.rest().iter().try_for_each(|member| {
        match zset.as_mut().and_then(|zset| locate(zset, member, as_text, cx.env)) {
            place if as_text => out.bulk_or_null(place.map(Point::text)),
            Some(point) => write_point(point, out),
            None => out.null_array(),
        }
    })
}

fn geopos(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    for_each_place(cx, args, out, false)
}

fn geohash(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    for_each_place(cx, args, out, true)
}

fn geodist(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, one, other) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let unit = if args.len() == 1 { read_unit(args)? } else { 1.0 };
    args.end()?;
    let zset = cx.keys.read::<Zset>(key, cx.env)?;
    let ends = zset.and_then(|zset| Some((locate(zset, one, false, cx.env)?, locate(zset, other, false, cx.env)?)));
    let Some((from, to)) = ends else { return out.null() };
    let distance = distance_text(from.distance(to) / unit);
    cx.env.trace.record(|film| {
        let (ends, route) = ([from.named(one), to.named(other)], from.route(to));
        film.step(GeoEvent::GeoDistanceMeasured { ends, route, distance: distance.clone(), unit: unit_name(unit) }, []);
    });
    out.bulk(distance.as_bytes())
}
