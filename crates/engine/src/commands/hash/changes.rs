//! Going through the fields that a command names, and reporting what happened to which.

use crate::commands::prelude::*;
use crate::context::Env;
use crate::keyspace::Keyspace;
use crate::persistence::words;
use crate::value::{Hash, Value};

/// What a command did to one field.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Deleted,
    DeadlineSet(i64),
    DeadlineRemoved,
}

impl Change {
    pub fn event(self) -> &'static str {
        match self {
            Self::Deleted => "hdel",
            Self::DeadlineSet(_) => "hexpire",
            Self::DeadlineRemoved => "hpersist",
        }
    }

    /// Logs the same change to each of `names`.
    pub fn log(self, cx: &mut Cx, key: &[u8], names: &[&[u8]]) {
        let fields =
            || words!["FIELDS", names.len().to_string()].into_iter().chain(names.iter().map(|name| name.to_vec()));
        match self {
            Self::Deleted => names.iter().for_each(|name| cx.log_as(|| words!["HDEL", key, name])),
            Self::DeadlineSet(at) => {
                cx.log_as(|| words!["HPEXPIREAT", key, at.to_string()].into_iter().chain(fields()).collect())
            }
            Self::DeadlineRemoved => cx.log_as(|| words!["HPERSIST", key].into_iter().chain(fields()).collect()),
        }
    }
}

/// As `Cx::changed`, for subscribers who want to know the fields too.
#[inline]
pub fn changed_fields(cx: &mut Cx, key: &[u8], event: &str, names: &[impl AsRef<[u8]>]) {
    cx.env.notify_fields(event, cx.session.db, key, names);
    cx.env.persistence.changes += names.len() as u64;
    cx.keys.changed(key, None, cx.env);
}

/// Opens a hash in order to read some of its fields.
#[inline]
pub fn read_without_expired<'a>(
    keys: &'a mut Keyspace,
    key: &[u8],
    names: &[&[u8]],
    env: &mut Env,
) -> Result<Option<&'a mut Hash>> {
    if !keys.has_fields_due(key, env.expiry_clock()) {
        return keys.read(key, env);
    }
    // It counts as a hit even if no field turns out to be left.
    keys.read::<Hash>(key, env)?;
    expire_named(keys, key, names, env);
    keys.write(key, env)
}

/// Deletes those of the named fields that have expired, as any command that reads them does. The key may go too, and
/// then that is the only event for the last field.
#[inline]
pub fn expire_named(keys: &mut Keyspace, key: &[u8], names: &[&[u8]], env: &mut Env) {
    let expired = take_expired(keys, key, names, env);
    if !expired.is_empty() {
        let is_emptied = keys.peek(keys.selected(), key).is_some_and(|object| object.value.is_emptied());
        env.notify_fields("hexpired", keys.selected(), key, &expired[..expired.len() - usize::from(is_emptied)]);
        keys.changed(key, None, env);
    }
}

/// The same for the newer commands, which leave an emptied hash in place until they are done. Says whether any went.
pub fn expire_keeping_key(cx: &mut Cx, key: &[u8], names: &[&[u8]]) -> bool {
    let expired = take_expired(cx.keys, key, names, cx.env);
    cx.env.notify_fields("hexpired", cx.session.db, key, &expired);
    !expired.is_empty()
}

#[inline]
fn take_expired<'a>(keys: &mut Keyspace, key: &[u8], names: &[&'a [u8]], env: &mut Env) -> Vec<&'a [u8]> {
    if !keys.has_fields_due(key, env.expiry_clock()) {
        return Vec::new();
    }
    let Some(Value::Hash(hash)) = keys.reopen(key, env).map(|object| &mut object.value) else { return Vec::new() };
    let expired: Vec<_> = names.iter().copied().filter(|name| hash.remove_if_expired(name, env)).collect();
    keys.fields_expired(key, &expired, env);
    expired
}

/// What `each_field` did, and to which fields.
pub type Done<'a> = Option<(Change, Vec<&'a [u8]>)>;

/// Replies with an array of one item for each name. `act` gives the item for a field that is there, expired or not,
/// and says what it did, which is the same for all fields that it changes; `absent` gives the item for any other.
pub fn each_field<'a>(
    cx: &mut Cx,
    key: &[u8],
    names: &[&'a [u8]],
    out: &mut Out,
    absent: fn(&mut Out) -> Result,
    mut act: impl FnMut(&mut Hash, &[u8], &mut Env, &mut Out) -> Result<Option<Change>>,
) -> Result<Done<'a>> {
    let (mut hash, mut change, mut changed) = (cx.keys.write::<Hash>(key, cx.env)?, None, Vec::new());
    out.array(names.len())?;
    let replied = names.iter().try_for_each(|&name| {
        let is_there = hash.as_mut().is_some_and(|hash| hash.get(name, &mut cx.env.trace).is_some());
        let Some(hash) = hash.as_mut().filter(|_| is_there) else { return absent(out) };
        if let Some(done) = act(hash, name, cx.env, out)? {
            change = Some(done);
            changed.push(name);
        }
        Ok(())
    });
    if let Some(change) = change {
        changed_fields(cx, key, change.event(), &changed);
    }
    replied.map(|()| Some((change?, changed)))
}
