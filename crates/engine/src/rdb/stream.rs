//! Saving and loading a stream.

use super::reader::{Read, Reader};
use super::save::Writer;
use crate::context::Env;
use crate::value::Stream;

pub fn save(_: &Stream, _: &mut Writer) {}

pub fn load(_tag: u8, reader: &mut Reader, _: &mut Env) -> Read<Stream> {
    Err(reader.error("this type is not available in Glasskey"))
}
