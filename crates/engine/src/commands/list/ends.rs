//! Pushing to and popping from the two ends of a list.

use glasskey_structures::trace::Trace;

use crate::commands::multi_pop::{MultiPop, pop_first};
use crate::commands::prelude::*;
use crate::persistence::words;
use crate::value::List;

const LEFT: bool = false;
const RIGHT: bool = true;

commands! { COMMANDS, List;
    "lpush" |cx, args, out| push(cx, args, out, LEFT), -3, "write denyoom fast", (1, 1, 1),
        "key element [element ...]", "O(1) per element",
        "Adds elements at the head, so the last one named comes first.";
    "rpush" |cx, args, out| push(cx, args, out, RIGHT), -3, "write denyoom fast", (1, 1, 1),
        "key element [element ...]", "O(1) per element", "Adds elements at the tail.";
    "lpushx" |cx, args, out| push_if_present(cx, args, out, LEFT), -3, "write denyoom fast", (1, 1, 1),
        "key element [element ...]", "O(1) per element", "Adds elements at the head of a list that exists.";
    "rpushx" |cx, args, out| push_if_present(cx, args, out, RIGHT), -3, "write denyoom fast", (1, 1, 1),
        "key element [element ...]", "O(1) per element", "Adds elements at the tail of a list that exists.";
    "lpop" |cx, args, out| pop(cx, args, out, LEFT), -2, "write fast", (1, 1, 1),
        "key [count]", "O(N) for N elements taken", "Takes elements from the head.";
    "rpop" |cx, args, out| pop(cx, args, out, RIGHT), -2, "write fast", (1, 1, 1),
        "key [count]", "O(N) for N elements taken", "Takes elements from the tail.";
    "blpop" |cx, args, out| blocking_pop(cx, args, out, LEFT), -3, "write blocking", (1, -2, 1),
        "key [key ...] timeout", "O(N) for N keys", "Takes the head of the first list there is, or waits for one.";
    "brpop" |cx, args, out| blocking_pop(cx, args, out, RIGHT), -3, "write blocking", (1, -2, 1),
        "key [key ...] timeout", "O(N) for N keys", "Takes the tail of the first list there is, or waits for one.";
    "lmpop" |cx, args, out| multi_pop(cx, None, args, out), -4, "write movablekeys", (0, 0, 0),
        "numkeys key [key ...] <LEFT|RIGHT> [COUNT count]", "O(N+M) for N keys and M elements taken",
        "Takes elements from the first list there is.";
    "blmpop" |cx, args, out| multi_pop(cx, args.optional(), args, out), -5, "write blocking movablekeys", (0, 0, 0),
        "timeout numkeys key [key ...] <LEFT|RIGHT> [COUNT count]", "O(N+M) for N keys and M elements taken",
        "Takes elements from the first list there is, or waits for one.";
    "lmove" lmove, 5, "write denyoom", (1, 2, 1),
        "source destination <LEFT|RIGHT> <LEFT|RIGHT>", "O(1)",
        "Moves an element from an end of one list to an end of another.";
    "blmove" lmove, 6, "write denyoom blocking", (1, 2, 1),
        "source destination <LEFT|RIGHT> <LEFT|RIGHT> timeout", "O(1)",
        "Moves an element between lists, or waits for one.";
    "rpoplpush" rpoplpush, 3, "write denyoom", (1, 2, 1),
        "source destination", "O(1)", "Moves the tail of one list to the head of another.";
    "brpoplpush" rpoplpush, 4, "write denyoom blocking", (1, 2, 1),
        "source destination timeout", "O(1)", "Moves the tail of one list to the head of another, or waits for one.";
}

fn push_name(at_tail: bool) -> &'static str {
    if at_tail { "rpush" } else { "lpush" }
}

fn pop_name(from_tail: bool) -> &'static str {
    if from_tail { "rpop" } else { "lpop" }
}

fn push(cx: &mut Cx, args: &mut Args, out: &mut Out, at_tail: bool) -> Result {
    let key = args.bytes()?;
    let list = cx.keys.write_or_create(key, cx.env, List::create)?;
    let elements = args.rest();
    list.push(elements, at_tail, cx.env);
    out.count(list.len())?;
    cx.changed_elements(key, push_name(at_tail), elements.len());
    Ok(())
}

fn push_if_present(cx: &mut Cx, args: &mut Args, out: &mut Out, at_tail: bool) -> Result {
    match cx.keys.write::<List>(args.clone().bytes()?, cx.env)? {
        Some(_) => push(cx, args, out, at_tail),
        None => out.count(0),
    }
}

