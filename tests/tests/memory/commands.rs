//! Random commands that build and change one value, with lengths close to those at which its cost jumps.

use fastrand::Rng;
use glasskey_tests::server::{Args, words};

pub const KINDS: [&str; 7] = ["string", "hyperloglog", "list", "set", "hash", "zset", "stream"];

const LENGTHS: [usize; 12] = [0, 4, 10, 20, 31, 41, 64, 100, 110, 124, 253, 1000];
const SCORES: [&str; 8] = ["0", "-0", "1.5", "inf", "-inf", "1e8", "1e-7", "4503599627370497000"];
/// Far enough ahead for the engine's clock and for the real one.
const DEADLINE: &str = "4000000000000";

pub struct Commands<'a> {
    kind: &'a str,
    rng: Rng,
    /// The key that holds the value now.
    pub key: Vec<u8>,
    /// Members and fields come from here, so that commands meet those that exist.
    names: Vec<Vec<u8>>,
    /// How many of `LENGTHS` this episode uses.
    variety: usize,
    last_id: u64,
}

impl<'a> Commands<'a> {
    pub fn new(kind: &'a str, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let variety = if kind == "string" { LENGTHS.len() } else { rng.choice([1, 5, LENGTHS.len()]).unwrap() };
        let mut commands = Self { kind, rng, key: Vec::new(), names: Vec::new(), variety, last_id: 0 };
        commands.key = commands.new_key();
        let count = commands.rng.choice([4, 30, 600]).unwrap();
        commands.names = (0..count).map(|_| commands.text()).collect();
        commands
    }

    pub fn settings(&mut self) -> Args {
        let (fill, entries) = (self.rng.choice([-2, -1, 5]).unwrap(), self.rng.choice([8, 128]).unwrap());
        words(&format!(
            "CONFIG SET stream-node-max-entries {entries} list-max-listpack-size {fill} hash-max-listpack-entries {entries} \
             set-max-listpack-entries {entries} zset-max-listpack-entries {entries}"
        ))
    }

    fn letters(&mut self, lengths: &[usize]) -> Vec<u8> {
        let len = (self.rng.choice(lengths).unwrap() + self.rng.usize(..9)).saturating_sub(4);
        (0..len).map(|_| self.rng.lowercase() as u8).collect()
    }

    fn new_key(&mut self) -> Vec<u8> {
        self.letters(&[4, 4, 10, 20, 31, 41, 128, 253])
    }

    fn text(&mut self) -> Vec<u8> {
        if self.variety == 1 || self.rng.u8(..5) == 0 {
            return (self.rng.i64(..) >> self.rng.u32(..64)).to_string().into();
        }
        self.letters(&LENGTHS[..self.variety])
    }

    fn templates(&self) -> &'static [&'static str] {
        match self.kind {
            "string" => &[
                "SET key text",
                "SET key text KEEPTTL",
                "SET key text PXAT deadline",
                "SET key number",
                "GETSET key text",
                "APPEND key text",
                "SETRANGE key number text",
                "INCR key",
                "INCRBYFLOAT key 0.5",
                "MSET key text",
                "GETEX key PERSIST",
                "INCREX key PXAT deadline",
                "SETEX key 5000 text",
                "SET key long",
                "SETBIT key number 1",
                "BITOP NOT key key",
                "BITFIELD key SET u8 #50 1",
            ],
            "hyperloglog" => &["PFADD key *name", "PFADD key text", "PFCOUNT key", "PFMERGE other", "PFMERGE key"],
            "stream" => &[
                "XADD key id name text",
                "XADD key id a text b number",
                "XADD key id *name,text",
                "XDEL key older older",
                "XTRIM key MAXLEN number",
                "XTRIM key MAXLEN ~ 3",
                "XGROUP CREATE key group 0",
                "XREADGROUP GROUP group name COUNT 5 STREAMS key >",
                "XACK key group older older",
            ],
            "list" => &[
                "RPUSH key *name",
                "LPUSH key *name",
                "RPUSH key long",
                "LPOP key number",
                "LSET key number text",
                "LINSERT key BEFORE name text",
                "LREM key 0 name",
                "LTRIM key 1 -2",
                "SORT key ALPHA STORE other",
            ],
            "set" => &["SADD key *name", "SADD key *name", "SADD key text", "SREM key *name", "SUNIONSTORE key key"],
            "hash" => &[
                "HSET key *name,text",
                "HSET key name text",
                "HDEL key *name",
                "HINCRBY key name 1000",
                "HPEXPIREAT key deadline FIELDS 2 name name",
                "HPERSIST key FIELDS 2 name name",
                "HSETEX key PXAT deadline FIELDS 1 name text",
                "HSETEX key KEEPTTL FIELDS 1 name text",
            ],
            _ => &[
                "ZADD key *score,name",
                "ZADD key *score,name",
                "ZINCRBY key 0.1 name",
                "ZREM key *name",
                "ZREMRANGEBYRANK key 1 number",
                "ZUNIONSTORE key 1 key",
            ],
        }
    }

    pub fn next(&mut self) -> Args {
        const ON_ANY_KEY: &[&str] = &[
            "PEXPIREAT key deadline",
            "PERSIST key",
            "RENAME key other",
            "COPY key other REPLACE",
            "RESTORE key 0 payload REPLACE",
            "RESTORE key deadline payload REPLACE ABSTTL",
            "DEBUG RELOAD",
        ];
        let templates = if self.rng.u8(..4) == 0 { ON_ANY_KEY } else { self.templates() };
        let mut command = Vec::new();
        for word in self.rng.choice(templates).unwrap().split(' ') {
            let times = if word.starts_with('*') { 1 + self.rng.usize(..self.names.len()) / 2 } else { 1 };
            for _ in 0..times {
                command.extend(word.trim_start_matches('*').split(',').map(|word| self.fill(word)));
            }
        }
        command
    }

    fn fill(&mut self, word: &str) -> Vec<u8> {
        match word {
            "key" => self.key.clone(),
            "other" => {
                self.key = self.new_key();
                self.key.clone()
            }
            "name" => self.rng.choice(&self.names).unwrap().clone(),
            "text" => self.text(),
            "long" => self.letters(&[4096, 8192, 16_000]),
            "number" => self.rng.u8(..40).to_string().into(),
            "score" if self.rng.bool() => (self.rng.f64() * 1000.0).to_string().into(),
            "score" => self.rng.choice(SCORES).unwrap().into(),
            "id" => {
                self.last_id += 1;
                self.last_id.to_string().into()
            }
            "older" => self.rng.u64(..=self.last_id).to_string().into(),
            "deadline" => DEADLINE.into(),
            _ => word.into(),
        }
    }
}
