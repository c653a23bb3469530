use glasskey_playground::{Remark, WordRole};

use super::*;

#[test]
fn reports_are_shown_without_quotes_in_both_protocols() {
    for hello in ["HELLO 2", "HELLO 3"] {
        let mut playground = playground();
        run(&mut playground, &format!("{hello}\nSET k v"));
        let info = reply(&mut playground, "info keyspace");
        assert_eq!(info, "# Keyspace\ndb0:keys=1,expires=0,avg_ttl=0,subexpiry=0", "{hello}");
        for (command, start) in
            [("CLIENT LIST", "id="), ("CLIENT INFO", "id="), ("DEBUG HTSTATS 0", "[Dictionary HT]\n")]
        {
            assert!(reply(&mut playground, command).starts_with(start), "{hello}: {command}");
        }
    }
}

#[test]
fn a_report_stays_raw_when_it_is_unfolded_or_late_but_not_inside_exec() {
    let mut playground = playground();
    let id = last(&mut playground, "INFO").id;
    assert_eq!(playground.unfold(id, 1).unwrap().lines[0][0].text, "# Server");
    assert_eq!(reply(&mut playground, "CLIENT PAUSE 10\nINFO keyspace\n.wait 1s"), "# Keyspace");
    assert_eq!(reply(&mut playground, "MULTI\nINFO keyspace\nEXEC"), "1) \"# Keyspace\\r\\n\"");
}

#[test]
fn what_the_server_prints_follows_the_reply() {
    let mut playground = playground();
    let entry = last(&mut playground, "RPUSH l apple\nDEBUG LISTPACK l");
    assert!(shown(&entry).starts_with("Listpack structure printed on stdout\n{total bytes 14}"), "{}", shown(&entry));
    assert!(shown(&entry).contains("\n\t[str]apple\n"));
    assert_eq!(entry.remark, Some(Remark::Printed));
    assert_eq!(reply(&mut playground, "PING"), "PONG");
}

#[test]
fn a_slip_in_a_subcommand_or_a_line_of_redis_conf_gets_a_correction() {
    let corrections = |script| match last(&mut playground(), script).outcome {
        Outcome::Replied { did_you_mean, .. } => did_you_mean.into_iter().map(|one| one.script).collect::<Vec<_>>(),
        other => panic!("{other:?}"),
    };
    assert_eq!(corrections("xgroup craete s g $"), ["XGROUP CREATE s g $"]);
    assert_eq!(corrections("maxmemory 100mb"), ["CONFIG SET maxmemory 100mb"]);
    assert_eq!(corrections("save 900 1"), ["CONFIG SET save \"900 1\""]);
    assert!(corrections("CLIENT TRACKING on").is_empty());
    assert!(corrections("XGROUP CREATE").is_empty());
}

#[test]
fn keys_are_coloured_wherever_a_command_has_them() {
    for (command, expected) in [
        ("XREAD COUNT 1 STREAMS a b 0 0", "a b"),
        ("XREADGROUP GROUP g c STREAMS a >", "a"),
        ("EVAL s 2 a b c", "a b"),
        ("FCALL f 0 a", ""),
        ("BITOP AND d a b", "d a b"),
        ("GEORADIUS g 1 1 1 km STORE d", "g d"),
        ("SPUBLISH channel hi", ""),
    ] {
        let words = last(&mut playground(), command).command.words;
        let keys: Vec<_> = words.into_iter().filter(|word| word.role == WordRole::Key).map(|word| word.text).collect();
        assert_eq!(keys.join(" "), expected, "{command}");
    }
}

#[test]
fn lua_is_echoed_on_its_own_lines() {
    let script = "\"-- one\nreturn 'a'\"";
    assert_eq!(run(&mut playground(), &format!("EVAL {script} 0"))[0].command.words[1].text, script);
    let long = &run(&mut playground(), &format!("EVAL '{}' 0", "é".repeat(5000)))[0].command.words[1].text;
    assert_eq!((long.chars().count(), long.ends_with('…')), (1002, true));
}

#[test]
fn echoed_lua_pastes_back_as_the_same_bytes() {
    let pieces: [&[u8]; 12] =
        [b"\n", b"\t", b"\r", b"\\", b"'", b"\"", b"n", b" ", b"\xff", b"-- ", b"> ", "“é".as_bytes()];
    let (mut rng, mut playground) = (fastrand::Rng::with_seed(1), playground());
    for _ in 0..500 {
        let mut lua = b"#!lua name=x\n".to_vec();
        (0..rng.u8(..6)).for_each(|_| lua.extend(pieces[rng.usize(..pieces.len())]));
        let args = [b"EVAL".to_vec(), lua, b"0".to_vec()];
        let words = run(&mut playground, &glasskey_protocol::text::command_line(&args)).remove(0).command.words;
        let echo = words.into_iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
        assert_eq!(glasskey_playground::script::parse(&echo).expect(&echo).lines[0].args, args, "{echo}");
    }
}

#[test]
fn only_a_real_name_is_called_a_redis_command() {
    for (command, error) in [
        ("BF.AD k a", "unknown command 'BF.AD', with args beginning with: 'k' 'a' "),
        ("BF.SCANDUMP k 0", "'bf.scandump' is a Redis command that is not available in Glasskey"),
        ("JSON.GETT k", "'json.gett': JSON.* commands are not available in Glasskey"),
    ] {
        assert_eq!(reply(&mut playground(), command), format!("(error) ERR {error}"));
    }
}

#[test]
fn a_puzzling_reply_gets_its_cause() {
    for (before, command, remark) in [
        ("WATCH k\nSET k 1\nMULTI", "EXEC", Some(Remark::WatchedKeyChanged)),
        ("HELLO 3\nWATCH k\nSET k 1\nMULTI", "EXEC", Some(Remark::WatchedKeyChanged)),
        ("WATCH k\nMULTI\nGET k", "EXEC", None),
        ("SUBSCRIBE a", "GET k", Some(Remark::OnlyListens)),
        ("MONITOR", "GET k", Some(Remark::OnlyListens)),
        ("PING", "EVAL \"return string.rep('x', 1e9)\" 0", Some(Remark::WritesStay)),
        ("SETRANGE big 2000000 x\nCONFIG SET maxmemory 1mb", "SET k v", None),
    ] {
        let mut playground = playground();
        run(&mut playground, before);
        assert_eq!(run(&mut playground, command)[0].remark, remark, "{before}: {command}");
    }
}

#[test]
fn a_limit_below_an_empty_server_is_told_what_would_do() {
    let mut playground = playground();
    let Some(Remark::NoRoomAtAll { kilobytes }) = last(&mut playground, "CONFIG SET maxmemory 100kb\nSET k v").remark
    else {
        panic!("there is no remark");
    };
    assert_eq!(reply(&mut playground, &format!("CONFIG SET maxmemory {kilobytes}kb\nSET k v")), "OK");
}
