//! The `bit` library: operations on signed 32-bit integers.

use super::Functions;
use crate::machine::{Lua, Result, Returned, Stack};

pub const FUNCTIONS: Functions = &[
    ("tobit", |lua| unary(lua, |bits| bits)),
    ("bnot", |lua| unary(lua, |bits| !bits)),
    ("bswap", |lua| unary(lua, i32::swap_bytes)),
    ("band", |lua| fold(lua, |a, b| a & b)),
    ("bor", |lua| fold(lua, |a, b| a | b)),
    ("bxor", |lua| fold(lua, |a, b| a ^ b)),
    ("lshift", |lua| shift(lua, i32::wrapping_shl)),
    ("rshift", |lua| shift(lua, |bits, by| (bits as u32).wrapping_shr(by) as i32)),
    ("arshift", |lua| shift(lua, i32::wrapping_shr)),
    ("rol", |lua| shift(lua, i32::rotate_left)),
    ("ror", |lua| shift(lua, i32::rotate_right)),
    ("tohex", tohex),
];

/// Adding 2^52 + 2^51 rounds a number and leaves it, modulo 2^32, in the low bits of the double.
fn bits_arg(lua: &mut Lua, n: usize) -> Result<i32> {
    Ok((lua.number_arg(n)? + (3_u64 << 51) as f64).to_bits() as i32)
}

fn unary(lua: &mut Lua, operation: fn(i32) -> i32) -> Returned {
    let bits = bits_arg(lua, 1)?;
    lua.give_number(operation(bits).into())
}

fn fold(lua: &mut Lua, operation: fn(i32, i32) -> i32) -> Returned {
    let mut bits = bits_arg(lua, 1)?;
    for n in (2..=lua.count()).rev() {
        bits = operation(bits, bits_arg(lua, n)?);
    }
    lua.give_number(bits.into())
}

fn shift(lua: &mut Lua, operation: fn(i32, u32) -> i32) -> Returned {
    let (bits, by) = (bits_arg(lua, 1)?, bits_arg(lua, 2)?);
    lua.give_number(operation(bits, by as u32).into())
}

/// A negative width asks for capitals.
fn tohex(lua: &mut Lua) -> Returned {
    let bits = bits_arg(lua, 1)?;
    let width = if lua.count() < 2 { 8 } else { bits_arg(lua, 2)? };
    let digits = if width < 0 { format!("{bits:08X}") } else { format!("{bits:08x}") };
    lua.give_string(&digits.as_bytes()[8 - width.unsigned_abs().min(8) as usize..])
}
