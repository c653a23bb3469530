//! Saving and loading a stream: its nodes as they are, then its counters, its groups and its producers.

use std::collections::BTreeMap;

use super::reader::{Read, Reader};
use super::save::Writer;
use crate::context::Env;
use crate::value::stream::{Consumer, Entries, Group, Id, Node, Pending, Producers, Progress, Slot, Stream};

/// The first tag that has each of these. Tag 15 has none of them.
mod since {
    /// The first ID, the highest deleted ID, and the counts of entries added and read.
    pub const COUNTERS: u8 = 19;
    pub const ACTIVE_TIMES: u8 = 21;
    pub const PRODUCERS: u8 = 26;
    pub const RELEASED_ENTRIES: u8 = 27;
}

/// Stands for an unknown count of entries read.
const UNKNOWN: u64 = u64::MAX;
/// Stands for the active time of a consumer that has never had an entry.
const NEVER: i64 = -1;

pub fn save(stream: &Stream, writer: &mut Writer) {
    writer.count(stream.entries.nodes().len());
    for node in stream.entries.nodes().values() {
        writer.string(&node.master_id().key());
        writer.string(node.listpack().as_bytes());
    }
    writer.length(stream.entries.len());
    [stream.last_id, stream.first_id, stream.max_deleted_id].into_iter().for_each(|id| save_id(id, writer));
    writer.length(stream.entries_added);
    writer.count(stream.groups.len());
    stream.groups.iter().for_each(|group| save_group(group, writer));
    save_producers(&stream.producers, writer);
}

fn save_id(id: Id, writer: &mut Writer) {
    writer.length(id.ms);
    writer.length(id.seq);
}

fn save_group(group: &Group, writer: &mut Writer) {
    writer.string(&group.name);
    save_id(group.progress.last_id, writer);
    writer.length(group.progress.entries_read.unwrap_or(UNKNOWN));
    writer.count(group.pending.len());
    for pending in group.pending.from(Id::ZERO) {
        writer.bytes.extend(pending.id.key());
        writer.bytes.extend(pending.delivered_at.to_le_bytes());
        writer.length(pending.deliveries);
    }
    writer.count(group.consumers.len());
    for consumer in group.consumers.values() {
        writer.string(&consumer.name);
        writer.bytes.extend(consumer.seen_at.to_le_bytes());
        writer.bytes.extend(consumer.active_at.unwrap_or(NEVER).to_le_bytes());
        writer.count(consumer.pending_count());
        writer.bytes.extend(consumer.pending_ids_from(Id::ZERO).flat_map(Id::key));
    }
    writer.count(group.pending.released().count());
    writer.bytes.extend(group.pending.released().flat_map(|pending| pending.id.key()));
}

fn save_producers(producers: &Producers, writer: &mut Writer) {
    writer.length(producers.seconds);
    writer.length(producers.capacity);
    writer.count(producers.len());
    for producer in producers.iter() {
        let records: Vec<_> = producer.records().filter(|record| !producers.has_lapsed(record.entry)).collect();
        writer.string(&producer.name);
        writer.count(records.len());
        for record in records {
            writer.string(&record.idempotent_id);
            save_id(record.entry, writer);
        }
    }
    writer.length(producers.added);
    writer.length(producers.duplicates);
}

pub fn load(tag: u8, reader: &mut Reader, env: &mut Env) -> Read<Stream> {
    let nodes = (0..reader.count()?).map(|_| load_node(reader)).collect::<Read<Vec<_>>>()?;
    let entries = Entries::of(nodes).ok_or_else(|| reader.error("a stream's IDs are out of order"))?;
    let (len, last_id) = (reader.length()?, load_id(reader)?);
    if len != entries.len() || entries.last().is_some_and(|last| last.id > last_id) {
        return Err(reader.error("a stream's length or last ID does not fit its entries"));
    }
    let mut stream = Stream { entries, last_id, entries_added: len, ..Stream::new(&env.config) };
    if tag >= since::COUNTERS {
        (stream.first_id, stream.max_deleted_id) = (load_id(reader)?, load_id(reader)?);
        stream.entries_added = reader.length()?;
    } else {
        stream.record_first_id();
    }
    for _ in 0..reader.count()? {
        load_group(tag, &mut stream, reader)?;
    }
    if tag >= since::PRODUCERS {
        load_producers(&mut stream.producers, reader, env.now)?;
    }
    Ok(stream)
}

