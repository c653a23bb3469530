//! Intersection, union and difference of sets. A missing key is an empty set.

use glasskey_structures::Blob;

use crate::commands::prelude::*;
use crate::context::Env;
use crate::keyspace::Keyspace;
use crate::value::{Set, Value};

commands! { COMMANDS, Set;
    "sinter" sinter, -2, "readonly", (1, -1, 1),
        "key [key ...]", "O(N*M) for M sets, the smallest of N members", "Lists the members that all the sets have.";
    "sunion" |cx, args, out| reply(cx, args, out, union), -2, "readonly", (1, -1, 1),
        "key [key ...]", "O(N) for N members in all", "Lists the members that any of the sets has.";
    "sdiff" |cx, args, out| reply(cx, args, out, difference), -2, "readonly", (1, -1, 1),
        "key [key ...]", "O(N) for N members in all", "Lists the members of the first set that no other has.";
    "sinterstore" |cx, args, out| store(cx, args, out, intersection), -3, "write denyoom", (1, -1, 1),
        "destination key [key ...]", "O(N*M) for M sets, the smallest of N members",
        "Stores the members that all the sets have.";
    "sunionstore" |cx, args, out| store(cx, args, out, union), -3, "write denyoom", (1, -1, 1),
        "destination key [key ...]", "O(N) for N members in all", "Stores the members that any of the sets has.";
    "sdiffstore" |cx, args, out| store(cx, args, out, difference), -3, "write denyoom", (1, -1, 1),
        "destination key [key ...]", "O(N) for N members in all",
        "Stores the members of the first set that no other has.";
    "sintercard" sintercard, -3, "readonly movablekeys", (0, 0, 0),
        "numkeys key [key ...] [LIMIT limit]", "O(N*M) for M sets, the smallest of N members",
        "Counts the members that all the sets have.";
}

type Operation = fn(Vec<Option<&Set>>, &mut Env) -> Set;

fn open<'a>(keyspace: &'a mut Keyspace, keys: &[&[u8]], env: &mut Env) -> Result<Vec<Option<&'a Set>>> {
    let values = keyspace.read_all(keys, &[Set::NAME], env)?;
    Ok(values.into_iter().map(|value| if let Some(Value::Set(set)) = value { Some(&**set) } else { None }).collect())
}

fn reply(cx: &mut Cx, args: &mut Args, out: &mut Out, operation: Operation) -> Result {
    let result = operation(open(cx.keys, args.rest(), cx.env)?, cx.env);
    out.set(result.len())?;
    out.bulks(result.iter())
}

fn store(cx: &mut Cx, args: &mut Args, out: &mut Out, operation: Operation) -> Result {
    let destination = args.bytes()?;
    let result = operation(open(cx.keys, args.rest(), cx.env)?, cx.env);
    out.count(result.len())?;
    cx.keys.store_result(destination, result, args.command, cx.env);
    Ok(())
}

/// Builds no set, so the members come in the order of the smallest one.
fn sinter(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let members: Vec<_> = common(&by_size(open(cx.keys, args.rest(), cx.env)?)).collect();
    out.set(members.len())?;
    out.bulks(members)
}

fn sintercard(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let key_count = args.count(1, "numkeys should be greater than 0")?;
    let keys = args.take(key_count).ok_or("Number of keys can't be greater than number of args")?;
    let mut limit = 0;
    while args.flag("LIMIT") {
        limit = args.count(0, "LIMIT can't be negative")?;
    }
    args.end()?;
    out.count(common(&by_size(open(cx.keys, keys, cx.env)?)).take(args::zero_is_all(limit)).count())
}

/// The smallest first; none at all if one is missing, since then nothing is common to them.
fn by_size(sets: Vec<Option<&Set>>) -> Vec<&Set> {
    let mut sets = sets.into_iter().collect::<Option<Vec<_>>>().unwrap_or_default();
    sets.sort_by_key(|set| set.len());
    sets
}

/// Only the first set is walked; the others are just asked.
fn common<'a>(sets: &[&'a Set]) -> impl Iterator<Item = Blob<'a>> {
    sets.first().into_iter().flat_map(|first| first.iter()).filter(|member| sets[1..].iter().all(|set| set.has(member)))
}

fn collect<'a>(mut set: Set, members: impl Iterator<Item = Blob<'a>>, env: &mut Env) -> Set {
    members.for_each(|member| _ = set.add(&member, env));
    set
}

fn intersection(sets: Vec<Option<&Set>>, env: &mut Env) -> Set {
    let sets = by_size(sets);
    let empty = if let Some(Set::Integers(_)) = sets.first() { Set::integers() } else { Set::packed() };
    collect(empty, common(&sets), env).compacted(&env.config)
}

fn union(sets: Vec<Option<&Set>>, env: &mut Env) -> Set {
    collect(Set::integers(), sets.into_iter().flatten().flat_map(Set::iter), env)
}

/// Either asks the others about each member of the first, or copies the first and removes the others' members from
/// it, whichever looks like less work.
fn difference(sets: Vec<Option<&Set>>, env: &mut Env) -> Set {
    let Some(first) = sets[0] else { return Set::integers() };
    let others: Vec<_> = sets[1..].iter().flatten().collect();
    let work_to_ask = first.len().saturating_mul(others.len() + 1) / 2;
    if work_to_ask <= others.iter().fold(first.len(), |work, set| work.saturating_add(set.len())) {
        return collect(Set::integers(), first.iter().filter(|member| !others.iter().any(|set| set.has(member))), env);
    }
    let mut result = collect(Set::integers(), first.iter(), env);
    others.iter().flat_map(|set| set.iter()).for_each(|member| _ = result.remove_all(&[&member], &mut env.trace));
    result
}
