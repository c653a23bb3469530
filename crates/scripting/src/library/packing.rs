//! The `struct` library: values to and from the bytes of a C structure on x86-64, as a format string lays it out.

use super::{Functions, read_integer};
use crate::machine::{Lua, MAX_VALUES, Result, Returned, Stack, Val, budget, error, heap, up_to_zero};
use crate::number;

pub const FUNCTIONS: Functions = &[("pack", pack), ("size", size), ("unpack", unpack)];

const MAX_INTEGER_BYTES: u32 = 32;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Signed,
    Unsigned,
    Float,
    Padding,
    /// With a size of 0: the whole string when packing, and as long as the last value says when unpacking.
    Bytes,
    /// A string that a zero byte ends.
    Terminated,
}

struct Field {
    kind: Kind,
    size: u64,
    /// The field starts at a multiple of this.
    alignment: u64,
    big_endian: bool,
}

impl Field {
    /// Rounding up by a mask is right for powers of two, and gives what Redis gives for a size such as `i3`.
    fn start(&self, offset: u64) -> u64 {
        let mask = self.alignment - 1;
        offset + ((self.alignment - (offset & mask)) & mask)
    }

    /// Turns bytes with the least significant first into the field's order, or back.
    fn reorder(&self, bytes: &mut [u8]) {
        if self.big_endian {
            bytes.reverse();
        }
    }
}

struct Format {
    text: Vec<u8>,
    at: usize,
    big_endian: bool,
    max_alignment: u32,
}

impl Format {
    fn from_arg(lua: &mut Lua) -> Result<Self> {
        let text = up_to_zero(&lua.bytes_arg(1)?).to_vec();
        budget::charge(lua, budget::CALL * text.len() as u64)?;
        Ok(Self { text, at: 0, big_endian: false, max_alignment: 1 })
    }

    fn next(&mut self, lua: &Lua) -> Result<Option<Field>> {
        while let Some(&letter) = self.text.get(self.at) {
            self.at += 1;
            let integer = if letter.is_ascii_lowercase() { Kind::Signed } else { Kind::Unsigned };
            let (kind, size) = match letter {
                b'b' | b'B' => (integer, 1),
                b'h' | b'H' => (integer, 2),
                b'l' | b'L' | b'T' => (integer, 8),
                b'i' | b'I' => match self.number_or(4)? {
                    size @ ..=MAX_INTEGER_BYTES => (integer, size),
                    size => {
                        return Err(error(format!("integral size {size} is larger than limit of {MAX_INTEGER_BYTES}")));
                    }
                },
                b'f' => (Kind::Float, 4),
                b'd' => (Kind::Float, 8),
                b'x' => (Kind::Padding, 1),
                b'c' => (Kind::Bytes, self.number_or(1)?),
                b's' => (Kind::Terminated, 0),
                _ => {
                    self.set_option(lua, letter)?;
                    continue;
                }
            };
            let alignment = if kind == Kind::Bytes { 1 } else { size.clamp(1, self.max_alignment) };
            return Ok(Some(Field {
                kind,
                size: size.into(),
                alignment: alignment.into(),
                big_endian: self.big_endian,
            }));
        }
        Ok(None)
    }

    fn set_option(&mut self, lua: &Lua, letter: u8) -> Result {
        match letter {
            b' ' => {}
            b'<' | b'>' => self.big_endian = letter == b'>',
            b'!' => match self.number_or(8)? {
                alignment if alignment.is_power_of_two() => self.max_alignment = alignment,
                alignment => return Err(error(format!("alignment {alignment} is not a power of 2"))),
            },
            _ => return Err(lua.arg_error(1, &format!("invalid format option '{}'", char::from(letter)))),
        }
        Ok(())
    }

    fn number_or(&mut self, default: u32) -> Result<u32> {
        let rest = &self.text[self.at..];
        let digits = &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        self.at += digits.len();
        match String::from_utf8_lossy(digits).parse::<i32>() {
            _ if digits.is_empty() => Ok(default),
            Ok(number) => Ok(number as u32),
            Err(_) => Err(error("integral size overflow")),
        }
    }
}

fn size(lua: &mut Lua) -> Returned {
    let (mut format, mut size) = (Format::from_arg(lua)?, 0);
    while let Some(field) = format.next(lua)? {
        match field.kind {
            Kind::Terminated => return Err(lua.arg_error(1, "option 's' has no fixed size")),
            Kind::Bytes if field.size == 0 => return Err(lua.arg_error(1, "option 'c0' has no fixed size")),
            _ => size = field.start(size) + field.size,
        }
    }
    lua.give_number(size as f64)
}

