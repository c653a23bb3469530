//! A full scan returns every element that was there throughout, and none that never was, whatever the table does.

use std::collections::BTreeSet;

use crate::Console;

/// These elements stay. Others come and go in waves, which make the table grow and shrink several sizes at a time.
const STAYING: usize = 30;
const HIGHEST_WAVE: usize = 700;

/// The commands for one kind of table. In them `$` is an element's number, or the cursor.
struct Table {
    add: &'static str,
    remove: &'static str,
    scan: &'static str,
    stats: &'static str,
}

/// The sizes of the tables that `DEBUG HTSTATS` lists: two during a rehash.
fn sizes(stats: &str) -> Vec<usize> {
    stats.lines().filter_map(|line| line.strip_prefix(" table size: ")?.parse().ok()).collect()
}

fn keeps_its_guarantee(table: Table) {
    let (mut while_growing, mut while_shrinking) = (0, 0);
    for seed in 0..6 {
        let (mut console, mut rng) = (Console::new(seed), fastrand::Rng::with_seed(seed));
        console.ask("CONFIG SET set-max-listpack-entries 0 hash-max-listpack-entries 0 zset-max-listpack-entries 0");
        // Each seed has other names, and so other buckets.
        let first = 10_000 * seed as usize;
        let staying = first..first + STAYING;
        let (mut end, mut goal) = (staying.end, staying.end);
        console.for_each(staying.clone(), table.add);
        let (mut cursor, mut seen) = ("0".to_owned(), BTreeSet::new());
        loop {
            if end == goal {
                goal = staying.end + if end == staying.end { rng.usize(..HIGHEST_WAVE) } else { 0 };
            }
            let stride = rng.usize(..60);
            let next = goal.clamp(end.saturating_sub(stride), end + stride);
            console.for_each(end..next, table.add);
            console.for_each(next..end, table.remove);
            end = next;
            if let [old, new] = sizes(&console.ask(table.stats)[0])[..] {
                *if old < new { &mut while_growing } else { &mut while_shrinking } += 1;
            }

            let mut reply = console.ask(&format!("{} COUNT {}", table.scan.replace('$', &cursor), rng.usize(1..4)));
            cursor = reply.remove(0);
            let numbers: Vec<usize> = reply.iter().filter_map(|name| name.strip_prefix('e')?.parse().ok()).collect();
            assert!(numbers.iter().all(|number| (first..end).contains(number)), "seed {seed}: {reply:?} has a ghost");
            seen.extend(numbers);
            if cursor == "0" {
                break;
            }
        }
        let missed: Vec<_> = staying.filter(|number| !seen.contains(number)).collect();
        assert!(missed.is_empty(), "seed {seed}: {} missed {missed:?}", table.scan);
        console.engine.validate();
    }
    assert!(while_growing >= 10 && while_shrinking >= 10, "too few calls met a rehash to prove anything");
}

#[test]
fn scan_misses_no_key() {
    keeps_its_guarantee(Table { add: "SET e$ v", remove: "DEL e$", scan: "SCAN $", stats: "DEBUG HTSTATS 0" });
}

#[test]
fn sscan_misses_no_member() {
    keeps_its_guarantee(Table {
        add: "SADD k e$",
        remove: "SREM k e$",
        scan: "SSCAN k $",
        stats: "DEBUG HTSTATS-KEY k",
    });
}

#[test]
fn hscan_misses_no_field() {
    keeps_its_guarantee(Table {
        add: "HSET k e$ v",
        remove: "HDEL k e$",
        scan: "HSCAN k $",
        stats: "DEBUG HTSTATS-KEY k",
    });
}

#[test]
fn zscan_misses_no_member() {
    keeps_its_guarantee(Table {
        add: "ZADD k $ e$",
        remove: "ZREM k e$",
        scan: "ZSCAN k $",
        stats: "DEBUG HTSTATS-KEY k",
    });
}
