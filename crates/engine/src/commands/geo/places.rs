//! Adding places, and asking where they are.

use glasskey_protocol::number::Digits;
use glasskey_structures::geohash::Point;

use super::{read_point, read_unit, write_distance, write_point};
use crate::commands::prelude::*;
use crate::context::Env;
use crate::value::Zset;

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

/// Works out the scores, and leaves the rest to `ZADD`.
fn geoadd(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let mut words = vec![args.bytes()?];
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
    let places = (0..args.len() / 3).map(|_| Ok((Digits::double(read_point(args)?.score()), args.bytes()?)));
    let places = places.collect::<Result<Vec<_>>>()?;
    words.extend(places.iter().flat_map(|(score, member)| [&**score, member]));

    let (zadd, changes) = (crate::commands::find(b"zadd").ok_or(Error::SYNTAX)?, cx.env.persistence.changes);
    (zadd.handler)(cx, &mut Args::new(args.command, &words), out)?;
    if cx.env.persistence.changes != changes {
        cx.log_as(|| [&b"zadd"[..]].iter().chain(&words).map(|word| word.to_vec()).collect());
    }
    Ok(())
}

pub fn locate(zset: &mut Zset, member: &[u8], env: &mut Env) -> Option<Point> {
    zset.score(member, &mut env.trace).map(Point::from_score)
}

fn for_each_place(cx: &mut Cx, args: &mut Args, out: &mut Out, write: fn(Option<Point>, &mut Out) -> Result) -> Result {
    let mut zset = cx.keys.read::<Zset>(args.bytes()?, cx.env)?;
    out.array(args.len())?;
    args.rest().iter().try_for_each(|member| write(zset.as_mut().and_then(|zset| locate(zset, member, cx.env)), out))
}

fn geopos(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    for_each_place(cx, args, out, |place, out| match place {
        Some(point) => write_point(point, out),
        None => out.null_array(),
    })
}

fn geohash(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    for_each_place(cx, args, out, |place, out| out.bulk_or_null(place.map(Point::text)))
}

fn geodist(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, one, other) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let unit = if args.len() == 1 { read_unit(args)? } else { 1.0 };
    args.end()?;
    let zset = cx.keys.read::<Zset>(key, cx.env)?;
    match zset.and_then(|zset| Some(locate(zset, one, cx.env)?.distance(locate(zset, other, cx.env)?))) {
        Some(metres) => write_distance(metres / unit, out),
        None => out.null(),
    }
}
