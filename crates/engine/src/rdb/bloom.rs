//! Saving and loading a bloom.

use super::reader::{Read, Reader};
use super::save::Writer;
use crate::context::Env;
use crate::value::Bloom;

pub fn save(_: &Bloom, _: &mut Writer) {}

pub fn load(reader: &mut Reader, _: &mut Env) -> Read<Bloom> {
    Err(reader.error("this type is not available in Glasskey"))
}