/// Takes up to `count` elements from one end of a list that exists, replies with them, in an array if `wrapped`, and
/// counts them.
fn take(cx: &mut Cx, key: &[u8], from_tail: bool, count: usize, wrapped: bool, out: &mut Out) -> Result<usize> {
    let list = cx.keys.write::<List>(key, cx.env)?.ok_or(Error::NO_SUCH_KEY)?;
    let indexes = list.end(from_tail, count);
    out.lift_limit();
    if wrapped {
        out.array(indexes.len())?;
    }
    if !indexes.is_empty() {
        list.read(indexes.clone(), from_tail, &mut Trace::off(), |element| out.bulk(element))?;
        list.remove(indexes.clone(), &mut cx.env.trace);
        list.shrink(cx.env);
        cx.changed_elements(key, pop_name(from_tail), indexes.len());
    }
    Ok(indexes.len())
}

fn pop(cx: &mut Cx, args: &mut Args, out: &mut Out, from_tail: bool) -> Result {
    let key = args.bytes()?;
    let count = args.lone_count(Error::arity(args.command))?;
    match (cx.keys.write::<List>(key, cx.env)?, count) {
        (None, None) => out.null(),
        (None, Some(_)) => out.null_array(),
        (Some(_), _) => take(cx, key, from_tail, count.unwrap_or(1), count.is_some(), out).map(drop),
    }
}

fn blocking_pop(cx: &mut Cx, args: &mut Args, out: &mut Out, from_tail: bool) -> Result {
    let timeout = args.last()?;
    pop_first::<List>(cx, args.rest(), Some(timeout), out, |cx, key, out| {
        out.array(2)?;
        out.bulk(key)?;
        // Whichever key it came to, and however long it waited, it was a plain pop.
        cx.log_as(|| words![pop_name(from_tail).to_uppercase(), key]);
        take(cx, key, from_tail, 1, false, out).map(drop)
    })
}

fn multi_pop(cx: &mut Cx, timeout: Option<&[u8]>, args: &mut Args, out: &mut Out) -> Result {
    let MultiPop { keys, far_end, count } = MultiPop::read(args, "LEFT", "RIGHT")?;
    pop_first::<List>(cx, keys, timeout, out, |cx, key, out| {
        out.array(2)?;
        out.bulk(key)?;
        let taken = take(cx, key, far_end, count, true, out)?;
        cx.log_as(|| words![pop_name(far_end).to_uppercase(), key, taken.to_string()]);
        Ok(())
    })
}

fn lmove(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (source, destination) = (args.bytes()?, args.bytes()?);
    let (from_tail, to_tail) = (args.choice("LEFT", "RIGHT")?, args.choice("LEFT", "RIGHT")?);
    move_element(cx, (source, from_tail), (destination, to_tail), args, out)
}

fn rpoplpush(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    move_element(cx, (args.bytes()?, RIGHT), (args.bytes()?, LEFT), args, out)
}

fn move_element(
    cx: &mut Cx,
    (source, from_tail): (&[u8], bool),
    (destination, to_tail): (&[u8], bool),
    args: &mut Args,
    out: &mut Out,
) -> Result {
    let deadline = args.optional().map(|seconds| cx.deadline_in(seconds)).transpose()?;
    if cx.keys.write::<List>(source, cx.env)?.is_none() {
        return match deadline.filter(|_| !cx.session.never_blocks) {
            Some(deadline) => cx.block_on(&[source], List::NAME, deadline, out),
            None => out.null(),
        };
    }
    cx.keys.write::<List>(destination, cx.env)?;

    // The source is neither converted nor deleted until the push is done, since it may be the destination too.
    let list = cx.keys.write::<List>(source, cx.env)?.ok_or(Error::NO_SUCH_KEY)?;
    let mut element = Vec::new();
    list.read(list.end(from_tail, 1), false, &mut Trace::off(), |bytes| {
        element = bytes.to_vec();
        out.bulk(bytes)
    })?;
    list.remove(list.end(from_tail, 1), &mut cx.env.trace);
    cx.keys.write_or_create(destination, cx.env, List::create)?.push(&[&element], to_tail, cx.env);
    cx.changed(destination, push_name(to_tail));
    cx.keys.write::<List>(source, cx.env)?.ok_or(Error::NO_SUCH_KEY)?.shrink(cx.env);
    cx.changed_elements(source, pop_name(from_tail), 0);
    if deadline.is_some() {
        let side = |is_tail| if is_tail { "RIGHT" } else { "LEFT" };
        cx.log_as(|| match args.command {
            "brpoplpush" => words!["RPOPLPUSH", source, destination],
            _ => words!["LMOVE", source, destination, side(from_tail), side(to_tail)],
        });
    }
    Ok(())
}
