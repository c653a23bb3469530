//! Counting distinct things in little memory.

mod debug;

use glasskey_structures::hyperloglog::{Corrupt, HyperLogLog, Registers, show_union};
use glasskey_structures::trace::topics::hyperloglog::HllDenseCause;

use super::Command;
use super::prelude::*;
use crate::config::Setting;
use crate::context::Env;
use crate::keyspace::Keyspace;
use crate::persistence::words;
use crate::value::{Text, Value};

pub static TABLES: &[&[Command]] = &[COMMANDS, debug::COMMANDS];

commands! { COMMANDS, HyperLogLog;
    "pfadd" pfadd, -2, "write denyoom fast", (1, 1, 1),
        "key [element ...]", "O(1) per element", "Counts elements in, and says whether any register rose.";
    "pfcount" pfcount, -2, "readonly may_replicate", (1, -1, 1),
        "key [key ...]", "O(1) from the cache; otherwise 16,384 registers per key",
        "Estimates how many distinct elements were added, over all the keys.";
    "pfmerge" pfmerge, -2, "write denyoom", (1, -1, 1),
        "destination [source ...]", "16,384 registers per key", "Makes a key count the elements of other keys too.";
}

impl From<Corrupt> for Error {
    fn from(_: Corrupt) -> Self {
        Self::coded("INVALIDOBJ", "Corrupted HLL object detected")
    }
}

fn view(text: &mut Text) -> Result<HyperLogLog<'_>> {
    HyperLogLog::of(text).ok_or(Error::coded("WRONGTYPE", "Key is not a valid HyperLogLog string value."))
}

fn editable<'a>(text: &'a mut Text, env: &mut Env) -> Result<HyperLogLog<'a>> {
    let mut counter = view(text)?;
    counter.make_raw(&mut env.trace);
    Ok(counter)
}

/// Also says whether the key is new.
fn open_or_create<'a>(keys: &'a mut Keyspace, key: &[u8], env: &mut Env) -> Result<(HyperLogLog<'a>, bool)> {
    let mut created = false;
    let text = keys.write_or_create(key, env, |_| {
        created = true;
        (HyperLogLog::empty(), None)
    })?;
    Ok((editable(text, env)?, created))
}

fn pfadd(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (key, sparse_limit) = (args.bytes()?, cx.env.config.size(Setting::HllSparseBytes));
    let (mut counter, created) = open_or_create(cx.keys, key, cx.env)?;
    let mut changes = usize::from(created);
    for element in args.rest() {
        changes += usize::from(counter.add(element, sparse_limit, &mut cx.env.trace)?);
    }
    if changes > 0 {
        counter.forget_count(&mut cx.env.trace);
        cx.changed_elements(key, "pfadd", changes);
    } else {
        cx.keys.remeasure(key);
    }
    out.flag(changes > 0)
}

/// The registers of all the keys together, and whether any of them is dense.
fn union(cx: &mut Cx, keys: &[&[u8]], is_stored: bool) -> Result<(Registers, bool)> {
    let (mut union, mut any_dense) = (Registers::default(), false);
    for key in keys {
        if let Some(counter) = cx.keys.read::<Text>(key, cx.env)?.map(view).transpose()? {
            counter.merge_into(&mut union, &mut cx.env.trace)?;
            any_dense |= counter.is_dense();
        }
    }
    let (db, now) = (cx.keys.selected(), cx.env.expiry_clock());
    let find = |key: &[u8]| match &cx.keys.live(db, key, now)?.value {
        Value::Text(text) => Some(text),
        _ => None,
    };
    show_union(&union, db, keys, is_stored, find, &mut cx.env.trace);
    Ok((union, any_dense))
}

fn pfcount(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    if args.len() > 1 {
        return out.integer(union(cx, args.rest(), false)?.0.estimate());
    }
    let key = args.bytes()?;
    let Some(text) = cx.keys.read::<Text>(key, cx.env)? else { return out.count(0) };
    let mut counter = editable(text, cx.env)?;
    if let Some(count) = counter.cached_count(&mut cx.env.trace) {
        cx.keys.remeasure(key);
        return out.integer(count);
    }
    let count = counter.count(&mut cx.env.trace)?;
    // The cache is part of the string, so this read is also a write.
    cx.changed_quietly(key);
    cx.log_as(|| words!["PFCOUNT", key]);
    out.integer(count)
}

fn pfmerge(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (keys, sparse_limit) = (args.rest(), cx.env.config.size(Setting::HllSparseBytes));
    let (union, any_dense) = union(cx, keys, true)?;
    let (mut counter, _) = open_or_create(cx.keys, keys[0], cx.env)?;
    if any_dense {
        counter.make_dense(HllDenseCause::DenseInput, &mut cx.env.trace)?;
    }
    counter.adopt(&union, sparse_limit, &mut cx.env.trace)?;
    cx.changed(keys[0], "pfadd");
    out.ok()
}
