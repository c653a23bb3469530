use fastrand::Rng;
use glasskey_structures::text::bitfield::{Field, Overflow};
use glasskey_structures::text::bits::{self, Operation};

use crate::{for_seeds, integer};

/// Often with long stretches of one bit, which a search skips by words.
fn string(rng: &mut Rng) -> Vec<u8> {
    let (usual, odds) = (rng.choice([0, 0xff]).unwrap(), rng.choice([1, 20]).unwrap());
    (0..rng.usize(..50)).map(|_| if rng.u8(..odds) == 0 { rng.u8(..) } else { usual }).collect()
}

fn model(bytes: &[u8]) -> Vec<bool> {
    bytes.iter().flat_map(|byte| format!("{byte:08b}").into_bytes()).map(|digit| digit == b'1').collect()
}

#[test]
fn counts_and_finds_as_a_walk_over_the_bits_does() {
    for_seeds(500, |rng| {
        let (bytes, bit) = (string(rng), rng.bool());
        let (model, start) = (model(&bytes), rng.u64(..=8 * bytes.len() as u64));
        let range = start..rng.u64(start..=model.len() as u64);
        assert_eq!(bits::count(&bytes, range.clone()), range.clone().filter(|&at| model[at as usize]).count() as u64);
        assert_eq!(bits::find(&bytes, range.clone(), bit), range.clone().find(|&at| model[at as usize] == bit));
    });
}

#[test]
fn operations_follow_their_truth_tables() {
    use Operation::*;
    for_seeds(100, |rng| {
        let sources: Vec<_> = (0..rng.usize(1..5)).map(|_| string(rng)).collect();
        let models: Vec<_> = sources.iter().map(|source| model(source)).collect();
        for operation in [And, Or, Xor, Not, Diff, Diff1, AndOr, One] {
            let count = if operation == Not { 1 } else { sources.len() };
            let expected = (0..models[..count].iter().map(Vec::len).max().unwrap()).map(|at| {
                let has = |bits: &Vec<bool>| bits.get(at) == Some(&true);
                let (first, ones) = (has(&models[0]), models[..count].iter().filter(|bits| has(bits)).count());
                match operation {
                    And => ones == count,
                    Or => ones > 0,
                    Xor => ones % 2 == 1,
                    Not => !first,
                    Diff => first && ones == 1,
                    Diff1 => !first && ones > 0,
                    AndOr => first && ones > 1,
                    One => ones == 1,
                }
            });
            let others: Vec<_> = sources[1..count].iter().map(Vec::as_slice).collect();
            assert_eq!(model(&operation.apply(&sources[0], &others)), expected.collect::<Vec<_>>(), "{operation:?}");
        }
    });
}

#[test]
fn a_field_holds_its_value_modulo_its_size_and_leaves_other_bits_alone() {
    for_seeds(1000, |rng| {
        let signed = rng.bool();
        let field = Field { offset: rng.u64(..64), width: rng.u32(1..=63 + u32::from(signed)), signed };
        let (size, value) = (1i128 << field.width, i128::from(integer(rng)) + i128::from(integer(rng)));
        let min = if signed { -size / 2 } else { 0 };
        let wrapped = ((value - min).rem_euclid(size) + min) as i64;
        assert_eq!(field.fit(value, Overflow::Wrap), Some(wrapped));
        assert_eq!(field.fit(value, Overflow::Saturate), Some(value.clamp(min, min + size - 1) as i64));
        assert_eq!(field.fit(value, Overflow::Fail), Some(wrapped).filter(|&kept| value == kept.into()));

        let mut bytes = rng.u128(..).to_be_bytes();
        let mut expected = model(&bytes);
        let digits = &model(&wrapped.to_be_bytes())[64 - field.width as usize..];
        expected[field.offset as usize..][..digits.len()].copy_from_slice(digits);
        field.write(&mut bytes, wrapped);
        assert_eq!((model(&bytes), field.read(&bytes)), (expected, wrapped));
    });
}
