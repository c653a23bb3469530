//! Settings whose value is a list of words.

use glasskey_protocol::number::parse_double;

use super::kind::{Value, memory};

type Parsed = Result<Value, &'static str>;

/// Two spaces in a row have an empty word between them, which no setting takes.
fn words(text: &[u8]) -> Vec<&[u8]> {
    if text.is_empty() { Vec::new() } else { text.split(|&byte| byte == b' ').collect() }
}

fn number(word: &[u8]) -> Option<i64> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn joined(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

pub fn numbers(text: &[u8]) -> Option<Vec<i64>> {
    words(text).into_iter().map(number).collect()
}

/// Pairs of seconds and changes.
pub fn save_points(text: &[u8]) -> Parsed {
    let numbers = numbers(text).filter(|numbers| numbers.chunks(2).all(|point| matches!(point, [(1..), (0..)])));
    Ok(Value::text(joined(&numbers.ok_or("Invalid save parameters")?)))
}

/// For each class of client a hard limit, a soft one and its seconds. The number is the hard limit of subscribers.
pub fn output_limits(text: &[u8], present: &[u8]) -> Parsed {
    let mut limits = [(0, 0, 0); 3];
    for words in [words(present), words(text)] {
        let (groups, []) = words.as_chunks() else {
            return Err("Wrong number of arguments in buffer limit configuration.");
        };
        for &[class, hard, soft, seconds] in groups {
            let class = match &class.to_ascii_lowercase()[..] {
                b"normal" => 0,
                b"slave" | b"replica" => 1,
                b"pubsub" => 2,
                _ => return Err("Invalid client class specified in buffer limit configuration."),
            };
            let (Some(hard), Some(soft), Some(seconds @ 0..)) = (memory(hard), memory(soft), number(seconds)) else {
                return Err("Error in hard, soft or soft_seconds setting in buffer limit configuration.");
            };
            limits[class] = (hard, soft, seconds);
        }
    }
    let classes = ["normal", "slave", "pubsub"].iter().zip(limits);
    let texts: Vec<_> =
        classes.map(|(class, (hard, soft, seconds))| format!("{class} {hard} {soft} {seconds}")).collect();
    Ok(Value::new(limits[2].0.try_into().unwrap_or(i64::MAX), texts.join(" ")))
}

pub fn oom_scores(text: &[u8]) -> Parsed {
    if words(text).len() != 3 {
        return Err("wrong number of arguments");
    }
    let scores = numbers(text).filter(|scores| scores.iter().all(|score| (-2000..=2000).contains(score)));
    Ok(Value::text(joined(&scores.ok_or("Invalid oom-score-adj-values, elements must be between -2000 and 2000.")?)))
}

/// Each is kept to six decimals.
pub fn percentiles(text: &[u8]) -> Parsed {
    let mut texts = Vec::new();
    for word in words(text) {
        let percent = parse_double(word).ok_or("Invalid latency-tracking-info-percentiles parameters")?;
        if !(0.0..=100.0).contains(&percent) {
            return Err("latency-tracking-info-percentiles parameters should sit between [0.0,100.0]");
        }
        let millionths = (percent * 1e6 + 0.5) as u32;
        let decimals = format!(".{:06}", millionths % 1_000_000);
        texts.push(format!("{}{}", millionths / 1_000_000, decimals.trim_end_matches(['0', '.'])));
    }
    Ok(Value::text(texts.join(" ")))
}
