//! What Redis 8.8 has and Glasskey lacks. Calling one says so, since "unknown command" would teach a falsehood.

/// Each kind with its names. A subcommand's is `container|name`.
pub const UNAVAILABLE: &[(&str, &str)] = &[
    ("Cluster", "asking cluster migrate readonly readwrite restore-asking trimslots"),
    ("Replication", "failover psync replconf replicaof slaveof sync"),
    ("Administration", "acl hotkeys latency lolwut module shutdown"),
    (
        "Arrays",
        "arcount ardel ardelrange arget argetrange argrep arinfo arinsert arlastitems arlen armget armset arnext \
         arop arring arscan arseek arset",
    ),
    ("Vector sets", "vadd vcard vdim vemb vgetattr vinfo vismember vlinks vrandmember vrange vrem vsetattr vsim"),
    ("Client-side caching", "client|caching client|getredir client|tracking client|trackinginfo"),
];

/// How the names of well-known modules' commands begin.
pub const MODULE_PREFIXES: &[&str] = &["bf.", "cf.", "cms.", "ft.", "json.", "tdigest.", "topk.", "ts."];

/// Glasskey has the other Bloom filter commands, so any further `BF.` name is a slip.
const MISSING_FOR_BLOOM: [&str; 3] = ["bf.debug", "bf.loadchunk", "bf.scandump"];

/// The prefix of a module that Glasskey lacks altogether, if a name in lower case has one. It may not be a real name.
pub(super) fn absent_module(name: &str) -> Option<&'static str> {
    let is_word = |rest: &str| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    MODULE_PREFIXES.iter().copied().find(|&prefix| prefix != "bf." && name.strip_prefix(prefix).is_some_and(is_word))
}

/// The name in lower case, if it is one of them.
pub fn unavailable(name: &[u8]) -> Option<String> {
    const LONGEST: usize = 32;
    let lower = str::from_utf8(name).ok().filter(|name| name.len() <= LONGEST)?.to_ascii_lowercase();
    let is_listed = UNAVAILABLE.iter().any(|(_, names)| names.split(' ').any(|known| known == lower));
    (is_listed || MISSING_FOR_BLOOM.contains(&lower.as_str()) || absent_module(&lower).is_some()).then_some(lower)
}
