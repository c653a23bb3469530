//! `XINFO`.

use super::{no_group, write_each, write_entry, write_id};
use crate::commands::misused_subcommand;
use crate::commands::prelude::*;
use crate::commands::{container, help};
use crate::value::stream::{Consumer, Group, Id, Pending, Stream};

commands! { COMMANDS, Stream;
    "xinfo" container, -2, "", (0, 0, 0),
        "", "Depends on the subcommand", "Describes a stream, its groups or their consumers.", SUBCOMMANDS;
}

commands! { SUBCOMMANDS, Stream;
    "xinfo|stream" stream, -3, "readonly", (2, 2, 1),
        "key [FULL [COUNT count]]", "O(1), or with FULL O(N) for N things listed",
        "Describes a stream and its radix tree. FULL adds its entries, groups and consumers.";
    "xinfo|groups" groups, 3, "readonly", (2, 2, 1),
        "key", "O(N) for N groups", "Lists a stream's groups, and how far behind each is.";
    "xinfo|consumers" consumers, 4, "readonly", (2, 2, 1),
        "key group", "O(N) for N consumers", "Lists a group's consumers, and for how long each has been quiet.";
    "xinfo|help" help, 2, "loading stale", (0, 0, 0),
        "", "O(1)", "Lists the subcommands.";
}

/// How many entries `FULL` puts in each list, unless told otherwise.
const DEFAULT_COUNT: usize = 10;

/// Writes a map's key, ready for its value.
fn field<'a, 'b>(name: &str, out: &'a mut Out<'b>) -> Result<&'a mut Out<'b>> {
    out.bulk(name.as_bytes())?;
    Ok(out)
}

fn stream(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let stream = cx.keys.read::<Stream>(args.bytes()?, cx.env)?.ok_or(Error::NO_SUCH_KEY)?;
    let full_count = match args.len() {
        0 => None,
        1 if args.flag("FULL") => Some(DEFAULT_COUNT),
        3 if args.flag("FULL") && args.flag("COUNT") => match args.integer()? {
            ..0 => Some(DEFAULT_COUNT),
            count => Some(args::zero_is_all(args::saturate(count))),
        },
        _ => return Err(misused_subcommand(args)),
    };
    out.map(if full_count.is_some() { 15 } else { 16 })?;
    write_counters(stream, out)?;
    if let Some(count) = full_count {
        write_each(stream.entries.range(Id::ZERO..=Id::MAX, false).take(count), field("entries", out)?, write_entry)?;
        field("groups", out)?.array(stream.groups.len())?;
        return stream.groups.iter().try_for_each(|group| write_full_group(stream, group, count, out));
    }
    field("groups", out)?.count(stream.groups.len())?;
    for (name, entry) in [("first-entry", stream.entries.first()), ("last-entry", stream.entries.last())] {
        match entry {
            Some(entry) => write_entry(entry, field(name, out)?)?,
            None => field(name, out)?.null()?,
        }
    }
    Ok(())
}

fn write_counters(stream: &Stream, out: &mut Out) -> Result {
    let Stream { entries, producers, .. } = stream;
    field("length", out)?.count(stream.len())?;
    field("radix-tree-keys", out)?.count(entries.nodes().len())?;
    field("radix-tree-nodes", out)?.count(entries.nodes().node_count())?;
    write_id(stream.last_id, field("last-generated-id", out)?)?;
    write_id(stream.max_deleted_id, field("max-deleted-entry-id", out)?)?;
    field("entries-added", out)?.integer(stream.entries_added as i64)?;
    write_id(stream.first_id, field("recorded-first-entry-id", out)?)?;
    field("idmp-duration", out)?.integer(producers.seconds as i64)?;
    field("idmp-maxsize", out)?.integer(producers.capacity as i64)?;
    field("pids-tracked", out)?.count(producers.len())?;
    field("iids-tracked", out)?.count(producers.record_count())?;
    field("iids-added", out)?.integer(producers.added as i64)?;
    field("iids-duplicates", out)?.integer(producers.duplicates as i64)
}

fn write_progress(stream: &Stream, Group { progress, .. }: &Group, out: &mut Out) -> Result {
    write_id(progress.last_id, field("last-delivered-id", out)?)?;
    for (name, count) in
        [("entries-read", progress.entries_read.map(|read| read as i64)), ("lag", stream.lag(*progress))]
    {
        match count {
            Some(count) => field(name, out)?.integer(count)?,
            None => field(name, out)?.null()?,
        }
    }
    Ok(())
}

fn write_full_group(stream: &Stream, group: &Group, count: usize, out: &mut Out) -> Result {
    out.map(8)?;
    field("name", out)?.bulk(&group.name)?;
    write_progress(stream, group, out)?;
    field("pel-count", out)?.count(group.pending.len())?;
    field("nacked-count", out)?.count(group.pending.released().count())?;
    write_each(group.pending.from(Id::ZERO).take(count), field("pending", out)?, |pending, out| {
        write_pending(pending, Some(group.owner_name(pending)), out)
    })?;
    field("consumers", out)?.array(group.consumers.len())?;
    group.consumers.values().try_for_each(|consumer| write_full_consumer(group, consumer, count, out))
}

fn write_full_consumer(group: &Group, consumer: &Consumer, count: usize, out: &mut Out) -> Result {
    out.map(5)?;
    field("name", out)?.bulk(&consumer.name)?;
    field("seen-time", out)?.integer(consumer.seen_at)?;
    field("active-time", out)?.integer(consumer.active_at.unwrap_or(-1))?;
    field("pel-count", out)?.count(consumer.pending_count())?;
    write_each(group.pending_of(consumer, Id::ZERO).take(count), field("pending", out)?, |pending, out| {
        write_pending(pending, None, out)
    })
}

fn write_pending(pending: Pending, owner: Option<&[u8]>, out: &mut Out) -> Result {
    out.array(3 + usize::from(owner.is_some()))?;
    write_id(pending.id, out)?;
    out.bulks(owner)?;
    out.integer(pending.delivered_at)?;
    out.integer(pending.deliveries as i64)
}

fn groups(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let stream = cx.keys.read::<Stream>(args.bytes()?, cx.env)?.ok_or(Error::NO_SUCH_KEY)?;
    out.array(stream.groups.len())?;
    stream.groups.iter().try_for_each(|group| {
        out.map(6)?;
        field("name", out)?.bulk(&group.name)?;
        field("consumers", out)?.count(group.consumers.len())?;
        field("pending", out)?.count(group.pending.len())?;
        write_progress(stream, group, out)
    })
}

fn consumers(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, name, now) = (args.bytes()?, args.bytes()?, cx.env.now);
    let stream = cx.keys.read::<Stream>(key, cx.env)?.ok_or(Error::NO_SUCH_KEY)?;
    let group = &stream.groups[stream.groups.find(name).ok_or_else(|| no_group(key, name))?];
    out.array(group.consumers.len())?;
    group.consumers.values().try_for_each(|consumer| {
        out.map(4)?;
        field("name", out)?.bulk(&consumer.name)?;
        field("pending", out)?.count(consumer.pending_count())?;
        field("idle", out)?.integer(now.saturating_sub(consumer.seen_at).max(0))?;
        field("inactive", out)?.integer(consumer.active_at.map_or(-1, |active_at| now.saturating_sub(active_at)))
    })
}
