//! Going through the fields that a command names, and reporting what happened to which.

use crate::commands::prelude::*;
use crate::context::Env;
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
    /// Reports the same change to each of `names`.
    pub fn report(self, cx: &mut Cx, key: &[u8], names: &[&[u8]]) {
        let (event, mut words) = match self {
            Self::Deleted => ("hdel", words!["HDEL", key]),
            Self::DeadlineSet(deadline) => ("hexpire", words!["HPEXPIREAT", key, deadline.to_string()]),
            Self::DeadlineRemoved => ("hpersist", words!["HPERSIST", key]),
        };
        cx.log_as(|| {
            if self != Self::Deleted {
                words.extend(words!["FIELDS", names.len().to_string()]);
            }
            words.into_iter().chain(names.iter().map(|name| name.to_vec())).collect()
        });
        changed_fields(cx, key, event, names);
    }
}

/// As `Cx::changed`, for subscribers who want to know the fields too.
#[inline]
pub fn changed_fields(cx: &mut Cx, key: &[u8], event: &str, names: &[impl AsRef<[u8]>]) {
    cx.env.notify_fields(event, cx.session.db, key, names);
    cx.env.persistence.changes += names.len() as u64;
    cx.keys.changed(key, None, cx.env);
}

/// Deletes those of the named fields that have expired, as any command that reads them does. The key may go too.
#[inline]
pub fn expire_named(cx: &mut Cx, key: &[u8], names: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    if expire_keeping_key(cx, key, names) {
        cx.keys.changed(key, None, cx.env);
    }
}

/// The same before a write, which leaves even an emptied hash in place, with its deadline. Says whether any went.
#[inline]
pub fn expire_keeping_key(cx: &mut Cx, key: &[u8], names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> bool {
    if !cx.keys.has_fields_due(key, cx.env.expiry_clock()) {
        return false;
    }
    let Some(Value::Hash(hash)) = cx.keys.reopen(key, cx.env).map(|object| &mut object.value) else { return false };
    let expired: Vec<_> = names.into_iter().filter(|name| hash.remove_if_expired(name.as_ref(), cx.env)).collect();
    cx.keys.fields_expired(key, &expired, cx.env);
    !expired.is_empty()
}

/// Replies with an array of one item for each name. `act` gives the item for a field that is there, expired or not,
/// and says what it did, which is the same for all fields that it changes; `absent` gives the item for any other.
pub fn each_field(
    cx: &mut Cx,
    key: &[u8],
    names: &[&[u8]],
    out: &mut Out,
    absent: fn(&mut Out) -> Result,
    mut act: impl FnMut(&mut Hash, &[u8], &mut Env, &mut Out) -> Result<Option<Change>>,
) -> Result {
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
        change.report(cx, key, &changed);
    }
    replied
}
