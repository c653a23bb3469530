use glasskey_playground::{Activity, Names, Tab};

use super::*;
use glasskey_playground::Input;

fn activities(playground: &mut Playground) -> Vec<Activity> {
    status(playground).tabs.into_iter().map(|tab| tab.activity).collect()
}

fn names(first: &[&str], more: usize) -> Names {
    Names { first: first.iter().map(|&name| name.to_owned()).collect(), more }
}

#[test]
fn a_tab_says_what_its_client_is_doing() {
    for (script, activity) in [
        ("PING", Activity::Ready),
        ("bzpopmin a b c d e 0", Activity::Blocked { command: "BZPOPMIN".into(), keys: names(&["a", "b", "c"], 2) }),
        ("XREAD BLOCK 0 STREAMS s $", Activity::Blocked { command: "XREAD".into(), keys: names(&["s"], 0) }),
        ("SUBSCRIBE a\nPSUBSCRIBE b*", Activity::Subscribed { to: names(&["a", "b*"], 0) }),
        ("SUBSCRIBE a\nUNSUBSCRIBE", Activity::Ready),
        ("MULTI\nINCR n\nINCR n", Activity::InMulti { queued: 2 }),
        ("MONITOR", Activity::Monitoring),
        ("CLIENT REPLY OFF", Activity::RepliesOff),
        ("CLIENT PAUSE 1000 WRITE\nSET k v", Activity::Paused { command: "SET".into() }),
    ] {
        let mut playground = playground();
        run(&mut playground, script);
        assert_eq!(activities(&mut playground), [activity], "{script}");
    }
}

#[test]
fn a_tab_has_the_name_and_id_of_its_connection() {
    let mut playground = playground();
    let id = reply(&mut playground, "QUIT\nCLIENT SETNAME worker\nCLIENT ID");
    let tab = status(&mut playground).tabs.remove(0);
    assert_eq!((tab.name.as_deref(), format!("(integer) {}", tab.id)), (Some("worker"), id));
}

#[test]
fn what_comes_to_another_client_is_unread_until_it_is_chosen() {
    let mut playground = playground();
    run(&mut playground, "BLPOP l 0\n.client 2\nSUBSCRIBE c\n.client 3\nRPUSH l a\n2 PUBLISH c hi");
    let unread = |status: Status| status.tabs.iter().map(|tab| tab.unread).collect::<Vec<_>>();
    assert_eq!(unread(status(&mut playground)), [1, 2, 0]);
    let Update { entries, status, .. } = playground.apply(Input::Choose { client: 2 }, START_MS);
    assert_eq!((entries.len(), status.prompt.client, unread(status)), (0, 2, vec![1, 0, 0]));
}

#[test]
fn closing_a_client_drops_its_commands_and_frees_its_number() {
    let mut playground = playground();
    let entries = run(&mut playground, ".client 3\n.client 2\nBLPOP l 0\nSET held 1\n.close 2");
    assert_eq!(all_shown(&entries[2..4]), ["Abandoned", "Abandoned"]);
    let status = status(&mut playground);
    assert_eq!((status.prompt.client, status.tabs.len(), status.next_client), (1, 2, Some(2)));
    assert_eq!(reply(&mut playground, "RPUSH l a\nEXISTS l held"), "(integer) 1");
    assert_eq!(reply(&mut playground, ".close 9"), "ClientClosed { client: 9, existed: false }");
    assert_eq!(reply(&mut playground, ".close 3\n.close 1\nPING"), "PONG");
}

#[test]
fn a_killed_client_says_so_and_reconnects_to_its_database() {
    for busy in ["PING", "BLPOP l 0", "SUBSCRIBE c"] {
        let mut playground = playground();
        let id = playground.run(&format!("SELECT 4\n{busy}"), START_MS).status.tabs[0].id;
        let entry = last(&mut playground, &format!(".client 2\nCLIENT KILL ID {id}"));
        assert_eq!((shown(&entry).as_str(), entry.prompt.client), ("Disconnected", 1), "{busy}");
        assert_eq!(activities(&mut playground), [Activity::Ready, Activity::Ready]);
        assert!(reply(&mut playground, ".client 1\nCLIENT INFO").contains(" db=4 "));
    }
}

