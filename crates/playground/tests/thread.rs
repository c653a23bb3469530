//! The turns of the thread agree with the transcript and the tabs.

use fastrand::Rng;
use glasskey_playground::{Activity, Entry, Input, Outcome, Playground, Status};
use glasskey_structures::trace::topics::thread::{Stance, ThreadAside, ThreadCell, Turn, TurnEnding};
use glasskey_structures::trace::{Aside, Cell, Frame};

const NOW: i64 = 1_800_000_000_000;

/// `K` is a key or a channel, and `N` a small number.
const LINES: &str = "MULTI|MULTI|EXEC|EXEC|EXEC|DISCARD|WATCH K|UNWATCH|PUBLISH K hi|SPUBLISH K hi|SUBSCRIBE K|\
    PSUBSCRIBE K*|SSUBSCRIBE K|UNSUBSCRIBE|PUNSUBSCRIBE|SUNSUBSCRIBE|PUBSUB CHANNELS|PUBSUB NUMSUB K|PUBSUB NUMPAT|\
    PUBSUB SHARDCHANNELS|PUBSUB SHARDNUMSUB K|PUBSUB HELP|RESET|RESET|QUIT|BLPOP K K N|BLMOVE K K LEFT LEFT N|\
    BZPOPMIN K N|RPUSH K x|RPUSH K x y|ZADD K 1 x|DEL K|LRANGE K 0 -1|INCR K|NOSUCH|GET|CLIENT UNBLOCK N|\
    CLIENT KILL ID N|CLIENT PAUSE 500 WRITE|EVAL \"for i = 1, 99 do end return redis.call('RPUSH', KEYS[1], 1)\" 1 K|.fill 30 RPUSH K {i}|\
    .wait Ns|.close N|.client N|.client N|.client N|.client N|.client N|.client N|.client N|.client N|.client N";

