//! Hash commands.

mod expiry;
mod fields;
mod options;

use super::Command;
use super::prelude::*;
use crate::context::Env;
use crate::value::Hash;

pub static TABLES: &[&[Command]] = &[fields::COMMANDS, expiry::COMMANDS];

/// Deletes those of the named fields that have expired, as any command that reads them does. The key may go too.
#[inline]
fn expire_named(cx: &mut Cx, key: &[u8], names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result {
    let now = cx.env.now;
    if !cx.keys.has_fields_due(key, now) {
        return Ok(());
    }
    let Some(hash) = cx.keys.write::<Hash>(key, cx.env)? else { return Ok(()) };
    let (len, trace) = (hash.len(), &mut cx.env.trace);
    for name in names {
        if hash.get(name.as_ref(), trace).is_some_and(|field| field.is_expired(now)) {
            hash.remove(name.as_ref(), trace);
        }
    }
    if hash.len() < len {
        hash.shrink(trace);
        cx.changed(key);
    }
    Ok(())
}

/// What a command of the `FIELDS` kind replies for a field that is not there.
#[derive(Clone, Copy)]
enum Absent {
    Null,
    MinusTwo,
}

/// Replies with an array of one item for each name. `act` gives the item for a field that is there, and says whether
/// it changed the hash.
fn each_field(
    cx: &mut Cx,
    key: &[u8],
    names: &[&[u8]],
    absent: Absent,
    out: &mut Out,
    mut act: impl FnMut(&mut Hash, &[u8], &mut Env, &mut Out) -> Result<bool>,
) -> Result {
    expire_named(cx, key, names)?;
    let (mut hash, mut changed) = (cx.keys.write::<Hash>(key, cx.env)?, false);
    out.array(names.len())?;
    for name in names {
        let is_there = hash.as_mut().is_some_and(|hash| hash.get(name, &mut cx.env.trace).is_some());
        match (hash.as_mut().filter(|_| is_there), absent) {
            (Some(hash), _) => changed |= act(hash, name, cx.env, out)?,
            (None, Absent::Null) => out.null()?,
            (None, Absent::MinusTwo) => out.integer(-2)?,
        }
    }
    if let Some(hash) = hash.filter(|_| changed) {
        hash.shrink(&mut cx.env.trace);
        cx.changed(key);
    }
    Ok(())
}
