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
