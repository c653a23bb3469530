use std::collections::BTreeSet;

use glasskey_structures::bloom::{Filter, Refusal, Settings};
use glasskey_structures::trace::Trace;

use crate::for_seeds;

#[test]
fn never_forgets_an_item_and_grows_by_its_expansion() {
    for_seeds(30, |rng| {
        let settings = Settings { error_rate: 0.1, capacity: rng.u64(1..30), expansion: rng.u64(..4) };
        let (mut filter, mut model, mut counted) = (Filter::new(settings).unwrap(), BTreeSet::new(), 0);
        for _ in 0..150 {
            let item = rng.u16(..200).to_le_bytes();
            let seemed_present = filter.contains(&item, &mut Trace::off());
            if settings.expansion == 0 && counted == settings.capacity && !seemed_present {
                assert_eq!(filter.add(&item, &mut Trace::off()), Err(Refusal::Full));
            } else {
                assert_eq!(filter.add(&item, &mut Trace::off()), Ok(!seemed_present));
                counted += u64::from(!seemed_present);
                model.insert(item);
            }
            filter.validate();
        }
        assert!(model.iter().all(|item| filter.contains(item, &mut Trace::off())));
        let layers = 0..filter.layers().len() as u32;
        assert_eq!(filter.capacity(), layers.map(|layer| settings.capacity * settings.expansion.pow(layer)).sum());
        assert_eq!(filter.items(), counted);
    });
}

/// The share of false positives in a filter given this many items, in units of its error rate.
fn errors(error_rate: f64, capacity: u64, expansion: u64, items: u64) -> f64 {
    let mut filter = Filter::new(Settings { error_rate, capacity, expansion }).unwrap();
    (0..items).for_each(|number| _ = filter.add(format!("user:{number}").as_bytes(), &mut Trace::off()).unwrap());
    let tries = (400.0 / error_rate) as u64;
    (items..items + tries)
        .filter(|number| filter.contains(format!("user:{number}").as_bytes(), &mut Trace::off()))
        .count() as f64
        / 400.0
}

/// With 400 errors expected, chance moves a count by about 5%.
#[test]
fn is_wrong_about_as_often_as_it_was_told() {
    for (error_rate, capacity, expansion, items, expected) in [
        (0.1, 5000, 0, 5000, 1.0),
        (0.01, 5000, 0, 5000, 1.0),
        (0.002, 5000, 0, 5000, 1.0),
        (0.01, 5000, 2, 5000, 0.5),
        (0.01, 1000, 2, 15_000, 0.94),
        (0.02, 1000, 1, 8000, 1.0),
    ] {
        let found = errors(error_rate, capacity, expansion, items);
        assert!((found / expected - 1.0).abs() < 0.2, "{found} of {error_rate}, expanding by {expansion}");
    }
}

#[test]
fn a_layer_past_a_limit_is_refused_and_changes_nothing() {
    let fill = |settings| {
        let mut filter = Filter::new(settings).unwrap();
        let refusal = (0u64..).find_map(|number| filter.add(&number.to_le_bytes(), &mut Trace::off()).err());
        filter.validate();
        (refusal.unwrap(), filter.items())
    };
    assert_eq!(fill(Settings { error_rate: 0.01, capacity: 11_000, expansion: 32_768 }), (Refusal::TooLarge, 11_000));
    assert_eq!(fill(Settings { error_rate: 1e-306, capacity: 1, expansion: 1 }), (Refusal::TooStrict, 5));
}
