//! The kinds of value that a setting can take, and how each is read.

use glasskey_protocol::number::parse_i64;

use super::lists;
use crate::notify;

/// Words in a kind have spaces between them.
#[derive(Clone, Copy)]
pub enum Kind {
    Integer(i64, i64),
    /// Any small count is taken, and then moved into this range.
    Clamped(i64, i64),
    /// Bytes, written with an optional unit.
    Memory(u64, u64),
    MemoryOrPercent,
    YesNo,
    OneOf(&'static str),
    /// Any number of these words. The first stands for none of the others.
    SomeOf(&'static str),
    EventLetters,
    Text,
    /// Letters, digits and this punctuation, or else this error.
    Name(&'static str, &'static str),
    Locale,
    SavePoints,
    OutputLimits,
    OomScores,
    Percentiles,
    /// Set only when a server starts.
    Immutable,
    /// It names a file, which a client must not be able to choose.
    Protected,
}

pub struct Value {
    /// What the engine reads: the number, the index of the word, or the length of the text.
    pub number: i64,
    /// What `CONFIG GET` gives.
    pub text: Vec<u8>,
}

impl Value {
    pub fn new(number: i64, text: impl Into<Vec<u8>>) -> Self {
        Self { number, text: text.into() }
    }

    pub fn text(text: impl Into<Vec<u8>>) -> Self {
        let text = text.into();
        Self { number: text.len() as i64, text }
    }

    fn number(number: i64) -> Self {
        Self::new(number, number.to_string())
    }

    fn bytes(bytes: u64) -> Self {
        Self::new(bytes.try_into().unwrap_or(i64::MAX), bytes.to_string())
    }
}

impl Kind {
    /// The value, or why it is refused. Some kinds change only a part of the `present` one.
    pub fn parse(self, text: &[u8], present: &[u8]) -> Result<Value, String> {
        Ok(match self {
            Self::Integer(min, max) => Value::number(within(integer(text)?, min, max)?),
            Self::Clamped(min, max) => Value::number(within(integer(text)?, 0, i32::MAX.into())?.clamp(min, max)),
            Self::Memory(min, max) => {
                Value::bytes(within(memory(text).ok_or("argument must be a memory value")?, min, max)?)
            }
            Self::MemoryOrPercent => memory_or_percent(text)?,
            Self::YesNo => word_among("no yes", text).ok_or("argument must be 'yes' or 'no'")?,
            Self::OneOf(words) => word_among(words, text).ok_or_else(|| not_among(words))?,
            Self::SomeOf(words) => some_among(words, text)?,
            Self::EventLetters => {
                let classes = notify::parse_setting(text);
                let classes = classes.ok_or("Invalid event class character. Use 'Ag$lshzxeKEtmdnocaSTIV'.")?;
                Value::new(classes, notify::setting_text(classes))
            }
            Self::Name(punctuation, error)
                if !text.iter().all(|byte| byte.is_ascii_alphanumeric() || punctuation.as_bytes().contains(byte)) =>
            {
                return Err(error.into());
            }
            // As on a machine with no locale installed.
            Self::Locale if !matches!(text, b"" | b"C" | b"POSIX") => return Err("Invalid locale name".into()),
            Self::Text | Self::Name(..) | Self::Locale | Self::Immutable | Self::Protected => Value::text(text),
            Self::SavePoints => lists::save_points(text)?,
            Self::OutputLimits => lists::output_limits(text, present)?,
            Self::OomScores => lists::oom_scores(text)?,
            Self::Percentiles => lists::percentiles(text)?,
        })
    }

    /// Why no value at all is taken, if none is.
    pub fn refusal(self) -> Option<&'static str> {
        match self {
            Self::Immutable => Some("can't set immutable config"),
            Self::Protected => Some("can't set protected config"),
            _ => None,
        }
    }
}

fn integer(text: &[u8]) -> Result<i64, &'static str> {
    parse_i64(text).ok_or("argument couldn't be parsed into an integer")
}

fn within<T: PartialOrd + std::fmt::Display>(value: T, min: T, max: T) -> Result<T, String> {
    match min <= value && value <= max {
        true => Ok(value),
        false => Err(format!("argument must be between {min} and {max} inclusive")),
    }
}

pub fn memory(text: &[u8]) -> Option<u64> {
    let (digits, unit) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let unit: u64 = match &unit.to_ascii_lowercase()[..] {
        b"" | b"b" => 1,
        b"k" => 1_000,
        b"m" => 1_000_000,
        b"g" => 1_000_000_000,
        b"kb" => 1 << 10,
        b"mb" => 1 << 20,
        b"gb" => 1 << 30,
        _ => return None,
    };
    let number =
        digits.iter().fold(0u64, |number, digit| number.saturating_mul(10).saturating_add(u64::from(digit - b'0')));
    Some(number.wrapping_mul(unit))
}

fn memory_or_percent(text: &[u8]) -> Result<Value, &'static str> {
    match text.strip_suffix(b"%").and_then(parse_i64) {
        Some(0) => Ok(Value::number(0)),
        Some(1..=100) => Ok(Value::text(text)),
        Some(101..) => Err("percentage argument must be less or equal to 100"),
        _ => memory(text).map(Value::bytes).ok_or("argument must be a memory or percent value"),
    }
}

fn word_among(words: &str, text: &[u8]) -> Option<Value> {
    let (index, word) = (0..).zip(words.split(' ')).find(|(_, word)| word.as_bytes().eq_ignore_ascii_case(text))?;
    Some(Value::new(index, word))
}

fn some_among(words: &str, text: &[u8]) -> Result<Value, String> {
    let mut chosen = 0;
    for word in text.split(|&byte| byte == b' ') {
        chosen |= 1 << word_among(words, word).ok_or_else(|| not_among(words))?.number;
    }
    let is_listed = |index: i32| chosen >> index & 1 == 1 && (index > 0 || chosen == 1);
    let listed = (0..).zip(words.split(' ')).filter(|&(index, _)| is_listed(index));
    Ok(Value::text(listed.map(|(_, word)| word).collect::<Vec<_>>().join(" ")))
}

fn not_among(words: &str) -> String {
    format!("argument(s) must be one of the following: {}", words.replace(' ', ", "))
}
