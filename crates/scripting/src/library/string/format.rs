//! `string.format`, which follows C's `printf`.

use crate::machine::{Lua, Result, Returned, Stack, budget, error, heap, up_to_zero};
use crate::number;

const FLAGS: &[u8] = b"-+ #0";
/// A string at least this long is copied whole, where a shorter one ends at a zero byte.
const LONG_STRING: usize = 100;

/// `%`, flags, width, precision and a letter.
struct Conversion<'a> {
    flags: &'a [u8],
    width: usize,
    precision: Option<usize>,
    letter: u8,
}

pub fn format(lua: &mut Lua) -> Returned {
    let template = lua.bytes_arg(1)?;
    budget::charge(lua, template.len() as u64 / 2)?;
    let (mut rest, mut output, mut n) = (&template[..], Vec::new(), 1);
    while let Some(&byte) = rest.split_off_first() {
        if byte != b'%' || take(&mut rest, b'%') {
            output.push(byte);
            continue;
        }
        n += 1;
        if n > lua.count() {
            return Err(lua.arg_error(n, "no value"));
        }
        let text = Conversion::read(&mut rest)?.apply(lua, n)?;
        budget::charge(lua, budget::OBJECT + text.len() as u64 / 2)?;
        output.extend(text);
        heap::check_length(lua, output.len() as u64)?;
    }
    lua.give_string(&output)
}

fn take(rest: &mut &[u8], byte: u8) -> bool {
    rest.first() == Some(&byte) && rest.split_off_first().is_some()
}

fn take_while<'a>(rest: &mut &'a [u8], accept: fn(&u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take_while(|byte| accept(byte)).count());
    taken
}

fn take_number(rest: &mut &[u8]) -> Result<usize> {
    match take_while(rest, u8::is_ascii_digit) {
        [_, _, _, ..] => Err(error("invalid format (width or precision too long)")),
        digits => Ok(digits.iter().fold(0, |value, digit| 10 * value + usize::from(digit - b'0'))),
    }
}

impl<'a> Conversion<'a> {
    fn read(rest: &mut &'a [u8]) -> Result<Self> {
        let flags = take_while(rest, |byte| FLAGS.contains(byte));
        if flags.len() > FLAGS.len() {
            return Err(error("invalid format (repeated flags)"));
        }
        let width = take_number(rest)?;
        let precision = take(rest, b'.').then(|| take_number(rest)).transpose()?;
        Ok(Self { flags, width, precision, letter: rest.split_off_first().copied().unwrap_or(0) })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn apply(&self, lua: &mut Lua, n: usize) -> Result<Vec<u8>> {
        Ok(match self.letter {
            b'd' | b'i' => {
                let value = lua.integer_arg(n)?;
                self.integer(self.sign(value < 0), value.unsigned_abs().to_string())
            }
            b'u' | b'o' | b'x' | b'X' => self.unsigned(number::truncate_unsigned(lua.number_arg(n)?)),
            b'e' | b'E' | b'f' | b'g' | b'G' => {
                let text = self.float(lua.number_arg(n)?);
                budget::charge(lua, 40 + (text.len() * (2 + text.len() / 16)) as u64)?;
                text
            }
            b'c' => up_to_zero(&self.pad("", &[lua.integer_arg(n)? as u8], false)).to_vec(),
            b'q' => quote(&lua.bytes_arg(n)?),
            b's' => match lua.bytes_arg(n)? {
                text if self.precision.is_none() && text.len() >= LONG_STRING => text,
                text => self.pad("", up_to_zero(&text[..text.len().min(self.precision.unwrap_or(LONG_STRING))]), false),
            },
            letter => {
                let letter = String::from_utf8_lossy(up_to_zero(&[letter])).into_owned();
                return Err(error(format!("invalid option '%{letter}' to 'format'")));
            }
        })
    }

    fn sign(&self, negative: bool) -> &'static str {
        let signs = [(negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")];
        signs.iter().find(|(applies, _)| *applies).map_or("", |(_, sign)| sign)
    }

    fn unsigned(&self, value: u64) -> Vec<u8> {
        let (prefix, digits) = match self.letter {
            b'o' if self.has(b'#') && value != 0 => ("", format!("0{value:o}")),
            b'o' => ("", format!("{value:o}")),
            b'x' => ("0x", format!("{value:x}")),
            b'X' => ("0X", format!("{value:X}")),
            _ => ("", value.to_string()),
        };
        self.integer(if self.has(b'#') && value != 0 { prefix } else { "" }, digits)
    }

    /// An integer's precision is its least number of digits.
    fn integer(&self, prefix: &str, digits: String) -> Vec<u8> {
        let digits = match self.precision {
            Some(0) if digits == "0" => String::new(),
            Some(least) => format!("{digits:0>least$}"),
            None => digits,
        };
        self.pad(prefix, digits.as_bytes(), self.precision.is_none())
    }

    fn float(&self, value: f64) -> Vec<u8> {
        let precision = self.precision.unwrap_or(6);
        let mut digits = match self.letter.to_ascii_lowercase() {
            b'f' => number::fixed(value.abs(), precision),
            b'e' => number::scientific(value.abs(), precision),
            _ => number::general(value.abs(), precision, self.has(b'#')),
        };
        if self.has(b'#') && value.is_finite() && !digits.contains('.') {
            digits.insert(digits.find('e').unwrap_or(digits.len()), '.');
        }
        if self.letter.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
        }
        self.pad(self.sign(!number::sign(value).is_empty()), digits.as_bytes(), value.is_finite())
    }

    fn pad(&self, prefix: &str, body: &[u8], zeros_allowed: bool) -> Vec<u8> {
        let (prefix, gap) = (prefix.as_bytes(), self.width.saturating_sub(prefix.len() + body.len()));
        if self.has(b'-') {
            [prefix, body, &vec![b' '; gap]].concat()
        } else if self.has(b'0') && zeros_allowed {
            [prefix, &vec![b'0'; gap], body].concat()
        } else {
            [&vec![b' '; gap], prefix, body].concat()
        }
    }
}

/// A literal that Lua would read back as the same string.
fn quote(bytes: &[u8]) -> Vec<u8> {
    let mut quoted = vec![b'"'];
    for &byte in bytes {
        match byte {
            b'"' | b'\\' | b'\n' => quoted.extend([b'\\', byte]),
            b'\r' => quoted.extend(b"\\r"),
            0 => quoted.extend(b"\\000"),
            _ => quoted.push(byte),
        }
    }
    quoted.push(b'"');
    quoted
}
