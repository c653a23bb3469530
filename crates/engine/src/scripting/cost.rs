//! What a command takes from a script's budget.
//!
//! The interpreter charges for the words and the reply, which is right for most commands. Some can do much work, or
//! take much memory, on few words and for a short reply.

use crate::commands::{Command, Flags, Group};
use crate::keyspace::Keyspace;

/// These may go through every element of the keys that they name, as do those that end in `store`.
const READ_WHOLE_VALUES: &str = "bitcount bitop bitpos copy digest geosearch lcs linsert lpos lrem pfmerge sdiff \
    sinter sintercard sort sort_ro zdiff zinter zintercard";
const READ_ALL_KEYS: &str = "bgrewriteaof bgsave debug info keys memory|stats save";

/// Putting a report such as `CLIENT LIST` into words.
const STEPS_PER_REPORT: u64 = 5000;

pub fn before(command: &Command, words: &[&[u8]], keys: &Keyspace, db: usize) -> u64 {
    if command.flags.has(Flags::FAST) || matches!(command.name, "set" | "del") {
        return 0;
    }
    let is_in = |names: &str| names.split(' ').any(|name| name == command.name);
    if command.name.ends_with("store") || is_in(READ_WHOLE_VALUES) {
        let bytes: u64 = words.iter().filter_map(|word| keys.peek(db, word)).map(|object| object.memory()).sum();
        return if command.group == Group::Bitmap { bytes / 16 } else { bytes };
    }
    let report = if matches!(command.group, Group::Server | Group::Connection) { STEPS_PER_REPORT } else { 0 };
    report + if is_in(READ_ALL_KEYS) { keys.memory() / 8 } else { 0 }
}

/// At this price a script cannot add more data than a browser tab can hold.
pub fn of_growth(bytes: u64) -> u64 {
    bytes / 2
}