fn random_line(rng: &mut Rng) -> String {
    let template = rng.choice(LINES.split('|').collect::<Vec<_>>()).unwrap();
    let word = |word: &str| match word {
        "K" | "K*" => word.replace('K', rng.choice(["a", "b"]).unwrap()),
        "N" | "Ns" => word.replace('N', &rng.u8(1..6).to_string()),
        _ => word.into(),
    };
    template.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn turns_of(frame: &Frame) -> Vec<Turn> {
    let turn = |cell: &Cell| match cell {
        Cell::Thread(ThreadCell::ThreadTurn { turn }) => (**turn).clone(),
        other => panic!("{other:?} is no turn"),
    };
    frame.after.rows[0].cells.iter().map(|placed| turn(&placed.cell)).collect()
}

fn facts_of(frame: &Frame) -> &ThreadAside {
    let [Aside::Thread(facts)] = &frame.asides[..] else { panic!("the frame has its lanes") };
    facts
}

fn total_of(frame: &Frame) -> usize {
    let ThreadAside::ThreadLanes { forgotten, .. } = facts_of(frame);
    *forgotten as usize + frame.steps.len()
}

fn check_stances(frame: &Frame, status: &Status, context: &str) {
    let (ThreadAside::ThreadLanes { lanes, .. }, turns) = (facts_of(frame), turns_of(frame));
    for lane in lanes {
        let stance = turns.iter().rfind(|turn| turn.client == lane.client).map_or(&lane.stance, |turn| &turn.stance);
        let activity = status.tabs.iter().find(|tab| tab.client == lane.client).map(|tab| &tab.activity);
        let agrees = match (stance, activity) {
            (Stance::Blocked { on, .. }, Some(Activity::Blocked { keys, .. })) => on.text == keys.first[0],
            (Stance::Subscribed { on, .. }, Some(Activity::Subscribed { to })) => on.text == to.first[0],
            (Stance::InMulti { queued }, Some(Activity::InMulti { queued: in_tab })) => queued == in_tab,
            (Stance::Paused, Some(Activity::Paused { .. })) | (Stance::Idle, Some(Activity::Ready) | None) => true,
            _ => false,
        };
        assert!(agrees, "{context}: client {} is {stance:?}, and its tab {activity:?}", lane.client);
    }
}

fn check_reply(turn: &Turn, entry: &Entry, context: &str) {
    let reply = match &entry.outcome {
        Outcome::Replied { reply, .. } => reply.lines[0].iter().map(|piece| piece.text.as_str()).collect(),
        other => format!("{other:?}"),
    };
    let expected = match &turn.ending {
        TurnEnding::Failed => "(error)".into(),
        TurnEnding::Queued => "QUEUED".into(),
        TurnEnding::Aborted => "(nil)".into(),
        TurnEnding::Executed if turn.call_count == 0 => "(empty array)".into(),
        TurnEnding::Executed => "1)".into(),
        TurnEnding::Blocked => "Waiting".into(),
        TurnEnding::Paused => "Paused".into(),
        TurnEnding::Held => "Held".into(),
        _ if turn.command.name.ends_with("PUBLISH") => {
            format!("(integer) {}", turn.deliveries.iter().map(|delivery| delivery.messages).sum::<u64>())
        }
        _ => return assert!(!reply.starts_with("(error)") && reply != "QUEUED", "{context}: {reply}"),
    };
    assert!(reply.trim_start().starts_with(&expected), "{context}: {reply} for {turn:?}");
    assert!(turn.calls.iter().map(|call| call.length).sum::<u64>() <= turn.length, "{context}");
}

#[test]
fn each_command_has_the_turn_that_its_reply_tells_of() {
    for seed in 0..25 {
        let (rng, mut playground) = (&mut Rng::with_seed(seed), Playground::new(seed, NOW));
        let mut total = 0;
        for round in 0..150 {
            let line = random_line(rng);
            let context = format!("seed {seed}, round {round}, {line}");
            let (update, frame) = (playground.run(&line, NOW), playground.turns());
            assert_eq!(frame.played(), frame.after, "{context}");
            assert!(frame.steps.len() <= 100);
            check_stances(&frame, &update.status, &context);
            let added = total_of(&frame) - std::mem::replace(&mut total, total_of(&frame));
            if !line.starts_with('.') {
                let turns = turns_of(&frame);
                let own = &turns[turns.len() - added];
                assert!(line.starts_with(&own.command.name), "{context}: {own:?}");
                let entry = update.entries.iter().find(|entry| entry.prompt.client == own.client).unwrap();
                check_reply(own, entry, &context);
            }
        }
    }
}

#[test]
fn a_command_is_delayed_by_the_other_clients_turns_since_it_arrived() {
    for seed in 0..40 {
        let (rng, mut playground) = (&mut Rng::with_seed(seed), Playground::new(seed, NOW));
        for _ in 0..3 {
            playground.run(&(0..15).map(|_| random_line(rng)).collect::<Vec<_>>().join("\n"), NOW);
        }
        let turns = turns_of(&playground.turns());
        for (index, turn) in turns.iter().enumerate() {
            let ahead =
                turns[..index].iter().filter(|other| other.arrival == turn.arrival && other.client != turn.client);
            let length = ahead.map(|other| other.length).sum();
            assert!(turn.delay.as_ref().is_none_or(|delay| delay.length == length), "seed {seed}: {turn:?}");
        }
    }
}

#[test]
fn separate_inputs_and_fills_delay_nobody() {
    let mut playground = Playground::new(1, NOW);
    playground.run(".fill 500 SADD big m{i}\n.client 2\nSMEMBERS big\n.client 3\nGET a", NOW);
    playground.run(".client 1\nGET a", NOW);
    let turns = turns_of(&playground.turns());
    let delays: Vec<_> = turns.iter().map(|turn| (turn.runs, turn.delay.as_ref().unwrap().length)).collect();
    assert_eq!(delays, [(500, 0), (1, 0), (1, turns[1].length), (1, 0)]);
}

#[test]
fn a_transaction_is_one_turn_with_its_commands_inside() {
    let mut playground = Playground::new(1, NOW);
    playground.run("MULTI\nINCR a\nEVAL \"return redis.call('GET', 'a')\" 0\nEXEC", NOW);
    let exec = turns_of(&playground.turns()).pop().unwrap();
    assert_eq!(exec.calls.iter().map(|call| &call.command.name).collect::<Vec<_>>(), ["INCR", "EVAL"]);
    assert_eq!((exec.ending, exec.call_count), (TurnEnding::Executed, 2));
}

#[test]
fn stopping_inside_an_input_and_going_on_changes_no_turn() {
    for seed in 0..8 {
        let (rng, mut playground) = (&mut Rng::with_seed(seed), Playground::new(seed, NOW));
        let mut now = NOW;
        for _ in 0..6 {
            playground.run(&(0..10).map(|_| random_line(rng)).collect::<Vec<_>>().join("\n"), now);
            now += 700;
            playground.tick(now);
        }
        playground.run(".wait 1ms", now);
        let live = playground.turns().after;
        for position in (0..60).step_by(7).chain([u32::MAX]) {
            playground.apply(Input::Travel { position }, now);
        }
        assert!(playground.turns().after == live, "seed {seed}");
    }
}
