//! How full the hash tables are, and how long their chains.

use glasskey_structures::dict::Dict;

use super::open;
use crate::commands::prelude::*;
use crate::config::DATABASES;
use crate::value::{Hash, Set, Value, Zset};

/// Longer chains are counted together with those of this length.
const LONGEST_LISTED: usize = 49;

pub fn of_database(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let db = usize::try_from(args.integer()?).ok().filter(|&db| db < DATABASES).ok_or("Out of range database")?;
    let (full, (objects, deadlines)) = (args.flag("FULL"), cx.keys.tables(db));
    let (objects, deadlines) = (describe_unless_empty(objects, full), describe_unless_empty(deadlines, full));
    out.verbatim(&format!("[Dictionary HT]\n{objects}[Expires HT]\n{deadlines}"))
}

pub fn of_key(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (object, full) = (open(cx.keys, args, cx.env)?, args.flag("FULL"));
    out.verbatim(&match &object.value {
        Value::Set(set) if let Set::Table(dict) = &**set => describe(dict, full),
        Value::Hash(hash) if let Hash::Table(table) = &**hash => describe(table.dict(), full),
        Value::Zset(zset) if let Zset::Indexed(indexed) = &**zset => describe(indexed.dict(), full),
        _ => return Err("The value stored at the specified key is not represented using an hash table".into()),
    })
}

fn describe_unless_empty<T>(dict: &Dict<T>, full: bool) -> String {
    if dict.is_empty() { String::new() } else { describe(dict, full) }
}

fn describe<T>(dict: &Dict<T>, full: bool) -> String {
    let tables = dict.table_sizes().into_iter().take(1 + usize::from(dict.is_rehashing())).enumerate();
    let chains = |table| full.then(|| dict.chain_lengths(table).collect());
    tables.map(|(table, (buckets, elements))| describe_table(table, buckets, elements, chains(table))).collect()
}

fn describe_table(table: usize, buckets: usize, elements: usize, chains: Option<Vec<usize>>) -> String {
    let title = format!("Hash table {table} stats ({}):\n", ["main hash table", "rehashing target"][table]);
    if elements == 0 {
        return title + "No stats available for empty dictionaries\n";
    }
    let mut text = format!("{title} table size: {buckets}\n number of elements: {elements}\n");
    let Some(chains) = chains else { return text };
    let mut buckets_by_length = [0; LONGEST_LISTED + 1];
    chains.iter().for_each(|&length| buckets_by_length[length.min(LONGEST_LISTED)] += 1);
    let (occupied, longest) = (buckets - buckets_by_length[0], chains.iter().max().unwrap_or(&0));
    let mean = elements as f32 / occupied as f32;
    text += &format!(" different slots: {occupied}\n max chain length: {longest}\n");
    text += &format!(" avg chain length (counted): {mean:.2}\n avg chain length (computed): {mean:.2}\n");
    text += " Chain length distribution:\n";
    for (length, count) in buckets_by_length.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        text += &format!("   {length}: {count} ({:.2}%)\n", count as f32 / buckets as f32 * 100.0);
    }
    text
}
