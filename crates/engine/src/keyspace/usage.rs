//! How recently and how often a key is used, as `OBJECT IDLETIME` and `OBJECT FREQ` report it, and an exact count
//! of accesses, which Redis does not keep.

use crate::commands::Flags;
use crate::config::Setting;
use crate::context::Env;
use crate::eviction::Order;

/// A new key starts above zero, so that it is not the first to be evicted.
const FIRST_FREQUENCY: u8 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    /// Counts as neither a hit nor a miss.
    Write,
    /// Commands such as `TYPE` and `TTL` look at a key without using it.
    Inspect,
    /// The same for `OBJECT`, whose misses are not announced either.
    Describe,
}

/// Packed, so that it fits beside the flags of the object that every key has.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Usage {
    /// Unix seconds.
    used_at: i64,
    /// About the logarithm of the number of uses.
    frequency: u8,
    /// The last call that was counted. A command may open a key several times, and that is one use.
    counted: u32,
    /// Whether that call has had its chance to raise the frequency.
    has_drawn: bool,
    accesses: u32,
}

impl Usage {
    pub fn new(env: &Env) -> Self {
        Self { accesses: 1, ..Self::restored(None, None, env) }
    }

    pub fn restored(idle_seconds: Option<i64>, frequency: Option<u8>, env: &Env) -> Self {
        let used_at = (env.now / 1000 - idle_seconds.unwrap_or(0)).max(0);
        let frequency = frequency.unwrap_or(FIRST_FREQUENCY);
        Self { used_at, frequency, counted: env.calls, has_drawn: true, accesses: 0 }
    }

    /// How many commands have read, written or tested the key, whatever the eviction policy.
    pub fn accesses(self) -> u32 {
        self.accesses
    }

    /// A write that only tests for the key, as `SET NX` does, has used it. `RANDOMKEY` has not.
    #[inline]
    pub fn record_test(&mut self, env: &Env) {
        if env.call_flags.has(Flags::WRITE) {
            self.count_access(env);
        }
    }

    #[inline]
    fn count_access(&mut self, env: &Env) {
        if self.counted != env.calls {
            (self.counted, self.has_drawn, self.accesses) = (env.calls, false, self.accesses.saturating_add(1));
        }
    }

    #[inline]
    pub fn record(&mut self, access: Access, env: &mut Env) {
        if access != Access::Describe {
            self.count_access(env);
        }
        let order = env.config.eviction_order();
        if matches!(access, Access::Inspect | Access::Describe) || env.no_touch || order == Order::LeastRecentlyModified
        {
            return;
        }
        if order == Order::LeastFrequentlyUsed && !self.has_drawn {
            self.has_drawn = true;
            // Each step up is less likely than the last, so one byte can tell ten uses from a million.
            let frequency = self.frequency(env);
            let odds =
                u64::from(frequency.saturating_sub(FIRST_FREQUENCY)) * env.config.get(Setting::LfuLogFactor) as u64;
            self.frequency = frequency.saturating_add(u8::from(env.rng.u64(0..=odds) == 0));
        }
        self.used_at = env.now / 1000;
    }

    #[inline]
    pub fn record_change(&mut self, env: &Env) {
        if env.config.eviction_order() == Order::LeastRecentlyModified {
            self.used_at = env.now / 1000;
        }
    }

    pub fn idle_seconds(self, now: i64) -> i64 {
        (now / 1000 - self.used_at).max(0)
    }

    /// The count, less one for each period of disuse.
    pub fn frequency(self, env: &Env) -> u8 {
        let idle_minutes = (env.now / 60_000 - self.used_at / 60).max(0);
        let periods = idle_minutes.checked_div(env.config.get(Setting::LfuDecayMinutes)).unwrap_or(0);
        self.frequency.saturating_sub(u8::try_from(periods).unwrap_or(u8::MAX))
    }
}
