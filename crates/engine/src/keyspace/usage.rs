//! How recently and how often a key is used, as `OBJECT IDLETIME` and `OBJECT FREQ` report it.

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

#[derive(Clone, Copy)]
pub struct Usage {
    /// Unix seconds.
    used_at: i64,
    /// About the logarithm of the number of uses.
    frequency: u8,
    /// The last call that was counted. A command may open a key several times, and that is one use.
    counted: u32,
}

impl Usage {
    pub fn new(env: &Env) -> Self {
        Self::restored(None, None, env)
    }

    pub fn restored(idle_seconds: Option<i64>, frequency: Option<u8>, env: &Env) -> Self {
        let used_at = (env.now / 1000 - idle_seconds.unwrap_or(0)).max(0);
        Self { used_at, frequency: frequency.unwrap_or(FIRST_FREQUENCY), counted: env.calls }
    }

    #[inline]
    pub fn record(&mut self, access: Access, env: &mut Env) {
        let order = env.config.eviction_order();
        if matches!(access, Access::Inspect | Access::Describe) || env.no_touch || order == Order::LeastRecentlyModified
        {
            return;
        }
        if order == Order::LeastFrequentlyUsed && self.counted != env.calls {
            self.counted = env.calls;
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
