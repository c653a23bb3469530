//! The table of keys, and the history of each key's memory.

use std::collections::HashMap;

use fastrand::Rng;
use glasskey_playground::lenses::memory::{KeyColumn, KeyOrder, KeyPage};
use glasskey_playground::{ListedKey, Playground};
use glasskey_structures::trace::topics::memory::{MemoryAside, MemoryCause, MemoryChange};
use glasskey_structures::trace::{Aside, Label};

const NOW: i64 = 1_800_000_000_000;

fn after(script: &str) -> Playground {
    let mut playground = Playground::new(7, NOW);
    playground.run(script, NOW);
    playground
}

fn order(pattern: &str, column: KeyColumn, descending: bool) -> KeyOrder {
    KeyOrder { pattern: pattern.into(), column, descending }
}

fn names(page: &KeyPage) -> Vec<&str> {
    page.rows.iter().map(|row| row.key.text.as_str()).collect()
}

fn history(playground: &Playground, key: &str) -> Vec<MemoryChange> {
    let detail = playground.key_detail(Label::of(key.as_bytes()).id).unwrap();
    detail.history.changes.iter().map(|change| (**change).clone()).collect()
}

fn causes(playground: &Playground, key: &str) -> Vec<String> {
    let cause = |change: MemoryChange| match change.cause {
        MemoryCause::Command { line } => line,
        other => format!("{other:?}"),
    };
    history(playground, key).into_iter().map(cause).collect()
}

#[test]
fn pages_hold_every_key_once_in_the_order_of_any_column() {
    let rng = &mut Rng::with_seed(1);
    let line = |_| match (rng.u8(..4), rng.u16(..700), rng.usize(1..60)) {
        (0, key, size) => format!("SET s{key} {} EX {size}\n", "x".repeat(size)),
        (1, key, size) => format!("APPEND s{key} {size}\n"),
        (_, key, size) => format!("RPUSH l{key}{}\n", " x".repeat(size % 9 + 1)),
    };
    let playground = after(&(0..1200).map(line).collect::<String>());
    type Figure = fn(&ListedKey) -> Option<(u64, Vec<u8>)>;
    let columns: [(_, Figure); 5] = [
        (KeyColumn::Name, |key| Some((0, key.name.clone()))),
        (KeyColumn::Memory, |key| Some((key.bytes, vec![]))),
        (KeyColumn::Elements, |key| (key.kind == "list").then(|| (key.elements as u64, vec![]))),
        (KeyColumn::Ttl, |key| Some((key.ttl_ms? as u64, vec![]))),
        (KeyColumn::Accesses, |key| Some((key.accesses.into(), vec![]))),
    ];
    for ((column, figure), descending) in columns.into_iter().flat_map(|column| [(column, false), (column, true)]) {
        let page = |first, count| playground.key_page(order("", column, descending), first, count, false);
        let totals = page(0, 1).totals;
        let pages = (0..totals.keys).step_by(90).map(|first| page(first, 90.min(totals.keys - first)));
        let keys: Vec<_> = pages.flat_map(|page| page.rows).map(|row| row.figures.unwrap()).collect();
        let distinct: HashMap<_, _> = keys.iter().map(|key| (&key.name, key.bytes)).collect();
        assert!(totals.keys > 700, "the rows that are sorted late are reached");
        assert_eq!((distinct.len(), distinct.values().sum()), (totals.all_keys, totals.bytes));
        let in_order = |a: &ListedKey, b: &ListedKey| match (figure(a), figure(b)) {
            (Some(a), Some(b)) => a == b || (a > b) == descending,
            (_, b) => b.is_none(),
        };
        assert!(keys.is_sorted_by(in_order), "{column:?}, descending: {descending}");
    }
}

