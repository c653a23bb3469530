//! Adding entries, and the settings that govern which IDs they get and which count as sent before.

use super::ids::{self, NewId};
use super::trim::TrimOptions;
use super::{StreamEvent, bookkeeping_changed, create, log, write_id};
use crate::commands::prelude::*;
use crate::value::stream::{Id, MOST_NODE_BYTES, Producers, Stream, content_hash};

commands! { COMMANDS, Stream;
    "xadd" xadd, -5, "write denyoom fast", (1, 1, 1),
        "key [NOMKSTREAM] [<KEEPREF|DELREF|ACKED>] [<IDMPAUTO pid|IDMP pid iid>] \
         [<MAXLEN|MINID> [<=|~>] threshold [LIMIT count]] <*|id> field value [field value ...]",
        "O(1), plus O(N) for N entries trimmed", "Appends an entry. With * its ID comes from the clock.";
    "xsetid" xsetid, -3, "write denyoom fast", (1, 1, 1),
        "key last-id [ENTRIESADDED entries-added] [MAXDELETEDID max-deleted-id]", "O(1)",
        "Sets the ID that the next entry must exceed, and the stream's counters.";
    "xcfgset" xcfgset, -2, "write fast", (1, 1, 1),
        "key [IDMP-DURATION seconds] [IDMP-MAXSIZE count]", "O(1)",
        "Sets for how long, and how many of, each producer's idempotent IDs are remembered.";
    "xidmprecord" xidmprecord, 5, "write denyoom fast", (1, 1, 1),
        "key pid iid id", "O(1)", "Remembers an existing entry under a producer's idempotent ID.";
}

const NOT_HIGHER: Error = Error::new("The ID specified in XADD is equal or smaller than the target stream top item");

#[derive(Default)]
struct AddOptions<'a> {
    must_exist: bool,
    trim: TrimOptions,
    producer: Option<&'a [u8]>,
    /// Without one, a producer's entries are told apart by their content.
    idempotent_id: Option<&'a [u8]>,
}

impl<'a> AddOptions<'a> {
    /// Reads up to the ID, which is the first word that is no option.
    fn read(&mut self, args: &mut Args<'a>) -> Result<Option<NewId>> {
        while let Some(word) = args.keyword() {
            match word.as_str() {
                "NOMKSTREAM" => self.must_exist = true,
                "IDMPAUTO" if !args.is_empty() => self.read_producer("IDMPAUTO", args)?,
                "IDMP" if args.len() >= 2 => {
                    self.read_producer("IDMP", args)?;
                    let error = "syntax error, IDMP requires a non-empty idempotent ID";
                    self.idempotent_id = Some(not_empty(args.bytes()?).ok_or(error)?);
                }
                _ if self.trim.read(&word, args)? => {}
                _ => return NewId::parse(word.typed).map(Some),
            }
        }
        Ok(None)
    }

    fn read_producer(&mut self, option: &str, args: &mut Args<'a>) -> Result {
        if self.producer.is_some() {
            return Err("syntax error, IDMP/IDMPAUTO specified multiple times".into());
        }
        let error = || format!("syntax error, {option} requires a non-empty producer ID");
        self.producer = Some(not_empty(args.bytes()?).ok_or_else(error)?);
        Ok(())
    }
}

fn not_empty(text: &[u8]) -> Option<&[u8]> {
    (!text.is_empty()).then_some(text)
}

fn xadd(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let sent = args.clone();
    let (key, mut options) = (args.bytes()?, AddOptions::default());
    let wanted = options.read(args)?.unwrap_or(NewId::Any);
    if options.producer.is_some() && wanted != NewId::Any && !cx.env.persistence.is_replaying {
        return Err("syntax error, IDMP/IDMPAUTO can be used only with auto-generated IDs".into());
    }
    let trim = options.trim.finish(false, cx.env)?;
    let (id_index, pairs) = (sent.len() - args.len(), args.pairs()?);
    if pairs.is_empty() {
        return Err(Error::arity(args.command));
    }
    if wanted == NewId::Exactly(Id::ZERO) {
        return Err("The ID specified in XADD must be greater than 0-0".into());
    }
    if pairs.as_flattened().iter().map(|text| text.len() as u64).sum::<u64>() > MOST_NODE_BYTES as u64 {
        return Err("Elements are too large to be stored".into());
    }
    if options.must_exist && cx.keys.write::<Stream>(key, cx.env)?.is_none() {
        return out.null();
    }
    let stream = cx.keys.write_or_create(key, cx.env, create)?;

    let idempotence = options
        .producer
        .map(|producer| (producer, options.idempotent_id.map_or_else(|| content_hash(pairs).to_vec(), <[u8]>::to_vec)));
    let original = idempotence.as_ref().and_then(|(producer, name)| stream.producers.find(producer, name));
    // A logged entry with another ID was added after the original's record had gone.
    if let Some(id) = original.filter(|&id| wanted == NewId::Any || wanted == NewId::Exactly(id)) {
        stream.producers.duplicates = stream.producers.duplicates.wrapping_add(1);
        cx.env.trace.record(|film| stream.show_entry(film, id, StreamEvent::StreamDuplicate { id: id.label() }));
        cx.count_change();
        return write_id(id, out);
    }
    // Only a duplicate is logged with its `*`, so it adds nothing even if a snapshot has left out the record.
    if cx.env.persistence.is_replaying && idempotence.is_some() && wanted == NewId::Any {
        return out.null();
    }

    let id = next_id(stream.last_id, wanted, cx.env.now as u64)?;
    stream.add(id, pairs, &cx.env.config, &mut cx.env.trace);
    if let Some((producer, name)) = idempotence {
        stream.producers.record(producer, &name, id, cx.env.now);
    }
    let (trimmed, exact) = trim.map(|trim| options.trim.apply(trim, stream, &mut cx.env.trace)).unwrap_or_default();
    cx.changed(key, "xadd");
    if trimmed > 0 {
        cx.notify(Class::Stream, "xtrim", key);
    }
    cx.env.waiters.touch(cx.session.db, key);
    cx.log_as(|| {
        log::edited(sent, |words| {
            exact.inspect(|exact| exact.rewrite(words));
            if wanted != NewId::Exactly(id) {
                words[id_index] = id.to_string().into();
            }
        })
    });
    write_id(id, out)
}