#[test]
fn a_client_that_was_turned_away_tries_again_with_each_command() {
    let mut playground = playground();
    let entries = run(&mut playground, "CONFIG SET maxclients 1\n.client 2\nPING");
    assert_eq!(all_shown(&entries[2..]), ["(error) ERR max number of clients reached"]);
    assert_eq!(activities(&mut playground), [Activity::Ready, Activity::Refused]);
    assert_eq!(reply(&mut playground, ".close 1\nPING"), "PONG");
}

#[test]
fn commands_without_a_reply_say_so() {
    let entries = run(&mut playground(), "CLIENT REPLY SKIP\nINCR n\nCLIENT REPLY OFF\nINCR n\nCLIENT REPLY ON\nGET n");
    assert_eq!(all_shown(&entries), ["Unanswered", "Unanswered", "Unanswered", "Unanswered", "OK", "\"2\""]);
}

#[test]
fn a_paused_command_runs_when_the_pause_ends_unless_it_is_cancelled() {
    let mut playground = playground();
    assert_eq!(reply(&mut playground, "SELECT 2\nCLIENT PAUSE 5000\nINCR n"), "Paused");
    assert_eq!(all_shown(&playground.apply(Input::Cancel, START_MS).entries), ["Cancelled"]);
    assert_eq!(reply(&mut playground, "INCR n"), "Paused");
    let Update { entries, status, .. } = playground.tick(START_MS + 6000);
    assert_eq!(all_shown(&entries), ["(integer) 1"]);
    assert_eq!((status.keys.db, status.keys.listed.len()), (2, 1));
}

#[test]
fn the_first_suggestion_gives_a_client_what_it_waits_for() {
    for wait in ["BLPOP 'a b' 0", "BZPOPMIN z 0", "XREAD BLOCK 0 STREAMS s $", "SSUBSCRIBE c", "PSUBSCRIBE n?ws.*"] {
        let mut playground = playground();
        run(&mut playground, wait);
        let script = playground.suggest(None).remove(0).script;
        assert_eq!(playground.run(&script, START_MS).status.tabs[0].unread, 1, "{wait}: {script}");
    }
}

#[test]
fn however_clients_are_mixed_every_waiting_entry_has_a_waiting_tab() {
    const LINES: &str = ".client 1|.client 2|.client 3|.close 1|.close 2|.wait 2s|BLPOP l 0|BLPOP l 1|RPUSH l a|MULTI|\
        EXEC|SUBSCRIBE c|PUBLISH c hi|MONITOR|RESET|QUIT|HELLO 3|SELECT 1|CLIENT KILL TYPE normal|CLIENT UNPAUSE|\
        CLIENT KILL TYPE pubsub SKIPME no|CLIENT PAUSE 1000|CLIENT REPLY OFF|CLIENT REPLY SKIP|CONFIG SET timeout 1|\
        CONFIG SET maxclients 1|CONFIG SET maxclients 100|30 INCR n";
    let lines: Vec<_> = LINES.split('|').collect();
    for seed in 0..100 {
        let (mut rng, mut playground) = (fastrand::Rng::with_seed(seed), playground());
        let mut transcript = std::collections::BTreeMap::new();
        for _ in 0..40 {
            let Update { entries, status, .. } = match rng.choice(&lines).filter(|_| rng.u8(..8) > 0) {
                Some(line) => playground.run(line, START_MS),
                None => playground.apply(Input::Cancel, START_MS),
            };
            transcript.extend(entries.into_iter().map(|entry| (entry.id, entry)));
            let waits = |entry: &&Entry| matches!(entry.outcome, Outcome::Waiting | Outcome::Paused);
            let mut in_transcript: Vec<_> =
                transcript.values().filter(waits).map(|entry| entry.prompt.client).collect();
            in_transcript.sort_unstable();
            let waits = |tab: &&Tab| matches!(tab.activity, Activity::Blocked { .. } | Activity::Paused { .. });
            let in_tabs: Vec<_> = status.tabs.iter().filter(waits).map(|tab| tab.client).collect();
            assert_eq!(in_transcript, in_tabs, "seed {seed}");
        }
    }
}

#[test]
fn a_tab_has_the_keys_that_its_client_watches() {
    let mut playground = playground();
    let mut watching = |script| playground.run(script, START_MS).status.tabs.remove(0).watching;
    assert_eq!([watching("WATCH b a"), watching("MULTI\nEXEC")], [Some(names(&["a", "b"], 0)), None]);
}
