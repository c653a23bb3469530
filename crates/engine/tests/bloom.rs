//! The reference server has no Bloom filters, so these replies come from the public manual and not from a recording.

use glasskey_engine::{ClientId, Engine};
use glasskey_protocol::request;

struct Session(Engine, ClientId);

impl Session {
    fn new() -> Self {
        let mut engine = Engine::new(1, 1_000);
        let client = engine.connect();
        Self(engine, client)
    }

    fn send(&mut self, words: &[&[u8]]) -> Vec<u8> {
        self.0.send(self.1, &request::encode(words));
        self.0.validate();
        self.0.receive(self.1)
    }

    /// The reply's lines, with spaces between them.
    fn run(&mut self, line: &str) -> String {
        flat(&self.send(&line.split(' ').map(str::as_bytes).collect::<Vec<_>>()))
    }

    /// Each line is `command → reply`.
    fn expect(&mut self, script: &str) {
        for (line, reply) in script.trim().lines().map(|line| line.trim().split_once(" → ").unwrap()) {
            assert_eq!(self.run(line), reply, "{line}");
        }
    }

    fn dump(&mut self, key: &str) -> Vec<u8> {
        let reply = self.send(&[b"DUMP", key.as_bytes()]);
        reply[reply.iter().position(|&byte| byte == b'\n').unwrap() + 1..reply.len() - 2].to_vec()
    }

    /// Adds the format's version and the checksum.
    fn restore(&mut self, key: &str, body: &[u8]) -> String {
        let mut payload = [body, b"\x0e\x00"].concat();
        payload.extend(crc::Crc::<u64>::new(&crc::CRC_64_REDIS).checksum(&payload).to_le_bytes());
        flat(&self.send(&[b"RESTORE", key.as_bytes(), b"0", &payload, b"REPLACE"]))
    }
}

fn flat(reply: &[u8]) -> String {
    String::from_utf8_lossy(reply).trim_end().replace("\r\n", " ")
}

#[test]
fn a_first_item_makes_a_filter_with_the_defaults() {
    Session::new().expect(
        "BF.EXISTS f a → :0
        BF.CARD f → :0
        BF.INFO f → -ERR not found
        BF.ADD f a → :1
        BF.INFO f → *10 +Capacity :100 +Size :240 +Number of filters :1 +Number of items inserted :1 +Expansion rate :2
        BF.INFO f capacity → *1 :100
        BF.MADD f a b b → *3 :0 :1 :0
        BF.MEXISTS f a b c → *3 :1 :1 :0
        BF.CARD f → :2
        TYPE f → +MBbloom--",
    );
}

#[test]
fn a_full_filter_gains_a_layer_unless_it_is_nonscaling() {
    Session::new().expect(
        "BF.RESERVE f 0.001 2 EXPANSION 3 → +OK
        BF.MADD f a b → *2 :1 :1
        BF.INFO f FILTERS → *1 :1
        BF.ADD f c → :1
        BF.INFO f → *10 +Capacity :8 +Size :184 +Number of filters :2 +Number of items inserted :3 +Expansion rate :3
        BF.RESERVE fixed 0.001 2 NONSCALING → +OK
        BF.MADD fixed a b c a → *4 :1 :1 -ERR non scaling filter is full :0
        BF.ADD fixed c → -ERR non scaling filter is full
        BF.INFO fixed EXPANSION → *1 $-1
        BF.INFO fixed ITEMS → *1 :2",
    );
}

#[test]
fn insert_uses_its_options_only_for_a_new_filter() {
    Session::new().expect(
        "BF.INSERT f NOCREATE ITEMS a → -ERR not found
        BF.INSERT f CAPACITY 1000 ERROR 0.01 EXPANSION 4 ITEMS a ITEMS → *2 :1 :1
        BF.INSERT f CAPACITY 1 NONSCALING ITEMS b → *1 :1
        BF.INSERT f NOCREATE ITEMS b c → *2 :0 :1
        BF.INFO f → *10 +Capacity :1000 +Size :1480 +Number of filters :1 +Number of items inserted :4 +Expansion rate :4
        BF.INSERT fixed CAPACITY 1 NONSCALING ITEMS a b → *2 :1 -ERR non scaling filter is full",
    );
}

#[test]
fn resp3_has_booleans_and_maps() {
    let mut session = Session::new();
    session.run("HELLO 3");
    session.expect(
        "BF.ADD f a → #t
        BF.MADD f a b → *2 #f #t
        BF.EXISTS f c → #f
        BF.INFO f SIZE → %1 +Size :240",
    );
}

