//! The pictures of streams and of field deadlines tell the truth, whatever the command.

mod session;

use std::collections::BTreeSet;

use fastrand::Rng;
use glasskey_engine::Frame;
use glasskey_engine::commands::{self, Group};
use glasskey_structures::trace::topics::deadlines::{DeadlineCell, DeadlineEvent};
use glasskey_structures::trace::topics::stream::{StreamCell, StreamEvent};
use glasskey_structures::trace::{Cell, Event, Look, Placed, Scene, Subject};
use session::Session;

/// `#` is a recent ID, `%` a small number, and `a|b` a choice.
const STREAM_COMMANDS: &[&str] = &[
    "XADD s * n %",
    "XADD s * n %",
    "XADD s * n % other|长 %",
    "XADD s IDMP p % * n %",
    "XADD s KEEPREF|DELREF|ACKED MAXLEN ~|= %0 * n %",
    "XSETID s #",
    "XCFGSET s IDMP-MAXSIZE 2",
    "XIDMPRECORD s p % #",
    "XLEN s",
    "XRANGE s -|# +|# COUNT %",
    "XREVRANGE s +|# -|# COUNT %",
    "XREAD COUNT % STREAMS s 0|#|$|+",
    "XDEL s # #",
    "XDELEX s KEEPREF|DELREF|ACKED IDS 2 # #",
    "XACKDEL s g|h KEEPREF|DELREF|ACKED IDS 1 #",
    "XTRIM s MINID ~|= # KEEPREF|DELREF|ACKED",
    "XTRIM s MAXLEN ~ % LIMIT %",
    "XGROUP CREATE s g|h|ga|% 0|$|# MKSTREAM",
    "XGROUP SETID s g|h 0|$|#",
    "XGROUP DESTROY s h|%",
    "XGROUP CREATECONSUMER|DELCONSUMER s g|h ann|%",
    "XREADGROUP GROUP g|h|ga|% ann|bo COUNT % STREAMS s >|>|0",
    "XREADGROUP GROUP g|h cy COUNT % CLAIM %00 STREAMS s >",
    "XREADGROUP GROUP g|h bo COUNT 1 NOACK STREAMS s >",
    "XACK s g|h # #",
    "XNACK s g|h SILENT|FAIL|FATAL IDS 2 # # FORCE",
    "XPENDING s g|h",
    "XPENDING s g|h - + % ann|bo",
    "XCLAIM s g bo 0|%00 # # IDLE %00 FORCE|JUSTID LASTID #",
    "XAUTOCLAIM s g|h bo %00 0 COUNT %",
    "XINFO STREAM|GROUPS s",
];

const DEADLINE_COMMANDS: &[&str] = &[
    "HSET s f%% %",
    "HSET s f% % f% %",
    "HSETEX s PX %%1 FIELDS 2 f%% % f% %",
    "HSETEX s PX %%%1 FIELDS 2 f%% % f%% %",
    "HPEXPIRE s %%% FIELDS 3 f% f% f%%",
    "HEXPIRE s % NX|XX|GT|LT FIELDS 1 f%",
    "HEXPIREAT|HPEXPIREAT s %%%% FIELDS 1 f%",
    "HPERSIST|HTTL|HPTTL|HEXPIRETIME|HPEXPIRETIME|HGETDEL s FIELDS 2 f% f%%",
    "HGETEX s PX|EX %1 FIELDS 1 f%",
    "HGETEX s PERSIST FIELDS 1 f%",
    "HGET|HDEL|HEXISTS s f%",
    "HINCRBY s f% 1",
    "HRANDFIELD s %",
];

impl Session {
    fn after(lines: &[&str]) -> Self {
        let mut session = Self::new(1);
        lines.iter().for_each(|line| _ = session.run(line));
        session
    }

    fn trace(&mut self, line: &str, max_steps: usize) -> (Option<Frame>, String) {
        (self.film(line, max_steps).into_iter().find(|frame| frame.subject == Subject::Key), self.reply())
    }
}

