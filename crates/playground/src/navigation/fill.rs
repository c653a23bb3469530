//! The `.fill` lines that the dialog offers.

use glasskey_protocol::text::argument;
use serde::{Deserialize, Serialize};

use super::lone_argument;
use crate::console::Console;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum FillKind {
    SortedSet,
    Hash,
    Set,
    List,
    Stream,
    Bitmap,
    HyperLogLog,
    Bloom,
    Places,
    Keys,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FillPlan {
    pub line: String,
    /// The type of the value that is already under the key, if the command would refuse it.
    pub clash: Option<&'static str>,
}

impl FillKind {
    /// The type that it fills, its command, and the arguments after the key.
    fn recipe(self) -> (Option<&'static str>, &'static str, &'static str) {
        match self {
            Self::SortedSet => (Some("zset"), "ZADD", "{rand} player:{i}"),
            Self::Hash => (Some("hash"), "HSET", "field:{i} {rand}"),
            Self::Set => (Some("set"), "SADD", "member:{i}"),
            Self::List => (Some("list"), "RPUSH", "item:{i}"),
            Self::Stream => (Some("stream"), "XADD", "* reading {rand}"),
            Self::Bitmap => (Some("string"), "SETBIT", "{rand} 1"),
            Self::HyperLogLog => (Some("string"), "PFADD", "user:{i}"),
            Self::Bloom => (Some("MBbloom--"), "BF.ADD", "user:{i}"),
            Self::Places => (Some("zset"), "GEOADD", "13.{rand} 52.{rand} place:{i}"),
            Self::Keys => (None, "SET", "{rand}"),
        }
    }
}

impl Console {
    /// Nothing if the key's quotes do not close. For many keys, `key` is what their names start with.
    pub fn plan_fill(&self, kind: FillKind, key: &str, count: u32) -> Option<FillPlan> {
        let ((filled, command, rest), mut key) = (kind.recipe(), lone_argument(key)?);
        let existing = self.engine.key(self.keys.db, &key).map(|key| key.kind);
        let clash = existing.filter(|&existing| filled.is_some_and(|filled| filled != existing));
        if kind == FillKind::Keys {
            key.extend(b":{i}");
        }
        Some(FillPlan { line: format!(".fill {count} {command} {} {rest}", argument(&key)), clash })
    }
}
