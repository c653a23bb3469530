//! Which keys each `maxmemory` policy gives up. Sampling is random, so these are tendencies over many keys.

use glasskey_engine::{ClientId, Engine};

const KEYS: usize = 400;

struct Cache {
    engine: Engine,
    client: ClientId,
}

impl Cache {
    /// Holds `hot:N` and `cold:N` with deadlines, the cold ones' sooner, and `kept:N` without.
    fn new(policy: &str) -> Self {
        let mut engine = Engine::new(7, 1_800_000_000_000);
        let mut cache = Self { client: engine.connect(), engine };
        cache.ask(&format!("CONFIG SET maxmemory-policy {policy} lfu-log-factor 0"));
        let value = "v".repeat(500);
        cache.each(&format!("SET hot:$ {value} EX 9000"));
        cache.each(&format!("SET cold:$ {value} EX 5000"));
        cache.each(&format!("SET kept:$ {value}"));
        cache.engine.set_time(cache.engine.now() + 10_000);
        cache
    }

    fn ask(&mut self, command: &str) -> String {
        self.engine.send(self.client, format!("{command}\n").as_bytes());
        String::from_utf8(self.engine.receive(self.client)).unwrap()
    }

    fn each(&mut self, command: &str) {
        (0..KEYS).for_each(|number| _ = self.ask(&command.replace('$', &number.to_string())));
    }

    fn info(&mut self, name: &str) -> usize {
        let info = self.ask("INFO");
        info.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')?.parse().ok()).unwrap()
    }

    /// Lowers the limit by about 200 keys' worth, and says how many hot, cold and kept keys went.
    fn squeeze(&mut self) -> [usize; 3] {
        let limit = self.info("used_memory") - 200 * 600;
        self.ask(&format!("CONFIG SET maxmemory {limit}"));
        let used = self.info("used_memory");
        assert!((limit - 1000..=limit).contains(&used), "it evicts enough and no more: {used} of {limit}");
        self.engine.validate();
        let left = |prefix: &str| self.engine.keys(0).filter(|key| key.name.starts_with(prefix.as_bytes())).count();
        let gone = ["hot", "cold", "kept"].map(|prefix| KEYS - left(prefix));
        assert_eq!(gone.iter().sum::<usize>(), self.info("evicted_keys"));
        gone
    }
}

#[test]
fn keys_that_are_read_outlast_the_others() {
    for policy in ["allkeys-lru", "allkeys-lfu", "volatile-lru", "volatile-lfu"] {
        let mut cache = Cache::new(policy);
        cache.each("GET hot:$");
        let [hot, cold, kept] = cache.squeeze();
        assert!(hot <= 5 && cold > 50, "{policy}: {hot} hot and {cold} cold keys went");
        assert_eq!(kept > 0, policy.starts_with("allkeys"), "{policy}");
    }
}

#[test]
fn only_writing_protects_a_key_from_the_lrm_policies() {
    for policy in ["allkeys-lrm", "volatile-lrm"] {
        let mut cache = Cache::new(policy);
        cache.each("SETRANGE hot:$ 0 x");
        cache.each("GET cold:$");
        cache.each("SETNX cold:$ unchanged");
        let [hot, cold, kept] = cache.squeeze();
        assert!(hot <= 5 && cold > 50, "{policy}: {hot} hot and {cold} cold keys went");
        assert_eq!(kept > 0, policy.starts_with("allkeys"), "{policy}");
    }
}

#[test]
fn volatile_ttl_takes_what_would_expire_soonest() {
    let mut cache = Cache::new("volatile-ttl");
    cache.each("GET cold:$");
    let [hot, cold, kept] = cache.squeeze();
    assert!(hot <= 5 && cold > 150 && kept == 0, "{hot}, {cold} and {kept} went");
}

#[test]
fn random_policies_take_no_notice_of_use() {
    for policy in ["allkeys-random", "volatile-random"] {
        let mut cache = Cache::new(policy);
        cache.each("GET hot:$");
        let [hot, cold, kept] = cache.squeeze();
        assert!(hot.abs_diff(cold) < 40, "{policy}: {hot} hot and {cold} cold keys went");
        assert_eq!(kept > 0, policy.starts_with("allkeys"), "{policy}");
    }
}

#[test]
fn a_full_cache_keeps_taking_writes_in_any_database() {
    let mut cache = Cache::new("allkeys-lru");
    cache.squeeze();
    cache.ask("SELECT 5");
    cache.each(&format!("SET new:$ {}", "v".repeat(500)));
    assert!(cache.engine.key_count(5) > KEYS - 10);
    assert!(cache.info("used_memory") <= cache.info("maxmemory"));
}

#[test]
fn subscriptions_take_memory_until_they_end() {
    let mut cache = Cache::new("noeviction");
    let (before, listener) = (cache.info("used_memory"), cache.engine.connect());
    cache.engine.send(listener, format!("SUBSCRIBE {}\nPSUBSCRIBE *\n", "c".repeat(2000)).as_bytes());
    assert!(cache.info("used_memory") > before + 2000);
    cache.engine.disconnect(listener);
    assert_eq!(cache.info("used_memory"), before);
}

#[test]
fn memory_comes_back_when_keys_go() {
    let mut cache = Cache::new("noeviction");
    cache.ask("FLUSHALL");
    let empty = cache.info("used_memory");
    cache.each("RPUSH list $");
    cache.each("ZADD board $ $");
    assert!(cache.info("used_memory") > empty + 10_000);
    cache.ask("DEL list board");
    // The table of keys keeps its four buckets.
    assert_eq!(cache.info("used_memory"), empty + 4 * 8);
}
