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
pub fn expire_named(cx: &mut Cx, key: &[u8], names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result {
    if cx.keys.has_fields_due(key, cx.env.now)
        && let Some(hash) = cx.keys.write::<Hash>(key, cx.env)?
        && names.into_iter().filter(|name| hash.remove_if_expired(name.as_ref(), cx.env)).count() > 0
    {
        cx.changed(key, "expire_named");
    }
    Ok(())
}

/// Replies with an array of one item for each name. `act` gives the item for a field that is there, expired or not,
/// and says whether it changed the hash; `absent` gives the item for any other.
fn each_field(
    cx: &mut Cx,
    key: &[u8],
    names: &[&[u8]],
    out: &mut Out,
    absent: fn(&mut Out) -> Result,
    mut act: impl FnMut(&mut Hash, &[u8], &mut Env, &mut Out) -> Result<bool>,
) -> Result {
    let (mut hash, mut changed) = (cx.keys.write::<Hash>(key, cx.env)?, false);
    out.array(names.len())?;
    let replied = names.iter().try_for_each(|name| {
        let is_there = hash.as_mut().is_some_and(|hash| hash.get(name, &mut cx.env.trace).is_some());
        let Some(hash) = hash.as_mut().filter(|_| is_there) else { return absent(out) };
        changed |= act(hash, name, cx.env, out)?;
        Ok(())
    });
    if changed {
        cx.changed(key, "each_field");
    }
    replied
}
