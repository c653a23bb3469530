use glasskey_playground::{Activity, Remark};

use super::*;
use glasskey_playground::Input;

fn message(channel: &str, text: &str) -> String {
    format!("1) \"message\"\n2) \"{channel}\"\n3) \"{text}\"")
}

fn counts(entry: &Entry) -> Option<(u32, u32)> {
    if let Outcome::Received { messages, kept, .. } = entry.outcome { Some((messages, kept)) } else { None }
}

#[test]
fn each_channel_of_a_subscribe_gets_a_reply() {
    let entry = last(&mut playground(), "SUBSCRIBE a b");
    let expected = "1) \"subscribe\"\n2) \"a\"\n3) (integer) 1\n1) \"subscribe\"\n2) \"b\"\n3) (integer) 2";
    assert_eq!((shown(&entry).as_str(), entry.remark), (expected, Some(Remark::Subscribed)));
}

#[test]
fn a_message_follows_the_command_that_caused_it() {
    let entries = run(&mut playground(), "SUBSCRIBE a\n.client 2\nPUBLISH a one\nPUBLISH b no\nPUBLISH a two");
    let expected = ["(integer) 1", &message("a", "one"), "(integer) 0", "(integer) 1", &message("a", "two")];
    assert_eq!(all_shown(&entries[2..]), expected);
    assert_eq!(entries[3].prompt.client, 1);
}

#[test]
fn an_expiry_is_announced_as_time_passes() {
    let mut playground = playground();
    run(&mut playground, "CONFIG SET notify-keyspace-events Ex\nSET k v EX 1\nSUBSCRIBE __keyevent@0__:expired");
    assert!(playground.tick(START_MS + 500).entries.is_empty());
    assert_eq!(all_shown(&playground.tick(START_MS + 2000).entries), [message("__keyevent@0__:expired", "k")]);
}

#[test]
fn a_message_does_not_end_a_wait() {
    let mut playground = playground();
    let entries = run(&mut playground, "HELLO 3\nSUBSCRIBE a\nBLPOP l 0\n.client 2\nPUBLISH a hi");
    assert_eq!((shown(&entries[2]).as_str(), shown(&entries[5])), ("Waiting", message("a", "hi")));
}

#[test]
fn a_flood_is_counted_and_its_start_is_kept() {
    let mut playground = playground();
    let entry = last(&mut playground, "SUBSCRIBE a\n.client 2\n.fill 3000 PUBLISH a {i}");
    assert_eq!(counts(&entry), Some((3000, 1000)));
    assert!(shown(&entry).starts_with(&message("a", "1")));
    assert_eq!(playground.unfold(entry.id, 3).unwrap().lines.len(), 3000);
}

#[test]
fn a_long_script_with_many_monitors_loses_no_line_and_stays_short() {
    let mut playground = playground();
    (2..=30).for_each(|client| drop(run(&mut playground, &format!(".client {client}\nMONITOR"))));
    let entries = run(&mut playground, &format!(".client 1\n{}", "INCR n\n".repeat(500)));
    let lines: u32 = entries.iter().filter_map(counts).map(|(messages, _)| messages).sum();
    assert_eq!(lines, 29 * 500);
    assert!(entries.len() < 450, "{}", entries.len());
}

#[test]
fn cancelling_stops_the_listening() {
    for listen in ["SUBSCRIBE a", "MONITOR"] {
        let mut playground = playground();
        run(&mut playground, listen);
        let Update { entries, status, .. } = playground.apply(Input::Cancel, START_MS);
        assert_eq!((shown(&entries[0]).as_str(), &status.tabs[0].activity), ("StoppedListening", &Activity::Ready));
        assert_eq!(reply(&mut playground, ".client 2\nPUBLISH a hi"), "(integer) 0");
    }
}

#[test]
fn a_pasted_tutorial_gets_its_second_terminal() {
    let mut playground = playground();
    let entries = run(&mut playground, "SELECT 1\nSUBSCRIBE a\nPUBLISH a hi\nUNSUBSCRIBE a");
    assert_eq!(entries.iter().map(|entry| entry.prompt.client).collect::<Vec<_>>(), [1, 1, 2, 1, 1]);
    assert_eq!((entries[2].prompt.db, entries[2].remark), (1, Some(Remark::HandedOver { from: 1 })));
    assert_eq!(shown(&entries[3]), message("a", "hi"));
    assert!(reply(&mut playground, "MONITOR\nSET k v").ends_with("\"SET\" \"k\" \"v\""));
}

#[test]
fn a_command_that_is_meant_for_the_subscriber_gets_the_error() {
    let is_refused = |entry: &Entry| shown(entry).starts_with("(error) ERR Can't execute 'get'");
    let mut subscriber = playground();
    run(&mut subscriber, "SUBSCRIBE a");
    assert!(is_refused(&last(&mut subscriber, "GET k")));
    assert!(is_refused(&last(&mut playground(), ".client 1\nSUBSCRIBE a\nGET k")));
    assert!(is_refused(&run(&mut playground(), "a:1> SUBSCRIBE a\na:1(subscribed mode)> GET k")[1]));
}
