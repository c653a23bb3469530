//! `cjson.encode`. Lua has one kind of table, so its keys decide whether it is an array or an object.

use rilua::LuaError;

use super::{ARRAY_MARK, InvalidNumbers, MAX_DEPTH, NULL, Settings, expect_one_argument, settings};
use crate::machine::{Lua, Result, Returned, Stack, Str, Table, Val, budget, error, heap, readonly};
use crate::number;

struct Encoder<'a> {
    lua: &'a mut Lua,
    settings: Settings,
    json: Vec<u8>,
}

pub fn encode(lua: &mut Lua) -> Returned {
    expect_one_argument(lua)?;
    let mut encoder = Encoder { settings: *settings(lua), json: Vec::new(), lua };
    encoder.value(encoder.lua.arg(1), 1)?;
    encoder.lua.give_string(&encoder.json)
}

fn cannot_serialise(type_name: &str, why: &str) -> LuaError {
    error(format!("Cannot serialise {type_name}: {why}"))
}

impl Encoder<'_> {
    fn value(&mut self, value: Val, depth: i32) -> Result {
        match value {
            Val::Table(table) => match self.array_len(table, depth)? {
                Some(len) => self.array(table, len, depth),
                None => self.object(table, depth),
            },
            _ => self.scalar(value),
        }
    }

    fn array(&mut self, table: Table, len: i64, depth: i32) -> Result {
        self.json.push(b'[');
        for index in 1..=len {
            if index > 1 {
                self.json.push(b',');
            }
            self.value(self.lua.table(table).get_int(index), depth + 1)?;
        }
        self.json.push(b']');
        Ok(())
    }

    fn object(&mut self, table: Table, depth: i32) -> Result {
        self.json.push(b'{');
        for (key, value) in self.lua.entries(readonly::contents(self.lua, table))? {
            self.key(key)?;
            self.value(value, depth + 1)?;
        }
        self.json.push(b'}');
        Ok(())
    }

    // The recursion stops here. What follows is kept out of line, so that each level takes little stack.

    /// `None` for an object.
    #[inline(never)]
    fn array_len(&mut self, table: Table, depth: i32) -> Result<Option<i64>> {
        if depth > self.settings.encode_depth.min(MAX_DEPTH) {
            return Err(error(format!("Cannot serialise, excessive nesting ({depth})")));
        }
        let (entries, mut len) = (self.lua.entries(table)?, 0);
        if let Some(metatable) = self.lua.table(table).metatable()
            && self.lua.field(readonly::contents(self.lua, metatable), ARRAY_MARK).is_truthy()
        {
            return Ok(Some(self.lua.length(table)));
        }
        for (key, _) in &entries {
            match key.as_number().filter(|&index| index >= 1.0 && index == index.floor()) {
                Some(index) => len = len.max(index as i64),
                None => return Ok(None),
            }
        }
        let Settings { sparse_ratio: ratio, sparse_safe: safe, converts_sparse, .. } = self.settings;
        let is_sparse = ratio > 0 && len > entries.len() as i64 * i64::from(ratio) && len > safe.into();
        if is_sparse && !converts_sparse {
            return Err(cannot_serialise("table", "excessively sparse array"));
        }
        Ok((len > 0 && !is_sparse).then_some(len))
    }

    #[inline(never)]
    fn key(&mut self, key: Val) -> Result {
        if self.json.last() != Some(&b'{') {
            self.json.push(b',');
        }
        match key {
            Val::Str(key) => self.string(key)?,
            Val::Num(key) => {
                self.json.push(b'"');
                self.number(key)?;
                self.json.push(b'"');
            }
            _ => return Err(cannot_serialise(key.type_name(), "table key must be a number or string")),
        }
        self.json.push(b':');
        Ok(())
    }

    #[inline(never)]
    fn scalar(&mut self, value: Val) -> Result {
        budget::charge(self.lua, budget::CALL / 2)?;
        match value {
            Val::Str(string) => self.string(string)?,
            Val::Num(number) => self.number(number)?,
            Val::Bool(value) => self.json.extend(if value { "true" } else { "false" }.bytes()),
            _ if value.is_nil() || value == NULL => self.json.extend(b"null"),
            _ => return Err(cannot_serialise(value.type_name(), "type not supported")),
        }
        heap::check_length(self.lua, self.json.len() as u64)
    }

    fn number(&mut self, value: f64) -> Result {
        budget::charge(self.lua, budget::number_as_text(value))?;
        let text = match self.settings.invalid_numbers {
            InvalidNumbers::Refuse if !value.is_finite() => {
                return Err(cannot_serialise("number", "must not be NaN or Inf"));
            }
            InvalidNumbers::AsNull if !value.is_finite() => "null".into(),
            _ if value.is_nan() => "nan".into(),
            _ => number::with_precision(value, self.settings.precision as usize),
        };
        self.json.extend(text.bytes());
        Ok(())
    }

    fn string(&mut self, string: Str) -> Result {
        budget::charge(self.lua, self.lua.bytes(string).len() as u64 / 2)?;
        let hex = |digit: u8| b"0123456789abcdef"[usize::from(digit)];
        self.json.push(b'"');
        for &byte in self.lua.bytes(string) {
            match byte {
                b'"' | b'\\' | b'/' => self.json.extend([b'\\', byte]),
                0x08 => self.json.extend(b"\\b"),
                0x0c => self.json.extend(b"\\f"),
                b'\n' => self.json.extend(b"\\n"),
                b'\r' => self.json.extend(b"\\r"),
                b'\t' => self.json.extend(b"\\t"),
                ..0x20 | 0x7f => self.json.extend([b'\\', b'u', b'0', b'0', hex(byte >> 4), hex(byte & 0xf)]),
                _ => self.json.push(byte),
            }
        }
        self.json.push(b'"');
        heap::check_length(self.lua, self.json.len() as u64)
    }
}