#[test]
fn a_pattern_is_one_of_keys_and_may_be_quoted() {
    let playground = after(r#"MSET user:1 a user:2 b user:10 c 用户:1 d "\xff\x00" e "a b" f"#);
    let cases: [(_, &[_]); 7] = [
        ("user:?", &["user:1", "user:2"]),
        ("user:[^2]*", &["user:1", "user:10"]),
        ("用户*", &["用户:1"]),
        (r#""\xff*""#, &[r"\xff\x00"]),
        ("a b", &["a b"]),
        ("user", &[]),
        ("\"[", &[]),
    ];
    for (pattern, expected) in cases {
        let page = playground.key_page(order(pattern, KeyColumn::Name, false), usize::MAX, usize::MAX, true);
        assert_eq!((names(&page), page.totals.all_keys), (expected.to_vec(), 6), "{pattern}");
    }
}

#[test]
fn the_order_stands_until_a_refresh_and_the_figures_do_not() {
    let mut playground = after("SET a 1 EX 5\nSET b 1\nGET a");
    let page =
        |playground: &Playground, refresh| playground.key_page(order("", KeyColumn::Accesses, true), 0, 9, refresh);
    assert_eq!(names(&page(&playground, false)), ["a", "b"]);
    playground.tick(NOW + 1000);
    assert!(!page(&playground, false).is_stale, "the clock alone changes no order");

    playground.run("5 GET b", NOW + 1000);
    let stale = page(&playground, false);
    assert_eq!((stale.is_stale, names(&stale)), (true, vec!["a", "b"]));
    assert_eq!(stale.rows[1].figures.as_ref().unwrap().accesses, 6);
    assert_eq!(names(&page(&playground, true)), ["b", "a"]);

    playground.tick(NOW + 6000);
    let stale = page(&playground, false);
    assert!(stale.is_stale && stale.rows[1].figures.is_none());
    assert_eq!(names(&page(&playground, true)), ["b"]);
}

#[test]
fn a_key_is_found_by_its_id_only_if_the_page_was_shown_it() {
    let mut playground = after(".fill 200 SET k{i} v\nGET k99\nGET k98");
    let is_found = |playground: &Playground, name: &str| playground.look(Label::of(name.as_bytes()).id).is_some();
    assert!(!is_found(&playground, "k97"), "nothing walks the database for it");
    assert!(is_found(&playground, "k98") && is_found(&playground, "k99"));

    let in_view = playground.tick(NOW).status.keys.listed[50].key.clone();
    assert!(is_found(&playground, &in_view.text));
    let listed = playground.run(".fill 200 SET a{i} v", NOW).status.keys.listed;
    assert!(listed.iter().all(|listed| listed.key != in_view) && is_found(&playground, &in_view.text));
}

#[test]
fn any_key_can_be_opened_even_if_another_has_its_id() {
    let mut seen = HashMap::new();
    let twin = |nth| {
        let name = format!("z{nth}");
        seen.insert(Label::of(name.as_bytes()).id, name.clone()).map(|earlier| [earlier, name])
    };
    let twins = (0..).find_map(twin).unwrap();
    let playground = after(&format!("MSET {} a {} b\n.fill 2000 SET k{{i}} v", twins[0], twins[1]));
    for name in &twins {
        let key = playground.key_page(order(name, KeyColumn::Name, false), 0, 9, true).rows.remove(0).key;
        assert_eq!(playground.look(key.id).unwrap().frame.key, key);
    }
}

#[test]
fn a_history_has_the_commands_that_changed_the_memory() {
    let mut playground = after("RPUSH k a\nLLEN k\nRPUSH k b\nLSET k 0 c\n.fill 9 RPUSH k {i}");
    assert_eq!(causes(&playground, "k"), ["RPUSH k a", "RPUSH k b", ".fill 9 RPUSH k {i}"]);
    playground.run("DEL k\nSET k 1\n.fill 3 SET other{i} 1\nEXPIRE other1 9", NOW);
    assert_eq!(causes(&playground, "k"), ["SET k 1"]);
    assert_eq!(causes(&playground, "other1"), ["Unseen", "EXPIRE other1 9"]);
}

#[test]
fn a_conversion_inside_a_fill_keeps_both_its_sides_however_much_follows() {
    let mut playground = after(".fill 200 ZADD k {i} m{i}");
    let outline = |playground: &Playground| -> Vec<_> {
        let changes = history(playground, "k").into_iter();
        changes.map(|MemoryChange { bill, converts, follows_gap, .. }| (bill.elements, converts, follows_gap)).collect()
    };
    assert_eq!(outline(&playground), [(128, false, false), (129, true, false), (200, false, false)]);
    let at_limit = history(&after(".fill 128 ZADD k {i} m{i}"), "k").pop().unwrap().bill;
    assert_eq!(history(&playground, "k")[0].bill, at_limit);

    playground.run(&(0..50).map(|nth| format!("ZADD k 0 late{nth}\n")).collect::<String>(), NOW);
    let kept = outline(&playground);
    assert_eq!(kept[..3], [(128, false, false), (129, true, false), (229, false, true)]);
    assert_eq!((kept.len(), kept[23]), (24, (250, false, false)));
}

#[test]
fn a_frame_has_the_bills_on_both_sides_of_its_command() {
    let mut playground = after(".fill 3 SET k{i} hello");
    let mut sides = |line| {
        let frame = playground.run(line, NOW).entries.pop().unwrap().thumbnails[0].id;
        playground.exhibit(frame).unwrap().frame.asides.iter().find_map(|aside| match aside {
            Aside::Memory(MemoryAside::Memory { before, after, .. }) => {
                Some([before, after].map(|bill| bill.as_ref().map(|bill| bill.bytes)))
            }
            _ => None,
        })
    };
    assert_eq!(sides("EXPIRE k1 9"), Some([Some(32), Some(40)]));
    assert_eq!(sides("DEL k1"), Some([Some(40), None]));
    assert_eq!(sides("SET k1 12345"), Some([None, Some(24)]));
}
