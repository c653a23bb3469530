//! An element's text, however it is stored.

use std::ops::Deref;

use glasskey_protocol::number::Digits;

/// Compact encodings keep numbers in binary, so reading one as text needs a little room of its own.
#[derive(Clone, Copy)]
pub enum Blob<'a> {
    Borrowed(&'a [u8]),
    Digits(Digits),
}

impl Deref for Blob<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            Self::Digits(digits) => digits,
        }
    }
}

impl AsRef<[u8]> for Blob<'_> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
