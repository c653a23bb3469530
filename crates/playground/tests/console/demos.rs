use glasskey_playground::Subject;
use glasskey_playground::lenses::keyspace::Aim;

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
        assert!(click(&mut playground, Subject::Eviction, Aim::Refuse).contains("EvictionRefused"), "{policy}");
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
