//! Sends the same seeded random commands to the engine and to real Redis, and compares every reply and every key.
//!
//! `GLASSKEY_SEED` is the first seed and `GLASSKEY_EPISODES` the number of seeds.
#![cfg(not(target_arch = "wasm32"))]

mod agree;
mod episode;
mod pair;
mod report;
mod syntax;
mod values;

use std::env;
use std::io::{Write, stderr};

use glasskey_tests::redis::{self, Redis};

use crate::episode::Episode;
use crate::pair::Pair;

const MOST_REPORTS: usize = 8;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is not a number: {text}")))
}

#[test]
fn random_commands_agree_with_live_redis() {
    if !redis::is_installed() {
        assert!(env::var_os("CI").is_none(), "{}", redis::MISSING);
        // The test runner would hide an `eprintln!`.
        return writeln!(stderr(), "SKIPPED the live comparison: {}", redis::MISSING).unwrap();
    }
    let first = setting("GLASSKEY_SEED", 1);
    let seeds = first..first + setting("GLASSKEY_EPISODES", 300);

    let mut redis = Redis::start();
    let mut reports = Vec::new();
    let mut commands = 0;
    for seed in seeds.clone() {
        let mut pair = Pair::new(&mut redis, seed);
        let outcome = Episode::new(seed).play(&mut pair);
        commands += pair.script.len();
        if let Err(difference) = outcome {
            let script = pair.script;
            reports.push(report::shortest(&mut redis, seed, script, difference));
            if reports.len() == MOST_REPORTS {
                break;
            }
        }
    }
    assert!(reports.is_empty(), "the engine differs from Redis\n\n{}\n", reports.join("\n\n"));
    println!("Seeds {seeds:?} agree with Redis ({commands} commands)");
}
