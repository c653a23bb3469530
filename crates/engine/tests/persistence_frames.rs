//! The pictures of the AOF and snapshots are of the real bytes, and a crash keeps what its picture says.

use fastrand::Rng;
use glasskey_engine::{ClientId, Engine, Frame};
use glasskey_protocol::request;
use glasskey_structures::trace::topics::persistence::{
    CrashTally, Durability, Fsync, PersistenceCell, PersistenceEvent, PersistenceHeader, PersistenceRow,
};
use glasskey_structures::trace::{Cell, Event, Header, Hex, Look, Scene, Subject};

const WRITES: &str = "SET K N|SET K N PX N000|INCR K|DEL K|EXPIRE K N|RPUSH l N N|SADD s N x|SPOP s|ZADD z N K|\
    HSET h K N|HPEXPIRE h N00 FIELDS 1 K|XADD x * K N|GET K|SELECT N|MULTI|EXEC|EXEC|\
    EVAL redis.call('incr','e');redis.call('incr','e') 0";
const FILES: &str = "SAVE|BGSAVE|BGREWRITEAOF|CONFIG SET appendonly yes|CONFIG SET appendonly no|\
    CONFIG SET appendfsync always|CONFIG SET appendfsync everysec|CONFIG SET appendfsync no|\
    CONFIG SET maxmemory-policy allkeys-lru|CONFIG SET appendonly yes|DEBUG RELOAD|FLUSHALL";

