//! Settings that govern what a page lacks, such as sockets, files and replicas. They are checked, stored and read back.
//!
//! Each line of `inert.txt` is `names; kind; default`. A live test holds every line to real Redis.

use std::sync::LazyLock;

use super::Spec;
use super::kind::Kind;

const NOT_A_HOST: &str = "Hostnames may only contain alphanumeric characters, hyphens or dots";

pub static SPECS: LazyLock<Vec<Spec>> =
    LazyLock::new(|| include_str!("inert.txt").lines().map(|line| spec(line).expect("a well-formed line")).collect());

fn spec(line: &'static str) -> Option<Spec> {
    let (names, rest) = line.split_once("; ")?;
    let (kind_text, default) = rest.split_once(';')?;
    let hidden = kind_text.strip_prefix("hidden ");
    let kind = kind(hidden.unwrap_or(kind_text))?;
    Some(Spec { setting: None, names, kind, default: default.trim_start(), is_hidden: hidden.is_some(), effect: "" })
}

fn kind(text: &'static str) -> Option<Kind> {
    let (name, details) = text.split_once(' ').unwrap_or((text, ""));
    let (min, max) = details.split_once(' ').unwrap_or((details, "9223372036854775807"));
    Some(match name {
        "integer" => Kind::Integer(min.parse().ok()?, max.parse().ok()?),
        "clamped" => Kind::Clamped(min.parse().ok()?, max.parse().ok()?),
        "memory" => Kind::Memory(min.parse().ok()?, max.parse().ok()?),
        "memory-or-percent" => Kind::MemoryOrPercent,
        "yes-no" => Kind::YesNo,
        "one-of" => Kind::OneOf(details),
        "some-of" => Kind::SomeOf(details),
        "text" => Kind::Text,
        "host" => Kind::Name("-.", NOT_A_HOST),
        "address" => Kind::Name("-.:", NOT_A_HOST),
        "node-name" => Kind::Name("-._", "Announced human node name contained invalid character"),
        "locale" => Kind::Locale,
        "oom-scores" => Kind::OomScores,
        "percentiles" => Kind::Percentiles,
        "immutable" => Kind::Immutable,
        "protected" => Kind::Protected,
        _ => return None,
    })
}
