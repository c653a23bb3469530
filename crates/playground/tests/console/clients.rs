use glasskey_playground::{Activity, LimitsState, Names, Prompt, Remark, Served};

use super::*;
use glasskey_playground::Input;

#[test]
fn a_push_from_another_client_is_followed_by_the_reply_that_it_causes() {
    let mut playground = playground();
    let blocked = playground.run("BLPOP jobs 0", START_MS);
    let keys = Names { first: vec!["jobs".into()], more: 0 };
    assert_eq!(blocked.status.tabs[0].activity, Activity::Blocked { command: "BLPOP".into(), keys });
    let entries = run(&mut playground, ".client 2\nRPUSH jobs mail");
    assert_eq!(all_shown(&entries[1..]), ["(integer) 1", "Waited", "1) \"jobs\"\n2) \"mail\""]);
    assert_eq!(entries[2].id, blocked.entries[0].id);
    assert_eq!((entries[3].prompt.client, entries[3].remark), (1, Some(Remark::Late)));
}

#[test]
fn a_push_names_only_the_blocked_commands_that_it_served() {
    let mut playground = playground();
    let entries = run(&mut playground, "blpop w 0\n.client 2\nBRPOP w 0\n.client 3\nSET other 1\nRPUSH w v");
    let served: Vec<_> = entries.iter().map(|entry| entry.served.as_slice()).collect();
    assert_eq!(served[5], [Served { client: 1, command: "BLPOP".into() }]);
    assert_eq!(served.concat().len(), 1);
}

#[test]
fn commands_behind_a_blocked_one_run_after_its_timeout() {
    let mut playground = playground();
    assert_eq!(all_shown(&run(&mut playground, "BLPOP jobs 5\nINCR n")), ["Waiting", "Held"]);
    assert!(playground.tick(START_MS + 4000).entries.is_empty());
    assert_eq!(all_shown(&playground.tick(START_MS + 6000).entries), ["Waited", "(nil)", "Withdrawn", "(integer) 1"]);
}

#[test]
fn wait_times_a_blocked_command_out() {
    let entries = run(&mut playground(), "BLPOP jobs 5\n.wait 6s");
    assert_eq!(all_shown(&entries), ["Waited", "ClockMoved { ms: 6000.0, expired: 0 }", "(nil)"]);
}

#[test]
fn a_reply_takes_the_place_of_a_wait_that_ends_the_transcript() {
    let mut playground = playground();
    let id = last(&mut playground, "BLPOP jobs 5").id;
    let entries = playground.tick(START_MS + 6000).entries;
    assert_eq!((all_shown(&entries), entries[0].id), (vec!["(nil)".to_owned()], id));
}

#[test]
fn a_cancelled_command_takes_nothing_and_the_database_stays_selected() {
    let mut playground = playground();
    run(&mut playground, "SELECT 2\nBLPOP jobs 0");
    let Update { entries, status, .. } = playground.apply(Input::Cancel, START_MS);
    assert_eq!((shown(&entries[0]).as_str(), status.prompt.db), ("Cancelled", 2));
    assert_eq!(status.tabs[0].activity, Activity::Ready);
    assert_eq!(reply(&mut playground, "RPUSH jobs a\nLLEN jobs"), "(integer) 1");
    assert!(playground.apply(Input::Cancel, START_MS).entries.is_empty());
}

#[test]
fn quit_reconnects_to_the_same_database_without_the_transaction() {
    let mut playground = playground();
    let entry = last(&mut playground, "SELECT 3\nMULTI\nQUIT");
    assert_eq!((entry.prompt.in_multi, entry.remark), (true, Some(Remark::Reconnected)));
    assert_eq!(status(&mut playground).prompt, Prompt { client: 1, db: 3, in_multi: false });
}

#[test]
fn the_clock_keeps_its_lead_and_never_goes_back() {
    let mut playground = playground();
    run(&mut playground, "SET k v EX 100\n.wait 30s");
    let ttls = [10_000, 0, 1000].map(|ms| shown(&playground.run("TTL k", START_MS + ms).entries[0]));
    assert_eq!(ttls, ["(integer) 60", "(integer) 60", "(integer) 59"]);
}

