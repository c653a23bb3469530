use glasskey_engine::commands;
use glasskey_playground::assist::{self, Assist, MAX_COMPLETIONS};
use glasskey_playground::help::{self, Help};

const KEYS: [&str; 4] = ["board:2", "board", "my key", "排行榜"];

fn assist(line: &str) -> Assist {
    assist::assist(line, KEYS.iter().map(|key| key.as_bytes()))
}

fn completions(line: &str) -> Vec<String> {
    assist(line).completions.into_iter().map(|completion| completion.text).collect()
}

fn help(topic: &str) -> Help {
    help::help(&topic.split_whitespace().map(|word| word.as_bytes().to_vec()).collect::<Vec<_>>())
}

#[test]
fn the_hint_is_the_syntax_still_to_come() {
    for (line, hint) in [
        ("ZADD", "key [NX|XX] [GT|LT] [CH] [INCR] score member [score member ...]"),
        ("zadd \"my k", "[NX|XX] [GT|LT] [CH] [INCR] score member [score member ...]"),
        ("ZADD k ch nx ", "[GT|LT] [INCR] score member [score member ...]"),
        ("ZADD k 1 ", "member [score member ...]"),
        ("ZADD k 1 nx 2", "member [score member ...]"),
        ("ZRANGEBYSCORE k 0 1 LIMIT 0 ", "count [WITHSCORES]"),
        ("SINTERCARD 3 a ", "key key [LIMIT limit]"),
        ("EVAL \"return 1\" ", "numkeys [key [key ...]] [arg [arg ...]]"),
        ("EVAL s 2 a ", "key [arg [arg ...]]"),
        ("FCALL f 0 ", "[arg [arg ...]]"),
        ("XADD s MAXLEN ~ 5 * ", "field value [field value ...]"),
        ("3 GET ", "key"),
        (".fill 10 GET ", "key"),
        (".wait ", "duration"),
        ("OBJECT encoding ", "key"),
        ("GET a ", ""),
        ("GET a b ", ""),
        ("NOSUCH ", ""),
    ] {
        assert_eq!(assist(line).hint, hint, "{line}");
    }
    assert!(assist("OBJECT ").hint.starts_with("<ENCODING|FREQ|"));
}

#[test]
fn completions_are_what_can_stand_at_the_caret() {
    for (line, expected) in [
        ("ZREVRAN", &["ZREVRANGE", "ZREVRANGEBYLEX", "ZREVRANGEBYSCORE", "ZREVRANK"][..]),
        ("hgeta", &["hgetall"]),
        (".w", &[".wait"]),
        ("OBJECT E", &["ENCODING"]),
        ("GET ", &["board", "board:2", "\"my key\"", "排行榜"]),
        ("RENAME a \"my", &["\"my key\""]),
        ("GET B", &[]),
        ("SET k b", &[]),
        ("zadd k CH xx ", &["gt", "lt", "incr"]),
        ("ZADD k 1 a ", &[]),
        ("LINSERT k ", &["BEFORE", "AFTER"]),
        ("SINTERCARD 1 board ", &["LIMIT"]),
        ("ZUNION 1 a AGGREGATE M", &["MIN", "MAX"]),
        ("CONFIG SET zset-max-listpack-e", &["zset-max-listpack-entries"]),
        ("CONFIG SET zset-max-listpack-entries z", &[]),
        ("EVAL s 1 bo", &["board", "board:2"]),
        ("EVAL s 1 board bo", &[]),
        ("XREAD COUNT 1 STREAMS bo", &["board", "board:2"]),
        ("XGROUP CREATE s g $ ", &["MKSTREAM", "ENTRIESREAD"]),
        ("BITFIELD k GET u8 #1 O", &["OVERFLOW"]),
        ("bf.m", &["bf.madd", "bf.mexists"]),
        ("HELP @h", &["@hash", "@hyperloglog"]),
        ("HELP OBJECT F", &["FREQ"]),
        ("HELP GET ", &[]),
    ] {
        assert_eq!(completions(line), expected, "{line}");
    }
}

