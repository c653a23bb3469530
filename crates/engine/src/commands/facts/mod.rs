//! What Redis says of its commands beyond what a row holds.
//!
//! Each line of `recorded.txt` is `name; since; ACL categories; tips; key specs`, with commas between the specs.
//! `cargo run --bin record_facts` writes it from real Redis.

mod key_spec;
mod keys;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use self::key_spec::{Begin, Extent, KeySpec};
use super::{Command, Flags};

pub struct Facts {
    /// The version of Redis that brought the command.
    pub since: Option<&'static str>,
    pub categories: Vec<&'static str>,
    pub tips: Vec<&'static str>,
    pub key_specs: Vec<KeySpec>,
}

static RECORDED: LazyLock<BTreeMap<&str, &str>> =
    LazyLock::new(|| include_str!("recorded.txt").lines().filter_map(|line| line.split_once("; ")).collect());

impl Command {
    pub(crate) fn facts(&self) -> Facts {
        let Some(line) = RECORDED.get(self.name) else { return self.facts_from_row() };
        let mut parts = line.split(';').map(str::trim_ascii);
        let mut part = || parts.next().unwrap_or_default();
        let (since, categories, tips, key_specs) = (part(), part(), part(), part());
        Facts {
            since: Some(since),
            categories: categories.split_ascii_whitespace().collect(),
            tips: tips.split_ascii_whitespace().collect(),
            key_specs: key_specs.split(", ").filter_map(KeySpec::parse).collect(),
        }
    }

    /// The reference server lacks Bloom filters, so nothing is recorded of their commands. Each has one key.
    fn facts_from_row(&self) -> Facts {
        let (access, flags) = if self.flags.has(Flags::WRITE) { ("write", "RW update") } else { ("read", "RO access") };
        let speed = if self.flags.has(Flags::FAST) { "fast" } else { "slow" };
        let spec = KeySpec { flags, begin: Begin::Index(1), extent: Extent::Range { last: 0, step: 1, share: 0 } };
        Facts { since: None, categories: vec![access, speed, "bloom"], tips: Vec::new(), key_specs: vec![spec] }
    }
}
