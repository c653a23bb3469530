//! Reading and changing a list by index or by value.

use crate::commands::prelude::*;
use crate::value::List;

commands! { COMMANDS, List;
    "llen" llen, 2, "readonly fast", (1, 1, 1),
        "key", "O(1)", "Counts the elements.";
    "lindex" lindex, 3, "readonly", (1, 1, 1),
        "key index", "O(N) for N elements passed; O(1) at the ends", "Reads the element at an index.";
    "lrange" lrange, 4, "readonly", (1, 1, 1),
        "key start stop", "O(S+N) for S elements passed and N read", "Reads the elements from one index to another.";
    "lpos" lpos, -3, "readonly", (1, 1, 1),
        "key element [RANK rank] [COUNT num-matches] [MAXLEN len]", "O(N) for N elements compared",
        "Finds the indexes at which an element occurs.";
    "lset" lset, 4, "write denyoom", (1, 1, 1),
        "key index element", "O(N) for N elements passed; O(1) at the ends", "Overwrites the element at an index.";
    "linsert" linsert, 5, "write denyoom", (1, 1, 1),
        "key <BEFORE|AFTER> pivot element", "O(N) for N elements before the pivot",
        "Inserts an element beside another.";
    "lrem" lrem, 4, "write", (1, 1, 1),
        "key count element", "O(N) for N elements",
        "Removes occurrences of an element; a negative count starts at the tail.";
    "ltrim" ltrim, 4, "write", (1, 1, 1),
        "key start stop", "O(N) for N elements removed", "Keeps only the elements from one index to another.";
}

fn llen(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    out.count(cx.keys.read::<List>(args.bytes()?, cx.env)?.map_or(0, |list| list.len()))
}

fn lindex(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let Some(list) = cx.keys.read::<List>(args.bytes()?, cx.env)? else { return out.null() };
    let Some(index) = list.position(args.integer()?) else { return out.null() };
    list.read(index..index + 1, false, &mut cx.env.trace, |element| out.bulk(element))
}

fn lrange(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, start, stop) = (args.bytes()?, args.integer()?, args.integer()?);
    let Some(list) = cx.keys.read::<List>(key, cx.env)? else { return out.array(0) };
    let indexes = args::index_range(start, stop, list.len());
    out.array(indexes.len())?;
    list.read(indexes, false, &mut cx.env.trace, |element| out.bulk(element))
}

fn lpos(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    const ZERO_RANK: &str = "RANK can't be zero: use 1 to start from the first match, 2 from the second ... \
        or use negative to start from the end of the list";
    let (key, element) = (args.bytes()?, args.bytes()?);
    let (mut rank, mut count, mut most_compared) = (1, None, 0);
    while let Some(option) = args.keyword() {
        match option.as_str() {
            "RANK" => rank = Some(args.integer_in(-i64::MAX..=i64::MAX)?).filter(|&rank| rank != 0).ok_or(ZERO_RANK)?,
            "COUNT" => count = Some(args.count(0, "COUNT can't be negative")?),
            "MAXLEN" => most_compared = args.count(0, "MAXLEN can't be negative")?,
            _ => return Err(Error::SYNTAX),
        }
    }
    let skipped = args::saturate(rank.abs() - 1);
    let (most, enough) =
        (args::zero_is_all(most_compared), args::zero_is_all(count.unwrap_or(1)).saturating_add(skipped));
    let list = cx.keys.read::<List>(key, cx.env)?;
    let matches = list.map(|list| list.search(element, rank < 0, most, enough, &mut cx.env.trace)).unwrap_or_default();
    match (matches.get(skipped..).unwrap_or_default(), count) {
        ([], None) => out.null(),
        ([index, ..], None) => out.count(*index),
        (indexes, Some(_)) => {
            out.array(indexes.len()).and_then(|()| indexes.iter().try_for_each(|&index| out.count(index)))
        }
    }
}

fn lset(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let key = args.bytes()?;
    let list = cx.keys.write::<List>(key, cx.env)?.ok_or(Error::NO_SUCH_KEY)?;
    // Parsed after the lookup: a missing key outranks a malformed index.
    let index = args.integer()?;
    // Redis keeps only the low 32 bits of this one index.
    if !list.replace((index as i32).into(), args.bytes()?, cx.env) {
        return Err("index out of range".into());
    }
    cx.changed(key, "lset");
    out.ok()
}

fn linsert(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, after) = (args.bytes()?, args.choice("BEFORE", "AFTER")?);
    let Some(list) = cx.keys.write::<List>(key, cx.env)? else { return out.count(0) };
    if !list.insert(args.bytes()?, after, args.bytes()?, cx.env) {
        return out.integer(-1);
    }
    out.count(list.len())?;
    cx.changed(key, "linsert");
    Ok(())
}

fn lrem(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, count) = (args.bytes()?, args.integer_in(-i64::MAX..=i64::MAX)?);
    let Some(list) = cx.keys.write::<List>(key, cx.env)? else { return out.count(0) };
    let removed =
        list.remove_matching(args.bytes()?, args::zero_is_all(args::saturate(count.abs())), count < 0, cx.env);
    if removed > 0 {
        cx.changed_elements(key, "lrem", removed);
    }
    out.count(removed)
}

fn ltrim(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, start, stop) = (args.bytes()?, args.integer()?, args.integer()?);
    if let Some(list) = cx.keys.write::<List>(key, cx.env)? {
        let kept = args::index_range(start, stop, list.len());
        let removed = list.len() - kept.len();
        list.remove(0..kept.start, &mut cx.env.trace);
        list.remove(kept.len()..list.len(), &mut cx.env.trace);
        list.shrink(cx.env);
        cx.changed_elements(key, "ltrim", removed);
    }
    out.ok()
}
