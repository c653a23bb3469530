//! `cjson.decode`. By default it also takes the numbers that C would: hexadecimal, `inf`, `nan`, and `+1` or `01`.

use glasskey_protocol::number::parse_double_bound;
use rilua::LuaError;

use super::{MAX_DEPTH, NULL, Settings, expect_one_argument, settings};
use crate::machine::{Lua, Result, Returned, Stack, Table, Val, budget, error};

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// One of `{}[]:,`.
    Mark(u8),
    Scalar(Val),
    End,
    Invalid(&'static str),
}

struct Decoder<'a> {
    lua: &'a mut Lua,
    settings: Settings,
    json: &'a [u8],
    at: usize,
    /// The token that has been read and not yet used, and where it starts.
    token: Token,
    token_at: usize,
}

pub fn decode(lua: &mut Lua) -> Returned {
    expect_one_argument(lua)?;
    let json = lua.bytes_arg(1)?;
    if json.len() >= 2 && json[..2].contains(&0) {
        return Err(error("JSON parser does not support UTF-16 or UTF-32"));
    }
    budget::charge(lua, json.len() as u64 / 2)?;
    let mut decoder = Decoder { settings: *settings(lua), json: &json, at: 0, token: Token::End, token_at: 0, lua };
    decoder.advance()?;
    let value = decoder.value(1)?;
    if decoder.token == Token::End { lua.give(&[value]) } else { Err(decoder.expected("the end")) }
}

impl Decoder<'_> {
    fn value(&mut self, depth: i32) -> Result<Val> {
        let value = match self.token {
            Token::Scalar(value) => value,
            Token::Mark(open @ (b'[' | b'{')) => {
                let (table, close) = (self.open(open, depth)?, Token::Mark(if open == b'[' { b']' } else { b'}' }));
                let mut count = 0;
                while self.token != close {
                    count += 1;
                    let key = self.key(open, count)?;
                    let value = self.value(depth + 1)?;
                    self.lua.set(table, key, value)?;
                }
                Val::Table(table)
            }
            _ => return Err(self.expected("value")),
        };
        self.advance().map(|()| value)
    }

    // The recursion stops here. What follows is kept out of line, so that each level takes little stack.

    #[inline(never)]
    fn open(&mut self, open: u8, depth: i32) -> Result<Table> {
        if depth > self.settings.decode_depth.min(MAX_DEPTH) {
            return Err(error(format!("Found too many nested data structures ({depth}) at character {}", self.at)));
        }
        let table = self.lua.new_table(0)?;
        if let (b'[', true, Val::Table(mark)) = (open, self.settings.marks_arrays, self.lua.kept()[1]) {
            self.lua.set_metatable(table, Some(mark));
        }
        self.advance().map(|()| table)
    }

    /// Reads up to the value of an array's or an object's `count`th member.
    #[inline(never)]
    fn key(&mut self, open: u8, count: u32) -> Result<Val> {
        if count > 1 {
            self.skip(b',', if open == b'[' { "comma or array end" } else { "comma or object end" })?;
        }
        if open == b'[' {
            return Ok(Val::Num(count.into()));
        }
        let Token::Scalar(key @ Val::Str(_)) = self.token else { return Err(self.expected("object key string")) };
        self.advance()?;
        self.skip(b':', "colon").map(|()| key)
    }

    fn skip(&mut self, mark: u8, name: &str) -> Result {
        if self.token == Token::Mark(mark) { self.advance() } else { Err(self.expected(name)) }
    }

    #[inline(never)]
    fn expected(&self, wanted: &str) -> LuaError {
        let found = match self.token {
            Token::Mark(b'{') => "T_OBJ_BEGIN",
            Token::Mark(b'}') => "T_OBJ_END",
            Token::Mark(b'[') => "T_ARR_BEGIN",
            Token::Mark(b']') => "T_ARR_END",
            Token::Mark(b':') => "T_COLON",
            Token::Mark(_) => "T_COMMA",
            Token::Scalar(Val::Str(_)) => "T_STRING",
            Token::Scalar(Val::Num(_)) => "T_NUMBER",
            Token::Scalar(Val::Bool(_)) => "T_BOOLEAN",
            Token::Scalar(_) => "T_NULL",
            Token::End => "T_END",
            Token::Invalid(what) => what,
        };
        error(format!("Expected {wanted} but found {found} at character {}", self.token_at + 1))
    }

    #[inline(never)]
    fn advance(&mut self) -> Result {
        budget::charge(self.lua, budget::CALL)?;
        self.at += self.json[self.at..].iter().take_while(|byte| b" \t\r\n".contains(byte)).count();
        self.token_at = self.at;
        let (rest, lenient) = (&self.json[self.at..], self.settings.reads_invalid_numbers);
        let (token, len) = match *rest {
            [] | [0, ..] => (Token::End, 0),
            [mark @ (b'{' | b'}' | b'[' | b']' | b':' | b','), ..] => (Token::Mark(mark), 1),
            [b'"', ..] => match read_string(rest) {
                Ok((text, len)) => (Token::Scalar(self.lua.string(&text)?), len),
                Err((what, offset)) => {
                    self.token_at += offset;
                    (Token::Invalid(what), 0)
                }
            },
            [b'-' | b'0'..=b'9', ..] => match read_number(rest).filter(|_| lenient || !is_unusual(rest)) {
                Some((number, len)) => (Token::Scalar(Val::Num(number)), len),
                None => (Token::Invalid("invalid number"), 0),
            },
            _ if rest.starts_with(b"true") => (Token::Scalar(Val::Bool(true)), 4),
            _ if rest.starts_with(b"false") => (Token::Scalar(Val::Bool(false)), 5),
            _ if rest.starts_with(b"null") => (Token::Scalar(NULL), 4),
            _ => match read_number(rest).filter(|_| lenient && is_unusual(rest)) {
                Some((number, len)) => (Token::Scalar(Val::Num(number)), len),
                None => {
                    (Token::Invalid(if lenient && rest[0] == b'+' { "invalid number" } else { "invalid token" }), 0)
                }
            },
        };
        (self.token, self.at) = (token, self.at + len);
        Ok(())
    }
}

