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
fn a_slip_in_a_subcommand_gets_a_correction() {
    let corrections = |script| match last(&mut playground(), script).outcome {
        Outcome::Replied { did_you_mean, .. } => did_you_mean.into_iter().map(|one| one.script).collect::<Vec<_>>(),
        other => panic!("{other:?}"),
    };
    assert_eq!(corrections("xgroup craete s g $"), ["XGROUP CREATE s g $"]);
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