fn fill_in(template: &str, ids: &[String], rng: &mut Rng) -> String {
    let word = |word: &str| match rng.choice(word.split('|').collect::<Vec<_>>()).unwrap() {
        "#" => rng.choice(&ids[ids.len().saturating_sub(15)..]).unwrap().clone(),
        word => word.chars().map(|one| if one == '%' { rng.digit(7) } else { one }).collect(),
    };
    template.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn cells(scene: &Scene) -> impl Iterator<Item = (&Placed, &StreamCell)> {
    let all = scene.rows.iter().flat_map(|row| &row.cells);
    all.filter_map(|placed| if let Cell::Stream(cell) = &placed.cell { Some((placed, cell)) } else { None })
}

/// At every paused step the focus is in the window, and so is the node of each entry.
fn check_steps(frame: &Frame, line: &str) {
    let mut scene = frame.before.clone();
    for step in &frame.steps {
        step.writes.iter().for_each(|write| scene.apply(write));
        for spot in step.focus.iter().filter(|spot| spot.len == 1) {
            let shown = scene.row(spot.row).is_some_and(|row| row.cells.iter().any(|it| it.index == spot.index));
            assert!(shown, "{line}: {:?}", step.event);
        }
        for (entry, _) in cells(&scene).filter(|(_, cell)| matches!(cell, StreamCell::StreamEntry { .. })) {
            let holds = |(node, cell): (&Placed, &StreamCell)| match cell {
                StreamCell::StreamNode { live, deleted, .. } => {
                    (node.offset..node.offset + live + deleted).contains(&entry.index)
                }
                _ => false,
            };
            assert!(cells(&scene).any(holds), "{line}: {:?}", step.event);
        }
    }
}

/// Plays random commands on a traced engine and an untraced twin, and lets `check` see each frame with its reply.
fn play(setup: &[&str], templates: &[&str], seed: u64, check: impl Fn(&str, &Frame, &str)) {
    let rng = &mut Rng::with_seed(seed);
    let (mut traced, mut twin, mut ids) = (Session::after(setup), Session::after(setup), vec!["1-0".to_owned()]);
    let max_steps = if seed % 5 == 4 { 3 } else { 400 };
    for round in 0..200 {
        let template = if round < seed % 3 * 20 { templates[0] } else { rng.choice(templates).unwrap() };
        let line = fill_in(template, &ids, rng);
        let (frame, reply) = traced.trace(&line, max_steps);
        if let Some(frame) = frame {
            let context = format!("seed {seed}, {line}");
            assert_eq!(frame.before, twin.engine.scene(0, b"s", Look::SameCellsAs(&frame.before)), "{context}");
            assert_eq!(frame.played(), frame.after, "{context}");
            check_steps(&frame, &context);
            if max_steps > 3 && !reply.starts_with('-') {
                check(&line, &frame, &reply);
            }
        }
        assert_eq!(reply, twin.run(&line));
        ids.extend(reply.lines().nth(1).filter(|_| line.starts_with("XADD")).map(str::to_owned));
        let now = traced.engine.now() + rng.choice([0, 0, 1, 40, 300]).unwrap();
        [&mut traced, &mut twin].into_iter().for_each(|session| session.engine.set_time(now));
    }
    traced.engine.validate();
    assert_eq!(traced.engine.save_rdb(), twin.engine.save_rdb());
}

/// The steps account for the number that a reply begins with.
fn check_stream_reply(line: &str, frame: &Frame, reply: &str) {
    let command = line.split(' ').next().unwrap();
    let counted = frame.steps.iter().map(|step| match (command, &step.event) {
        ("XRANGE" | "XREVRANGE", Event::Stream(StreamEvent::StreamRead { count, .. }))
        | ("XLEN", Event::Stream(StreamEvent::StreamCounted { live: count, .. }))
        | ("XDEL" | "XTRIM", Event::Stream(StreamEvent::StreamNodesFreed { entries: count, .. }))
        | ("XTRIM", Event::Stream(StreamEvent::StreamTrimFlagged { count })) => *count,
        ("XDEL", Event::Stream(StreamEvent::StreamEntryFlagged { .. })) => 1,
        _ => 0,
    });
    if ["XRANGE", "XREVRANGE", "XLEN", "XDEL", "XTRIM"].contains(&command) {
        let replied = reply.lines().next().unwrap()[1..].parse().unwrap_or(0);
        assert_eq!(counted.sum::<usize>(), replied, "{line}");
    }
}

#[test]
fn before_plus_writes_is_after_for_every_stream_command() {
    let is_tried =
        |name: &str| STREAM_COMMANDS.iter().any(|line| line.starts_with(&format!("{} ", name.to_uppercase())));
    assert!(commands::all().filter(|command| command.group == Group::Stream).all(|command| is_tried(command.name)));
    for seed in 0..12 {
        let limits = ["entries 1", "entries 3", "entries 100", "bytes 60"][seed as usize % 4];
        let setup = [&format!("CONFIG SET stream-node-max-{limits}"), "XGROUP CREATE s g 0 MKSTREAM"];
        play(&setup, STREAM_COMMANDS, seed, check_stream_reply);
    }
}

#[test]
fn before_plus_writes_is_after_for_field_deadlines() {
    for seed in 0..12 {
        let limit = format!("CONFIG SET hash-max-listpack-entries {}", [0, 12, 512, 4][seed as usize % 4]);
        play(&[&limit, &format!("DEBUG SET-ACTIVE-EXPIRE {}", seed % 2)], DEADLINE_COMMANDS, seed, |_, _, _| ());
    }
}

fn stream_of(entries: u64, per_node: u64) -> Session {
    let mut session = Session::after(&[&format!("CONFIG SET stream-node-max-entries {per_node}")]);
    (1..=entries).for_each(|number| _ = session.run(&format!("XADD s {}-0 n {number}", number * 50)));
    session
}

/// Redis 8.8.0 reports `radix-tree-nodes` 12 for this stream.
#[test]
fn the_drawn_tree_is_the_one_that_xinfo_counts() {
    let mut session = stream_of(12, 3);
    let scene = session.engine.look(0, b"s").unwrap().after;
    let paths = cells(&scene).filter_map(|(_, cell)| match cell {
        StreamCell::StreamNode { path, .. } => Some(path),
        _ => None,
    });
    let below_root: BTreeSet<_> = paths.flatten().map(|edge| edge.to).collect();
    assert_eq!(below_root.len() + 1, 12);
    assert!(session.run("XINFO STREAM s").contains("radix-tree-nodes\r\n:12\r\n"));
}

#[test]
fn a_group_is_drawn_as_xpending_lists_it() {
    let mut session = stream_of(9, 4);
    session.run("XGROUP CREATE s g 100 ENTRIESREAD 2");
    session.run("XREADGROUP GROUP g ann COUNT 3 STREAMS s >");
    session.engine.set_time(3_000);
    session.run("XCLAIM s g bo 0 200-0");
    session.engine.set_time(3_500);
    let (frame, reply) = session.trace("XPENDING s g - + 10", 400);
    let frame = frame.unwrap();
    let drawn = cells(&frame.after).filter_map(|(_, cell)| match cell {
        StreamCell::StreamDelivery { id, consumer, deliveries, delivered_at, .. } => {
            Some(format!("{} {} :{} :{deliveries}", id.text, consumer.as_ref()?.text, frame.now - delivered_at))
        }
        _ => None,
    });
    let listed: Vec<_> = reply.lines().filter(|line| !line.starts_with(['*', '$'])).collect();
    assert_eq!(drawn.collect::<Vec<_>>().join(" "), listed.join(" "));
    assert_eq!(listed[4..8], ["200-0", "bo", ":500", ":2"]);
    let is_at_fifth = |cell: &StreamCell| matches!(cell, StreamCell::StreamGroup { passed: 5, lag: Some(4.0), .. });
    assert!(cells(&frame.after).any(|(_, cell)| is_at_fifth(cell)));
}

#[test]
fn a_frame_of_a_large_stream_is_a_small_window() {
    let mut session = stream_of(3000, 10);
    session.run("XGROUP CREATE s g 0");
    for line in ["XREADGROUP GROUP g ann STREAMS s >", "XRANGE s 70010 +", "XACK s g 90000", "XTRIM s MAXLEN 1005"] {
        let frame = session.trace(line, 400).0.unwrap();
        assert!(cells(&frame.before).chain(cells(&frame.after)).count() < 50 && frame.steps.len() < 12, "{line}");
    }
}

#[test]
fn a_tables_fields_are_drawn_soonest_first_and_the_first_expires() {
    let mut session = Session::after(&[
        "CONFIG SET hash-max-listpack-entries 0",
        "DEBUG SET-ACTIVE-EXPIRE 0",
        "HSET s a 1 b 2 c 3",
        "HPEXPIRE s 900 FIELDS 1 a",
        "HPEXPIRE s 100 FIELDS 1 c",
    ]);
    session.engine.set_time(1_200);
    let frame = session.trace("HGET s c", 400).0.unwrap();
    let time_left = |scene: &Scene| -> Vec<(String, f64)> {
        let due = scene.rows.iter().flat_map(|row| &row.cells).filter_map(|placed| match &placed.cell {
            Cell::Deadline(DeadlineCell::DeadlineField { field, deadline }) => Some((field, deadline)),
            _ => None,
        });
        due.map(|(field, deadline)| (field.text.clone(), deadline - frame.now)).collect()
    };
    assert_eq!(time_left(&frame.before), [("c".into(), -100.0), ("a".into(), 700.0)]);
    assert!(matches!(frame.steps[0].event, Event::Deadline(DeadlineEvent::DeadlinePassed { named: true, .. })));
    assert_eq!(time_left(&frame.after), [("a".into(), 700.0)]);
    assert_eq!(session.run("HPTTL s FIELDS 1 a"), "*1\r\n:700\r\n");
}
