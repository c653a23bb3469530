use glasskey_structures::hyperloglog::{HyperLogLog, REGISTERS, Registers};
use glasskey_structures::text::Text;
use glasskey_structures::trace::topics::hyperloglog::HllDenseCause;

use crate::{for_seeds, off};

fn registers(counter: &HyperLogLog) -> Registers {
    let mut registers = Registers::default();
    counter.merge_into(&mut registers, &mut off()).unwrap();
    registers
}

#[test]
fn behaves_as_an_array_of_maxima() {
    for_seeds(20, |rng| {
        let (mut text, mut model) = (HyperLogLog::empty(), Registers::default());
        // Crowded registers with few values make runs split and join.
        let (limit, crowd) = (rng.choice([30, 3000]).unwrap(), rng.choice([12, 200, REGISTERS]).unwrap());
        let (first, highest) = (rng.choice([0, REGISTERS - crowd]).unwrap(), rng.choice([2, 2, 34]).unwrap());
        for _ in 0..40 {
            let mut counter = HyperLogLog::of(&mut text).unwrap();
            let (index, value) = (first + rng.usize(..crowd), rng.u8(1..=highest));
            assert_eq!(counter.raise(index, value, limit, &mut off()), Ok(value > model.0[index]));
            model.0[index] = value.max(model.0[index]);
            assert_eq!(registers(&counter), model);
            if rng.u8(..8) == 0 {
                assert_eq!(counter.count(&mut off()), Ok(model.estimate()));
            }
            counter.validate();
            assert!(counter.is_dense() || text.bytes().len() <= limit);
        }
    });
}

#[test]
fn a_union_counts_shared_elements_once_and_within_three_percent() {
    for_seeds(8, |rng| {
        let (count, start) = (rng.choice([30, 900, 20_000]).unwrap(), rng.u64(..1 << 60));
        let (mut one, mut other, mut union) = (HyperLogLog::empty(), HyperLogLog::empty(), Registers::default());
        for (text, numbers) in [(&mut one, 0..2 * count), (&mut other, count..3 * count)] {
            let mut counter = HyperLogLog::of(text).unwrap();
            numbers.for_each(|number| _ = counter.add(&(start + number).to_le_bytes(), 500, &mut off()).unwrap());
            counter.merge_into(&mut union, &mut off()).unwrap();
        }
        assert!((union.estimate() as f64 / (3 * count) as f64 - 1.0).abs() < 0.03);
        let mut counter = HyperLogLog::of(&mut one).unwrap();
        counter.adopt(&union, 500, &mut off()).unwrap();
        assert_eq!(registers(&counter), union);
    });
}

#[test]
fn damaged_runs_are_reported_or_stay_whole() {
    for_seeds(300, |rng| {
        let mut text = HyperLogLog::empty();
        for _ in 0..rng.u8(..6) {
            HyperLogLog::of(&mut text).unwrap().add(&[rng.u8(..)], 3000, &mut off()).unwrap();
        }
        let mut bytes = text.bytes().to_vec();
        match rng.usize(16..bytes.len()) {
            at if rng.bool() => bytes[at] = rng.u8(..),
            at => bytes.truncate(at),
        }
        let mut text = Text::raw(bytes);
        let mut counter = HyperLogLog::of(&mut text).unwrap();
        let was_whole = counter.count(&mut off()).is_ok();
        let raised = counter.raise(rng.usize(..REGISTERS), rng.u8(1..35), 3000, &mut off());
        assert!(raised.is_ok() || !was_whole);
        assert_eq!(counter.make_dense(HllDenseCause::Asked, &mut off()).is_ok(), was_whole);
    });
}
