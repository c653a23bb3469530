use std::collections::BTreeSet;

use glasskey_structures::dict::{Dict, OwnKey};

use crate::{for_seeds, off};

fn add(dict: &mut Dict<String>, number: u32) -> bool {
    let is_new = dict.find(number.to_string().as_bytes(), &OwnKey, &mut off()).is_none();
    if is_new {
        dict.insert(number.to_string(), &OwnKey, &mut off());
    }
    is_new
}

fn remove(dict: &mut Dict<String>, number: u32) -> bool {
    let slot = dict.find(number.to_string().as_bytes(), &OwnKey, &mut off());
    let removed = slot.map(|slot| dict.remove(slot, &OwnKey, &mut off()));
    dict.shrink_if_sparse(&OwnKey, &mut off());
    removed.is_some_and(|removed| removed == number.to_string())
}

fn settle(dict: &mut Dict<String>) -> usize {
    while dict.is_rehashing() {
        dict.rehash_step(&OwnKey, &mut off());
    }
    dict.table_sizes()[0].0
}

#[test]
fn behaves_as_a_set_while_it_grows_and_shrinks() {
    for_seeds(10, |rng| {
        let (mut dict, mut model) = (Dict::default(), BTreeSet::new());
        for round in 0..900 {
            let (number, growing) = (rng.u32(..70), round % 450 < 150);
            if growing == (rng.u8(..30) > 0) {
                assert_eq!(add(&mut dict, number), model.insert(number.to_string()));
            } else {
                assert_eq!(remove(&mut dict, number), model.remove(&number.to_string()));
            }
            dict.validate(&OwnKey);
            assert_eq!((dict.iter().count(), dict.iter().cloned().collect()), (model.len(), model.clone()));
        }
    });
}

#[test]
fn grows_at_the_5th_9th_and_17th_and_shrinks_at_an_eighth() {
    let mut dict = Dict::default();
    let buckets: Vec<_> = (1..=1024).map(|number| (add(&mut dict, number), settle(&mut dict)).1).collect();
    assert_eq!([4, 5, 8, 9, 16, 17, 1024].map(|count| buckets[count - 1]), [4, 8, 8, 16, 16, 32, 1024]);
    (130..=1024).for_each(|number| assert!(remove(&mut dict, number)));
    assert_eq!((dict.len(), settle(&mut dict)), (129, 1024));
    remove(&mut dict, 129);
    assert_eq!(settle(&mut dict), 128);
}

#[test]
fn a_rehash_advances_with_lookups_and_not_with_looks() {
    let mut dict = Dict::default();
    (0..64).for_each(|number| _ = add(&mut dict, number));
    settle(&mut dict);
    add(&mut dict, 64);
    let before = dict.table_sizes();
    assert!(before[0].1 > 50 && dict.peek(b"1", &OwnKey).is_some());
    assert_eq!(dict.table_sizes(), before);
    dict.find(b"1", &OwnKey, &mut off());
    assert!((1..8).contains(&(before[0].1 - dict.table_sizes()[0].1)), "one bucket moves");
}

#[test]
fn a_scan_sees_whatever_stays_through_any_resizing() {
    for_seeds(40, |rng| {
        let mut dict = Dict::default();
        let mut extra = rng.u32(10..300);
        (0..extra).for_each(|number| _ = add(&mut dict, number));
        let (mut seen, mut cursor) = (BTreeSet::new(), 0);
        loop {
            cursor = dict.scan(cursor, &OwnKey, &mut off(), |key| _ = seen.insert(key.clone()));
            if cursor == 0 {
                break;
            }
            if rng.u8(..8) == 0 {
                let wanted = rng.choice([10, 12, 40, 140, 270]).unwrap();
                (extra..wanted).for_each(|number| _ = add(&mut dict, number));
                (wanted..extra).for_each(|number| _ = remove(&mut dict, number));
                extra = wanted;
            }
        }
        assert!((0..10).all(|number| seen.contains(&number.to_string())));
    });
}
