//! A key's parts add up to `MEMORY USAGE`, its data is what was stored, and its accesses are counted.

use std::collections::BTreeSet;

use fastrand::Rng;
use glasskey_engine::{ClientId, Engine};
use glasskey_protocol::request;
use glasskey_structures::trace::topics::memory::{MemoryAside, MemoryBill, MemoryPart as Part};
use glasskey_structures::trace::{Aside, Subject};

const SMALL_LIMITS: &str = "CONFIG SET zset-max-listpack-entries 4 hash-max-listpack-entries 4 \
    set-max-listpack-entries 4 set-max-intset-entries 6 list-max-listpack-size 4 stream-node-max-entries 4";

/// `K` is a key, `M` a member, `I` an integer and `N` a small count.
const FAMILIES: [&str; 9] = [
    "ZADD K I M|ZADD K 0.N M I M I M|ZINCRBY K N M|ZREM K M M|ZRANK K M|ZPOPMAX K|ZUNIONSTORE K 2 K K",
    "HSET K M M|HSET K M I M M|HDEL K M|HGET K M|HEXPIRE K 9N FIELDS 2 M M|HPERSIST K FIELDS 1 M|HSETEX K EX 50 FIELDS 1 M M",
    "SADD K M|SADD K M M I|SREM K M M|SISMEMBER K M|SPOP K|SUNIONSTORE K K K",
    "SADD K I|SADD K I I I|SADD K I0000|SREM K I",
    "RPUSH K M|LPUSH K M I I0000|LPOP K N|LINSERT K BEFORE M M|LSET K 0 M|LREM K 0 M",
    "CONFIG SET list-compress-depth 1|RPUSH K M M M M M M|LPUSH K M M M M|LPOP K|LSET K N M",
    "APPEND K M|SET K M|SET K I EX 150|INCR K|SETRANGE K I M|SETBIT K I0000 1|PFADD K M|DEL K",
    "XADD K * f M|XADD K * M I g M|XADD K 1-* f I|XDEL K 1000-N|XTRIM K MAXLEN 9N|XGROUP CREATE K g 0 MKSTREAM|\
     XREADGROUP GROUP g M COUNT N STREAMS K >|XACK K g 1000-N|XADD K IDMP p M * f v",
    "BF.ADD K M|BF.MADD K I I I I I I I I|BF.RESERVE K 0.01 4",
];
const ANY_TYPE: &str = "DEL K|RENAME K K|COPY K K REPLACE|EXPIRE K 9N|PERSIST K|DEBUG RELOAD";

