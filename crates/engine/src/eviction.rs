//! Keeping the data within `maxmemory`.
//!
//! Before each command, keys are deleted until the data fits again, so the limit can be passed by one command's
//! worth. No list keeps the keys in order of use, which would cost two pointers each. Instead a few are sampled, and
//! the best candidates seen so far wait in a small pool, from which the very best goes.

use glasskey_structures::dict::Dict;

use crate::config::{Config, DATABASES, Setting};
use crate::context::Env;
use crate::keyspace::{Key, Keyspace, Object};

/// What Redis 8.8.0 has allocated when it is ready and holds nothing.
pub const STARTUP_BYTES: u64 = 710_328;
const POOL_SIZE: usize = 16;

/// Which key goes first.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    LeastRecentlyUsed,
    LeastFrequentlyUsed,
    Random,
    SoonestToExpire,
    LeastRecentlyModified,
    Never,
}

/// The policies in the order of the setting's values. The first five take only keys that have a deadline.
const ORDERS: [Order; 10] = {
    use Order::*;
    let (lru, lfu, lrm) = (LeastRecentlyUsed, LeastFrequentlyUsed, LeastRecentlyModified);
    [lru, lfu, Random, SoonestToExpire, lrm, lru, lfu, Random, lrm, Never]
};

impl Config {
    #[inline]
    pub fn eviction_order(&self) -> Order {
        ORDERS[self.size(Setting::MaxmemoryPolicy)]
    }

    pub fn counts_frequency(&self) -> bool {
        self.eviction_order() == Order::LeastFrequentlyUsed
    }

    fn evicts_only_volatile(&self) -> bool {
        self.policy().starts_with("volatile")
    }
}

#[derive(Clone, Default)]
pub struct Eviction {
    /// Whether the data was still too large when the running command arrived.
    pub out_of_memory: bool,
    pub peak_bytes: u64,
    /// The best candidate is last.
    pool: Vec<Candidate>,
    /// The policy that scored the pool.
    pool_policy: i64,
    /// Random policies take from each database in turn.
    last_db: usize,
}

#[derive(Clone)]
struct Candidate {
    score: i64,
    db: usize,
    key: Key,
}

/// What `INFO` reports as `used_memory`, and `maxmemory` limits.
pub fn used_memory(keys: &Keyspace, env: &Env) -> u64 {
    let tables =
        (0..DATABASES).map(|db| keys.tables(db)).map(|(all, volatile)| table_bytes(all) + table_bytes(volatile));
    STARTUP_BYTES + keys.memory() + env.subscriptions.bytes + tables.sum::<u64>()
}

/// Eight bytes a bucket, and 24 a key.
pub fn table_bytes<T>(dict: &Dict<T>) -> u64 {
    dict.table_sizes().iter().map(|&(buckets, keys)| 8 * buckets as u64 + 24 * keys as u64).sum()
}

/// The words of the command that has arrived are in memory too.
#[inline]
pub fn make_room(keys: &mut Keyspace, words: &[&[u8]], env: &mut Env) {
    env.eviction.out_of_memory = env.config.is_on(Setting::Maxmemory) && !evict_to_limit(keys, words, env);
}

pub fn tick(keys: &mut Keyspace, env: &mut Env) {
    env.eviction.peak_bytes = env.eviction.peak_bytes.max(used_memory(keys, env));
    make_room(keys, &[], env);
}

/// Says whether the data fits.
fn evict_to_limit(keys: &mut Keyspace, words: &[&[u8]], env: &mut Env) -> bool {
    let arrived: u64 = words.iter().map(|word| word.len() as u64).sum();
    while used_memory(keys, env) + arrived > env.config.get(Setting::Maxmemory) as u64 {
        let victim = match env.config.eviction_order() {
            _ if env.pause.is_on() => None,
            Order::Never => None,
            Order::Random => random_victim(keys, env),
            _ => best_victim(keys, env),
        };
        let Some((db, key)) = victim else { return false };
        keys.select(db);
        keys.evict(&key, env);
    }
    true
}

/// A key at random among those of a database that the policy may take.
fn sample<'a>(keys: &'a Keyspace, db: usize, env: &mut Env) -> Option<&'a Object> {
    fn any<'a, T>(dict: &'a Dict<T>, env: &mut Env) -> Option<&'a T> {
        (!dict.is_empty()).then(|| &dict[dict.slot(env.random_below(dict.len()))])
    }
    let (all, volatile) = keys.tables(db);
    if env.config.evicts_only_volatile() { keys.peek(db, any(volatile, env)?) } else { any(all, env) }
}

fn random_victim(keys: &Keyspace, env: &mut Env) -> Option<(usize, Key)> {
    (0..DATABASES).find_map(|_| {
        let db = (env.eviction.last_db + 1) % DATABASES;
        env.eviction.last_db = db;
        Some((db, sample(keys, db, env)?.key.clone()))
    })
}

fn best_victim(keys: &Keyspace, env: &mut Env) -> Option<(usize, Key)> {
    let policy = env.config.get(Setting::MaxmemoryPolicy);
    if std::mem::replace(&mut env.eviction.pool_policy, policy) != policy {
        env.eviction.pool.clear();
    }
    let needs_deadline = env.config.evicts_only_volatile();
    while fill_pool(keys, env) {
        // A candidate may have been deleted since it was sampled.
        while let Some(Candidate { db, key, .. }) = env.eviction.pool.pop() {
            if keys.peek(db, &key).is_some_and(|object| object.deadline.is_some() || !needs_deadline) {
                return Some((db, key));
            }
        }
    }
    None
}

/// Samples every database, and says whether there was anything to sample.
fn fill_pool(keys: &Keyspace, env: &mut Env) -> bool {
    let mut found = false;
    for db in 0..DATABASES {
        for _ in 0..env.config.size(Setting::MaxmemorySamples) {
            let Some(object) = sample(keys, db, env) else { break };
            let score = match env.config.eviction_order() {
                Order::LeastFrequentlyUsed => -i64::from(object.usage.frequency(env)),
                Order::SoonestToExpire => -object.deadline.unwrap_or(i64::MAX),
                _ => object.usage.idle_seconds(env.now),
            };
            env.eviction.offer(score, db, &object.key);
            found = true;
        }
    }
    found
}

impl Eviction {
    fn offer(&mut self, score: i64, db: usize, key: &[u8]) {
        self.pool.retain(|other| other.db != db || *other.key != *key);
        let place = self.pool.partition_point(|other| other.score < score);
        self.pool.insert(place, Candidate { score, db, key: key.into() });
        if self.pool.len() > POOL_SIZE {
            self.pool.remove(0);
        }
    }
}