fn random_line(templates: &str, rng: &mut Rng) -> String {
    let template = rng.choice(templates.split('|').collect::<Vec<_>>()).unwrap();
    let word = |word: &str| match word {
        "K" => format!("k{}", rng.u8(..12)),
        "N" | "N00" | "N000" => word.replace('N', &rng.u8(1..4).to_string()),
        _ => word.into(),
    };
    template.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

#[derive(Clone)]
struct Session {
    engine: Engine,
    client: ClientId,
}

impl Session {
    fn new(settings: &str) -> Self {
        let mut engine = Engine::new(1, 1_000_000);
        let mut session = Self { client: engine.connect(), engine };
        assert_eq!(session.run(&format!("CONFIG SET set-max-listpack-entries 4 {settings}")), "+OK");
        session
    }

    fn run(&mut self, line: &str) -> String {
        self.engine.send(self.client, &request::encode(&line.split(' ').collect::<Vec<_>>()));
        self.reply()
    }

    fn reply(&mut self) -> String {
        String::from_utf8_lossy(&self.engine.receive(self.client)).trim().replace("\r\n", " ")
    }

    fn wait(&mut self, ms: i64) {
        self.engine.set_time(self.engine.now() + ms);
    }

    fn crash(&mut self, loses_power: bool) -> Frame {
        let frame = self.engine.crash(loses_power);
        assert!(!self.engine.is_open(self.client));
        self.client = self.engine.connect();
        frame
    }

    fn scene(&self, like: &Scene) -> Scene {
        self.engine.scene_of(Subject::Persistence, 0, b"", Look::SameCellsAs(like))
    }
}

/// Every drawn command and field is what the file has at that offset.
fn check_bytes(scene: &Scene, engine: &Engine) {
    let (aof, snapshot) = (engine.aof().unwrap_or_default(), engine.snapshot().unwrap_or_default());
    for row in &scene.rows {
        if let Header::Persistence(PersistenceHeader::Aof { base_bytes, incr_bytes, .. }) = row.header {
            assert_eq!((base_bytes, incr_bytes), (aof.0.len(), aof.1.len()));
        }
        for (nth, placed) in row.cells.iter().enumerate() {
            let mut at = placed.offset;
            match &placed.cell {
                Cell::Persistence(PersistenceCell::AofCommand { words, bytes, .. }) => {
                    let words: Vec<_> = words.iter().map(|word| &word.text).collect();
                    assert_eq!(request::encode(&words), aof.1[at..at + bytes]);
                }
                Cell::Persistence(PersistenceCell::SnapshotRecord { fields }) => {
                    for field in fields {
                        assert!(Hex::of(&snapshot[at..at + field.bytes]).0.starts_with(&field.hex.0));
                        at += field.bytes;
                    }
                    let next = row.cells.get(nth + 1).map_or((row.len, snapshot.len()), |it| (it.index, it.offset));
                    assert!(next.0 > placed.index + 1 || next.1 == at, "the fields cover their record");
                }
                other => panic!("{other:?} is in no file"),
            }
        }
    }
}

#[test]
fn before_plus_writes_is_after_and_tracing_changes_nothing() {
    let mut frames = 0;
    for seed in 0..25 {
        let rng = &mut Rng::with_seed(seed);
        let mut traced = Session::new("appendonly yes");
        let mut twin = traced.clone();
        for _ in 0..150 {
            let line = random_line(if rng.u8(..8) == 0 { FILES } else { WRITES }, rng);
            let words: Vec<_> = line.split(' ').map(str::as_bytes).collect();
            for frame in traced.engine.run_traced(traced.client, &words, 200) {
                if frame.subject == Subject::Persistence {
                    assert_eq!(frame.before, twin.scene(&frame.before), "seed {seed}, {line}");
                    assert_eq!(frame.played(), frame.after, "seed {seed}, {line}");
                    check_bytes(&frame.after, &traced.engine);
                    frames += 1;
                }
            }
            assert_eq!(traced.reply(), twin.run(&line));
            let (ms, crash) = (rng.i64(0..300), (rng.u8(..40) == 0).then(|| rng.bool()));
            for session in [&mut traced, &mut twin] {
                session.wait(ms);
                crash.into_iter().for_each(|loses_power| _ = session.crash(loses_power));
            }
        }
        assert_eq!((traced.engine.aof(), traced.engine.snapshot()), (twin.engine.aof(), twin.engine.snapshot()));
    }
    assert!(frames > 1000, "{frames}");
}

fn column(frame: &Frame, wanted: Durability) -> (PersistenceCell, CrashTally) {
    let cells = &frame.after.row(PersistenceRow::Crash.into()).unwrap().cells;
    let found = cells.iter().find_map(|placed| match &placed.cell {
        Cell::Persistence(PersistenceCell::CrashOutcome { setting, keys, tally, .. }) if *setting == Some(wanted) => {
            let cell = PersistenceCell::CrashOutcome {
                setting: *setting,
                is_current: false,
                keys: keys.clone(),
                tally: *tally,
            };
            Some((cell, tally.unwrap()))
        }
        _ => None,
    });
    found.unwrap()
}

#[test]
fn each_column_is_what_a_server_with_that_setting_really_keeps() {
    let policies = [("always", Fsync::Always), ("everysec", Fsync::Everysec), ("no", Fsync::No)];
    let mut losses = [0; 3];
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let mut sessions = policies.map(|(name, _)| Session::new(&format!("appendonly yes appendfsync {name}")));
        for _ in 0..100 {
            let (ms, line) = (rng.choice([0, 0, 0, 50, 400, 3000]).unwrap(), random_line(WRITES, rng));
            for session in &mut sessions {
                session.wait(ms);
                session.run(&line);
            }
        }
        let loses_power = seed % 4 > 0;
        let frames = sessions.each_mut().map(|session| session.crash(loses_power));
        for (nth, (_, fsync)) in policies.into_iter().enumerate() {
            let (own, tally) = column(&frames[nth], Durability::Aof { fsync });
            frames.iter().for_each(|other| assert_eq!(column(other, Durability::Aof { fsync }).0, own, "seed {seed}"));
            let keys: usize = (0..4).map(|db| sessions[nth].engine.keys(db).count()).sum();
            assert_eq!(tally.kept + tally.stale + tally.revived, keys, "seed {seed}");
            let last = &frames[nth].steps.last().unwrap().event;
            assert!(matches!(last, Event::Persistence(PersistenceEvent::CrashRestarted { keys: n, .. }) if *n == keys));
            assert!(loses_power || tally == CrashTally { kept: keys, ..CrashTally::default() }, "seed {seed}");
            losses[nth] += tally.lost_commands + tally.lost + tally.stale;
            sessions[nth].engine.validate();
        }
    }
    assert!(losses[0] == 0 && 0 < losses[1] && losses[1] < losses[2], "{losses:?}");
}