fn fill_in(template: &str, rng: &mut Rng) -> String {
    let word = |word: &str| match word {
        "K" => rng.choice(["a", "a", "a", "b"]).unwrap().into(),
        "M" if rng.u8(..12) == 0 => "长".repeat(rng.choice([11, 30, 41, 90, 3000]).unwrap()),
        "M" => format!("member{}", rng.u8(..20)),
        "I" | "I0000" => word.replace('I', &rng.u16(..300).to_string()),
        "N" | "9N" | "0.N" | "1000-N" => word.replace('N', &rng.u8(..9).to_string()),
        _ => word.into(),
    };
    template.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

struct Session(Engine, ClientId);

impl Session {
    fn after(lines: &[&str]) -> Self {
        let mut engine = Engine::new(1, 1_000);
        let client = engine.connect();
        let mut session = Self(engine, client);
        lines.iter().for_each(|line| _ = session.run(line));
        session
    }

    fn run(&mut self, line: &str) -> String {
        self.0.send(self.1, &request::encode(&line.split(' ').collect::<Vec<_>>()));
        String::from_utf8_lossy(&self.0.receive(self.1)).trim().into()
    }

    fn bill(&self, key: &str) -> Option<MemoryBill> {
        self.0.figures(0, key.as_bytes()).map(|key| key.bill())
    }

    fn parts(&self) -> Vec<(Part, u64)> {
        self.bill("k").unwrap().shares.iter().map(|share| (share.part, share.bytes)).collect()
    }
}

fn bytes_of(bill: &MemoryBill, part: Part) -> u64 {
    bill.shares.iter().find(|share| share.part == part).map_or(0, |share| share.bytes)
}

#[test]
fn the_parts_add_up_to_memory_usage_and_a_frame_has_those_before() {
    let (mut forms, mut parts) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..54 {
        let rng = &mut Rng::with_seed(seed);
        let mut session = Session::after(if seed % 2 == 0 { &[SMALL_LIMITS] } else { &[] });
        for _ in 0..80 {
            let templates = if rng.u8(..20) == 0 { ANY_TYPE } else { FAMILIES[seed as usize % FAMILIES.len()] };
            let line = fill_in(rng.choice(templates.split('|').collect::<Vec<_>>()).unwrap(), rng);
            let before = ["a", "b"].map(|key| session.bill(key));
            let words: Vec<_> = line.split(' ').map(str::as_bytes).collect();
            let frames = session.0.run_traced(session.1, &words, 50);
            session.0.receive(session.1);
            for frame in frames.iter().filter(|frame| frame.subject == Subject::Key) {
                let bill = before[usize::from(frame.key.text == "b")].clone();
                let first = frame.asides.iter().find(|aside| matches!(aside, Aside::Memory(_)));
                assert_eq!(first, Some(&MemoryAside::MemoryFound { bill }.into()), "seed {seed}, {line:.80}");
            }
            for key in ["a", "b"] {
                let Some(bill) = session.bill(key) else { continue };
                let sum: u64 = bill.shares.iter().map(|share| share.bytes).sum();
                assert_eq!(session.run(&format!("MEMORY USAGE {key}")), format!(":{sum}"), "seed {seed}, {line:.80}");
                forms.insert((bill.form.kind, bill.form.encoding));
                parts.extend(bill.shares.iter().map(|share| share.part));
            }
        }
    }
    assert_eq!(forms.len(), 15, "every type and encoding came up: {forms:?}");
    assert_eq!(parts.len(), Part::Rounding as usize + 1, "every part came up: {parts:?}");
}

/// The totals are those of a real server.
#[test]
fn small_keys_divide_as_they_are_laid_out() {
    use Part::*;
    let (object, name, header) = ((Object, 17), (KeyName, 3), (ListpackHeaders, 7));
    let cases: [(&str, u64, &[_]); 6] = [
        ("SET k 12345", 24, &[(Integer, 8), (Object, 9), name, (Rounding, 4)]),
        ("SET k hello EX 9", 40, &[(Text, 5), object, name, (Deadline, 8), (StringHeaders, 4), (Rounding, 3)]),
        ("RPUSH k a b c", 40, &[(Elements, 3), object, name, header, (EntryHeaders, 6), (Rounding, 4)]),
        ("SADD k 1 2 3", 38, &[(Members, 6), object, name, (ValueHeader, 8), (Rounding, 4)]),
        ("HSET k a 1 b 2", 41, &[(Fields, 2), (Values, 2), object, name, header, (EntryHeaders, 6), (Rounding, 4)]),
        (
            "ZADD k 1 a 2 b 3 c",
            46,
            &[(Members, 3), (Scores, 3), object, name, header, (EntryHeaders, 9), (Rounding, 4)],
        ),
    ];
    for (line, total, parts) in cases {
        let session = Session::after(&[line]);
        assert_eq!((session.bill("k").unwrap().bytes, session.parts()), (total, parts.to_vec()), "{line}");
    }
}

/// Each of these is what is left when the other parts are taken away, so it checks them all.
#[test]
fn the_data_is_what_was_stored_and_a_sample_comes_close() {
    let kinds = [
        ("SADD k M", Part::Members),
        ("ZADD k 1.5 M", Part::Members),
        ("RPUSH k M", Part::Elements),
        ("HSET k fM M", Part::Values),
        ("HSETEX k EX 99 FIELDS 1 fM M", Part::Values),
        ("XADD k * field M", Part::Values),
        ("XADD k * fM M", Part::Values),
    ];
    for ((template, part), count) in kinds.into_iter().flat_map(|kind| [(kind, 3), (kind, 400), (kind, 2500)]) {
        let (mut session, rng) = (Session::after(&[SMALL_LIMITS]), &mut Rng::with_seed(count));
        let members: Vec<_> = (0..count).map(|nth| format!("m{nth}{}", "x".repeat(rng.usize(..150)))).collect();
        members.iter().for_each(|member| _ = session.run(&template.replace('M', member)));
        let (bill, stored) = (session.bill("k").unwrap(), members.concat().len() as u64);
        assert_eq!(session.run("MEMORY USAGE k"), format!(":{}", bill.bytes));
        assert_eq!(bill.shares.iter().any(|share| share.is_estimate), count > 1000, "{template} × {count}");
        let tolerance = if count > 1000 { stored / 20 } else { 0 };
        assert!(bytes_of(&bill, part).abs_diff(stored) <= tolerance, "{template} × {count}: {stored} in {bill:?}");
    }
}

#[test]
fn a_deleted_entry_keeps_its_bytes_as_unused() {
    let mut session = Session::after(&["XADD k 1-1 f first", "XADD k 1-2 f second"]);
    let before = session.bill("k").unwrap();
    session.run("XDEL k 1-1");
    let after = session.bill("k").unwrap();
    // Five letters with two bytes around them, and four integers of two bytes.
    assert_eq!([Part::Values, Part::DeletedEntries].map(|part| bytes_of(&after, part)), [6, 15]);
    assert_eq!(before.bytes, after.bytes);
}

#[test]
fn each_command_that_uses_a_key_is_one_access_under_any_policy() {
    let steps = [
        ("SET k 1", 1),
        ("GET k", 1),
        ("MGET k k k", 1),
        ("INCR k", 1),
        ("SET k 2 NX", 1),
        ("SET k 3 GET KEEPTTL", 1),
        ("TTL k", 1),
        ("LPUSH k wrong", 1),
        ("EVAL redis.call('GET','k');redis.call('GET','k') 0", 2),
        ("OBJECT ENCODING k", 0),
        ("MEMORY USAGE k", 0),
        ("SCAN 0", 0),
        ("RANDOMKEY", 0),
        ("KEYS *", 0),
        ("CLIENT NO-TOUCH ON", 0),
        ("GET k", 1),
    ];
    for policy in ["noeviction", "allkeys-lfu", "allkeys-lrm"] {
        let (mut session, mut total) = (Session::after(&[&format!("CONFIG SET maxmemory-policy {policy}")]), 0);
        for (line, accesses) in steps {
            session.run(line);
            total += accesses;
            assert_eq!(session.0.figures(0, b"k").unwrap().accesses(), total, "{line} under {policy}");
        }
    }
}
