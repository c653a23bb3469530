//! Error replies. Their texts are Redis's, because programs match on them.

use std::borrow::Cow;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub struct Error {
    code: &'static str,
    message: Cow<'static, [u8]>,
}

impl Error {
    pub const SYNTAX: Self = Self::new("syntax error");
    pub const NOT_INTEGER: Self = Self::new("value is not an integer or out of range");
    pub const NOT_FLOAT: Self = Self::new("value is not a valid float");
    pub const NOT_POSITIVE: Self = Self::new("value is out of range, must be positive");
    pub const NO_SUCH_KEY: Self = Self::new("no such key");
    pub const OVERFLOW: Self = Self::new("increment or decrement would overflow");
    pub const NOT_FINITE: Self = Self::new("increment would produce NaN or Infinity");
    pub const WRONG_TYPE: Self = Self::coded("WRONGTYPE", "Operation against a key holding the wrong kind of value");
    pub const OUT_OF_MEMORY: Self = Self::coded("OOM", "command not allowed when used memory > 'maxmemory'.");

    pub const fn new(message: &'static str) -> Self {
        Self::coded("ERR", message)
    }

    pub const fn coded(code: &'static str, message: &'static str) -> Self {
        Self { code, message: Cow::Borrowed(message.as_bytes()) }
    }

    /// A message around a client's own bytes, which Redis cuts at the first zero byte.
    pub fn quoting(before: &str, quoted: &[u8], after: &str) -> Self {
        [before.as_bytes(), up_to_zero(quoted), after.as_bytes()].concat().into()
    }

    pub fn arity(command: &str) -> Self {
        format!("wrong number of arguments for '{command}' command").into()
    }

    pub fn invalid_expire_time(command: &str) -> Self {
        format!("invalid expire time in '{command}' command").into()
    }

    pub fn with_code(self, code: &'static str) -> Self {
        Self { code, ..self }
    }

    pub fn message(&self) -> &[u8] {
        &self.message
    }

    pub fn text(&self) -> Vec<u8> {
        [self.code.as_bytes(), b" ", &self.message].concat()
    }
}

/// What C would take the bytes for.
pub fn up_to_zero(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len())]
}

impl From<&'static str> for Error {
    fn from(message: &'static str) -> Self {
        Self::new(message)
    }
}

impl From<Vec<u8>> for Error {
    fn from(message: Vec<u8>) -> Self {
        Self { code: "ERR", message: message.into() }
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        message.into_bytes().into()
    }
}
