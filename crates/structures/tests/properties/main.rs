//! Each structure beside a simple model, under seeded random operations, with its invariants checked after each.

mod bits;
mod bloom;
mod dict;
mod geohash;
mod hyperloglog;
mod intset;
mod listpack;
mod quicklist;
mod skiplist;
mod text;

use fastrand::Rng;
use glasskey_structures::trace::Trace;

fn off() -> Trace {
    Trace::off()
}

/// Runs a property once for each seed. A failure's output ends with the seed that caused it.
fn for_seeds(seeds: u64, property: impl Fn(&mut Rng)) {
    for seed in 0..seeds {
        println!("seed {seed}");
        property(&mut Rng::with_seed(seed));
    }
}

/// An integer of any width, often at the edge of one.
fn integer(rng: &mut Rng) -> i64 {
    let edge = 1i64 << rng.choice([0, 3, 7, 12, 15, 23, 31, 63]).unwrap();
    (if rng.bool() { edge } else { edge.wrapping_neg() }).wrapping_add(rng.i64(-2..=2))
}

/// An integer, something that only looks like one, or a string near the edge of a length encoding.
fn element(rng: &mut Rng) -> Vec<u8> {
    match rng.u8(..10) {
        0..3 => integer(rng).to_string().into(),
        3 => rng.choice(["", "007", "-0", "+1", " 1", "9223372036854775808"]).unwrap().into(),
        4 => vec![rng.u8(..); rng.choice([63, 64, 125, 126, 4095, 4096]).unwrap()],
        _ => vec![rng.u8(b'a'..=b'f')],
    }
}
