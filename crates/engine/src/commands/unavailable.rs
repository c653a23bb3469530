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

/// The name in lower case, if it is one of them.
pub fn unavailable(name: &[u8]) -> Option<String> {
    const LONGEST: usize = 32;
    let lower = str::from_utf8(name).ok().filter(|name| name.len() <= LONGEST)?.to_ascii_lowercase();
    let is_word = |rest: &str| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    let is_of_module = MODULE_PREFIXES.iter().any(|prefix| lower.strip_prefix(prefix).is_some_and(is_word));
    let is_listed = UNAVAILABLE.iter().any(|(_, names)| names.split(' ').any(|known| known == lower));
    (is_listed || (is_of_module && super::find(name).is_none())).then_some(lower)
}
