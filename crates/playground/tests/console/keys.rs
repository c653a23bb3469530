use super::*;

fn names(playground: &mut Playground) -> Vec<String> {
    status(playground).keys.listed.into_iter().map(|listed| listed.key.text).collect()
}

#[test]
fn keys_are_listed_with_their_form_until_they_expire() {
    let mut playground = playground();
    run(&mut playground, "SET b 1 EX 10\nSADD a 1 2");
    let keys = playground.tick(START_MS + 4000).status.keys.listed;
    let keys: Vec<_> = keys.iter().map(|key| (key.kind, key.encoding, key.ttl_ms)).collect();
    assert_eq!(keys, [("set", "intset", None), ("string", "int", Some(6000.0))]);
    assert_eq!(playground.tick(START_MS + 10_100).status.keys.listed.len(), 1);
}

#[test]
fn a_long_list_has_the_first_names_and_the_key_last_used() {
    let mut playground = playground();
    run(&mut playground, ".fill 500 SET k{i} v\nSET zebra v");
    let mut expected: Vec<_> = (1..=500).map(|at| format!("k{at}")).collect();
    expected.sort();
    expected.splice(99.., ["zebra".into()]);
    assert_eq!(names(&mut playground), expected);
    assert_eq!(status(&mut playground).keys.unlisted, 401);
}

#[test]
fn the_list_follows_the_selected_database() {
    let mut playground = playground();
    run(&mut playground, "SET zero v\nSELECT 1\nSET one v");
    assert_eq!(names(&mut playground), ["one"]);
}

#[test]
fn a_long_binary_name_can_be_looked_at() {
    let mut playground = playground();
    run(&mut playground, &format!("SET \"{}\" v", "\\xff".repeat(200)));
    let key = status(&mut playground).keys.listed.remove(0).key;
    assert_eq!(playground.look(key.id).unwrap().frame.key, key);
}