#[test]
fn a_completion_replaces_the_word_at_the_caret() {
    assert_eq!(assist("MGET 😀 排").replace_from, 8);
    assert_eq!(assist("GET \"my k").replace_from, 4);
    assert_eq!(assist("GET  ").replace_from, 5);
    assert_eq!(assist("config get ").command.unwrap().name, "CONFIG GET");
}

#[test]
fn keys_are_read_only_as_far_as_they_are_needed() {
    let names: Vec<_> = (0..=MAX_COMPLETIONS).map(|number| format!("k{number}")).collect();
    let too_far = || std::iter::repeat_with(|| -> &[u8] { panic!("read too many keys") });
    let many = assist::assist("GET k", names.iter().map(String::as_bytes).chain(too_far()));
    assert_eq!((many.completions.len(), many.more_completions), (MAX_COMPLETIONS, true));
    assert!(assist::assist("GET k ", too_far()).completions.is_empty());
}

#[test]
fn every_syntax_line_in_the_table_is_understood_to_its_end() {
    let with_subcommands = commands::all().flat_map(|command| command.subcommands.iter().chain([command]));
    for command in with_subcommands.filter(|command| command.subcommands.is_empty()) {
        assert_eq!(assist(&command.name.replace('|', " ")).hint, command.syntax, "{}", command.name);
    }
}

#[test]
fn help_finds_commands_groups_and_directives() {
    let Help::Command { command, .. } = help("zadd") else { panic!() };
    assert_eq!((command.name.as_str(), command.group), ("ZADD", "sorted-set"));
    assert_eq!(command.complexity, commands::find(b"zadd").unwrap().complexity);
    assert!(matches!(help("CONFIG SET"), Help::Command { command, .. } if command.name == "CONFIG SET"));
    assert!(matches!(help("object"), Help::Command { subcommands, .. } if subcommands[0].name == "OBJECT ENCODING"));
    assert!(matches!(help("@hash"), Help::Group { commands, .. } if commands[0].name == "HDEL"));
    assert!(matches!(help("@SORTED_SET"), Help::Group { name: "sorted-set", .. }));
    assert!(matches!(help("@set"), Help::Group { name: "set", .. }));
    assert!(matches!(help("set"), Help::Command { .. }));
    assert!(matches!(help(".wait"), Help::Directive { directive } if directive.example == ".wait 30s"));
    let Help::Overview { groups, .. } = help("") else { panic!() };
    assert_eq!(groups.iter().map(|group| group.commands as usize).sum::<usize>(), commands::all().count());
    assert!(groups.iter().all(|group| group.commands > 0));
    assert!(groups.iter().any(|group| (group.name, group.commands) == ("hash", 28)));
}

#[test]
fn help_on_a_slip_suggests_the_topic() {
    for (topic, suggestion) in [("zaddd", "ZADD"), ("@hsah", "@hash"), ("object encodng", "OBJECT ENCODING")] {
        assert!(matches!(help(topic), Help::Unknown { suggestions, .. } if suggestions == [suggestion]), "{topic}");
    }
    assert_eq!(help("vadd"), Help::Unavailable { name: "VADD".to_owned() });
}

#[test]
fn only_a_near_miss_gets_a_suggestion() {
    assert_eq!(help::did_you_mean(b"HGETAL"), ["hgetall"]);
    assert_eq!(help::did_you_mean(b"gte"), ["get"]);
    assert_eq!(help::did_you_mean(b"zrevrnak"), ["zrevrank"]);
    assert_eq!(help::did_you_mean(b"BF.EXIST"), ["bf.exists"]);
    assert_eq!(help::did_you_mean(b"subcribe"), ["subscribe"]);
    for word in ["CF.ADD", "BF.SCANDUMP", "XADD", "vadd", "PFADD", "GET", "banana", "排行", ""] {
        assert_eq!(help::did_you_mean(word.as_bytes()), [""; 0], "{word}");
    }
}
