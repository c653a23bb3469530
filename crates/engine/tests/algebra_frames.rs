//! The picture of a combination ends on the reply, and takes the way that Redis takes.

use fastrand::Rng;
use glasskey_engine::{ClientId, Engine, Frame};
use glasskey_protocol::request;
use glasskey_structures::trace::topics::algebra::{AlgebraCell, AlgebraEvent, AlgebraHeader, AlgebraPlan};
use glasskey_structures::trace::{Cell, Event, Header, Subject};
use glasskey_structures::work;

/// `S` stands for sets, `Z` for a count and keys of either type, and `W` for their weights.
const COMMANDS: &str = "SINTER S|SUNION S|SDIFF S|SINTERSTORE out S|SUNIONSTORE out S|SDIFFSTORE out S|\
    SINTERCARD # S|SINTERCARD # S LIMIT 2|ZINTER # Z W A WITHSCORES|ZUNION # Z W A WITHSCORES|ZDIFF # Z WITHSCORES|\
    ZINTERSTORE out # Z W A|ZUNIONSTORE out # Z W A|ZDIFFSTORE out # Z|ZINTERCARD # Z|ZINTERCARD # Z LIMIT 2";

#[derive(Clone)]
struct Session {
    engine: Engine,
    client: ClientId,
}

impl Session {
    fn new() -> Self {
        let mut engine = Engine::new(1, 1_000);
        Self { client: engine.connect(), engine }
    }

    /// The integers and strings of the reply.
    fn reply(&mut self) -> Vec<String> {
        let reply = String::from_utf8(self.engine.receive(self.client)).unwrap();
        reply.lines().filter(|line| !line.starts_with(['*', '$'])).map(|line| line.replace(':', "")).collect()
    }

    fn run(&mut self, line: &str) -> Vec<String> {
        self.engine.send(self.client, &request::encode(&line.split(' ').collect::<Vec<_>>()));
        self.reply()
    }

    fn trace(&mut self, line: &str) -> Frame {
        let words: Vec<_> = line.split(' ').map(str::as_bytes).collect();
        let frames = self.engine.run_traced(self.client, &words, 200);
        frames.into_iter().find(|frame| frame.subject == Subject::Combination).expect(line)
    }

    fn fill(&mut self, command: &str, count: usize) {
        (0..count).for_each(|number| _ = self.run(&format!("{command} {number}")));
    }
}

fn random_line(template: &str, rng: &mut Rng) -> String {
    let count = rng.choice([1, 2, 2, 3, 3, 8]).unwrap();
    let words = template.split(' ').map(|word| {
        let mut several = |choices: &str| {
            let choices: Vec<_> = choices.split(' ').collect();
            (0..count).map(|_| *rng.choice(&choices).unwrap()).collect::<Vec<_>>().join(" ")
        };
        match word {
            "#" => count.to_string(),
            "S" => several("s0 s1 s2 s3 s4 s0 s1 s2 s3 s4 none"),
            "Z" => several("z0 z1 z2 z3 z4 z0 z1 s0 s1 s2 none"),
            "W" => format!("WEIGHTS {}", several("1 2 0 -0.5 inf")),
            "A" => format!("AGGREGATE {}", rng.choice(["SUM", "MIN", "MAX", "COUNT"]).unwrap()),
            _ => word.into(),
        }
    });
    words.collect::<Vec<_>>().join(" ")
}

fn events(frame: &Frame) -> impl DoubleEndedIterator<Item = &AlgebraEvent> {
    frame.steps.iter().map(|step| if let Event::Algebra(event) = &step.event { event } else { panic!("{step:?}") })
}

