use glasskey_playground::{Input, Origin, Subject, Thumbnail};
use glasskey_structures::trace::{Event, Removal, Scene};

use super::*;

fn origin(playground: &mut Playground, script: &str) -> Option<Origin> {
    let thumbnail = last(playground, script).thumbnails.remove(0);
    playground.exhibit(thumbnail.id).unwrap().origin.clone()
}

#[test]
fn the_key_where_most_happened_comes_first() {
    for (script, first) in
        [("SET old v\nRENAME old new", "new"), ("RPUSH a 1 2 3\nRPUSH b 1 2 3 4\nLMOVE a b LEFT LEFT", "b")]
    {
        let thumbnails = last(&mut with_small_limits(), script).thumbnails;
        assert_eq!((thumbnails[0].key.text.as_str(), thumbnails.len() > 1), (first, true), "{script}");
    }
}

#[test]
fn a_combination_comes_before_its_keys() {
    for (script, key) in [("SADD a 1 2\nSADD b 2 3\nSUNIONSTORE both a b", Some("both")), ("ZUNION 1 k", None)] {
        let thumbnails = last(&mut with_small_limits(), script).thumbnails;
        assert_eq!(thumbnails[0].subject, Subject::Combination, "{script}");
        assert_eq!(thumbnails.get(1).map(|thumbnail| thumbnail.key.text.as_str()), key, "{script}");
    }
}

#[test]
fn a_key_remembers_its_conversion_until_it_is_replaced() {
    let mut playground = with_small_limits();
    let found = origin(&mut playground, "SADD s a b c d\nSADD s e\nSISMEMBER s a").unwrap();
    assert_eq!((found.command.as_str(), found.conversion.from, found.watchable), ("SADD s e", "listpack", true));
    assert!(origin(&mut playground, "SADD t 1 2 3 4 5 6\nRENAME t s\nSISMEMBER s 1").is_none());
}

#[test]
fn a_fill_shows_what_it_built_and_its_conversion_can_be_watched() {
    let mut playground = playground();
    let entry = last(&mut playground, ".fill 700 HSET h f{i} v");
    let built = playground.exhibit(entry.thumbnails[0].id).unwrap();
    let origin = built.origin.as_ref().unwrap();
    assert!(built.frame.steps.is_empty() && origin.watchable);
    assert_eq!((origin.command.as_str(), origin.frame), ("HSET h f513 v", entry.thumbnails[1].id));
}

#[test]
fn a_conversion_outlasts_other_old_frames() {
    let mut playground = with_small_limits();
    let entries = run(&mut playground, "RPUSH l a b c d\nRPUSH l e\n.fill 30 ZADD z {i} m{i}");
    let is_kept = |playground: &Playground, at: usize| playground.exhibit(entries[at].thumbnails[0].id).is_some();
    assert!((0..500).any(|_| run(&mut playground, "20 ZRANK z m1").len() == 20 && !is_kept(&playground, 0)));
    assert!(is_kept(&playground, 1));
}

#[test]
fn an_error_leaves_the_picture_alone() {
    let entry = last(&mut playground(), "SET k v\nLPUSH k a");
    assert!(!entry.ran && entry.thumbnails.is_empty());
}

#[test]
fn a_conversion_is_listed_however_late_in_a_fill_it_comes() {
    let entry = last(&mut playground(), "CONFIG SET set-max-intset-entries 9000\n.fill 10000 SADD ids {i}");
    let conversions: Vec<_> = entry.thumbnails.iter().flat_map(|thumbnail| &thumbnail.conversions).collect();
    assert_eq!(conversions.iter().map(|it| (it.from, it.to)).collect::<Vec<_>>(), [("intset", "hashtable")]);
}

fn assert_expires(playground: &Playground, thumbnail: &Thumbnail, name: &str) {
    let frame = &playground.exhibit(thumbnail.id).unwrap().frame;
    assert!(frame.key.text == name && frame.before.form.is_some());
    assert!(matches!(frame.steps[0].event, Event::KeyRemoved { cause: Removal::Expired }));
    assert_eq!([frame.played(), frame.after.clone()], [Scene::default(), Scene::default()]);
}

#[test]
fn a_wait_pictures_the_keys_that_expire_with_the_last_used_first() {
    let mut playground = playground();
    run(&mut playground, "SET a v EX 5\nSET stays v EX 50");
    let thumbnails = last(&mut playground, "SET t v EX 5\n.wait 10s").thumbnails;
    assert_eq!(thumbnails.len(), 2);
    assert_expires(&playground, &thumbnails[0], "t");
    assert_expires(&playground, &thumbnails[1], "a");
}

