//! Strings as arrays of bits.

mod bits;
mod fields;

use glasskey_protocol::number::parse_i64;

use super::Command;
use super::prelude::*;
use crate::context::Env;
use crate::keyspace::Keyspace;
use crate::value::Text;

pub static TABLES: &[&[Command]] = &[bits::COMMANDS, fields::COMMANDS];

/// A number of `unit` bits, which must lead into a string of the longest length allowed.
fn offset(text: &[u8], unit: u32, env: &Env) -> Result<u64> {
    let offset = parse_i64(text).and_then(|count| u64::try_from(count.wrapping_mul(unit.into())).ok());
    let offset = offset.filter(|offset| offset / 8 < env.config.longest_string() as u64);
    offset.ok_or("bit offset is not an integer or out of range".into())
}

/// What reaching an offset took.
#[derive(Clone, Copy, PartialEq)]
enum Padding {
    None,
    Added,
    NewKey,
}

/// Opens a string for writing, raw and at least `len` bytes long.
fn open_padded<'a>(keys: &'a mut Keyspace, key: &[u8], len: usize, env: &mut Env) -> Result<(&'a mut Text, Padding)> {
    let (text, created) = open_or_store(keys, key, env, || Text::raw(vec![0; len]))?;
    let (before, old_len) = (text.before_edit(), text.len());
    if old_len < len || !matches!(text, Text::Raw(_)) {
        text.pad_to(len);
        text.show_edit(before, old_len..text.len(), &mut env.trace);
    }
    let padding = if old_len < len { Padding::Added } else { Padding::None };
    Ok((text, if created { Padding::NewKey } else { padding }))
}

/// Opens a string for writing, and says whether it had to store the `new` one first, which counts as a change.
pub fn open_or_store<'a>(
    keys: &'a mut Keyspace,
    key: &[u8],
    env: &mut Env,
    new: impl FnOnce() -> Text,
) -> Result<(&'a mut Text, bool)> {
    let created = !keys.exists(key, env);
    if created {
        keys.store(key, new().into_value(), None, env);
    }
    Ok((keys.write(key, env)?.ok_or(Error::NO_SUCH_KEY)?, created))
}

/// Follows the writes of a command that padded the string or changed some of its bits.
fn report(cx: &mut Cx, key: &[u8], writes: usize, padding: Padding) {
    if writes > 0 {
        cx.changed_elements(key, "setbit", writes - usize::from(padding == Padding::NewKey));
    } else if padding == Padding::Added {
        // Every write overflowed and failed, but the zeros added for them stay.
        cx.changed_quietly(key);
    }
}
