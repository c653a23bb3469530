//! `XGROUP`.

use super::{Label, StreamEvent, Trace, bookkeeping_changed, ids, no_group};
use crate::commands::misused_subcommand;
use crate::commands::prelude::*;
use crate::commands::{container, help};
use crate::value::stream::{Consumer, Id, Progress, Slot, Stream};

commands! { COMMANDS, Stream;
    "xgroup" container, -2, "", (0, 0, 0),
        "", "Depends on the subcommand", "Manages a stream's consumer groups.", SUBCOMMANDS;
}

commands! { SUBCOMMANDS, Stream;
    "xgroup|create" create, -5, "write denyoom", (2, 2, 1),
        "key group <id|$> [MKSTREAM] [ENTRIESREAD entries-read]", "O(1)",
        "Creates a group that will read the entries after an ID. $ is the stream's last.";
    "xgroup|setid" setid, -5, "write", (2, 2, 1),
        "key group <id|$> [ENTRIESREAD entries-read]", "O(1)", "Moves a group to another place in the stream.";
    "xgroup|destroy" destroy, 4, "write", (2, 2, 1),
        "key group", "O(N) for N pending entries", "Removes a group, with its consumers and its pending list.";
    "xgroup|createconsumer" create_consumer, 5, "write denyoom", (2, 2, 1),
        "key group consumer", "O(1)", "Adds a consumer ahead of its first read.";
    "xgroup|delconsumer" delete_consumer, 5, "write", (2, 2, 1),
        "key group consumer", "O(N) for its N pending entries", "Removes a consumer. Its entries stop being pending.";
    "xgroup|help" help, 2, "loading stale", (0, 0, 0),
        "", "O(1)", "Lists the subcommands.";
}

const NO_STREAM: Error = Error::new(
    "The XGROUP subcommand requires the key to exist. \
     Note that for CREATE you may want to use the MKSTREAM option to create an empty stream automatically.",
);

#[derive(Default)]
struct Options {
    make_stream: bool,
    entries_read: Option<u64>,
    /// An option may be repeated, but not into more words than all the options would take. That is checked late.
    too_many: bool,
}

impl Options {
    fn read(args: &mut Args, allows_mkstream: bool) -> Result<Self> {
        let mut options = Self { too_many: args.len() > 2 + usize::from(allows_mkstream), ..Self::default() };
        while let Some(word) = args.keyword() {
            match word.as_str() {
                "MKSTREAM" if allows_mkstream => options.make_stream = true,
                "ENTRIESREAD" if !args.is_empty() => match args.integer()? {
                    ..-1 => return Err("value for ENTRIESREAD must be positive or -1".into()),
                    read => options.entries_read = u64::try_from(read).ok(),
                },
                _ => return Err(misused_subcommand(args)),
            }
        }
        Ok(options)
    }

    /// No ID means the stream's last.
    fn progress(&self, id: Option<Id>, stream: &Stream) -> Progress {
        let entries_read = self.entries_read.map(|read| read.min(stream.entries_added));
        Progress { last_id: id.unwrap_or(stream.last_id), entries_read }
    }
}

fn open_group<'a>(cx: &'a mut Cx, key: &[u8], name: &[u8]) -> Result<(&'a mut Stream, Slot, &'a mut Trace)> {
    let stream = cx.keys.write::<Stream>(key, cx.env)?.ok_or(NO_STREAM)?;
    let group = stream.groups.find(name).ok_or_else(|| no_group(key, name))?;
    Ok((stream, group, &mut cx.env.trace))
}

fn changed(cx: &mut Cx, key: &[u8], event: &str) {
    bookkeeping_changed(cx, key, 1);
    cx.notify(Class::Stream, event, key);
}

fn create(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, name, id) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let options = Options::read(args, true)?;
    let is_new = cx.keys.write::<Stream>(key, cx.env)?.is_none();
    if is_new && !options.make_stream {
        return Err(NO_STREAM);
    }
    if options.too_many {
        return Err(misused_subcommand(args));
    }
    let id = (id != b"$").then(|| ids::exact(id)).transpose()?;
    let stream = cx.keys.write_or_create(key, cx.env, super::create)?;
    let group = stream.groups.create(name, options.progress(id, stream));
    let group = group.ok_or(Error::coded("BUSYGROUP", "Consumer Group name already exists"))?;
    cx.env.trace.record(|film| {
        let id = stream.groups[group].progress.last_id.label();
        stream.show_group(film, group, &[], |group| StreamEvent::StreamGroupCreated { group, id });
    });
    match is_new {
        true => cx.changed(key, "xgroup-create"),
        false => changed(cx, key, "xgroup-create"),
    }
    out.ok()
}

fn setid(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, name, id) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let options = Options::read(args, false)?;
    let (stream, group, trace) = open_group(cx, key, name)?;
    if options.too_many {
        return Err(misused_subcommand(args));
    }
    let id = (id != b"$").then(|| ids::bound(id, 0)).transpose()?;
    stream.groups.set_progress(group, options.progress(id, stream));
    trace.record(|film| stream.show_cursor_set(film, group));
    changed(cx, key, "xgroup-setid");
    out.ok()
}

fn destroy(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, name) = (args.bytes()?, args.bytes()?);
    let stream = cx.keys.write::<Stream>(key, cx.env)?.ok_or(NO_STREAM)?;
    let Some(group) = stream.groups.find(name) else { return out.count(0) };
    let pending = stream.groups[group].pending.len();
    stream.groups.destroy(group);
    let destroyed = || StreamEvent::StreamGroupDestroyed { group: Label::of(name), pending };
    cx.env.trace.record(|film| stream.show_groups(film, destroyed()));
    changed(cx, key, "xgroup-destroy");
    // Its blocked consumers must learn that it has gone.
    cx.env.waiters.touch(cx.session.db, key);
    out.count(1)
}

fn create_consumer(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, group, name, now) = (args.bytes()?, args.bytes()?, args.bytes()?, cx.env.now);
    let (stream, group, trace) = open_group(cx, key, group)?;
    let is_new = stream.groups.add_consumer(group, Consumer::new(name, now, None)).is_some();
    if is_new {
        trace.record(|film| stream.show_new_consumer(film, group, name));
        changed(cx, key, "xgroup-createconsumer");
    }
    out.count(is_new.into())
}

fn delete_consumer(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, group, name) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let (stream, group, trace) = open_group(cx, key, group)?;
    let Some(consumer) = stream.groups[group].consumers.find(name) else { return out.count(0) };
    let abandoned = stream.groups.remove_consumer(group, consumer);
    let removed = |_| StreamEvent::StreamConsumerRemoved { consumer: Label::of(name), pending: abandoned };
    trace.record(|film| stream.show_group(film, group, &[], removed));
    changed(cx, key, "xgroup-delconsumer");
    out.count(abandoned)
}
