use glasskey_playground::Idea;
use glasskey_structures::trace::Event;

use super::*;

/// Each suggestion is tried on the data that it was made for.
#[test]
fn every_suggestion_runs_and_does_what_it_says() {
    let scripts = [
        "SET k text",
        "SET k 1 EX 5",
        "SADD k 1 2",
        "SADD k 1 2 3 4",
        "SADD k \"a b\" \"\\xff\"",
        ".fill 8 SADD k m{i}",
        ".fill 9 SADD k m{i}",
        ".fill 6 SADD k item:{i}",
        ".fill 5 HSET k f{i} v",
        "HSET \"k {i}\" f v",
        ".fill 4 HSET k f{i} v",
        "HSET k f v\nHEXPIRE k 100 FIELDS 1 f",
        "RPUSH k a",
        ".fill 9 RPUSH k {i}",
        "ZADD k -inf a inf b",
        ".fill 8 ZADD k {rand} m{i}",
        "PING",
        "XADD k * a 1",
        "XGROUP CREATE k \"a b\" $ MKSTREAM",
        ".fill 300 XADD k {i} a 1\nXDEL k 2",
        ".fill 9 XADD k {i} a 1\nXGROUP CREATE k g 0\nXREADGROUP GROUP g amy COUNT 2 STREAMS k >",
        ".fill 9 HSETEX k EX {i}0 FIELDS 1 f{i} v",
        "PFADD k a b",
        "SETBIT k 100 1",
        "GEOADD k 13.4 38.1 a 15.1 37.5 b",
    ];
    for (start, script) in [playground, with_small_limits].into_iter().flat_map(|start| scripts.map(|s| (start, s))) {
        let prepare = || {
            let mut playground = start();
            let key = playground.run(script, START_MS).status.keys.listed.first().map(|listed| listed.key.id);
            (playground.suggest(key), playground)
        };
        let suggestions = prepare().0;
        assert!(suggestions.len() >= 2, "{script}");
        for suggestion in suggestions.iter().filter(|suggestion| suggestion.idea != Idea::Grow) {
            let mut playground = prepare().1;
            let entry = last(&mut playground, &suggestion.script);
            let frames = || entry.thumbnails.iter().map(|thumbnail| &playground.exhibit(thumbnail.id).unwrap().frame);
            let has = |wanted: fn(&Event) -> bool| frames().flat_map(|frame| &frame.steps).any(|s| wanted(&s.event));
            let converts = frames().any(|frame| !frame.conversions.is_empty());
            let holds = match suggestion.idea {
                Idea::Convert | Idea::ConvertBack => converts,
                Idea::Insert => !converts && frames().all(|frame| frame.before != frame.after),
                Idea::Rehash => has(|event| matches!(event, Event::RehashStarted { .. })),
                Idea::Widen => has(|event| matches!(event, Event::Widened { .. })),
                Idea::Remove | Idea::Trim | Idea::NewGroup | Idea::Acknowledge | Idea::Claim | Idea::ExpireField => {
                    frames().any(|frame| frame.before != frame.after)
                }
                Idea::Wait => status(&mut playground).keys.listed.is_empty(),
                _ => !["(nil)", "(empty array)"].contains(&shown(&entry).as_str()),
            };
            assert!(holds && entry.ran, "after {script}: {suggestion:?} gave {}", shown(&entry));
        }
    }
}

#[test]
fn suggestions_suit_what_a_key_is_used_as() {
    let places = "GEOADD k 1 1 a 2 2 b 3 3 c 4 4 d";
    for (script, expected) in [
        ("PFADD k a", "PFCOUNT PFADD PFADD"),
        ("EVAL \"redis.call('PFADD', 'a', 1)\" 0\nRENAME a k\nSTRLEN k", "PFCOUNT PFADD PFADD"),
        ("SETBIT k 9 1\nGET k", "BITCOUNT SETBIT BITPOS"),
        ("SETBIT k 9 1\nSET k text", "APPEND EXPIRE"),
        (&format!("{places}\nZCARD k"), "GEOSEARCH GEODIST GEOPOS"),
        (&format!("{places}\nSET a text"), "APPEND EXPIRE"),
    ] {
        let mut playground = with_small_limits();
        let key = playground.run(script, START_MS).status.keys.listed[0].key.id;
        let suggestions = playground.suggest(Some(key));
        let names = suggestions
            .iter()
            .filter_map(|one| one.script.split(' ').find(|word| word.starts_with(char::is_uppercase)));
        assert_eq!(names.collect::<Vec<_>>().join(" "), expected, "{script}");
    }
}
