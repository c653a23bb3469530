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

/// Opens a string for writing, raw and at least `len` bytes long. Says whether that made it longer.
fn open_padded<'a>(keys: &'a mut Keyspace, key: &[u8], len: usize, env: &mut Env) -> Result<(&'a mut Text, bool)> {
    let mut created = false;
    let text = keys.write_or_create(key, env, |_| {
        created = true;
        (Text::raw(vec![0; len]), None)
    })?;
    let (before, old_len) = (text.before_edit(), text.len());
    if old_len < len || !matches!(text, Text::Raw(_)) {
        text.pad_to(len);
        text.show_edit(before, old_len..text.len(), &mut env.trace);
    }
    Ok((text, created || old_len < len))
}

/// Without a write that counts, the string may still have turned raw, or been padded for one that overflowed.
fn report(cx: &mut Cx, key: &[u8], writes: usize) {
    if writes > 0 { cx.changed_elements(key, "setbit", writes) } else { cx.keys.remeasure(key) }
}