#[test]
fn the_drawn_result_is_the_reply_and_tracing_changes_nothing() {
    for seed in 0..16 {
        let (rng, mut traced) = (&mut Rng::with_seed(seed), Session::new());
        traced.run("CONFIG SET set-max-listpack-entries 6 set-max-intset-entries 9 zset-max-listpack-entries 6");
        let (range, prefix) = (rng.choice([5, 12, 60]).unwrap(), rng.choice(["", "m"]).unwrap());
        for key in 0..5 {
            for _ in 0..rng.choice([2, range, 2 * range]).unwrap() {
                traced.run(&format!("SADD s{key} {prefix}{}", rng.u32(..range)));
                traced.run(&format!("ZADD z{key} {} {prefix}{}", rng.i8(-3..9), rng.u32(..range)));
            }
        }
        let mut twin = traced.clone();
        for template in COMMANDS.split('|').cycle().take(48) {
            let line = random_line(template, rng);
            let (frame, reply) = (traced.trace(&line), traced.reply());
            assert_eq!(reply, twin.run(&line), "{line}");
            assert_eq!(frame.played(), frame.after, "{line}");
            assert!(frame.steps.len() < 70, "{line}");

            let (result, stride) = (&frame.after.rows[1], if line.starts_with('Z') { 2 } else { 1 });
            let mut drawn = Vec::new();
            for placed in &result.cells {
                let Cell::Algebra(AlgebraCell::AlgebraMember(it)) = &placed.cell else { panic!("{placed:?}") };
                drawn.extend([it.member.text.clone()].into_iter().chain(it.score.clone()));
            }
            if line.contains("CARD") {
                assert_eq!((reply, drawn.len()), (vec![result.len.to_string()], 0), "{line}");
                continue;
            }
            let read = if stride == 2 { "ZRANGE out 0 -1 WITHSCORES" } else { "SMEMBERS out" };
            let members = if line.contains("STORE") { traced.clone().run(read) } else { reply };
            assert_eq!(result.len * stride, members.len(), "{line}");
            assert_eq!(drawn, members[..members.len().min(8 * stride)], "{line}");

            // The arithmetic of an intersection arrives at the score that is kept.
            for (event, next) in events(&frame).zip(events(&frame).skip(1)) {
                if let (AlgebraEvent::AlgebraProbed { sum: Some(sum), .. }, AlgebraEvent::AlgebraKept { score, .. }) =
                    (event, next)
                {
                    assert!(frame.after.rows[0].len > 5 || score.as_ref() == Some(&sum.total), "{line}");
                }
            }
        }
        assert_eq!(traced.engine.save_rdb(), twin.engine.save_rdb());
    }
}

fn effort(frame: &Frame) -> (usize, usize) {
    let Header::Algebra(AlgebraHeader::AlgebraResult { walked, lookups, .. }) = frame.after.rows[1].header else {
        panic!("no result")
    };
    (walked, lookups)
}

#[test]
fn only_what_redis_walks_is_walked() {
    let mut session = Session::new();
    [("SADD big", 2000), ("SADD twin", 2000), ("SADD few", 3)].into_iter().for_each(|(add, n)| session.fill(add, n));
    for (line, expected) in [
        ("SINTER big few", (3, 3)),
        ("SINTER few big few", (3, 3)),
        ("ZINTERCARD 2 big twin LIMIT 5", (5, 5)),
        ("SINTER big none", (0, 0)),
        ("SDIFF big few big", (0, 0)),
        ("ZDIFF 2 big big", (0, 0)),
        ("SDIFF few big", (3, 3)),
        ("SDIFF big few twin", (2000, 2000)),
        ("SDIFF big few few", (2006, 0)),
        ("SUNION few big", (2003, 0)),
    ] {
        let start = work::so_far();
        assert_eq!(effort(&session.trace(line)), expected, "{line}");
        let steps = work::since(start).steps as usize;
        assert!((expected.0..200 + 40 * expected.0).contains(&steps), "{line} took {steps} steps");
    }
}

#[test]
fn only_sorted_sets_count_missing_keys_when_they_choose_how_to_subtract() {
    let mut session = Session::new();
    [("SADD a", 10), ("SADD b", 1)].into_iter().for_each(|(add, count)| session.fill(add, count));
    for (line, expected) in [("SDIFF a b none", true), ("ZDIFF 3 a b none", false)] {
        let frame = session.trace(line);
        let Some(AlgebraEvent::AlgebraPlanned { plan, .. }) = events(&frame).next() else { panic!("no plan") };
        assert!(matches!(plan, AlgebraPlan::Difference { asks, .. } if *asks == expected), "{line}");
    }
}
