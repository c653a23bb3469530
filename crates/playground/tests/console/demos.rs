use glasskey_playground::Subject;
use glasskey_playground::lenses::keyspace::Aim;
use glasskey_playground::lenses::thread::demos::ThreadAim;
use glasskey_structures::trace::Header;
use glasskey_structures::trace::topics::eviction::EvictionHeader;

use super::*;

/// Runs a demo, and gives the steps of its last frame of that subject as text.
fn click(playground: &mut Playground, subject: Subject, aim: Aim) -> String {
    let demo = playground.demos(subject).into_iter().find(|demo| demo.aim == aim).expect("the demo is on offer");
    let mechanisms = last(playground, &demo.script).mechanisms;
    let frame =
        mechanisms.iter().find(|one| one.subject == subject).map(|one| &playground.exhibit(one.id).unwrap().frame);
    format!("{:?}", frame.iter().flat_map(|frame| &frame.steps).map(|step| &step.event).collect::<Vec<_>>())
}

#[test]
fn each_demo_shows_what_it_says_again_and_again_and_spares_the_readers_keys() {
    let demos = [
        (Subject::Keyspace, Aim::AddKey, "ElementAdded"),
        (Subject::Keyspace, Aim::Grow, "RehashStarted"),
        (Subject::Keyspace, Aim::ScanDuringRehash, "BucketScanned { table: 1"),
        (Subject::Expiry, Aim::LazyDelete, "ExpiryFoundDead"),
        (Subject::Expiry, Aim::ManyExpire, "goes_on: true"),
        (Subject::Expiry, Aim::FewExpire, "at_end: false, goes_on: false"),
        (Subject::Eviction, Aim::Refuse, "EvictionRefused"),
    ];
    for (subject, aim, step) in demos {
        let mut playground = playground();
        run(&mut playground, "MSET k:1 mine t:2 mine new:1 mine big:1 mine\nBLPOP nothing 0");
        for _ in 0..2 {
            assert!(click(&mut playground, subject, aim).contains(step), "{aim:?}");
        }
        assert_eq!(reply(&mut playground, "MGET k:1 t:2 new:1 big:1").matches("mine").count(), 4, "{aim:?}");
    }
}

fn evicted_so_far(playground: &Playground) -> f64 {
    match playground.mechanism(Subject::Eviction).frame.after.rows[0].header {
        Header::Eviction(EvictionHeader::EvictionMemory { evicted, .. }) => evicted,
        _ => unreachable!("memory is the first row"),
    }
}

#[test]
fn filling_memory_evicts_a_few_keys_under_every_policy() {
    let orders = ["lru", "lfu", "lrm", "random"];
    let policies = ["allkeys", "volatile"].into_iter().flat_map(|keys| orders.map(|order| format!("{keys}-{order}")));
    for policy in policies.chain(["volatile-ttl".into(), "noeviction".into()]) {
        let mut playground = playground();
        run(&mut playground, &format!("CONFIG SET maxmemory-policy {policy}"));
        for aim in [Aim::FillMemory, Aim::WriteMore, Aim::WriteMore, Aim::FillMemory] {
            let evicted = click(&mut playground, Subject::Eviction, aim).matches("EvictionFreed").count();
            assert!((1..5).contains(&evicted), "{policy}, {aim:?}: {evicted}");
        }
        let before = evicted_so_far(&playground);
        assert!(click(&mut playground, Subject::Eviction, Aim::Refuse).contains("EvictionRefused"), "{policy}");
        assert_eq!(evicted_so_far(&playground), before, "{policy}: refusing evicts nothing");
    }
}

#[test]
fn the_next_scan_goes_on_from_the_last_reply_until_the_end() {
    let mut playground = playground();
    run(&mut playground, ".fill 9 SET k{i} v\n.wait 1s");
    let mut steps = click(&mut playground, Subject::Keyspace, Aim::StartScan);
    while playground.demos(Subject::Keyspace)[0].aim == Aim::NextScan {
        steps += &click(&mut playground, Subject::Keyspace, Aim::NextScan);
    }
    assert_eq!(steps.matches("BucketScanned").count(), 16);
}

#[test]
fn a_wait_pictures_a_hash_that_loses_some_fields() {
    let mut playground = playground();
    let thumbnails = last(&mut playground, "HSET h a 1 b 2\nHEXPIRE h 1 FIELDS 1 a\n.wait 2s").thumbnails;
    let frame = &playground.exhibit(thumbnails[0].id).unwrap().frame;
    assert!(frame.key.text == "h" && frame.after.form.is_some() && frame.before != frame.after);
    assert_eq!(frame.played(), frame.after);
}

#[test]
fn a_finished_scan_is_shown_only_until_the_dict_is_used_again() {
    let is_shown = |playground: &Playground| {
        format!("{:?}", playground.mechanism(Subject::Keyspace).frame.after).contains("KeyspaceScan")
    };
    let mut playground = playground();
    for script in ["GET a", "SET a 1", "MULTI\nSCAN 0\nSET b 1\nEXEC"] {
        run(&mut playground, "SCAN 0\n.wait 1s");
        assert!(is_shown(&playground));
        for thumbnail in last(&mut playground, script).mechanisms {
            let frame = &playground.exhibit(thumbnail.id).unwrap().frame;
            assert_eq!(frame.played(), frame.after, "{script}");
        }
        assert!(!is_shown(&playground));
    }
}

fn play(playground: &mut Playground, aim: ThreadAim) -> String {
    let demo = playground.thread_demos().into_iter().find(|demo| demo.aim == aim).expect("the demo is on offer");
    run(playground, &demo.script.unwrap()).iter().map(shown).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_clients_of_a_demo_share_the_readers_database() {
    let mut playground = playground();
    run(&mut playground, ".client 2\nSELECT 5\n.client 3\n.client 1\nSELECT 3");
    assert_eq!(play(&mut playground, ThreadAim::Block).matches("demo:jobs").count(), 2);
    play(&mut playground, ThreadAim::Unlink);
    assert_eq!(reply(&mut playground, "EXISTS demo:a demo:b demo:jobs demo:hits"), "(integer) 1");
    assert!(reply(&mut playground, ".client 2\nCLIENT INFO").contains("db=5"));
}

#[test]
fn a_tight_limit_must_be_lifted_before_clients_write() {
    let mut playground = playground();
    click(&mut playground, Subject::Eviction, Aim::Refuse);
    let aims: Vec<_> = playground.thread_demos().iter().map(|demo| demo.aim).collect();
    assert_eq!(aims, [ThreadAim::LiftLimit, ThreadAim::Publish]);
    play(&mut playground, ThreadAim::LiftLimit);
    assert!(!play(&mut playground, ThreadAim::Block).contains("OOM"));
}

#[test]
fn refusing_evicts_nothing_however_little_room_filling_has_left() {
    for size in (0..1200).step_by(60) {
        let mut playground = playground();
        run(&mut playground, &format!("SETRANGE mine {size} x\n.fill 30 SET small:{{i}} v"));
        click(&mut playground, Subject::Eviction, Aim::FillMemory);
        let before = evicted_so_far(&playground);
        click(&mut playground, Subject::Eviction, Aim::Refuse);
        assert_eq!(evicted_so_far(&playground), before, "{size}");
    }
}