#[test]
fn under_small_limits_every_type_converts_at_five_elements() {
    let mut playground = with_small_limits();
    for add in ["HSET k f{i} v", "RPUSH k {i}", "SADD k {i}", "SADD k m{i}", "ZADD k 1 m{i}"] {
        let mut converts = |count| {
            let thumbnails = last(&mut playground, &format!("DEL k\n.fill {count} {add}")).thumbnails;
            thumbnails.iter().any(|thumbnail| !thumbnail.conversions.is_empty())
        };
        assert_eq!([converts(4), converts(5)], [false, true], "{add}");
    }
}

#[test]
fn the_switch_restores_the_defaults_and_follows_typed_settings() {
    let defaults = reply(&mut playground(), "CONFIG GET list-max-listpack-size");
    let mut playground = with_small_limits();
    assert_eq!(last(&mut playground, "SADD s 1 2 3 4 5\nOBJECT ENCODING s").remark, Some(Remark::UnusualEncoding));
    assert_eq!(toggle_limits(&mut playground).status.limits, LimitsState::Default);
    assert_eq!(reply(&mut playground, "CONFIG GET list-max-listpack-size"), defaults);
    let typed = last(&mut playground, "CONFIG SET hash-max-ziplist-entries 9");
    assert_eq!(typed.remark, Some(Remark::LimitsChanged { limits: LimitsState::Custom }));
}

#[test]
fn the_switch_works_while_the_client_is_busy() {
    for busy in ["MULTI", "BLPOP jobs 0", "SUBSCRIBE news", "MONITOR", "CLIENT REPLY OFF"] {
        let mut playground = playground();
        let before = playground.run(busy, START_MS).status;
        let after = toggle_limits(&mut playground).status;
        assert_eq!((after.limits, after.prompt, after.tabs), (LimitsState::Small, before.prompt, before.tabs));
    }
}

#[test]
fn cancelling_drops_the_commands_held_behind() {
    let mut playground = playground();
    run(&mut playground, "SET k v\nBLPOP jobs 0");
    assert_eq!(reply(&mut playground, "FLUSHALL"), "Held");
    assert_eq!(all_shown(&playground.apply(Input::Cancel, START_MS).entries), ["Dropped", "Cancelled"]);
    assert_eq!(reply(&mut playground, "GET k"), "\"v\"");
}

#[test]
fn a_pasted_tutorial_goes_on_past_a_blocked_command() {
    let paste = "a:1> blpop l 0\n1) \"l\"\n2) \"a\"\na:1> lpush l a\n(integer) 1\na:1> llen l";
    let entries = run(&mut playground(), paste);
    assert_eq!(all_shown(&entries[..4]), ["Waited", "(integer) 1", "1) \"l\"\n2) \"a\"", "(integer) 0"]);
    assert_eq!(entries[1].remark, Some(Remark::SentPastBlocked { from: 1 }));
    assert_eq!((entries[1].prompt.client, entries[3].prompt.client), (2, 1));
}

#[test]
fn only_a_line_that_is_meant_for_another_terminal_passes_a_blocked_command() {
    for (paste, clients) in [
        ("BLPOP l 30\nLPUSH l a", 2),
        ("> BLPOP l 0\n> PING", 2),
        ("> BLPOP l 0\n> BRPOP l 0\n> LPUSH l a b", 3),
        ("> XREAD BLOCK 0 STREAMS s $\n> XADD s * a 1", 2),
        ("> BLPOP l 1\n(nil)\n> LPUSH l a", 1),
        ("> LPUSH l a\n> BLPOP l 0\n> LPUSH l b", 1),
        ("BLPOP l 0\nFLUSHALL\nLPUSH l a", 1),
        ("BLPOP l 1\nLPUSH l a\n.wait 2s", 1),
        (".client 1\nBLPOP l 0\nLPUSH l a", 1),
    ] {
        assert_eq!(playground().run(paste, START_MS).status.tabs.len(), clients, "{paste}");
    }
    let mut typed = playground();
    run(&mut typed, "BLPOP l 0");
    assert_eq!(reply(&mut typed, "LPUSH l a"), "Held");
}
