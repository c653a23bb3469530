//! One seed's worth of commands: some limits, some data, then random commands that mostly concern one type.

use fastrand::Rng;
use glasskey_engine::commands::{self, Command, Group};
use glasskey_tests::server::{Args, has_word, name_of, words};

use crate::pair::{Outcome, Pair};
use crate::values::{FOCUS_KEYS, LEX_KEY, TYPED_KEYS, Values};
use crate::{script, syntax};

pub const TYPES: [Group; 5] = [Group::String, Group::Hash, Group::List, Group::Set, Group::SortedSet];
/// What an episode can be mostly about.
pub const FOCUSES: [Group; 10] = {
    use Group::*;
    [String, Hash, List, Set, SortedSet, Stream, Bitmap, HyperLogLog, Geo, PubSub]
};
const STEPS: usize = 150;

/// Transcripts cover these, and [`Pair::exchange_dumps`] the first two.
const NOT_MADE_UP: [&str; 6] = ["dump", "restore", "wait", "waitaof", "pfselftest", "xidmprecord"];

pub struct Episode {
    values: Values,
    focus: Group,
    clients: usize,
}

impl Episode {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let focus = FOCUSES[seed as usize % FOCUSES.len()];
        let (integers, large) = (rng.u8(..3) == 0, focus == Group::List && rng.bool());
        let clients = if rng.bool() { 1 } else { 3 };
        Self { values: Values { rng, integers, large, stream_ms: 1 }, focus, clients }
    }

    pub fn play(&mut self, pair: &mut Pair) -> Outcome {
        if !self.values.one_in(4) {
            for group in TYPES.into_iter().chain([self.focus]) {
                pair.run(1, self.limits(group))?;
            }
        }
        let focus = self.focus;
        let keys = TYPED_KEYS.into_iter().zip(TYPES).chain(FOCUS_KEYS[..3].iter().map(|&key| (key, focus)));
        for (key, group) in keys {
            pair.run(1, self.fill(key.into(), group))?;
        }
        for key in FOCUS_KEYS[..2].iter().filter(|_| focus == Group::Stream) {
            (0..8).try_for_each(|_| pair.run(1, self.fill(key.as_bytes().into(), focus)))?;
            pair.run(1, words(&format!("XGROUP CREATE {key} g 0")))?;
            pair.run(1, words(&format!("XREADGROUP GROUP g ann COUNT 5 STREAMS {key} >")))?;
        }
        (0..STEPS).try_for_each(|_| self.step(pair))
    }

    fn step(&mut self, pair: &mut Pair) -> Outcome {
        let mut client = self.values.rng.usize(1..=self.clients);
        if pair.is_blocked(client) {
            client = 1;
        }
        let args = match self.values.rng.u8(..100) {
            0..2 => return pair.exchange_dumps(&self.values.key()),
            2 => self.limits(self.focus),
            3..6 => self.session_command(),
            6..12 => {
                let key = self.values.key();
                self.fill(key, self.focus)
            }
            12..15 if self.focus == Group::SortedSet => {
                let members = (0..4).flat_map(|_| ["0".into(), self.values.member()]);
                words(&format!("ZADD {LEX_KEY}")).into_iter().chain(members).collect()
            }
            12..30 if pair.is_in_multi(client) => words("EXEC"),
            24..30 if !pair.is_in_multi(1) => return self.meet_expired(pair),
            30..40 => self.make_up(Group::Generic),
            40..45 => {
                let group = self.values.rng.choice(TYPES).unwrap();
                self.make_up(group)
            }
            _ => self.make_up(self.focus),
        };
        pair.run(client, if self.values.one_in(12) { script::wrap(args) } else { args })
    }

    /// Lets a key or some of its fields expire unnoticed, and then runs a command on it.
    fn meet_expired(&mut self, pair: &mut Pair) -> Outcome {
        let group = if self.values.one_in(5) { Group::Generic } else { self.focus };
        let command = self.make_up(group);
        let Some(key) = command.iter().skip(1).find(|arg| FOCUS_KEYS.iter().any(|key| key.as_bytes() == *arg)) else {
            return Ok(());
        };
        let mut lapse = vec!["PEXPIRE".into(), key.clone(), "1".into()];
        if self.focus == Group::Hash && !self.values.one_in(4) {
            // The fields that the command names are the ones that matter.
            let fields: Args = command.iter().skip(2).filter(|_| !self.values.one_in(4)).cloned().collect();
            let pairs = fields.iter().flat_map(|field| [field.clone(), "1".into()]);
            let options = words(&format!("PX 1 FIELDS {}", fields.len()));
            lapse = [vec!["HSETEX".into(), key.clone()], options, pairs.collect()].concat();
        }
        // If the key were left, a `SCAN` could come across it on one side only.
        let sweep = vec!["EXISTS".into(), key.clone()];
        [lapse, command, sweep].into_iter().try_for_each(|args| pair.run(1, args))
    }

    fn make_up(&mut self, group: Group) -> Args {
        let rows: Vec<&Command> = commands::all()
            .filter(|row| row.group == group)
            .flat_map(|row| if row.subcommands.is_empty() { std::slice::from_ref(row) } else { row.subcommands })
            .filter(|row| !NOT_MADE_UP.contains(&row.name) && !row.name.ends_with("help"))
            .collect();
        let row = self.values.rng.choice(rows).unwrap();
        let mut args = syntax::make_up(row, &mut self.values);
        if name_of(&args).contains("lex") && group == Group::SortedSet || has_word(&args, "bylex") {
            args[if row.name == "zrangestore" { 2 } else { 1 }] = LEX_KEY.into();
        }
        args
    }

    fn fill(&mut self, key: Vec<u8>, group: Group) -> Args {
        let values = &mut self.values;
        let count = if values.one_in(3) { values.rng.usize(1..30) } else { values.rng.usize(1..5) };
        let (name, count) = match group {
            Group::Stream => {
                let field = values.pick(&["f", "f", "f", "g"]);
                return vec!["XADD".into(), key, values.new_stream_id(), field, values.member()];
            }
            Group::HyperLogLog => ("PFADD", count),
            Group::Geo => ("GEOADD", count),
            Group::Hash => ("HSET", 2 * count),
            Group::List => (values.rng.choice(["LPUSH", "RPUSH"]).unwrap(), count),
            Group::Set => ("SADD", count),
            Group::SortedSet => ("ZADD", count),
            _ => ("SET", 1),
        };
        let mut args = vec![name.into(), key];
        for _ in 0..count {
            if group == Group::SortedSet {
                args.push(values.rng.i8(-2..6).to_string().into());
            }
            if group == Group::Geo {
                args.extend([values.degrees(13.0), values.degrees(38.0)]);
            }
            args.push(values.member());
        }
        args
    }

    fn limits(&mut self, group: Group) -> Args {
        let rng = &mut self.values.rng;
        let entries = rng.choice([0, 1, 3, 4, 6, 10, 128]).unwrap();
        let bytes = rng.choice([20, 40, 64, 64]).unwrap();
        let name = rng.choice(["listpack", "ziplist"]).unwrap();
        let settings = match group {
            Group::Hash => format!("hash-max-{name}-entries {entries} hash-max-{name}-value {bytes}"),
            Group::Stream => {
                format!("stream-node-max-entries {entries} stream-node-max-bytes {}", 30 * i32::from(entries))
            }
            Group::HyperLogLog => format!("hll-sparse-max-bytes {}", bytes + entries),
            Group::SortedSet | Group::Geo => format!("zset-max-{name}-entries {entries} zset-max-{name}-value {bytes}"),
            // With a lower limit for the intset, a union's encoding would depend on the order of a hash table.
            Group::Set => format!(
                "set-max-listpack-entries {entries} set-max-listpack-value {bytes} set-max-intset-entries {}",
                entries + rng.u8(..4)
            ),
            _ => format!("list-max-{name}-size {}", rng.choice([-6, -2, -1, -1, 0, 1, 2, 3, 4, 5, 8]).unwrap()),
        };
        words(&format!("CONFIG SET {settings}"))
    }

    fn session_command(&mut self) -> Args {
        const COMMANDS: [&str; 16] = [
            "MULTI",
            "MULTI",
            "MULTI",
            "MULTI",
            "DISCARD",
            "WATCH a b",
            "WATCH a b",
            "WATCH c",
            "UNWATCH",
            "HELLO 3",
            "HELLO 3",
            "HELLO 2",
            "SELECT 0",
            "SELECT 1",
            "SWAPDB 0 1",
            "DBSIZE",
        ];
        words(if self.values.one_in(50) { "FLUSHDB" } else { self.values.rng.choice(COMMANDS).unwrap() })
    }
}
