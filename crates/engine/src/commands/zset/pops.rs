//! Taking the lowest or highest members out of a sorted set.

use glasskey_structures::trace::Trace;

use crate::commands::multi_pop::{MultiPop, pop_first};
use crate::commands::prelude::*;
use crate::persistence::words;
use crate::value::{Selection, Zset};

const MIN: bool = false;
const MAX: bool = true;

commands! { COMMANDS, SortedSet;
    "zpopmin" |cx, args, out| pop(cx, args, out, MIN), -2, "write fast", (1, 1, 1),
        "key [count]", "O(log N) per member", "Takes out the members with the lowest scores.";
    "zpopmax" |cx, args, out| pop(cx, args, out, MAX), -2, "write fast", (1, 1, 1),
        "key [count]", "O(log N) per member", "Takes out the members with the highest scores.";
    "bzpopmin" |cx, args, out| blocking_pop(cx, args, out, MIN), -3, "write blocking fast", (1, -2, 1),
        "key [key ...] timeout", "O(log N)",
        "Takes the lowest member of the first sorted set there is, or waits for one.";
    "bzpopmax" |cx, args, out| blocking_pop(cx, args, out, MAX), -3, "write blocking fast", (1, -2, 1),
        "key [key ...] timeout", "O(log N)",
        "Takes the highest member of the first sorted set there is, or waits for one.";
    "zmpop" |cx, args, out| multi_pop(cx, None, args, out), -4, "write movablekeys", (0, 0, 0),
        "numkeys key [key ...] <MIN|MAX> [COUNT count]", "O(K + M log N) for K keys and M members taken",
        "Takes members from the first sorted set there is.";
    "bzmpop" |cx, args, out| multi_pop(cx, args.optional(), args, out), -5, "write blocking movablekeys", (0, 0, 0),
        "timeout numkeys key [key ...] <MIN|MAX> [COUNT count]", "O(K + M log N) for K keys and M members taken",
        "Takes members from the first sorted set there is, or waits for one.";
}

fn name(highest: bool) -> &'static str {
    if highest { "zpopmax" } else { "zpopmin" }
}

/// Takes up to `count` members from one end, each by an ordinary removal.
fn take(cx: &mut Cx, key: &[u8], highest: bool, count: usize) -> Result<Vec<(Vec<u8>, f64)>> {
    let mut taken = Vec::new();
    if let Some(zset) = cx.keys.write::<Zset>(key, cx.env)?.filter(|_| count > 0) {
        zset.select(&Selection::Ranks(0..count.min(zset.len())), highest, &mut Trace::off(), |member, score| {
            taken.push((member.to_vec(), score));
            Ok(())
        })?;
        taken.iter().for_each(|(member, _)| _ = zset.remove_all(&[member], &mut cx.env.trace));
        cx.changed_elements(key, name(highest), taken.len());
    }
    Ok(taken)
}

/// Writes members with their scores, each pair in an array of its own if `nested`.
fn write(members: &[(Vec<u8>, f64)], nested: bool, out: &mut Out) -> Result {
    out.lift_limit();
    members.iter().try_for_each(|(member, score)| {
        if nested {
            out.array(2)?;
        }
        out.bulk(member)?;
        out.double(*score)
    })
}

fn pop(cx: &mut Cx, args: &mut Args, out: &mut Out, highest: bool) -> Result {
    let key = args.bytes()?;
    let count = args.lone_count(Error::SYNTAX)?;
    let (taken, nested) = (take(cx, key, highest, count.unwrap_or(1))?, count.is_some() && out.is_resp3());
    out.array(if nested { taken.len() } else { 2 * taken.len() })?;
    write(&taken, nested, out)
}

fn blocking_pop(cx: &mut Cx, args: &mut Args, out: &mut Out, highest: bool) -> Result {
    let timeout = args.last()?;
    pop_first::<Zset>(cx, args.rest(), Some(timeout), out, |cx, key, out| {
        out.array(3)?;
        out.bulk(key)?;
        let taken = take(cx, key, highest, 1)?;
        cx.log_as(|| words![name(highest).to_uppercase(), key]);
        write(&taken, false, out)
    })
}

fn multi_pop(cx: &mut Cx, timeout: Option<&[u8]>, args: &mut Args, out: &mut Out) -> Result {
    let MultiPop { keys, far_end, count } = MultiPop::read(args, "MIN", "MAX")?;
    pop_first::<Zset>(cx, keys, timeout, out, |cx, key, out| {
        out.array(2)?;
        out.bulk(key)?;
        let taken = take(cx, key, far_end, count)?;
        cx.log_as(|| words![name(far_end).to_uppercase(), key, taken.len().to_string()]);
        out.array(taken.len())?;
        write(&taken, true, out)
    })
}
