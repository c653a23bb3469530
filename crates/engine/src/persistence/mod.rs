//! Snapshots and the append-only file, as the bytes that Redis would have on disk.
//!
//! Redis forks, and the child writes while the parent goes on. Here the work takes no time, so it is never seen in
//! progress.

mod aof;
mod log;

pub use self::aof::Aof;
use self::log::Log;
pub(crate) use self::log::words;
use crate::config::Setting;
use crate::context::Env;
use crate::engine::Engine;
use crate::keyspace::Keyspace;
use crate::rdb;
use crate::report::Report;

#[derive(Clone, Default)]
pub struct Persistence {
    /// Changes to the data since the server started.
    pub changes: u64,
    pub changes_saved: u64,
    /// Unix milliseconds.
    pub saved_at: i64,
    /// `dump.rdb`.
    pub snapshot: Option<Vec<u8>>,
    /// It stays, no longer growing, after `appendonly` is turned off.
    pub aof: Option<Aof>,
    pub is_replaying: bool,
    /// Set while a script has asked that its writes not be logged.
    pub muted: bool,
    /// What a transaction asked for waits until the next tick.
    pub save_scheduled: bool,
    pub rewrite_scheduled: bool,
    log: Log,
}

impl Persistence {
    pub fn new(now: i64) -> Self {
        Self { saved_at: now, ..Self::default() }
    }

    /// All that has ever been logged.
    pub fn logged_bytes(&self) -> u64 {
        self.log.bytes
    }

    pub fn is_logging(&self) -> bool {
        self.log.is_on
    }
}

pub fn save(keys: &Keyspace, env: &mut Env) {
    let snapshot = rdb::save_file(keys, env);
    let persistence = &mut env.persistence;
    (persistence.snapshot, persistence.saved_at) = (Some(snapshot), env.now);
    (persistence.changes_saved, persistence.save_scheduled) = (persistence.changes, false);
    env.stats.counters.snapshots += 1;
}

pub fn save_in_background(keys: &Keyspace, env: &mut Env) {
    env.stats.counters.forks += 1;
    save(keys, env);
}

/// Starts the AOF afresh from a snapshot, which is why a rewrite shrinks it.
pub fn rewrite_aof(keys: &Keyspace, env: &mut Env) {
    env.persistence.aof = Some(Aof::new(rdb::save_aof_base(keys, env)));
    env.persistence.log.forget_unwritten();
    env.persistence.rewrite_scheduled = false;
    env.stats.counters.forks += 1;
    env.stats.counters.aof_rewrites += 1;
}

/// Follows any `CONFIG SET`.
pub fn settings_changed(keys: &mut Keyspace, env: &mut Env) {
    let is_on = env.config.is_on(Setting::AppendOnly);
    if !std::mem::replace(&mut env.persistence.log.is_on, is_on) && is_on {
        rewrite_aof(keys, env);
    }
}

pub fn tick(keys: &Keyspace, env: &mut Env) {
    let Persistence { changes, changes_saved, saved_at, .. } = env.persistence;
    let is_due =
        |(seconds, least): (i64, u64)| changes - changes_saved >= least && (env.now - saved_at) / 1000 > seconds;
    if env.persistence.save_scheduled || (env.config.is_on(Setting::SavePoints) && env.config.save_points().any(is_due))
    {
        save_in_background(keys, env);
    }
    let aof = env.persistence.aof.as_ref().filter(|_| env.persistence.is_logging());
    if env.persistence.rewrite_scheduled || aof.is_some_and(|aof| aof.has_outgrown_base(&env.config)) {
        rewrite_aof(keys, env);
    }
}

/// The lines of `INFO persistence`.
pub fn report(Env { persistence, stats, .. }: &Env, report: &mut Report) {
    let duration = |has_run: bool| if has_run { 0 } else { -1 };
    report.line("loading", 0);
    report.line("async_loading", 0);
    report.line("rdb_changes_since_last_save", persistence.changes - persistence.changes_saved);
    report.line("rdb_bgsave_in_progress", 0);
    report.line("rdb_last_save_time", persistence.saved_at / 1000);
    report.line("rdb_last_bgsave_status", "ok");
    report.line("rdb_last_bgsave_time_sec", duration(persistence.snapshot.is_some()));
    report.line("rdb_current_bgsave_time_sec", -1);
    report.line("rdb_saves", stats.counters.snapshots);
    report.line("aof_enabled", u8::from(persistence.is_logging()));
    report.line("aof_rewrite_in_progress", 0);
    report.line("aof_rewrite_scheduled", u8::from(persistence.rewrite_scheduled));
    report.line("aof_last_rewrite_time_sec", duration(persistence.aof.is_some()));
    report.line("aof_current_rewrite_time_sec", -1);
    report.line("aof_last_bgrewrite_status", "ok");
    report.line("aof_rewrites", stats.counters.aof_rewrites);
    report.line("aof_last_write_status", "ok");
    if let Some(aof) = persistence.aof.as_ref().filter(|_| persistence.is_logging()) {
        report.line("aof_current_size", aof.size());
        report.line("aof_base_size", aof.base.len());
        report.line("aof_pending_rewrite", u8::from(persistence.rewrite_scheduled));
        report.line("aof_buffer_length", 0);
        report.line("aof_pending_bio_fsync", 0);
        report.line("aof_delayed_fsync", 0);
    }
}

impl Engine {
    /// What the last `SAVE` or `BGSAVE` wrote.
    pub fn snapshot(&self) -> Option<&[u8]> {
        self.env.persistence.snapshot.as_deref()
    }

    /// The append-only file's two parts: a snapshot, and the commands since.
    pub fn aof(&self) -> Option<(&[u8], &[u8])> {
        self.env.persistence.aof.as_ref().map(|aof| (&aof.base[..], &aof.commands[..]))
    }
}