/// The replies are those of Redis 8.8.0, killed with SIGKILL and started again with the same settings.
#[test]
fn a_killed_server_comes_back_as_redis_does() {
    const FROM_SNAPSHOT: &str = ":2, $8 listpack, $-1, $-1, :1, :7, *1 :0";
    const FROM_AOF: &str = ":4, $9 hashtable, $9 hashtable, $1 1, :1, :7, *1 :0";
    let before = "SADD small a b c d e|SREM small a b c|SET brief v PX 300|SET long v EX 1000|\
        FUNCTION LOAD #!lua\tname=lib\nredis.register_function('f',function()return(7)end)|SCRIPT LOAD return(1)|\
        SAVE|SADD late a b c d e|SREM late a b c|INCR n";
    let after = "DBSIZE|OBJECT ENCODING small|OBJECT ENCODING late|GET n|EXISTS brief long|FCALL f 0|\
        SCRIPT EXISTS 930269f31393d0be681588b6ab08dccee7d6bb67";
    for (settings, expected) in [
        ("appendonly no", FROM_SNAPSHOT),
        ("appendonly yes appendfsync always", FROM_AOF),
        ("appendonly yes appendfsync everysec", FROM_AOF),
        ("appendonly yes appendfsync no", FROM_AOF),
    ] {
        let mut session = Session::new(settings);
        before.split('|').for_each(|line| assert!(!session.run(line).starts_with('-'), "{line}"));
        session.wait(400);
        session.crash(false);
        assert_eq!(after.split('|').map(|line| session.run(line)).collect::<Vec<_>>().join(", "), expected);
    }
}

#[test]
fn a_power_cut_loses_what_the_clock_has_not_synced() {
    for (fsync, ms, kept) in [("everysec", 999, "1"), ("everysec", 1000, "2"), ("no", 29_999, "0"), ("no", 30_000, "2")]
    {
        let mut session = Session::new("appendonly yes");
        session.run(&format!("CONFIG SET appendfsync {fsync}"));
        // Neither an earlier sync nor the quiet after it may bring the next one forward.
        session.run("SET n 0");
        [30_000, 5_000].into_iter().for_each(|ms| session.wait(ms));
        assert_eq!([session.run("INCR n"), session.run("INCR n")], [":1", ":2"]);
        session.wait(ms);
        session.crash(true);
        assert_eq!(session.run("GET n"), format!("$1 {kept}"), "{fsync} after {ms} ms");
    }
}

/// As recorded from Redis 8.8.0.
#[test]
fn a_transaction_that_turns_the_aof_off_is_not_in_it() {
    let mut session = Session::new("appendonly yes");
    ["MULTI", "INCR n", "CONFIG SET appendonly no", "EXEC"].into_iter().for_each(|line| _ = session.run(line));
    assert_eq!(session.engine.aof().unwrap().1, b"");
}

#[test]
fn a_long_file_is_cut_at_its_last_sync_and_goes_on_from_there() {
    let mut session = Session::new("appendonly yes");
    session.run("SELECT 1");
    for ms in [1000, 0] {
        (0..500).for_each(|_| _ = session.run("INCR n"));
        session.wait(ms);
    }
    session.crash(true);
    assert_eq!([session.run("INCR other"), session.run("DEBUG LOADAOF")], [":1", "+OK"]);
    assert_eq!(["GET other", "SELECT 1", "GET n"].map(|line| session.run(line)), ["$1 1", "+OK", "$3 500"]);
    check_bytes(&session.engine.look_at(Subject::Persistence, 0).after, &session.engine);
}
