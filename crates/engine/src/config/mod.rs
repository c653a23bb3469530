//! The settings of `CONFIG`, each declared once with its names, its kind of value and its default.

use glasskey_protocol::number::parse_i64;
use glasskey_protocol::request::MAX_BULK_LEN;
use glasskey_structures::quicklist::Fill;
use glasskey_structures::trace::{Limit, Measure};

use crate::args::saturate;
use crate::notify;

pub const DATABASES: usize = 16;

pub struct Spec {
    pub setting: Setting,
    /// The present name, then any older one.
    pub names: &'static [&'static str],
    kind: Kind,
    default: i64,
}

enum Kind {
    Integer(i64, i64),
    /// At least this many bytes, written with an optional unit.
    Memory(i64),
    YesNo,
    OneOf(&'static [&'static str]),
    EventLetters,
    Immutable,
}

macro_rules! declare {
    ($($setting:ident: $names:expr, $kind:expr, $default:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Setting { $($setting),* }

        pub const SPECS: &[Spec] = &[$(Spec { setting: Setting::$setting, names: &$names, kind: $kind, default: $default }),*];
    };
}

const COUNT: Kind = Kind::Integer(0, i64::MAX);
const SMALL_COUNT: Kind = Kind::Integer(0, i32::MAX as i64);
const POLICIES: &[&str] = &[
    "volatile-lru",
    "volatile-lfu",
    "volatile-random",
    "volatile-ttl",
    "volatile-lrm",
    "allkeys-lru",
    "allkeys-lfu",
    "allkeys-random",
    "allkeys-lrm",
    "noeviction",
];
const NO_EVICTION: i64 = POLICIES.len() as i64 - 1;

declare! {
    HashEntries: ["hash-max-listpack-entries", "hash-max-ziplist-entries"], COUNT, 512;
    HashValue: ["hash-max-listpack-value", "hash-max-ziplist-value"], Kind::Memory(0), 64;
    ListSize: ["list-max-listpack-size", "list-max-ziplist-size"], Kind::Integer(i32::MIN as i64, i32::MAX as i64), -2;
    IntsetEntries: ["set-max-intset-entries"], COUNT, 512;
    SetEntries: ["set-max-listpack-entries"], COUNT, 128;
    SetValue: ["set-max-listpack-value"], COUNT, 64;
    StreamNodeBytes: ["stream-node-max-bytes"], Kind::Memory(0), 4096;
    StreamIdmpSeconds: ["stream-idmp-duration"], Kind::Integer(1, 86_400), 100;
    StreamIdmpEntries: ["stream-idmp-maxsize"], Kind::Integer(1, 10_000), 100;
    HllSparseBytes: ["hll-sparse-max-bytes"], Kind::Memory(0), 3000;
    KeyspaceEvents: ["notify-keyspace-events"], Kind::EventLetters, 0;
    Maxmemory: ["maxmemory"], Kind::Memory(0), 0;
    MaxmemorySamples: ["maxmemory-samples"], Kind::Integer(1, 64), 5;
    AppendOnly: ["appendonly"], Kind::YesNo, 0;
    AofRewritePercent: ["auto-aof-rewrite-percentage"], SMALL_COUNT, 100;
    AofRewriteBytes: ["auto-aof-rewrite-min-size"], Kind::Memory(0), 64 << 20;
    ActiveExpireEffort: ["active-expire-effort"], Kind::Integer(1, 10), 1;
    MinReplicas: ["min-replicas-to-write", "min-slaves-to-write"], SMALL_COUNT, 0;
    StreamNodeEntries: ["stream-node-max-entries"], COUNT, 100;
    ZsetEntries: ["zset-max-listpack-entries", "zset-max-ziplist-entries"], COUNT, 128;
    ZsetValue: ["zset-max-listpack-value", "zset-max-ziplist-value"], Kind::Memory(0), 64;
    ActiveRehashing: ["activerehashing"], Kind::YesNo, 1;
    Databases: ["databases"], Kind::Immutable, DATABASES as i64;
    LfuDecayMinutes: ["lfu-decay-time"], SMALL_COUNT, 1;
    LfuLogFactor: ["lfu-log-factor"], SMALL_COUNT, 10;
    MaxmemoryPolicy: ["maxmemory-policy"], Kind::OneOf(POLICIES), NO_EVICTION;
    MaxBulkBytes: ["proto-max-bulk-len"], Kind::Memory(1 << 20), 512 << 20;
    RdbCompression: ["rdbcompression"], Kind::YesNo, 1;
}

/// Redis's other settings, each with its default. They govern what Glasskey lacks, so they cannot be changed.
pub fn fixed_settings() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("fixed.txt").lines().map(|line| line.split_once(' ').unwrap_or((line, "")))
}

