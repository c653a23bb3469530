//! The radix tree and a stream's entries beside simple models, under seeded random operations.

mod entries;
mod radix;

use fastrand::Rng;

/// Runs a property once for each seed. A failure's output ends with the seed that caused it.
fn for_seeds(seeds: u64, property: impl Fn(&mut Rng)) {
    for seed in 0..seeds {
        println!("seed {seed}");
        property(&mut Rng::with_seed(seed));
    }
}
