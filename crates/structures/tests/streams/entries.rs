use std::collections::BTreeMap;

use fastrand::Rng;
use glasskey_structures::stream::{Entries, Entry, Id, Node, NodeLimits, Threshold, Trim};
use glasskey_structures::trace::Hex;

use crate::for_seeds;

type Model = BTreeMap<Id, Vec<Vec<u8>>>;

const ROOMY: NodeLimits = NodeLimits { entries: 100, bytes: 4096 };

fn words(entry: Entry) -> (Id, Vec<Vec<u8>>) {
    (entry.id, entry.names_and_values().map(|text| text.to_vec()).collect())
}

fn push(entries: &mut Entries, model: &mut Model, id: Id, limits: NodeLimits, rng: &mut Rng) {
    let mut word = |choices: &[&'static str]| rng.choice(choices).unwrap().as_bytes();
    let pairs = [(); 2].map(|()| [word(&["f", "f", "f", "7"]), word(&["", "v", "-300", "007", "a longer value"])]);
    let pairs = &pairs[..rng.usize(1..=2)];
    entries.push(id, pairs, limits);
    model.insert(id, pairs.as_flattened().iter().map(|text| text.to_vec()).collect());
}

/// Trims both, and checks that the model allowed what went.
fn trim(entries: &mut Entries, model: &mut Model, least: Id, rng: &mut Rng) {
    let threshold = if rng.bool() { Threshold::MinId(least) } else { Threshold::MaxLen(rng.u64(..20)) };
    let trim = Trim { threshold, approximate: rng.bool(), limit: rng.choice([3, u64::MAX]).unwrap() };
    let spares_odd = rng.bool();
    let mut is_even = |id: Id| id.seq.is_multiple_of(2);
    let before = entries.len();
    if let Some(slot) = entries.trim_nodes(trim, spares_odd.then_some(&mut is_even as _)) {
        entries.trim_inside(slot, threshold, &mut |id| !spares_odd || is_even(id));
    }
    let removed = before - entries.len();
    assert!(removed <= trim.limit);
    let is_past = |model: &Model, id: Id| match threshold {
        Threshold::MaxLen(most) => model.len() as u64 > most,
        Threshold::MinId(least) => id < least,
    };
    for _ in 0..removed {
        let oldest = *model.keys().find(|&&id| !spares_odd || is_even(id)).unwrap();
        assert!(is_past(model, oldest));
        model.remove(&oldest);
    }
    if !trim.approximate && trim.limit == u64::MAX && !spares_odd {
        assert!(model.keys().all(|&id| !is_past(model, id)));
    }
}

#[test]
fn behaves_as_an_ordered_map_that_grows_at_its_end() {
    for_seeds(25, |rng| {
        let (mut entries, mut model, mut last) = (Entries::default(), Model::new(), Id::ZERO);
        let limits =
            NodeLimits { entries: rng.choice([1, 3, 8, 200]).unwrap(), bytes: rng.choice([90, 4096]).unwrap() };
        for _ in 0..150 {
            let [one, other] = [(); 2].map(|()| rng.choice(model.keys().copied()).unwrap_or(last));
            match rng.u8(..20) {
                0 => trim(&mut entries, &mut model, one, rng),
                1 => last = model.keys().last().copied().unwrap_or_default(),
                2..7 => assert_eq!(entries.remove(one), model.remove(&one).is_some()),
                _ => {
                    let later = Id { ms: last.ms + (1 << rng.u8(..50)), seq: rng.choice([0, 5, u64::MAX]).unwrap() };
                    last = if rng.bool() { later } else { last.next().unwrap() };
                    push(&mut entries, &mut model, last, limits, rng);
                }
            }
            entries.validate();
            assert_eq!(entries.len(), model.len() as u64);
            let ids = one.min(other).previous().unwrap_or_default()..=one.max(other);
            let expected = model.range(ids.clone()).map(|(id, words)| (*id, words.clone()));
            assert!(entries.range(ids.clone(), false).map(words).eq(expected.clone()));
            assert!(entries.range(ids, true).map(words).eq(expected.rev()));
        }
    });
}

#[test]
fn damaged_bytes_are_refused_or_make_a_sound_node() {
    for_seeds(20, |rng| {
        let (mut entries, first) = (Entries::default(), Id { ms: 1, seq: 0 });
        (1..5).for_each(|ms| push(&mut entries, &mut Model::new(), Id { ms, seq: 0 }, ROOMY, rng));
        let bytes = entries.nodes().values().next().unwrap().listpack().as_bytes();
        for index in 0..bytes.len() {
            let mut damaged = bytes.to_vec();
            damaged[index] = rng.choice([0, 1, 2, 3, 5, 0x7f, 0x80]).unwrap();
            if let Some(entries) = Node::parse(first, &damaged).and_then(|node| Entries::of([node])) {
                entries.validate();
                assert_eq!(entries.range(Id::ZERO..=Id::MAX, true).map(words).count() as u64, entries.len());
            }
        }
    });
}

#[test]
fn has_the_bytes_that_redis_dumps() {
    let mut entries = Entries::default();
    (1..=3).for_each(|ms| entries.push(Id { ms, seq: 0 }, &[[b"f", b"v"]], ROOMY));
    entries.remove(Id { ms: 3, seq: 0 });
    let trim = Trim { threshold: Threshold::MinId(Id { ms: 3, seq: 0 }), approximate: false, limit: u64::MAX };
    let slot = entries.trim_nodes(trim, None).unwrap();
    assert_eq!(entries.trim_inside(slot, trim.threshold, &mut |_| true), 0);
    let node = entries.nodes().values().next().unwrap();
    let hex: Vec<_> = node.listpack().as_bytes().chunks(17).map(|bytes| Hex::of(bytes).0).collect();
    let dumped = [
        "33 00 00 00 14 00 00 01 03 01 01 01 81 66 02 00 01",
        "03 01 00 01 00 01 81 76 02 04 01 03 01 01 01 00 01",
        "81 76 02 04 01 03 01 02 01 00 01 81 76 02 04 01 ff",
    ];
    assert_eq!(hex, dumped);
}
