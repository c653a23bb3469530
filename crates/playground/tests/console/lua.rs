//! A checkpoint outlasts the scripts that run after it, and gives back Lua as it was.

use std::cell::Cell;
use std::rc::Rc;

use glasskey_playground::{Input, Playground};

use crate::{START_MS, all_shown, playground, run};

/// Enough work to earn a checkpoint.
const COSTLY: &str = ".fill 15000 PING";
const LIBRARY: &str = r##"FUNCTION LOAD REPLACE "#!lua name=l\nlocal seen={} redis.register_function('note',function(keys,args) seen[#seen+1]={keys,args,redis.pcall('INCR',keys[1]),redis.call('LRANGE','l',0,-1),math.random(999),redis.acl_check_cmd('GET','k')} return cjson.encode(seen) end)""##;
/// Each leaves a trace in a heap.
const DEEDS: [&str; 12] = [
    LIBRARY,
    "FCALL note 1 n a b",
    "FCALL note 1 l",
    "RPUSH l x",
    r#"EVAL "return math.random(999)" 0"#,
    r#"EVAL "cjson.encode_number_precision(ARGV[1]) error('late')" 0 5"#,
    r#"EVAL "redis.setresp(3) return {redis.call('CONFIG','GET','x')}" 0"#,
    r#"EVAL "return {{double=1.5},{map={a=true}},#string.rep('x',70000)}" 0"#,
    r#"EVAL "not Lua" 0"#,
    r##"FUNCTION LOAD "#!lua name=m\nredis.register_function('note',function() end)""##,
    "HELLO 3",
    "HELLO 2",
];
const PROBE: &str = r##"FCALL note 1 n
EVAL "return {math.random(999),cjson.encode(1/3),tostring(os.clock()),tostring({}),collectgarbage('count')*1024}" 0
FUNCTION LOAD "#!lua name=p\nredis.register_function('p',function() return {tostring(os.clock()),tostring({})} end)"
FCALL p 0
INFO memory"##;

fn run_each(playground: &mut Playground, lines: &[&str]) {
    lines.iter().for_each(|line| drop(run(playground, line)));
}

/// Runs `kept` and `undone`, goes back, compares with a run of `kept` alone, and says how many steps were replayed.
fn replayed_by_undo(kept: &[&str], undone: &[&str]) -> u32 {
    let (mut traveller, mut direct, replayed) = (playground(), playground(), Rc::new(Cell::new(0)));
    let count = replayed.clone();
    traveller.on_progress(move |at| count.set(count.get() + u32::from(at.is_replay && at.origin > 0 && at.runs == 0)));
    run_each(&mut traveller, kept);
    run_each(&mut direct, kept);
    let expected = all_shown(&run(&mut direct, PROBE));
    // The second journey starts from an interpreter that was itself rebuilt.
    for _ in 0..2 {
        run_each(&mut traveller, undone);
        replayed.set(0);
        traveller.apply(Input::Travel { position: kept.len() as u32 }, START_MS);
        let shown = all_shown(&run(&mut traveller, PROBE));
        assert_eq!(shown[shown.len() - expected.len()..], expected, "{kept:#?}");
    }
    replayed.get()
}

#[test]
fn undoing_scripts_replays_nothing_before_the_checkpoint() {
    for seed in 0..4 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut deeds = |count| (0..count).map(|_| rng.choice(DEEDS).unwrap()).collect::<Vec<_>>();
        let kept = [vec![LIBRARY], deeds(25), vec![COSTLY], deeds(2)].concat();
        assert_eq!(replayed_by_undo(&kept, &[deeds(6), vec![COSTLY]].concat()), 2, "seed {seed}");
    }
}

#[test]
fn journals_go_on_after_whatever_makes_a_new_interpreter() {
    for renewal in [".crash", "SCRIPT FLUSH", "FUNCTION FLUSH", "DEBUG RELOAD"] {
        let kept = [&DEEDS[..], &["SAVE", renewal], &DEEDS[1..], &DEEDS, &[COSTLY]].concat();
        assert_eq!(replayed_by_undo(&kept, &DEEDS), 0, "{renewal}");
    }
}

#[test]
fn evicted_scripts_are_released_again() {
    assert_eq!(replayed_by_undo(&[r#".fill 600 EVAL "return {i}" 0"#, COSTLY], &DEEDS), 0);
}

#[test]
fn a_journal_ends_at_its_bounds_and_still_serves_what_came_before() {
    let long_run = r#"EVAL "local s=string.rep('x',1e6) for i=1,100 do s:upper() end return math.random(9)" 0"#;
    let long_answer = r#"EVAL "redis.call('SETRANGE','big',7e6,'x') return #redis.call('GET','big')" 0"#;
    for excess in [long_run, long_answer] {
        assert_eq!(replayed_by_undo(&[DEEDS[4], COSTLY, excess, COSTLY], &[DEEDS[4]]), 2, "{excess}");
    }
}
