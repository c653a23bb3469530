//! Exploring large structures, and the lines that make them.

use glasskey_playground::navigation::{FillKind, Miss, Visit, VisitTarget, Visited};
use glasskey_playground::{Outcome, Playground, Subject};
use glasskey_protocol::text::quoted;
use glasskey_structures::trace::topics::bloom::BloomCell;
use glasskey_structures::trace::topics::eviction::EvictionCell;
use glasskey_structures::trace::topics::expiry::{ExpiryCell, ExpiryHeader};
use glasskey_structures::trace::topics::geo::{GeoAside, GeoView};
use glasskey_structures::trace::{Aside, Cell, Event, Header, Label, Placed, RowId};

const NOW: i64 = 1_800_000_000_000;

fn after(script: &str) -> Playground {
    let mut playground = Playground::new(7, NOW);
    playground.run(script, NOW);
    playground
}

fn reply(playground: &mut Playground, line: &str) -> String {
    let entry = playground.run(line, NOW).entries.pop().expect("a line has an entry");
    let Outcome::Replied { reply, .. } = entry.outcome else { panic!("{line}: {:?}", entry.outcome) };
    reply.lines.iter().flatten().map(|piece| piece.text.as_str()).collect()
}

fn wish(row: &str, target: VisitTarget) -> Visit {
    Visit { subject: Subject::Key, db: 0, key: "\"k\"".into(), row: row.into(), cells: 9, level: 0, target, view: None }
}

fn name(text: &str) -> VisitTarget {
    VisitTarget::Name { text: text.into() }
}

fn cells(visited: &Visited) -> &[Placed] {
    &visited.frame.after.row(visited.row).expect("the visited row is there").cells
}

/// The member in the cell that a jump has lit, and the position that it reports.
fn found(visited: &Visited) -> (Label, Option<usize>) {
    let step = &visited.frame.steps[0];
    let Event::ElementLocated { element, position } = &step.event else { panic!("{:?}", step.event) };
    let spot = step.focus.iter().find(|spot| spot.row == visited.row).expect("the focus is in the visited row");
    let label =
        match &cells(visited).iter().find(|placed| placed.index == spot.index).expect("it is in the window").cell {
            Cell::Tower { member: Some(scored), .. } => scored.member.clone(),
            Cell::Entry { value, .. } | Cell::Integer { value, .. } => value.clone(),
            Cell::Bucket { chain } => chain[spot.part.expect("a place in the chain")].key.clone(),
            Cell::Node { .. } => element.clone(),
            other => panic!("{other:?}"),
        };
    (label, *position)
}

#[test]
fn a_jump_finds_each_member_where_the_commands_say_it_is() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (fill, count, row, asking) in [
        ("ZADD k {rand} {i}", 100, "listpack", Some("ZRANK")),
        ("ZADD k {rand} {i}", 1100, "skiplist", Some("ZRANK")),
        ("ZADD k {rand} {i}", 1100, "table0", Some("ZRANK")),
        ("RPUSH k {i}", 100, "listpack", Some("LPOS")),
        ("RPUSH k {i}", 5000, "quicklist", Some("LPOS")),
        ("HSET k {i} 1", 100, "listpack", None),
        ("HSET k {i} 1", 1100, "table0", None),
        ("SADD k {i}", 500, "intset", None),
        ("SADD k {i}", 1100, "table0", None),
    ] {
        let mut playground = after(&format!(".fill {count} {fill}"));
        for member in (0..20).map(|_| rng.u32(1..=count).to_string()) {
            let (label, position) = found(&playground.visit(&wish(row, name(&member))).expect(fill));
            assert_eq!(label, Label::of(member.as_bytes()), "{fill}");
            if let Some(command) = asking {
                let expected = reply(&mut playground, &format!("{command} k {member}"));
                assert_eq!(format!("(integer) {}", position.expect("it has an order")), expected);
            }
        }
        let missing = Miss::NoSuchName { name: Label::of(b"0"), searched: None };
        assert_eq!(playground.visit(&wish(row, name("0"))).err(), Some(missing));
    }
}

#[test]
fn a_window_on_a_level_is_a_run_of_that_levels_towers() {
    let playground = after(".fill 250 ZADD k {rand} m{i}");
    let whole = playground.visit(&Visit { cells: 256, ..wish("skiplist", VisitTarget::Around { index: 0 }) }).unwrap();
    assert_eq!(cells(&whole).len(), 251);
    for (level, index) in (0..8).flat_map(|level| (0..270).step_by(9).map(move |index| (level, index))) {
        let visited = playground.visit(&Visit { level, ..wish("skiplist", VisitTarget::Around { index }) }).unwrap();
        let reaches =
            |placed: &&Placed| matches!(&placed.cell, Cell::Tower { links, .. } if links.len() > visited.level);
        let tall: Vec<_> = cells(&whole)[1..].iter().filter(reaches).cloned().collect();
        let passed = tall.partition_point(|placed| placed.index <= index);
        let start = passed.saturating_sub(5).min(tall.len().saturating_sub(9));
        assert_eq!(cells(&visited)[1..], tall[start..tall.len().min(start + 9)], "level {level} around {index}");
    }
}

