//! A Bloom filter, saved as the value of a module.
//! ```text
//! module id | error rate | capacity | expansion | items | the bits of each layer … | end
//! ```
//! A byte before each field gives its kind, so that any Redis tool can skip the value. The module is named for
//! Glasskey: Redis's own filters choose other bits, and would deny having the items.

use glasskey_structures::bloom::Settings;

use super::reader::{Read, Reader};
use super::save::Writer;
use crate::context::Env;
use crate::value::Bloom;

const MODULE: &str = "GKbloom--";
const VERSION: u64 = 1;

/// A module's id is nine of these, at six bits each, and then a version.
const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const VERSION_BITS: u32 = 10;

const END: u8 = 0;
const UNSIGNED: u8 = 2;
const DOUBLE: u8 = 4;
const STRING: u8 = 5;

const DAMAGED: &str = "a Bloom filter is damaged";

fn module_id() -> u64 {
    let code = |letter| LETTERS.iter().take_while(|&&other| other != letter).count() as u64;
    MODULE.bytes().fold(0, |id, letter| id << 6 | code(letter)) << VERSION_BITS | VERSION
}

fn module_name(id: u64) -> String {
    (0..9).rev().map(|place| char::from(LETTERS[(id >> VERSION_BITS >> (6 * place) & 63) as usize])).collect()
}

pub fn save(filter: &Bloom, writer: &mut Writer) {
    let Settings { error_rate, capacity, expansion } = filter.settings();
    writer.length(module_id());
    writer.bytes.push(DOUBLE);
    writer.bytes.extend(error_rate.to_le_bytes());
    for number in [capacity, expansion, filter.items()] {
        writer.bytes.push(UNSIGNED);
        writer.length(number);
    }
    for layer in filter.layers() {
        writer.bytes.push(STRING);
        writer.string(layer.bits());
    }
    writer.bytes.push(END);
}

pub fn load(reader: &mut Reader, _: &mut Env) -> Read<Bloom> {
    let id = reader.length()?;
    if id != module_id() {
        let (name, version) = (module_name(id), id % (1 << VERSION_BITS));
        let cause =
            format!("a value is of the module type {name}, version {version}, which is not available in Glasskey");
        return Err(reader.error(cause));
    }
    expect(DOUBLE, reader)?;
    let error_rate = f64::from_le_bytes(reader.array()?);
    let mut unsigned = || expect(UNSIGNED, reader).and_then(|()| reader.length());
    let (capacity, expansion, items) = (unsigned()?, unsigned()?, unsigned()?);
    let mut layers = Vec::new();
    while reader.rest().first() != Some(&END) {
        expect(STRING, reader)?;
        layers.push(reader.string()?.into_owned());
    }
    expect(END, reader)?;
    Bloom::from_parts(Settings { error_rate, capacity, expansion }, items, layers).ok_or_else(|| reader.error(DAMAGED))
}

fn expect(kind: u8, reader: &mut Reader) -> Read<()> {
    if reader.byte()? == kind { Ok(()) } else { Err(reader.error(DAMAGED)) }
}
