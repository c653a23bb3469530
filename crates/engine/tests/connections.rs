//! What the transcripts cannot show: bytes split anywhere, background work, and where Glasskey differs on purpose.

use glasskey_engine::Engine;

fn ask(engine: &mut Engine, lines: &str) -> String {
    let client = engine.connect();
    engine.send(client, format!("{lines}\n").as_bytes());
    String::from_utf8(engine.receive(client)).unwrap()
}

#[test]
fn input_may_be_split_anywhere() {
    let input = b"*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$4\r\na\r\nb\r\n\r\nGET \"k\"\r\n*0\r\n*1\r\n$4\r\nPING\r\n";
    for size in 1..=input.len() {
        let mut engine = Engine::new(1, 0);
        let client = engine.connect();
        input.chunks(size).for_each(|chunk| engine.send(client, chunk));
        assert_eq!(engine.receive(client), b"+OK\r\n$4\r\na\r\nb\r\n+PONG\r\n");
    }
}

#[test]
fn a_protocol_error_closes_only_that_connection() {
    let mut engine = Engine::new(1, 0);
    let client = engine.connect();
    engine.send(client, b"SET a 1\n*1\r\n$9999999999\r\nSET a 2\n");
    assert_eq!(engine.receive(client), b"+OK\r\n-ERR Protocol error: invalid bulk length\r\n");
    assert!(!engine.is_open(client));
    assert_eq!(ask(&mut engine, "GET a"), "$1\r\n1\r\n");
}

#[test]
fn ticks_reclaim_keys_and_fields_that_nobody_asks_for() {
    let mut engine = Engine::new(1, 0);
    for number in 0..500 {
        ask(&mut engine, &format!("SET k{number} v PX 50\nHSETEX h{number} PX 50 FIELDS 1 f v"));
    }
    ask(&mut engine, "SET stays v PX 5000");
    engine.set_time(99);
    assert_eq!((engine.key_count(0), engine.keys(0).filter(|key| key.kind == "string").count()), (1001, 1));
    engine.set_time(100);
    engine.validate();
    assert_eq!(engine.key_count(0), 1);
}

#[test]
fn what_glasskey_lacks_is_refused_and_never_pretended() {
    let mut engine = Engine::new(1, 0);
    for line in ["MIGRATE h 1 k 0 0", "acl WHOAMI", "client TRACKING on", "JSON.GET k", "BF.SCANDUMP k 0"] {
        assert!(ask(&mut engine, line).ends_with("not available in Glasskey\r\n"), "{line}");
    }
    assert!(ask(&mut engine, "json. k").starts_with("-ERR unknown command"));
}

#[test]
fn a_negative_count_draws_fairly_and_within_a_limit() {
    let mut engine = Engine::new(1, 0);
    ask(&mut engine, "CONFIG SET set-max-listpack-entries 0\nSADD s a b c d e");
    let draws = ask(&mut engine, "SRANDMEMBER s -5000");
    assert!("abcde".chars().all(|member| (880..1120).contains(&draws.matches(member).count())));
    assert!(ask(&mut engine, "SRANDMEMBER s -4000000000").starts_with("-ERR value is out of range"));
}

#[test]
fn a_reply_past_the_limit_is_refused_but_what_a_pop_takes_is_delivered() {
    let mut engine = Engine::new(1, 0);
    ask(&mut engine, &format!("SETRANGE v 50000000 x\nRPUSH l{}\nZADD z 1 {}", " v".repeat(20), "m".repeat(60_000)));
    assert!(ask(&mut engine, "SORT l BY nosort GET *").starts_with("-ERR the reply would be larger"));
    assert!(ask(&mut engine, "SORT l BY nosort GET * STORE l").starts_with("-ERR SORT would copy more"));

    // These reads leave less room than the member needs.
    let replies =
        ask(&mut engine, &format!("MULTI\n{}GETRANGE v 0 37900000\nGET v\nZPOPMIN z\nEXEC", "GET v\n".repeat(10)));
    let end = &replies[replies.len() - 60_200..];
    assert!(end.contains("-ERR the reply would be larger") && end.ends_with("mmm\r\n$1\r\n1\r\n"));
    assert_eq!(ask(&mut engine, "LLEN l"), ":20\r\n");
}
