//! Deleting entries by their IDs.

use super::trim::references_named;
use super::{StreamEvent, Trace, bookkeeping_changed, ids, with_group};
use crate::commands::prelude::*;
use crate::value::stream::{Id, References, Slot, Stream};

commands! { COMMANDS, Stream;
    "xdel" xdel, -3, "write fast", (1, 1, 1),
        "key id [id ...]", "O(1) per entry",
        "Marks entries as deleted. Their memory returns when a whole node has gone.";
    "xdelex" xdelex, -5, "write fast", (1, 1, 1),
        "key [<KEEPREF|DELREF|ACKED>] IDS numids id [id ...]", "O(1) per entry",
        "Deletes entries, with a say in what happens to groups that are not done with them.";
    "xackdel" xackdel, -6, "write fast", (1, 1, 1),
        "key group [<KEEPREF|DELREF|ACKED>] IDS numids id [id ...]", "O(1) per entry",
        "Acknowledges a group's pending entries, and deletes them.";
}

/// The reply for each ID.
const NOT_FOUND: i64 = -1;
const DELETED: i64 = 1;
const STILL_NEEDED: i64 = 2;

fn xdel(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let key = args.bytes()?;
    let Some(stream) = cx.keys.write::<Stream>(key, cx.env)? else { return out.count(0) };
    let deleted = ids::all_exact(args.rest())?.into_iter().filter(|&id| stream.delete(id, &mut cx.env.trace)).count();
    if deleted > 0 {
        cx.changed_elements(key, "xdel", deleted);
    }
    out.count(deleted)
}

fn xdelex(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let key = args.bytes()?;
    let stream = cx.keys.write::<Stream>(key, cx.env)?;
    let (references, ids) = read_options(args)?;
    let Some(stream) = stream else { return none_found(ids.len(), out) };
    let tally = delete_each(stream, None, references, &ids::all_exact(ids)?, &mut cx.env.trace, out)?;
    tally.report(cx, key)
}

fn xackdel(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, group) = (args.bytes()?, args.bytes()?);
    let stream = cx.keys.read::<Stream>(key, cx.env)?;
    let (references, ids) = read_options(args)?;
    let Some((stream, group)) = with_group(stream, group) else { return none_found(ids.len(), out) };
    let tally = delete_each(stream, Some(group), references, &ids::all_exact(ids)?, &mut cx.env.trace, out)?;
    tally.report(cx, key)
}

fn read_options<'a>(args: &mut Args<'a>) -> Result<(References, &'a [&'a [u8]])> {
    let (mut references, mut ids) = (None, None);
    while let Some(word) = args.keyword() {
        if word.as_str() == "IDS" && !args.is_empty() {
            let count = args.count(1, "Number of IDs must be a positive integer")?;
            ids = Some(args.take(count).ok_or("The `numids` parameter must match the number of arguments")?);
        } else {
            references = Some(references_named(&word).filter(|_| references.is_none()).ok_or(Error::SYNTAX)?);
        }
    }
    Ok((references.unwrap_or_default(), ids.ok_or("IDS option is required")?))
}

fn none_found(count: usize, out: &mut Out) -> Result {
    out.array(count)?;
    (0..count).try_for_each(|_| out.integer(NOT_FOUND))
}

#[derive(Default)]
struct Tally {
    deleted: usize,
    /// IDs that were deleted or acknowledged.
    changed: usize,
}

impl Tally {
    fn report(self, cx: &mut Cx, key: &[u8]) -> Result {
        match self.deleted {
            0 if self.changed > 0 => bookkeeping_changed(cx, key, self.changed),
            // DELREF may have taken an entry that was deleted before off the pending lists, which counts as no change.
            0 => cx.keys.remeasure(key),
            _ => cx.changed_elements(key, "xdel", self.changed),
        }
        Ok(())
    }
}

/// With a `group`, only the entries that it can acknowledge are found.
fn delete_each(
    stream: &mut Stream,
    group: Option<Slot>,
    references: References,
    ids: &[Id],
    trace: &mut Trace,
    out: &mut Out,
) -> Result<Tally> {
    let read_by_all = (references == References::Acked).then(|| stream.groups.read_by_all());
    let mut tally = Tally::default();
    out.array(ids.len())?;
    for &id in ids {
        let acknowledged = group.is_some_and(|group| stream.acknowledge(group, id, trace));
        if group.is_some() && !acknowledged {
            out.integer(NOT_FOUND)?;
            continue;
        }
        if references == References::Delete && stream.groups.is_pending(id) {
            stream.groups.forget(id);
            trace.record(|film| stream.show_groups(film, StreamEvent::StreamForgotten { id: id.label() }));
        }
        let is_needed = read_by_all.is_some_and(|read_by_all| id > read_by_all || stream.groups.is_pending(id));
        if is_needed {
            trace.record(|film| stream.show_entry(film, id, StreamEvent::StreamEntrySpared { id: id.label() }));
        }
        let deleted = !is_needed && stream.delete(id, trace);
        tally.deleted += usize::from(deleted);
        tally.changed += usize::from(deleted || acknowledged);
        out.integer(match is_needed {
            true => STILL_NEEDED,
            false if deleted || acknowledged => DELETED,
            false => NOT_FOUND,
        })?;
    }
    Ok(tally)
}