fn pack(lua: &mut Lua) -> Returned {
    let (mut format, mut packed, mut n) = (Format::from_arg(lua)?, Vec::new(), 1);
    // So the first missing value is reported as nil, as it is in Redis.
    lua.push(Val::Nil);
    while let Some(field) = format.next(lua)? {
        packed.resize(field.start(packed.len() as u64) as usize, 0);
        n += usize::from(field.kind != Kind::Padding);
        packed.extend(pack_field(lua, &field, n)?);
        heap::check_length(lua, packed.len() as u64)?;
    }
    lua.give_string(&packed)
}

fn pack_field(lua: &mut Lua, field: &Field, n: usize) -> Result<Vec<u8>> {
    let bits = match field.kind {
        Kind::Signed | Kind::Unsigned => number::truncate_unsigned(lua.number_arg(n)?),
        Kind::Float if field.size == 4 => (number::settle_nan(lua.number_arg(n)?) as f32).to_bits().into(),
        Kind::Float => number::settle_nan(lua.number_arg(n)?).to_bits(),
        Kind::Padding => 0,
        Kind::Terminated => return Ok([lua.bytes_arg(n)?, vec![0]].concat()),
        Kind::Bytes if field.size == 0 => return lua.bytes_arg(n),
        Kind::Bytes => {
            let bytes = lua.bytes_arg(n)?.get(..field.size as usize).map(<[u8]>::to_vec);
            return bytes.ok_or_else(|| lua.arg_error(n + 1, "string too short"));
        }
    };
    let mut bytes = bits.to_le_bytes().to_vec();
    bytes.resize(field.size as usize, 0);
    field.reorder(&mut bytes);
    Ok(bytes)
}

/// Gives the values, and then the position after them.
fn unpack(lua: &mut Lua) -> Returned {
    let (mut format, data, mut values) = (Format::from_arg(lua)?, lua.string_arg(2)?, Vec::<Val>::new());
    let position = lua.integer_or(3, 1)? as u64;
    let mut at = position.checked_sub(1).ok_or_else(|| lua.arg_error(3, "offset must be 1 or greater"))?;
    let too_short = |lua: &Lua| lua.arg_error(2, "data string too short");
    while let Some(field) = format.next(lua)? {
        let len = lua.bytes(data).len() as u64;
        at = Some(at)
            .filter(|&at| at <= len)
            .map(|at| field.start(at))
            .filter(|&at| at <= len)
            .ok_or_else(|| too_short(lua))?;
        let rest = &lua.bytes(data)[at as usize..];
        let size = match field.kind {
            Kind::Terminated => {
                rest.iter().position(|&byte| byte == 0).ok_or_else(|| error("unfinished string in data"))? as u64
            }
            Kind::Bytes if field.size == 0 => {
                let size = values.pop().and_then(Val::as_number);
                number::truncate_unsigned(size.ok_or_else(|| error("format 'c0' needs a previous size"))?)
            }
            _ => field.size,
        };
        if size > len - at {
            return Err(too_short(lua));
        } else if values.len() >= MAX_VALUES {
            return Err(error("stack overflow (too many results)"));
        }
        let bytes = rest[..size as usize].to_vec();
        values.extend(unpack_field(lua, &field, bytes)?);
        at += size + u64::from(field.kind == Kind::Terminated);
    }
    Ok(lua.give(&values)? + lua.give_number(at as f64 + 1.0)?)
}

fn unpack_field(lua: &mut Lua, field: &Field, mut bytes: Vec<u8>) -> Result<Option<Val>> {
    if let Kind::Bytes | Kind::Terminated = field.kind {
        return lua.string(&bytes).map(Some);
    }
    field.reorder(&mut bytes);
    bytes.reverse();
    let bits = read_integer(&bytes, field.kind == Kind::Signed);
    Ok(Some(Val::Num(match field.kind {
        Kind::Signed => bits as f64,
        Kind::Unsigned => bits as u64 as f64,
        Kind::Float if field.size == 4 => f32::from_bits(bits as u32).into(),
        Kind::Float => f64::from_bits(bits as u64),
        _ => return Ok(None),
    })))
}
