//! What `DEBUG` and `MEMORY` do that a recording of Redis cannot show.

use std::collections::BTreeMap;

use glasskey_engine::Engine;
use glasskey_protocol::cli;
use glasskey_protocol::value::Reply;

/// The reply to the last line.
fn reply(engine: &mut Engine, lines: &str) -> Reply {
    let client = engine.connect();
    let replies = lines.lines().map(|line| {
        engine.send(client, format!("{line}\n").as_bytes());
        Reply::decode(&engine.receive(client)).unwrap().0
    });
    replies.reduce(|_, later| later).unwrap()
}

fn ask(engine: &mut Engine, lines: &str) -> String {
    cli::text(&reply(engine, lines))
}

#[test]
fn a_sleep_puts_the_clock_ahead_until_the_supplied_one_catches_up() {
    let mut engine = Engine::new(1, 0);
    assert_eq!(ask(&mut engine, "SET k v PX 10000\nDEBUG SLEEP 1\nPTTL k"), "(integer) 9000");
    for (supplied, left) in [(0, 9000), (400, 8700), (4000, 6000), (5000, 5000)] {
        engine.set_time(supplied);
        assert_eq!(ask(&mut engine, "PTTL k"), format!("(integer) {left}"));
    }
}

/// The lines are those that Redis printed, but for each entry's address.
#[test]
fn a_listpack_is_printed_entry_by_entry() {
    let mut engine = Engine::new(1, 0);
    ask(&mut engine, "HSET h a 300\nDEBUG LISTPACK h");
    let expected = "{total bytes 13} {num entries 2}\n\
        {\n\tindex:  0,\n\toffset: 6,\n\thdr+entrylen+backlen:  3,\n\thdrlen:   1,\n\tbacklen:  1,\n\tpayload: 1\n\
        \tbytes: 81|61|02|\n\t[str]a\n}\n\
        {\n\tindex:  1,\n\toffset: 9,\n\thdr+entrylen+backlen:  3,\n\thdrlen:   1,\n\tbacklen:  1,\n\tpayload: 1\n\
        \tbytes: c1|2c|02|\n\t[str]300\n}\n\
        {end}\n\n";
    assert_eq!(engine.take_printouts(), [expected]);
    assert!(engine.take_printouts().is_empty());
}

#[test]
fn a_quicklist_is_printed_node_by_node() {
    let mut engine = Engine::new(1, 0);
    let long = "a".repeat(100);
    ask(&mut engine, "CONFIG SET list-max-listpack-size 1 list-compress-depth 1\nDEBUG QUICKLIST-PACKED-THRESHOLD 50");
    ask(&mut engine, &format!("RPUSH l x {long} {long}\nDEBUG QUICKLIST l"));
    let expected = "{count : 3}\n{len : 3}\n{fill : 1}\n{compress : 1}\n\
        {quicklist node(0)\n{container : PACKED, encoding: RAW, size: 10, count: 1}\n\
        {quicklist node(1)\n{container : PLAIN, encoding: LZF, size: 100, count: 1}\n\
        {quicklist node(2)\n{container : PLAIN, encoding: RAW, size: 100, count: 1}\n";
    assert_eq!(engine.take_printouts(), [expected]);
}

/// Redis gives 655, and 839 without compression. Its compressor makes other bytes, so a small difference is allowed.
#[test]
fn an_inner_node_counts_at_its_compressed_size() {
    let mut engine = Engine::new(1, 0);
    ask(&mut engine, "CONFIG SET list-max-listpack-size 2 list-compress-depth 1");
    ask(&mut engine, &format!("RPUSH packed{}", format!(" {}", "a".repeat(100)).repeat(6)));
    assert!(matches!(reply(&mut engine, "MEMORY USAGE packed"), Reply::Integer(650..=660)));
}

#[test]
fn printouts_that_nobody_takes_are_bounded() {
    let mut engine = Engine::new(1, 0);
    (0..100).for_each(|number| _ = ask(&mut engine, &format!("DEBUG LOG {number}")));
    ask(&mut engine, &format!("RPUSH l{}\nDEBUG QUICKLIST l 1", " a".repeat(20_000)));
    let printouts = engine.take_printouts();
    assert_eq!((printouts.len(), &*printouts[14]), (16, "DEBUG LOG: 99\n"));
    assert!(printouts[15].len() < 1_100_000 && printouts[15].ends_with("at most)\n"));
}

#[test]
fn what_glasskey_cannot_do_is_refused() {
    let mut engine = Engine::new(1, 0);
    assert_eq!(ask(&mut engine, "DEBUG segfault"), "(error) ERR DEBUG SEGFAULT is not available in Glasskey");
    for command in ["POPULATE 9000000000", "POPULATE 1 k 9000000000", "POPULATE 1000 k 1000000", "SLEEP inf"] {
        assert!(ask(&mut engine, &format!("DEBUG {command}")).contains("at most"), "{command}");
    }
    assert_eq!(ask(&mut engine, "DBSIZE"), "(integer) 0");
}

/// The whole numbers in a map, and in the maps within it.
fn figures(reply: Reply) -> BTreeMap<String, i64> {
    let Reply::Array(items) = reply else { return BTreeMap::new() };
    let figures_of = |pair: &[Reply]| match pair {
        [Reply::Bulk(name), Reply::Integer(figure)] => [(name.escape_ascii().to_string(), *figure)].into(),
        _ => figures(pair[1].clone()),
    };
    items.chunks(2).flat_map(figures_of).collect()
}

#[test]
fn the_figures_of_memory_stats_add_up() {
    let mut engine = Engine::new(1, 0);
    // Each key takes 32 bytes, and the fifth starts a rehash from 4 buckets to 8.
    let stats = figures(reply(&mut engine, "MSET a hello b hello c hello d hello\nSET e 1 EX 9\nMEMORY STATS"));
    assert_eq!((stats["keys.count"], stats["dataset.bytes"]), (5, 5 * 32));
    assert_eq!(stats["overhead.db.hashtable.lut"], 8 * (4 + 8 + 4));
    assert_eq!((stats["db.dict.rehashing.count"], stats["overhead.db.hashtable.rehashing"]), (1, 8 * 4));
    let tables = stats["overhead.hashtable.main"] + stats["overhead.hashtable.expires"];
    assert_eq!(stats["overhead.total"], stats["startup.allocated"] + tables);
    assert_eq!(stats["total.allocated"], stats["overhead.total"] + stats["dataset.bytes"]);
    assert!(ask(&mut engine, "INFO memory").contains(&format!("used_memory:{}", stats["total.allocated"])));
}

#[test]
fn the_total_follows_a_rehash_that_reads_have_ended() {
    let mut engine = Engine::new(1, 0);
    let dataset = |engine: &mut Engine| figures(reply(engine, "MEMORY STATS"))["dataset.bytes"];
    ask(&mut engine, "CONFIG SET set-max-listpack-entries 0\nSADD s a b c d e f g h\nSADD s i");
    let during = dataset(&mut engine);
    ask(&mut engine, "SRANDMEMBER s\nSCARD s");
    assert_eq!(during - dataset(&mut engine), 8 * 8);
}

#[test]
fn the_doctor_notices_a_high_peak() {
    let mut engine = Engine::new(1, 0);
    assert!(ask(&mut engine, "MEMORY DOCTOR").contains("too little to judge"));
    assert!(ask(&mut engine, "SETRANGE a 6000000 x\nSETRANGE b 6000000 x\nMEMORY DOCTOR").contains("Nothing looks"));
    engine.set_time(100);
    assert!(ask(&mut engine, "DEL a\nMEMORY DOCTOR").contains("Peak memory"));
}
