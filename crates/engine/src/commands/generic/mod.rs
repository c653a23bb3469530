//! Commands on keys of any type.

mod dump;
mod expire;
mod keys;
mod object;
mod scan;
mod sort;
mod wait;

use super::Command;

pub static TABLES: &[&[Command]] = &[
    keys::COMMANDS,
    expire::COMMANDS,
    object::COMMANDS,
    dump::COMMANDS,
    sort::COMMANDS,
    wait::COMMANDS,
    scan::KEY_COMMANDS,
    scan::HASH_COMMANDS,
    scan::SET_COMMANDS,
    scan::ZSET_COMMANDS,
];