/// The names of the settings that take effect.
pub fn settings() -> impl Iterator<Item = &'static str> {
    SPECS.iter().flat_map(|spec| spec.names).copied()
}

impl Spec {
    pub fn find(name: &[u8]) -> Option<&'static Self> {
        SPECS.iter().find(|spec| spec.names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name)))
    }

    pub fn is_immutable(&self) -> bool {
        matches!(self.kind, Kind::Immutable)
    }

    /// The value, or why it is refused.
    pub fn parse(&self, text: &[u8]) -> Result<i64, String> {
        let position = |words: &[&str]| words.iter().position(|word| word.as_bytes().eq_ignore_ascii_case(text));
        let within = |value: i64, min: i64, max: i64| match (min..=max).contains(&value) {
            true => Ok(value),
            false => Err(format!("argument must be between {min} and {max} inclusive")),
        };
        match self.kind {
            Kind::Integer(min, max) => {
                within(parse_i64(text).ok_or("argument couldn't be parsed into an integer")?, min, max)
            }
            Kind::Memory(min) => within(parse_memory(text).ok_or("argument must be a memory value")?, min, i64::MAX),
            Kind::YesNo => Ok(position(&["no", "yes"]).ok_or("argument must be 'yes' or 'no'")? as i64),
            Kind::OneOf(words) => position(words)
                .map(|index| index as i64)
                .ok_or_else(|| format!("argument(s) must be one of the following: {}", words.join(", "))),
            Kind::EventLetters => {
                Ok(notify::parse_setting(text).ok_or("Invalid event class character. Use 'Ag$lshzxeKEtmdnocaSTIV'.")?)
            }
            Kind::Immutable => Err("can't set immutable config".into()),
        }
    }
}

fn parse_memory(text: &[u8]) -> Option<i64> {
    let (digits, unit) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let unit: u64 = match &unit.to_ascii_lowercase()[..] {
        b"" | b"b" => 1,
        b"k" => 1_000,
        b"m" => 1_000_000,
        b"g" => 1_000_000_000,
        b"kb" => 1 << 10,
        b"mb" => 1 << 20,
        b"gb" => 1 << 30,
        _ => return None,
    };
    let number =
        digits.iter().fold(0u64, |number, digit| number.saturating_mul(10).saturating_add(u64::from(digit - b'0')));
    // Past `i64::MAX` this turns negative, and so is out of range.
    Some(number.wrapping_mul(unit) as i64)
}

#[derive(Clone)]
pub struct Config([i64; SPECS.len()]);

impl Default for Config {
    fn default() -> Self {
        Self(std::array::from_fn(|index| SPECS[index].default))
    }
}

impl Config {
    #[inline]
    pub fn get(&self, setting: Setting) -> i64 {
        self.0[setting as usize]
    }

    #[inline]
    pub fn size(&self, setting: Setting) -> usize {
        saturate(self.get(setting))
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) != 0
    }

    pub fn set(&mut self, setting: Setting, value: i64) {
        self.0[setting as usize] = value;
    }

    pub fn text(&self, spec: &Spec) -> String {
        let value = self.get(spec.setting);
        match spec.kind {
            Kind::YesNo => ["no", "yes"][value as usize].into(),
            Kind::OneOf(words) => words[value as usize].into(),
            Kind::EventLetters => notify::setting_text(value),
            _ => value.to_string(),
        }
    }

    pub fn policy(&self) -> &'static str {
        POLICIES[self.size(Setting::MaxmemoryPolicy)]
    }

    /// In a browser, no setting can raise this past Redis's default.
    pub fn longest_string(&self) -> usize {
        self.size(Setting::MaxBulkBytes).min(MAX_BULK_LEN)
    }

    pub fn fill(&self) -> Fill {
        Fill(self.get(Setting::ListSize) as i32)
    }

    /// A setting as the bound of a compact encoding, for the pictures.
    pub fn limit(&self, setting: Setting, measure: Measure) -> Limit {
        let (spec, value) = (&SPECS[setting as usize], self.get(setting) as f64);
        let most = match (setting, measure) {
            (Setting::ListSize, Measure::Bytes) => self.fill().max_bytes() as f64,
            (Setting::ListSize, _) => value.max(1.0),
            _ => value,
        };
        Limit { setting: spec.names[0], value, default: spec.default as f64, measure, most }
    }
}
