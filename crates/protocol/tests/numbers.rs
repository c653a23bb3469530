use glasskey_protocol::number::{Digits, LongDouble, parse_double, parse_double_bound, parse_i64};
use glasskey_protocol::text::split_line;

/// Checks every recorded line of one kind, whose last word is Redis's answer.
fn check(kind: &str, answer: impl Fn(&[Vec<u8>]) -> Option<String>) {
    let lines: Vec<_> = include_str!("numbers.txt").lines().filter(|line| line.starts_with(kind)).collect();
    assert!(lines.len() > 100);
    let differences = lines.iter().filter_map(|line| {
        let words = split_line(line.as_bytes()).unwrap();
        let (recorded, inputs) = words[1..].split_last().unwrap();
        let ours = answer(inputs).unwrap_or("?".to_owned());
        (ours.as_bytes() != recorded).then(|| format!("{line}, but we give {ours}"))
    });
    let differences: Vec<_> = differences.collect();
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
}

#[test]
fn integers_are_read_as_redis_reads_them() {
    check("integer", |inputs| Some(Digits::integer(parse_i64(&inputs[0])?).to_string()));
}

#[test]
fn scores_are_read_and_printed_as_by_redis() {
    check("score", |inputs| Some(Digits::double(parse_double(&inputs[0])?).to_string()));
}

#[test]
fn range_bounds_select_the_scores_that_they_do_in_redis() {
    let scores = [f64::NEG_INFINITY, 0.0, 1.0, 16.0, f64::INFINITY];
    check("bound", |inputs| {
        let bound = parse_double_bound(&inputs[0])?;
        Some(scores.iter().filter(|&&score| score >= bound).count().to_string())
    });
}

#[test]
fn long_doubles_add_up_as_in_incrbyfloat() {
    check("sum", |inputs| {
        let sum = LongDouble::parse(&inputs[0])? + LongDouble::parse(&inputs[1])?;
        sum.is_finite().then(|| sum.to_text())
    });
}

#[test]
fn every_double_reads_back_from_its_text() {
    let mut rng = fastrand::Rng::with_seed(2);
    let powers_of_two = (0..2047).flat_map(|exponent: u64| [exponent << 52, ((exponent + 1) << 52) - 1]);
    for bits in powers_of_two.chain((0..20_000).map(|_| rng.u64(..))) {
        let value = f64::from_bits(bits);
        let expected = (!value.is_nan()).then_some(bits);
        assert_eq!(parse_double(&Digits::double(value)).map(f64::to_bits), expected, "{value:e}");
    }
}

#[test]
fn long_double_text_has_a_length_limit() {
    let text = |len: usize| format!("0.{}", "1".repeat(len - 2));
    assert_eq!(LongDouble::parse(text(5119).as_bytes()).unwrap().to_text(), "0.11111111111111111");
    assert_eq!(LongDouble::parse(text(5120).as_bytes()), None);
}

#[test]
fn the_largest_long_double_survives_printing() {
    let text = LongDouble::max().to_text();
    assert_eq!((text.len(), LongDouble::parse(text.as_bytes())), (4933, Some(LongDouble::max())));
    assert!(!(LongDouble::max() - -LongDouble::max()).is_finite());
    assert_eq!(LongDouble::max().to_f64(), f64::INFINITY);
    assert_eq!(LongDouble::from_i64(i64::MIN).to_f64(), i64::MIN as f64);
}
