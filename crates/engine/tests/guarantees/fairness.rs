//! Every element is as likely to be drawn as any other, in every encoding and by every way of drawing.

use crate::Console;

/// One more than a table of 16 holds, so that a table is left in the middle of a rehash.
const ELEMENTS: usize = 17;
const DRAWS_EACH: usize = 150;
/// With 16 degrees of freedom, chance alone exceeds this once in 100,000 trials.
const CHI_SQUARED_LIMIT: f64 = 52.2;

const TABLES: &str = "CONFIG SET set-max-intset-entries 0 set-max-listpack-entries 0 hash-max-listpack-entries 0 zset-max-listpack-entries 0";
const NO_INTSETS: &str = "CONFIG SET set-max-intset-entries 0";
const DEFAULTS: &str = "PING";

/// `add` is run for each element, with its number for `$`. Whatever a pop takes is put back.
fn assert_fair(settings: &str, add: &str, draw: &str) {
    let mut console = Console::new(1);
    console.ask(settings);
    console.for_each(0..ELEMENTS, add);
    let (mut counts, mut total) = ([0; ELEMENTS], 0);
    while total < ELEMENTS * DRAWS_EACH {
        let drawn: Vec<usize> = console.ask(draw).iter().map(|name| name.parse().unwrap()).collect();
        assert!(!drawn.is_empty(), "{draw} drew nothing");
        drawn.iter().for_each(|&number| counts[number] += 1);
        total += drawn.len();
        if draw.starts_with("SPOP") {
            console.for_each(drawn, add);
        }
    }
    // Distinct draws vary less than independent ones, by the share of the elements that one reply holds.
    let distinct = draw.rsplit(' ').next().and_then(|count| count.parse::<usize>().ok()).unwrap_or(1);
    let expected = total as f64 / ELEMENTS as f64;
    let variance = expected * (ELEMENTS - distinct) as f64 / (ELEMENTS - 1) as f64;
    let chi_squared: f64 = counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / variance).sum();
    assert!(chi_squared < CHI_SQUARED_LIMIT, "{draw} after {settings} drew {counts:?}");
}

/// Single draws, draws with repeats, a few distinct elements, and most of them.
const COUNTS: [&str; 4] = ["", " -20", " 3", " 12"];

#[test]
fn srandmember_is_fair() {
    for settings in [DEFAULTS, NO_INTSETS, TABLES] {
        COUNTS.iter().for_each(|count| assert_fair(settings, "SADD k $", &format!("SRANDMEMBER k{count}")));
    }
}

/// Taking 15 rebuilds the remainder instead.
#[test]
fn spop_is_fair() {
    for settings in [DEFAULTS, NO_INTSETS, TABLES] {
        ["", " 5", " 15"].iter().for_each(|count| assert_fair(settings, "SADD k $", &format!("SPOP k{count}")));
    }
}

#[test]
fn hrandfield_is_fair() {
    for settings in [DEFAULTS, TABLES] {
        for add in ["HSET k $ v", "HSETEX k EX 9$ FIELDS 1 $ v"] {
            COUNTS.iter().for_each(|count| assert_fair(settings, add, &format!("HRANDFIELD k{count}")));
        }
    }
}

#[test]
fn zrandmember_is_fair() {
    for settings in [DEFAULTS, TABLES] {
        COUNTS.iter().for_each(|count| assert_fair(settings, "ZADD k $ $", &format!("ZRANDMEMBER k{count}")));
    }
}

#[test]
fn randomkey_is_fair() {
    assert_fair(DEFAULTS, "SET $ v", "RANDOMKEY");
}
