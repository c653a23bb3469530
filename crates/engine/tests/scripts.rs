//! What the transcripts cannot record about scripts: the eviction of hundreds, and the budget, which Redis lacks.

use glasskey_engine::Engine;
use glasskey_protocol::request;
use glasskey_protocol::value::Reply;

fn call(engine: &mut Engine, words: &[&str]) -> Reply {
    let client = engine.connect();
    engine.send(client, &request::encode(words));
    let (reply, _) = Reply::decode(&engine.receive(client)).expect("a reply");
    engine.disconnect(client);
    reply
}

fn text(reply: Reply) -> String {
    let (Reply::Bulk(bytes) | Reply::Error(bytes)) = reply else { panic!("not text: {reply:?}") };
    String::from_utf8(bytes).unwrap()
}

#[test]
fn only_evaluated_scripts_are_evicted_and_the_least_recently_used_first() {
    let engine = &mut Engine::new(1, 0);
    let sha_of = |number: u32| glasskey_scripting::sha1_hex(format!("return {number}").as_bytes());
    call(engine, &["SCRIPT", "LOAD", "return 0"]);
    (1..=500).for_each(|number| _ = call(engine, &["EVAL", &format!("return {number}"), "0"]));
    call(engine, &["EVALSHA", &sha_of(1), "0"]);
    call(engine, &["EVAL", "return 2", "0"]);
    call(engine, &["EVAL", "return 501", "0"]);

    let is_cached = [0, 1, 2, 3, 4].map(|number| call(engine, &["SCRIPT", "EXISTS", &sha_of(number)]));
    assert_eq!(is_cached, [1, 1, 1, 0, 1].map(|flag| Reply::Array(vec![Reply::Integer(flag)])));
    let info = text(call(engine, &["INFO"]));
    assert!(info.contains("number_of_cached_scripts:501\r") && info.contains("evicted_scripts:1\r"), "{info}");
}

#[test]
fn a_script_pays_for_the_work_of_its_commands_and_keeps_its_writes() {
    let engine = &mut Engine::new(1, 0);
    call(engine, &["SETRANGE", "large", "10000000", "x"]);
    let script = "while true do redis.call('INCR', 'rounds') redis.call('COPY', 'large', 'copy', 'REPLACE') end";
    assert!(text(call(engine, &["EVAL", script, "0"])).contains("instruction budget"));
    let rounds: u32 = text(call(engine, &["GET", "rounds"])).parse().unwrap();
    assert!((2..100).contains(&rounds), "{rounds}");
}

#[test]
fn a_script_pays_for_scans_comparisons_messages_and_the_log() {
    let rounds_of = |command: &str| {
        let engine = &mut Engine::new(1, 0);
        call(engine, &["DEBUG", "POPULATE", "2000"]);
        call(engine, &["MSET", "x", &"x".repeat(1000), "y", &"y".repeat(1000)]);
        call(engine, &["CONFIG", "SET", "appendonly", "yes"]);
        let listeners: Vec<_> = (0..20).map(|_| engine.connect()).collect();
        listeners.iter().for_each(|&listener| engine.send(listener, b"SUBSCRIBE news\n"));
        // Most of the budget goes on something cheap to run, so that little is left for the command itself.
        call(engine, &["SETRANGE", "large", "9900000", "x"]);
        let script = format!(
            "for i = 1, 13 do redis.pcall('LPOS', 'large', 'x') end local big = string.rep('b', 100000) \
             while true do redis.call('INCR', 'rounds') redis.call({command}) end"
        );
        assert!(text(call(engine, &["EVAL", &script, "0"])).contains("instruction budget"));
        text(call(engine, &["GET", "rounds"])).parse::<u32>().unwrap()
    };
    for command in [
        "'SCAN', 0, 'MATCH', 'none', 'COUNT', 100000",
        "'LCS', 'x', 'y', 'LEN'",
        "'PUBLISH', 'news', big",
        "'SET', 'k', big",
    ] {
        let rounds = rounds_of(command);
        assert!((1..1000).contains(&rounds), "{rounds} rounds of {command}");
    }
}