#[test]
fn an_expired_key_is_not_called_deleted_until_it_is() {
    for (hold, release) in
        [("DEBUG SET-ACTIVE-EXPIRE 0", "DEBUG SET-ACTIVE-EXPIRE 1"), ("CLIENT PAUSE 9000 WRITE", "CLIENT UNPAUSE")]
    {
        let mut playground = playground();
        let thumbnails = last(&mut playground, &format!("SET t v EX 1\n{hold}\n.wait 2s")).thumbnails;
        let frame = &playground.exhibit(thumbnails[0].id).unwrap().frame;
        assert!(matches!(frame.steps[0].event, Event::KeyLingers), "{hold}");
        assert!(frame.after.form.is_some() && frame.played() == frame.after);
        assert_eq!(reply(&mut playground, "DBSIZE"), "(integer) 1");
        assert!(last(&mut playground, ".wait 1s").thumbnails.is_empty(), "it is told once");

        let thumbnails = last(&mut playground, &format!("{release}\n.wait 1s")).thumbnails;
        assert_expires(&playground, &thumbnails[0], "t");
        assert_eq!(reply(&mut playground, "DBSIZE"), "(integer) 0");
    }
}

#[test]
fn a_wait_has_the_same_pictures_typed_pasted_and_replayed() {
    let lines = ["SET a 1 PX 500", "HSETEX h PX 600 FIELDS 1 f v", "SET b 1", ".wait 1s", "PING"];
    let mut typist = playground();
    let typed = lines.iter().flat_map(|line| run(&mut typist, line)).collect();
    let replayed = typist.apply(Input::Travel { position: 4 }, START_MS).entries;
    for entries in [typed, replayed, run(&mut playground(), &lines.join("\n"))] {
        let names: Vec<_> = entries[3].thumbnails.iter().map(|one| one.key.text.as_str()).collect();
        assert_eq!(names, ["a", "h"]);
    }
}

#[test]
fn a_wait_counts_every_key_that_expires() {
    let mut playground = playground();
    run(
        &mut playground,
        ".fill 400 SET k{i} v EX 1\nPERSIST k5\nDEL k6\nEXPIRE k7 3\nHSETEX h EX 1 FIELDS 1 f v\nEXPIRE h 1",
    );
    run(&mut playground, "MOVE k8 1");
    for (count, pictures) in [(398, 8), (1, 1), (0, 0)] {
        let Entry { outcome, thumbnails, .. } = last(&mut playground, ".wait 2s");
        assert_eq!(thumbnails.len(), pictures);
        assert!(matches!(outcome, Outcome::ClockMoved { expired, .. } if expired == count), "{outcome:?}");
    }
}

#[test]
fn an_expiry_in_real_time_is_pictured_once() {
    let mut playground = playground();
    run(&mut playground, "SET t v EX 5");
    let expired = [5000, 5100, 5200].map(|ms| playground.tick(START_MS + ms).expired);
    let subjects = expired.each_ref().map(|all| all.iter().map(|one| one.subject).collect::<Vec<_>>());
    assert_eq!(subjects, [vec![], vec![Subject::Expiry, Subject::Keyspace, Subject::Key], vec![]]);
    assert_expires(&playground, &expired[1][2], "t");
}

#[test]
fn a_key_that_is_not_there_is_pictured_as_missing() {
    for script in ["GET k", "ZMPOP 1 k MIN", "DEL k", "BLPOP k 0", "HSETEX k EX 1 FIELDS 1 f v\n.wait 5s"] {
        let mut playground = playground();
        let thumbnails = last(&mut playground, script).thumbnails;
        let frame = &playground.exhibit(thumbnails.first().expect(script).id).unwrap().frame;
        assert_eq!((frame.key.text.as_str(), frame.after.form), ("k", None), "{script}");
    }
    for script in ["PING", "MULTI\nGET k", "GET k extra"] {
        assert!(last(&mut playground(), script).thumbnails.is_empty(), "{script}");
    }
}

#[test]
fn a_script_pictures_the_keys_that_it_touched_even_if_it_then_fails() {
    let keys = |script| {
        let thumbnails = last(&mut playground(), script).thumbnails;
        thumbnails.into_iter().map(|thumbnail| thumbnail.key.text).collect::<Vec<_>>()
    };
    assert_eq!(keys("EVAL \"redis.call('SET', 'a', 1) redis.call('RPUSH', KEYS[1], 1, 2)\" 1 l"), ["l", "a"]);
    assert_eq!(keys("XADD s * a 1\nEVAL \"redis.call('XADD', 's', '*', 'a', 2) error('no')\" 0"), ["s"]);
}

#[test]
fn evictions_are_counted_and_refresh_the_picture() {
    for (then, passed_ms) in [("SET k v", 0), (".wait 1s", 0), ("", 1000)] {
        let mut playground = playground();
        run(&mut playground, ".fill 9 SET k{i} v\nCONFIG SET maxmemory-policy allkeys-lru maxmemory 1");
        let Update { entries, expired, .. } = playground.run(then, START_MS + passed_ms);
        assert_eq!((entries[0].evicted, entries[0].ran), (9, true), "{then}");
        let of_keys = |thumbnails: &[Thumbnail]| thumbnails.iter().any(|one| one.subject == Subject::Key);
        assert!(!of_keys(&expired) && (then != ".wait 1s" || !of_keys(&entries[0].thumbnails)));
        assert!(entries[0].mechanisms.iter().any(|one| one.subject == Subject::Eviction), "{then}");
    }
}