/// IDs only rise, so when the clock stands still or goes back, the sequence number rises instead.
fn next_id(last: Id, wanted: NewId, now: u64) -> Result<Id> {
    let least = last.next().ok_or("The stream has exhausted the last possible ID, unable to add more items")?;
    let id = match wanted {
        NewId::Any => least.max(Id { ms: now, seq: 0 }),
        NewId::At(ms) if ms == least.ms => least,
        NewId::At(ms) => Id { ms, seq: 0 },
        NewId::Exactly(id) => id,
    };
    if id >= least { Ok(id) } else { Err(NOT_HIGHER) }
}

fn xsetid(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let too_small = |what| Err(format!("The ID specified in XSETID is smaller than {what}").into());
    let (key, id) = (args.bytes()?, ids::exact(args.bytes()?)?);
    let (mut entries_added, mut max_deleted_id) = (None, Id::ZERO);
    while let Some(word) = args.keyword() {
        match word.as_str() {
            "ENTRIESADDED" => {
                entries_added = Some(u64::try_from(args.integer()?).map_err(|_| "entries_added must be positive")?);
            }
            "MAXDELETEDID" => max_deleted_id = ids::exact(args.bytes()?)?,
            _ => return Err(Error::SYNTAX),
        }
        if id < max_deleted_id {
            return too_small("the provided max_deleted_entry_id");
        }
    }
    let stream = cx.keys.write::<Stream>(key, cx.env)?.ok_or(Error::NO_SUCH_KEY)?;
    if id < stream.max_deleted_id {
        return too_small("current max_deleted_entry_id");
    }
    if stream.entries.last().is_some_and(|last| id < last.id) {
        return too_small("the target stream top item");
    }
    if entries_added.is_some_and(|added| added < stream.entries.len()) {
        return Err("The entries_added specified in XSETID is smaller than the target stream length".into());
    }
    stream.last_id = id;
    stream.entries_added = entries_added.unwrap_or(stream.entries_added);
    if max_deleted_id != Id::ZERO {
        stream.max_deleted_id = max_deleted_id;
    }
    cx.env.trace.record(|film| stream.show_last_id(film));
    cx.count_change();
    cx.notify(Class::Stream, "xsetid", key);
    out.ok()
}

fn xcfgset(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let key = args.bytes()?;
    let producers = &mut cx.keys.write::<Stream>(key, cx.env)?.ok_or(Error::NO_SUCH_KEY)?.producers;
    if args.is_empty() {
        return Err("At least one parameter must be specified".into());
    }
    let (mut seconds, mut capacity) = (None, None);
    while let Some(word) = args.keyword() {
        let (setting, most, unit) = match word.as_str() {
            "IDMP-DURATION" => (&mut seconds, Producers::MOST_SECONDS, "seconds"),
            "IDMP-MAXSIZE" => (&mut capacity, Producers::MOST_CAPACITY, "entries"),
            _ => return Err(Error::SYNTAX),
        };
        if setting.is_some() {
            return Err(format!("{} specified multiple times", word.as_str()).into());
        }
        let value = u64::try_from(args.integer()?).ok().filter(|value| (1..=most).contains(value));
        *setting = Some(value.ok_or_else(|| format!("{} must be between 1 and {most} {unit}", word.as_str()))?);
    }
    let is_new = producers.configure(seconds.unwrap_or(producers.seconds), capacity.unwrap_or(producers.capacity));
    bookkeeping_changed(cx, key, is_new.into());
    out.ok()
}

fn xidmprecord(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, id) = (args.bytes()?, ids::exact(args.last()?)?);
    let producer = not_empty(args.bytes()?).ok_or("producer ID must be non-empty")?;
    let idempotent_id = not_empty(args.bytes()?).ok_or("idempotent ID must be non-empty")?;
    let stream = cx.keys.write::<Stream>(key, cx.env)?.ok_or(Error::NO_SUCH_KEY)?;
    stream.entries.get(id).ok_or("No such message in stream")?;
    match stream.producers.find(producer, idempotent_id) {
        Some(recorded) if recorded == id => {}
        Some(_) if !cx.env.persistence.is_replaying => {
            return Err("IID already exists for this producer with a different stream ID".into());
        }
        _ => {
            stream.producers.record(producer, idempotent_id, id, cx.env.now);
            bookkeeping_changed(cx, key, 1);
        }
    }
    out.ok()
}