#[test]
fn wrong_arguments_make_no_key() {
    Session::new().expect(
        "BF.RESERVE f x 100 → -ERR bad error rate
        BF.RESERVE f 0 100 → -ERR error rate must be in the range (0.000000, 1.000000)
        BF.RESERVE f 1 100 → -ERR error rate must be in the range (0.000000, 1.000000)
        BF.RESERVE f 0.1 x → -ERR bad capacity
        BF.RESERVE f 0.1 0 → -ERR capacity must be in the range [1, 1073741824]
        BF.RESERVE f 0.1 9 EXPANSION x → -ERR bad expansion
        BF.RESERVE f 0.1 9 EXPANSION -1 → -ERR expansion must be in the range [0, 32768]
        BF.RESERVE f 0.1 9 EXPANSION → -ERR syntax error
        BF.RESERVE f 0.1 9 NONSCALING EXPANSION 2 → -ERR nonscaling filters cannot expand
        BF.RESERVE f 0.01 1000000000 → -ERR the filter would be larger than Glasskey's limit of 512 MiB
        BF.INSERT f ERROR 1e-308 ITEMS a → -ERR the filter would need an error rate below the smallest double
        BF.INSERT f NOCREATE ERROR 0.1 ITEMS a → -ERR NOCREATE cannot be used together with CAPACITY or ERROR
        BF.INSERT f NONSCALING ITEMS → -ERR wrong number of arguments for 'bf.insert' command
        BF.INSERT f a b → -ERR syntax error
        DBSIZE → :0",
    );
}

#[test]
fn a_key_that_is_taken_is_left_alone() {
    Session::new().expect(
        "BF.ADD f a → :1
        BF.RESERVE f 0.1 9 → -ERR item exists
        BF.INFO f COLOUR → -ERR invalid information value
        BF.INFO f SIZE ITEMS → -ERR wrong number of arguments for 'bf.info' command
        GET f → -WRONGTYPE Operation against a key holding the wrong kind of value
        SET s a → +OK
        BF.RESERVE s 0.1 9 → -WRONGTYPE Operation against a key holding the wrong kind of value
        BF.MADD s a → -WRONGTYPE Operation against a key holding the wrong kind of value
        BF.CARD s → -WRONGTYPE Operation against a key holding the wrong kind of value
        BF.MEXISTS s a → *1 :0",
    );
}

#[test]
fn a_filter_survives_a_copy_a_snapshot_and_the_aof() {
    let mut session = Session::new();
    session.expect(
        "CONFIG SET appendonly yes → +OK
        BF.RESERVE f 0.001 2 → +OK
        BF.MADD f a b c → *3 :1 :1 :1
        BF.INSERT f ITEMS d → *1 :1
        BF.ADD f e → :1",
    );
    let dump = session.dump("f");
    assert_eq!(session.restore("restored", &dump[..dump.len() - 10]), "+OK");
    assert_eq!(session.run("COPY f copy"), ":1");
    for step in ["DEBUG LOADAOF", "DEBUG RELOAD"] {
        assert_eq!(session.run(step), "+OK");
        assert!(["f", "restored", "copy"].iter().all(|key| session.dump(key) == dump), "{step}");
    }
    session.expect(
        "BF.MADD copy e x → *2 :0 :1
        BF.MEXISTS f a e x → *3 :1 :1 :0",
    );
}

/// `BF.RESERVE f 0.01 2` and `BF.MADD f a b c`, in version 1 of the format. It must load for as long as that is read.
const SAVED: &[u8] =
    b"\x07\x81\x18\xa6\xe5\xa2\x89\xbe\xf8\x01\x04\x7b\x14\xae\x47\xe1\x7a\x84\x3f\x02\x02\x02\x02\x02\x03\
    \x05\x08\x00\x04\x34\x26\x1a\x20\x50\x05\x05\x08\x40\x04\x00\x02\x20\x82\x30\x01\x00";

#[test]
fn the_saved_bytes_stay_the_same() {
    let mut session = Session::new();
    session.run("BF.RESERVE f 0.01 2");
    session.run("BF.MADD f a b c");
    let dump = session.dump("f");
    assert_eq!(dump[..dump.len() - 10].escape_ascii().to_string(), SAVED.escape_ascii().to_string());
    assert_eq!(session.restore("old", SAVED), "+OK");
    session.expect("BF.MEXISTS old a b c d → *4 :1 :1 :1 :0");
}

#[test]
fn a_damaged_filter_is_refused_or_sound() {
    let mut session = Session::new();
    for at in 10..SAVED.len() {
        assert_eq!(session.restore("f", &SAVED[..at]), "-ERR Bad data format");
        for byte in [0, 1, 0x3f, 0x7f, 0x81, 0xff] {
            let reply = session.restore("f", &[&SAVED[..at], &[byte], &SAVED[at + 1..]].concat());
            assert!(matches!(&*reply, "+OK" | "-ERR Bad data format"), "{reply}");
            session.run("BF.MADD f p q r s t");
        }
    }
}

#[test]
fn another_modules_value_is_refused_by_name() {
    assert_eq!(
        Session::new().restore("f", b"\x07\x81\x30\x16\xe5\xa2\x89\xbe\xf8\x04\x02\x00\x00"),
        "-ERR a value is of the module type MBbloom--, version 4, which is not available in Glasskey"
    );
}
