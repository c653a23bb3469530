use std::collections::BTreeMap;

use fastrand::Rng;
use glasskey_structures::radix::{Measured, Radix};

use crate::for_seeds;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Weight(u64);

impl Measured for Weight {
    fn memory(&self) -> u64 {
        self.0
    }
}

/// Short words of few letters, so that many begin alike and some begin others.
fn key(rng: &mut Rng) -> Vec<u8> {
    (0..rng.usize(..7)).map(|_| rng.choice([0, 0, 0, 7, 255]).unwrap()).collect()
}

fn tree_of<'a>(keys: impl IntoIterator<Item = &'a [u8]>) -> Radix<Weight> {
    let mut tree = Radix::default();
    for key in keys {
        tree.insert(key, Weight(0));
    }
    tree
}

#[test]
fn behaves_as_an_ordered_map_whose_shape_depends_on_its_keys_alone() {
    for_seeds(30, |rng| {
        let (mut tree, mut model) = (Radix::default(), BTreeMap::new());
        for round in 0..200 {
            let (key, removals_in_ten) = (key(rng), if round < 100 { 2 } else { 8 });
            let value_at = |slot: Option<_>| slot.map(|slot| tree[slot]);
            assert_eq!(tree.get(&key), model.get(&key));
            assert_eq!(value_at(tree.at_or_after(&key)), model.range(key.clone()..).next().map(|(_, value)| *value));
            assert_eq!(value_at(tree.at_or_before(&key)), model.range(..=key.clone()).last().map(|(_, value)| *value));
            if rng.u8(..10) >= removals_in_ten {
                tree.insert(&key, Weight(round));
                model.insert(key, Weight(round));
            } else if let Some(key) = rng.choice(model.keys()).cloned() {
                assert_eq!(Some(tree.remove(tree.find(&key).unwrap())), model.remove(&key));
            }
            tree.validate();
            assert!(tree.values().eq(model.values()));
            let backwards = std::iter::successors(tree.last(), |&slot| tree.previous(slot));
            assert!(backwards.map(|slot| &tree[slot]).eq(model.values().rev()));
            assert_eq!(tree.node_count(), tree_of(model.keys().map(Vec::as_slice)).node_count());
        }
    });
}

#[test]
fn keys_that_begin_one_another_can_nest_deeply() {
    let letters = [b'a'; 2000];
    let mut tree = tree_of((0..letters.len()).map(|len| &letters[..len]));
    assert_eq!(tree.clone().slots().count(), letters.len());
    while let Some(slot) = tree.first() {
        tree.remove(slot);
    }
    assert_eq!(tree.node_count(), 1);
}
