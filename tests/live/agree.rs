//! When two replies count as the same.

use glasskey_protocol::value::Reply;
use glasskey_tests::loose;
use glasskey_tests::server::{has_word, name_of};

use crate::script;
use crate::values::SHORT_DIGEST;

/// How far the two clocks may drift apart within an episode.
pub const DRIFT_SECONDS: u64 = 60;
/// A larger number is taken for a time.
pub const UNIX_MS_2001: i64 = 1_000_000_000_000;

/// `tables_seen` says that a hash table has existed, whose random order may since have passed into any listpack.
pub fn agree(args: &[Vec<u8>], redis: &Reply, engine: &Reply, tables_seen: bool) -> bool {
    let args = script::unwrap(args);
    let name = name_of(args);
    let same_after = |change: &dyn Fn(Reply) -> Reply| change(redis.clone()) == change(engine.clone());
    match name.as_str() {
        _ if redis == engine => true,
        "hello" => same_after(&loose::anonymous_hello),
        "randomkey" | "spop" | "srandmember" | "hrandfield" | "zrandmember" => same_after(&loose::shape),
        "ttl" | "httl" | "expiretime" | "hexpiretime" => close(redis, engine, DRIFT_SECONDS),
        "pttl" | "hpttl" | "pexpiretime" | "hpexpiretime" => close(redis, engine, DRIFT_SECONDS * 1000),
        "object" if has_word(args, "idletime") => close(redis, engine, DRIFT_SECONDS),
        "xinfo" | "xpending" | "xreadgroup" => close_times(redis, engine, false),
        "pubsub" if args.iter().any(|arg| arg.ends_with(b"CHANNELS")) => {
            same_after(&|reply| loose::sorted(args, reply))
        }
        // Where a page ends depends on the hash seed.
        _ if name.ends_with("scan") && (has_more(redis) || has_more(engine)) => {
            (name == "scan" || tables_seen) && matches!((redis, engine), (Reply::Array(_), Reply::Array(_)))
        }
        "keys" | "scan" | "sunion" | "sdiff" => same_after(&|reply| loose::sorted(args, reply)),
        _ => tables_seen && loose::follows_storage_order(args) && same_after(&|reply| loose::sorted(args, reply)),
    }
}

fn has_more(page: &Reply) -> bool {
    matches!(page, Reply::Array(page) if page.first() != Some(&Reply::Bulk("0".into())))
}

fn close(redis: &Reply, engine: &Reply, slack: u64) -> bool {
    match (redis, engine) {
        (Reply::Array(a), Reply::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| close(a, b, slack)),
        (Reply::Integer(a @ 0..), Reply::Integer(b @ 0..)) => a.abs_diff(*b) <= slack,
        _ => redis == engine,
    }
}

/// Stream replies mix counters, which must be equal, with times. A time follows its name, or is third in a row of four.
fn close_times(redis: &Reply, engine: &Reply, is_time: bool) -> bool {
    let names_time = |name: &Reply| matches!(name, Reply::Bulk(name) if name == b"idle" || name == b"inactive");
    match (redis, engine) {
        (Reply::Array(a), Reply::Array(b)) if a.len() == b.len() => (0..a.len())
            .all(|at| close_times(&a[at], &b[at], at == 2 && a.len() == 4 || at > 0 && names_time(&a[at - 1]))),
        (Reply::Map(a), Reply::Map(b)) if a.len() == b.len() => {
            a.iter().zip(b).all(|(a, b)| a.0 == b.0 && close_times(&a.1, &b.1, names_time(&a.0)))
        }
        (&Reply::Integer(ms), _) if is_time || ms > UNIX_MS_2001 => close(redis, engine, DRIFT_SECONDS * 1000),
        _ => redis == engine,
    }
}

/// Whether the command cannot be compared, because it would leave the two sides out of step.
pub fn is_unrepeatable(args: &[Vec<u8>], tables_seen: bool) -> bool {
    match name_of(args).as_str() {
        // Redis leaves the order of equal text weights to the C library, and an unsorted set comes in its table's order.
        "sort" | "sort_ro" => has_word(args, "by") && (has_word(args, "alpha") || tables_seen),
        // Redis 8.8.0 replies twice to this, with the old value and then an error, which puts any client out of step.
        "set" => has_word(args, "get") && has_word(args, SHORT_DIGEST),
        // The ID would come from the clock.
        "xadd" => has_word(args, "*"),
        // Entries that are claimed come in the order of their delivery times, and these tie on one side only.
        "xreadgroup" => has_word(args, "claim"),
        _ => false,
    }
}

/// An accident of Redis's implementation that the engine does not share, listed in `docs/compatibility.md`.
pub fn is_known_to_differ(args: &[Vec<u8>], in_multi: bool) -> bool {
    in_multi && has_word(args, "refcount")
}

/// Which keys these open, and in what order, depends on a hash table.
pub fn has_comparable_effects(args: &[Vec<u8>]) -> bool {
    match name_of(args).as_str() {
        "scan" | "randomkey" | "hrandfield" => false,
        "sort" | "sort_ro" => !has_word(args, "by"),
        _ => true,
    }
}
