//! Union, intersection and difference of sorted sets. A plain set takes part with scores of 1.

use std::collections::{BTreeMap, BTreeSet};

use either::Either;
use glasskey_protocol::number::parse_double;
use glasskey_structures::Blob;

use self::Operation::*;
use super::write_member;
use crate::commands::prelude::*;
use crate::value::{Set, Value, Zset};

commands! { COMMANDS, SortedSet;
    "zunion" |cx, args, out| combine(cx, Union, Output::Reply, args, out), -3, "readonly movablekeys", (0, 0, 0),
        "numkeys key [key ...] [WEIGHTS weight [weight ...]] [AGGREGATE <SUM|MIN|MAX|COUNT>] [WITHSCORES]",
        "O(N + M log M) for N members in all and M in the result",
        "Merges sorted sets, combining the scores of shared members.";
    "zinter" |cx, args, out| combine(cx, Intersection, Output::Reply, args, out), -3, "readonly movablekeys", (0, 0, 0),
        "numkeys key [key ...] [WEIGHTS weight [weight ...]] [AGGREGATE <SUM|MIN|MAX|COUNT>] [WITHSCORES]",
        "O(N*K + M log M) for K sets, the smallest of N members", "Lists the members that all the sorted sets have.";
    "zdiff" |cx, args, out| combine(cx, Difference, Output::Reply, args, out), -3, "readonly movablekeys", (0, 0, 0),
        "numkeys key [key ...] [WITHSCORES]", "O(N + M log M) for N members in all and M in the result",
        "Lists the members of the first sorted set that no other has.";
    "zunionstore" |cx, args, out| combine(cx, Union, Output::Store(args.bytes()?), args, out),
        -4, "write denyoom movablekeys", (1, 1, 1),
        "destination numkeys key [key ...] [WEIGHTS weight [weight ...]] [AGGREGATE <SUM|MIN|MAX|COUNT>]",
        "O(N + M log M) for N members in all and M in the result", "Stores the merge of sorted sets.";
    "zinterstore" |cx, args, out| combine(cx, Intersection, Output::Store(args.bytes()?), args, out),
        -4, "write denyoom movablekeys", (1, 1, 1),
        "destination numkeys key [key ...] [WEIGHTS weight [weight ...]] [AGGREGATE <SUM|MIN|MAX|COUNT>]",
        "O(N*K + M log M) for K sets, the smallest of N members", "Stores the members that all the sorted sets have.";
    "zdiffstore" |cx, args, out| combine(cx, Difference, Output::Store(args.bytes()?), args, out),
        -4, "write denyoom movablekeys", (1, 1, 1),
        "destination numkeys key [key ...]", "O(N + M log M) for N members in all and M in the result",
        "Stores the members of the first sorted set that no other has.";
    "zintercard" |cx, args, out| combine(cx, Intersection, Output::Count, args, out),
        -3, "readonly movablekeys", (0, 0, 0),
        "numkeys key [key ...] [LIMIT limit]", "O(N*K) for K sets, the smallest of N members",
        "Counts the members that all the sorted sets have.";
}

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Union,
    Intersection,
    Difference,
}

#[derive(Clone, Copy, PartialEq)]
enum Output<'a> {
    Reply,
    Store(&'a [u8]),
    Count,
}

#[derive(Clone, Copy, PartialEq)]
enum Aggregate {
    Sum,
    Min,
    Max,
    /// Adds up the weights of the inputs that have the member.
    Count,
}

impl Aggregate {
    fn weigh(self, score: f64, weight: f64) -> f64 {
        if self == Self::Count { weight } else { score * weight }
    }

    fn combine(self, total: f64, next: f64) -> f64 {
        match self {
            Self::Sum | Self::Count => zero_for_nan(total + next),
            Self::Min if next < total => next,
            Self::Max if next > total => next,
            Self::Min | Self::Max => total,
        }
    }
}

/// Infinity times zero, or less infinity, still has to be a score.
fn zero_for_nan(score: f64) -> f64 {
    if score.is_nan() { 0.0 } else { score }
}

struct Input<'a> {
    value: Option<Either<&'a Set, &'a Zset>>,
    weight: f64,
}

impl<'a> Input<'a> {
    fn len(&self) -> usize {
        self.value.map_or(0, |value| value.either(Set::len, Zset::len))
    }