/// Whether it starts as a number that C reads and JSON does not allow.
fn is_unusual(text: &[u8]) -> bool {
    let unsigned = text.strip_prefix(b"-").unwrap_or(text);
    text.starts_with(b"+")
        || matches!(unsigned, [b'0', b'x' | b'X' | b'0'..=b'9', ..] | [b'i' | b'I' | b'n' | b'N', ..])
}

/// The number that `text` starts with, and its length.
fn read_number(text: &[u8]) -> Option<(f64, usize)> {
    let signs = |at: usize| usize::from(matches!(text.get(at), Some(b'+' | b'-')));
    let has = |at: usize, word: &str| {
        text.get(at..at + word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    };
    let digits = |at: usize, radix| text[at..].iter().take_while(|&&byte| char::from(byte).is_digit(radix)).count();
    let mut end = signs(0);
    if has(end, "nan") {
        return Some((f64::NAN, end + 3));
    } else if has(end, "inf") {
        end += if has(end, "infinity") { 8 } else { 3 };
    } else {
        let is_hex = has(end, "0x") && digits(end + 2, 16) > 0;
        let (prefix, radix, exponent) = if is_hex { (2, 16, "p") } else { (0, 10, "e") };
        end += prefix + digits(end + prefix, radix);
        if has(end, ".") {
            end += 1 + digits(end + 1, radix);
        }
        if has(end, exponent) && digits(end + 1 + signs(end + 1), 10) > 0 {
            end += 1 + signs(end + 1);
            end += digits(end, 10);
        }
    }
    parse_double_bound(&text[..end]).filter(|_| end > 0).map(|number| (number, end))
}

/// The string that `text` starts with and its length in there, or what is wrong and where.
fn read_string(text: &[u8]) -> std::result::Result<(Vec<u8>, usize), (&'static str, usize)> {
    let (mut string, mut at) = (Vec::new(), 1);
    loop {
        let (byte, len) = match text[at..] {
            [] | [0, ..] => return Err(("unexpected end of string", at)),
            [b'"', ..] => return Ok((string, at + 1)),
            [b'\\', b'u', ..] => {
                let (character, len) = read_character(&text[at..]).ok_or(("invalid unicode escape code", at))?;
                string.extend(character.encode_utf8(&mut [0; 4]).bytes());
                at += len;
                continue;
            }
            [b'\\', byte @ (b'"' | b'\\' | b'/'), ..] => (byte, 2),
            [b'\\', b'b', ..] => (0x08, 2),
            [b'\\', b'f', ..] => (0x0c, 2),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b'r', ..] => (b'\r', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', ..] => return Err(("invalid escape code", at)),
            [byte, ..] => (byte, 1),
        };
        string.push(byte);
        at += len;
    }
}

/// One `\uXXXX`, or two that are a surrogate pair.
fn read_character(text: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
    };
    let character = char::decode_utf16([0, 6].into_iter().map_while(unit)).next()?.ok()?;
    Some((character, 6 * character.len_utf16()))
}