fn load_node(reader: &mut Reader) -> Read<Node> {
    let (key, bytes) = (reader.string()?, reader.string()?);
    let node = <[u8; 16]>::try_from(&*key).ok().and_then(|key| Node::parse(Id::from_key(key), &bytes));
    node.ok_or_else(|| reader.error("a stream's node is damaged"))
}

fn load_id(reader: &mut Reader) -> Read<Id> {
    Ok(Id { ms: reader.length()?, seq: reader.length()? })
}

fn load_group(tag: u8, stream: &mut Stream, reader: &mut Reader) -> Read<()> {
    let (name, last_id) = (reader.string()?, load_id(reader)?);
    let entries_read = match tag >= since::COUNTERS {
        true => Some(reader.length()?).filter(|&read| read != UNKNOWN),
        false => stream.entries_up_to(last_id),
    };
    let group = stream.groups.create(&name, Progress { last_id, entries_read });
    let group = group.ok_or_else(|| reader.error("a consumer group occurs twice"))?;

    // Each pending entry comes up once more: in a consumer's list, or in that of the released.
    let mut unlisted = BTreeMap::new();
    for _ in 0..reader.count()? {
        let (id, delivered_at, deliveries) = (Id::from_key(reader.array()?), reader.signed(8)?, reader.length()?);
        if unlisted.insert(id, Pending { id, consumer: None, delivered_at, deliveries }).is_some() {
            return Err(reader.error("a pending entry occurs twice"));
        }
    }
    let mut owned = Vec::new();
    for _ in 0..reader.count()? {
        let (name, seen_at) = (reader.string()?, reader.signed(8)?);
        let active_at = if tag >= since::ACTIVE_TIMES { reader.signed(8)? } else { seen_at };
        let consumer = Consumer::new(&name, seen_at, (active_at != NEVER).then_some(active_at));
        let consumer = stream.groups.add_consumer(group, consumer);
        let consumer = consumer.ok_or_else(|| reader.error("a consumer occurs twice"))?;
        owned.extend(load_list(&mut unlisted, Some(consumer), reader)?);
    }
    let released = if tag >= since::RELEASED_ENTRIES { load_list(&mut unlisted, None, reader)? } else { Vec::new() };
    if !unlisted.is_empty() {
        return Err(reader.error("a pending entry has no consumer"));
    }
    // In this order, each joins the end of the chain with no search.
    owned.sort_unstable_by_key(|pending| (pending.delivered_at, pending.id));
    released.into_iter().chain(owned).for_each(|pending| stream.groups.set_pending(group, pending));
    Ok(())
}

fn load_list(unlisted: &mut BTreeMap<Id, Pending>, consumer: Option<Slot>, reader: &mut Reader) -> Read<Vec<Pending>> {
    let mut load_one = |reader: &mut Reader| match unlisted.remove(&Id::from_key(reader.array()?)) {
        Some(pending) => Ok(Pending { consumer, ..pending }),
        None => Err(reader.error("a consumer's entry is not pending, or is another's too")),
    };
    (0..reader.count()?).map(|_| load_one(reader)).collect()
}

fn load_producers(producers: &mut Producers, reader: &mut Reader, now: i64) -> Read<()> {
    let (seconds, capacity) = (reader.length()?, reader.length()?);
    if !(1..=Producers::MOST_SECONDS).contains(&seconds) || !(1..=Producers::MOST_CAPACITY).contains(&capacity) {
        return Err(reader.error("a stream's limits on idempotent IDs are damaged"));
    }
    producers.configure(seconds, capacity);
    producers.tick(now);
    for _ in 0..reader.count()? {
        let name = reader.string()?;
        for _ in 0..reader.count()? {
            let (idempotent_id, entry) = (reader.string()?, load_id(reader)?);
            if !producers.has_lapsed(entry) && producers.find(&name, &idempotent_id).is_none() {
                producers.record(&name, &idempotent_id, entry, now);
            }
        }
    }
    (producers.added, producers.duplicates) = (reader.length()?, reader.length()?);
    Ok(())
}