    fn iter(&self) -> impl Iterator<Item = (Blob<'a>, f64)> + use<'a> {
        let members =
            |value: Either<&'a Set, _>| value.map_either(|set| set.iter().map(|member| (member, 1.0)), Zset::iter);
        self.value.map(members).into_iter().flatten()
    }

    fn score(&self, member: &[u8]) -> Option<f64> {
        self.value?.either(|set| set.has(member).then_some(1.0), |zset| zset.peek(member))
    }
}

fn combine(cx: &mut Cx, operation: Operation, output: Output, args: &mut Args, out: &mut Out) -> Result {
    let key_count = args::saturate(args.integer()?);
    if key_count == 0 {
        return Err(format!("at least 1 input key is needed for '{}' command", args.command).into());
    }
    let values = cx.keys.read_all(args.take(key_count).ok_or(Error::SYNTAX)?, &[Set::NAME, Zset::NAME], cx.env)?;
    let values = values.into_iter().map(|value| match value? {
        Value::Set(set) => Some(Either::Left(&**set)),
        Value::Zset(zset) => Some(Either::Right(&**zset)),
        _ => None,
    });
    let mut inputs: Vec<_> = values.map(|value| Input { value, weight: 1.0 }).collect();

    let (mut aggregate, mut with_scores, mut limit) = (Aggregate::Sum, false, 0);
    let combines_scores = operation != Difference && output != Output::Count;
    while let Some(option) = args.keyword() {
        match option.as_str() {
            "WEIGHTS" if combines_scores => {
                for (input, weight) in inputs.iter_mut().zip(args.take(key_count).ok_or(Error::SYNTAX)?) {
                    input.weight = parse_double(weight).ok_or("weight value is not a float")?;
                }
            }
            "AGGREGATE" if combines_scores => aggregate = read_aggregate(args)?,
            "WITHSCORES" if output == Output::Reply => with_scores = true,
            "LIMIT" if output == Output::Count => limit = args.count(0, "LIMIT can't be negative")?,
            _ => return Err(Error::SYNTAX),
        }
    }

    if operation != Difference {
        // An intersection walks only the smallest input. Sums are added in this order too, which decides their rounding.
        inputs.sort_by_key(Input::len);
    }
    let mut members: Vec<_> = match operation {
        Union => union(&inputs, aggregate).into_iter().collect(),
        Intersection => intersection(&inputs, aggregate)
            .take(args::zero_is_all(limit))
            .map(|(member, score)| (member.to_vec(), score))
            .collect(),
        Difference => difference(&inputs[0], &inputs[1..]),
    };
    drop(inputs);

    match output {
        Output::Count => out.count(members.len()),
        Output::Reply => {
            Zset::sort(&mut members);
            out.array(out.items_len(members.len(), with_scores))?;
            members.iter().try_for_each(|(member, score)| write_member(member, *score, with_scores, out))
        }
        Output::Store(destination) => {
            out.count(members.len())?;
            cx.keys.store_result(destination, Zset::of(members, cx.env), args.command, cx.env);
            Ok(())
        }
    }
}

fn read_aggregate(args: &mut Args) -> Result<Aggregate> {
    match args.keyword().ok_or(Error::SYNTAX)?.as_str() {
        "SUM" => Ok(Aggregate::Sum),
        "MIN" => Ok(Aggregate::Min),
        "MAX" => Ok(Aggregate::Max),
        "COUNT" => Ok(Aggregate::Count),
        _ => Err(Error::SYNTAX),
    }
}

fn union(inputs: &[Input], aggregate: Aggregate) -> BTreeMap<Vec<u8>, f64> {
    let mut totals = BTreeMap::new();
    for input in inputs {
        for (member, score) in input.iter() {
            let score = zero_for_nan(aggregate.weigh(score, input.weight));
            totals
                .entry(member.to_vec())
                .and_modify(|total| *total = aggregate.combine(*total, score))
                .or_insert(score);
        }
    }
    totals
}

fn intersection<'a>(inputs: &[Input<'a>], aggregate: Aggregate) -> impl Iterator<Item = (Blob<'a>, f64)> {
    inputs[0].iter().filter_map(move |(member, score)| {
        let first = zero_for_nan(aggregate.weigh(score, inputs[0].weight));
        let add =
            |total, other: &Input| Some(aggregate.combine(total, aggregate.weigh(other.score(&member)?, other.weight)));
        Some((member, inputs[1..].iter().try_fold(first, add)?))
    })
}

/// Either asks every other input about each member of the first, or lists the others' members once, whichever is less work.
fn difference(first: &Input, others: &[Input]) -> Vec<(Vec<u8>, f64)> {
    let others_members = others.iter().map(Input::len).fold(0, usize::saturating_add);
    let listed: Option<BTreeSet<_>> = (others_members < first.len().saturating_mul(others.len()))
        .then(|| others.iter().flat_map(Input::iter).map(|(member, _)| member.to_vec()).collect());
    let is_in_another = |member: &[u8]| match &listed {
        Some(listed) => listed.contains(member),
        None => others.iter().any(|other| other.score(member).is_some()),
    };
    first.iter().filter(|(member, _)| !is_in_another(member)).map(|(member, score)| (member.to_vec(), score)).collect()
}
