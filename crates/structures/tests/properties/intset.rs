use std::collections::BTreeSet;

use glasskey_structures::intset::Intset;
use glasskey_structures::trace::Hex;

use crate::{for_seeds, integer, off};

#[test]
fn behaves_as_a_sorted_set_and_never_narrows() {
    for_seeds(50, |rng| {
        let (mut intset, mut model, mut widest) = (Intset::default(), BTreeSet::new(), 2);
        for round in 0..150 {
            let value = if round < 50 { rng.i64(-20..20) } else { integer(rng) };
            assert_eq!(intset.contains(value, &mut off()), model.contains(&value));
            if rng.u8(..3) == 0 {
                assert_eq!(intset.remove(value, &mut off()), model.remove(&value));
            } else {
                assert_eq!(intset.insert(value, &mut off()), model.insert(value));
                let needed = if i32::try_from(value).is_err() { 8 } else { 4 };
                widest = widest.max(if i16::try_from(value).is_ok() { 2 } else { needed });
            }
            intset.validate();
            assert!(intset.iter().eq(model.iter().copied()));
            assert_eq!(intset.width(), widest);
        }
    });
}

#[test]
fn has_the_bytes_that_redis_dumps() {
    let mut intset = Intset::default();
    for value in [300, -1, 70_000] {
        intset.insert(value, &mut off());
    }
    assert_eq!(Hex::of(intset.as_bytes()).0, "04 00 00 00 03 00 00 00 ff ff ff ff 2c 01 00 00 70 11 01 00");
}
