//! `cargo run --bin record_facts`: writes down what real Redis says of its commands beyond what our rows hold.

use std::fs;

use glasskey_engine::commands;
use glasskey_protocol::value::Reply;
use glasskey_tests::redis::{self, Redis};
use glasskey_tests::server::{Answer, Server, words};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/engine/src/commands/facts/recorded.txt");

fn main() {
    assert!(redis::is_installed(), "{}", redis::MISSING);
    let mut redis = Redis::start();
    let mut ask = |command: &str| match redis.call(0, &words(command)) {
        Answer::Reply(reply) => reply,
        other => panic!("{command}: {other:?}"),
    };
    let mut names: Vec<_> = items(&ask("COMMAND LIST")).iter().map(text).collect();
    let is_unavailable = |name: &str| commands::unavailable(name.as_bytes()).is_some();
    names.retain(|name| !is_unavailable(name) && !name.split('|').next().is_some_and(is_unavailable));
    names.sort();

    let mut file = String::new();
    for name in names {
        let (info, docs) = (ask(&format!("COMMAND INFO {name}")), ask(&format!("COMMAND DOCS {name}")));
        let [.., categories, tips, key_specs, _] = items(&items(&info)[0]) else { panic!("{name}: {info:?}") };
        let key_specs: Vec<_> = items(key_specs).iter().map(key_spec).collect();
        let (since, categories) = (text(field(&items(&docs)[1], "since")), text(categories).replace('@', ""));
        let line = [name, since, categories, text(tips), key_specs.join(", ")].join("; ");
        file += &format!("{}\n", line.trim_end_matches([';', ' ']));
    }
    fs::write(FILE, file).unwrap();
}

fn key_spec(spec: &Reply) -> String {
    let rule = |name| {
        let rule = field(spec, name);
        let values = items(field(rule, "spec")).iter().skip(1).step_by(2);
        [field(rule, "type")].into_iter().chain(values).map(text).collect::<Vec<_>>().join(" ")
    };
    [text(field(spec, "flags")), rule("begin_search"), rule("find_keys")].join(": ")
}

fn items(reply: &Reply) -> &[Reply] {
    if let Reply::Array(items) = reply { items } else { panic!("not an array: {reply:?}") }
}

fn field<'a>(map: &'a Reply, name: &str) -> &'a Reply {
    &items(map).chunks(2).find(|pair| text(&pair[0]) == name).unwrap_or_else(|| panic!("no {name} in {map:?}"))[1]
}

/// The elements of an array get spaces between them.
fn text(reply: &Reply) -> String {
    match reply {
        Reply::Bulk(bytes) | Reply::Status(bytes) => String::from_utf8(bytes.clone()).unwrap(),
        Reply::Integer(number) => number.to_string(),
        _ => items(reply).iter().map(text).collect::<Vec<_>>().join(" "),
    }
}