#[test]
fn a_window_is_bounded_and_holds_whole_records() {
    let playground = after(".fill 500 HSET k f{i} v");
    for index in [0, 1, 501, 999, usize::MAX] {
        let visited = playground.visit(&wish("listpack", VisitTarget::Around { index })).unwrap();
        assert_eq!((visited.first % 2, visited.last - visited.first), (0, 9));
        assert!((visited.first..=visited.last).contains(&index.min(999)));
    }
    let greedy = Visit { cells: usize::MAX, ..wish("listpack", VisitTarget::Around { index: 500 }) };
    assert_eq!(cells(&playground.visit(&greedy).unwrap()).len(), 256);
}

#[test]
fn names_are_read_as_in_the_console() {
    let playground = after(r#"SADD k "a b" "\x00\xff" "" 排行榜 it's"#);
    let typed: [(_, &[u8]); 5] = [
        (" a b ", b"a b"),
        (r#""\x00\xff""#, b"\0\xff"),
        ("''", b""),
        ("排行榜", "排行榜".as_bytes()),
        ("it's", b"it's"),
    ];
    for (text, bytes) in typed {
        assert_eq!(found(&playground.visit(&wish("listpack", name(text))).unwrap()).0, Label::of(bytes));
    }
    assert_eq!(playground.visit(&wish("listpack", name("\"a"))).err(), Some(Miss::BadQuotes));
}

#[test]
fn a_miss_has_its_reason() {
    let mut playground = after("RPUSH k a b c");
    let element = |index| wish("listpack", VisitTarget::Element { index });
    assert_eq!(found(&playground.visit(&element(-1.0)).unwrap()), (Label::of(b"c"), Some(2)));
    for beyond in [element(3.0), element(-1e300), wish("listpack", VisitTarget::Cell { index: 3, part: None })] {
        assert_eq!(playground.visit(&beyond).err(), Some(Miss::OutOfRange));
    }
    assert_eq!(playground.visit(&wish("quicklist", name("a"))).err(), Some(Miss::Gone));
    assert_eq!(playground.visit(&Visit { db: 99, ..element(0.0) }).err(), Some(Miss::Gone));
    playground.run("DEL k", NOW);
    assert_eq!(playground.visit(&element(0.0)).err(), Some(Miss::Gone));
}

#[test]
fn looking_leaves_a_rehash_where_it_is() {
    let playground = after(".fill 1030 SADD k m{i}");
    let start = || playground.visit(&wish("table1", VisitTarget::Around { index: 0 })).unwrap().frame.after;
    let before = start();
    let rows: Vec<_> =
        (1..=1030).map(|nth| playground.visit(&wish("table0", name(&format!("m{nth}")))).unwrap().row).collect();
    assert!(rows.contains(&RowId::Table0) && rows.contains(&RowId::Table1));
    assert_eq!(start(), before);
}

#[test]
fn a_key_is_found_in_the_keyspace() {
    let playground = after(".fill 100 SET user:{i} x");
    let visit = Visit { subject: Subject::Keyspace, key: String::new(), ..wish("table0", name("user:42")) };
    assert_eq!(found(&playground.visit(&visit).unwrap()).0, Label::of(b"user:42"));
}

#[test]
fn every_fill_runs_under_any_name() {
    use FillKind::*;
    let names: [&[u8]; 6] = [b"plain", b"a b", b"# \"x\";", b"\0\xff\n", b"", "“排行”".as_bytes()];
    for (kind, counting) in [
        (SortedSet, "ZCARD"),
        (Hash, "HLEN"),
        (Set, "SCARD"),
        (List, "LLEN"),
        (Stream, "XLEN"),
        (Bitmap, "BITCOUNT"),
        (HyperLogLog, "PFCOUNT"),
        (Bloom, "BF.CARD"),
        (Places, "ZCARD"),
    ] {
        for key in names.map(quoted) {
            let mut playground = after("");
            let plan = playground.plan_fill(kind, &key, 7).unwrap();
            playground.run(&plan.line, NOW);
            assert_eq!(reply(&mut playground, &format!("{counting} {key}")), "(integer) 7", "{}", plan.line);
            assert_eq!(playground.plan_fill(kind, &key, 7), Some(plan), "it does not clash with its own type");
        }
    }
    let mut playground = after("RPUSH k x");
    assert_eq!(playground.plan_fill(Hash, "k", 1).unwrap().clash, Some("list"));
    assert_eq!(playground.plan_fill(Hash, "'k", 1), None);
    playground.run(&playground.plan_fill(Keys, "a b", 7).unwrap().line, NOW);
    assert_eq!(reply(&mut playground, r#"EXISTS "a b:1" "a b:7""#), "(integer) 2");
}

fn among(subject: Subject, target: VisitTarget) -> Visit {
    let row = if subject == Subject::Expiry { "expiryKeys" } else { "evictionKeys" };
    Visit { subject, key: "\"\"".into(), ..wish(row, target) }
}

/// A key's name, with its time left or the figure that eviction ranks it by.
fn listed(placed: &Placed) -> (String, f64) {
    match &placed.cell {
        Cell::Expiry(ExpiryCell::ExpiryKey { key, left_ms, .. }) => (key.text.clone(), *left_ms),
        Cell::Eviction(EvictionCell::EvictionCandidate { key, figure, .. }) => (key.text.clone(), figure.unwrap()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn windows_on_expiry_and_eviction_reach_every_key_with_its_figure() {
    for (subject, count) in [Subject::Expiry, Subject::Eviction].into_iter().flat_map(|one| [(one, 20), (one, 270)]) {
        let fill = format!(".fill {count} SET k{{i}} v PX {{i}}00000");
        let mut playground = after(&format!("CONFIG SET maxmemory-policy volatile-ttl\nSET lasting v\n{fill}"));
        let mut seen = std::collections::BTreeSet::new();
        for index in 0..count {
            let panned = playground.visit(&among(subject, VisitTarget::Around { index })).unwrap();
            let (key, figure) = listed(cells(&panned).iter().find(|placed| placed.index == index).unwrap());
            assert_eq!(format!("(integer) {figure}"), reply(&mut playground, &format!("PTTL {key}")));
            let jumped = playground.visit(&among(subject, name(&key))).unwrap();
            assert_eq!(jumped.frame.steps[0].focus, [jumped.row.cell(index)]);
            assert!(seen.insert(key));
        }
        assert!(matches!(playground.visit(&among(subject, name("lasting"))), Err(Miss::NoSuchName { .. })));
    }
}

#[test]
fn the_listing_of_deadlines_has_the_cursor_where_the_cycle_goes_on() {
    let playground = after(".fill 500 SET k{i} v EX 900\n.wait 1s");
    let at = |index| playground.visit(&among(Subject::Expiry, VisitTarget::Around { index })).unwrap();
    let Header::Expiry(ExpiryHeader::ExpiryKeys { next, .. }) = at(499).frame.after.rows[0].header else { panic!() };
    let resting = playground.mechanism(Subject::Expiry).frame;
    assert!(next > 0);
    assert_eq!(cells(&at(next))[4].cell, resting.after.rows[0].cells[0].cell);
}

#[test]
fn every_layer_of_a_bloom_filter_has_the_ones_that_it_counts() {
    let playground = after("BF.RESERVE k 0.01 4\n.fill 400 BF.ADD k x{i}");
    for index in 0..7 {
        let visited =
            playground.visit(&Visit { cells: 256, ..wish("bloomWords", VisitTarget::Layer { index }) }).unwrap();
        let placed = visited.frame.after.rows[0].cells.iter().find(|placed| placed.index == index).unwrap();
        let Cell::Bloom(BloomCell::BloomLayer { layer }) = &placed.cell else { panic!("{placed:?}") };
        let ones = cells(&visited).iter().map(|placed| match &placed.cell {
            Cell::Bloom(BloomCell::BloomWord { bits }) => bits.matches('1').count(),
            other => panic!("{other:?}"),
        });
        assert_eq!((visited.first, cells(&visited).len()), (layer.first_word, layer.words));
        assert_eq!(ones.sum::<usize>() as f64, layer.ones);
    }
    assert_eq!(playground.visit(&wish("bloomWords", VisitTarget::Layer { index: 7 })).err(), Some(Miss::Gone));
}

#[test]
fn a_close_up_has_the_places_in_view_or_a_bounded_sample() {
    let mut rng = fastrand::Rng::with_seed(2);
    let wrap = |degrees: f64| (degrees + 540.0) % 360.0 - 180.0;
    let places: Vec<_> = (0..2500).map(|_| [wrap(175.0 + 10.0 * rng.f64()), 55.0 + 10.0 * rng.f64()]).collect();
    let words: String = places.iter().enumerate().map(|(nth, [x, y])| format!(" {x} {y} p{nth}")).collect();
    let playground = after(&format!("GEOADD k{words}"));
    for (nth, height) in (0..40).zip([0.000_1, 0.3, 0.7, 2.0, 180.0].into_iter().cycle()) {
        let view = Some(GeoView { centre: None, height, aspect: 2.0 });
        let visited = playground.visit(&Visit { view, ..wish("skiplist", name(&format!("p{nth}"))) }).unwrap();
        let Aside::Geo(GeoAside::GeoCloseUp { centre, named, dots, is_sample, .. }) = &visited.frame.asides[0] else {
            panic!("there is no close-up")
        };
        assert_eq!(*is_sample, height == 180.0);
        if *is_sample {
            assert!((500..1300).contains(&dots.len()));
            continue;
        }
        assert!((centre[0] - places[nth][0]).abs() + (centre[1] - places[nth][1]).abs() < 1e-5);
        let is_in_view = |[x, y]: &&[f64; 2]| {
            wrap(x - centre[0]).abs() <= height / centre[1].to_radians().cos() && (y - centre[1]).abs() <= height / 2.0
        };
        assert_eq!(named.len() + dots.len(), places.iter().filter(is_in_view).count(), "p{nth}");
    }
}
