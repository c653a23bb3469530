//! The keyspace dict, expiry and eviction, as their pictures show them.

use std::ops::Range;

use glasskey_structures::dict::OwnKey;
use glasskey_structures::trace::topics::eviction::{EvictionEvent, EvictionHeader};
use glasskey_structures::trace::topics::expiry::{ExpiryEvent, ExpiryHeader};
use glasskey_structures::trace::{Event, Film, Frame, Header, Look, Scene, Spot, Step, Subject, Trace, Write};

use crate::config::DATABASES;
use crate::engine::Engine;
use crate::eviction;

impl Engine {
    /// Moves the clock as `set_time` does, and gives a frame of whatever that changed. If nothing, it costs no more.
    pub fn set_time_traced(&mut self, now_ms: i64, max_steps: usize) -> Vec<Frame> {
        self.env.trace = Trace::on(max_steps);
        self.set_time(now_ms);
        let films = std::mem::take(&mut self.env.trace).into_films();
        films.into_iter().filter(|film| film.last_event().is_some()).map(|film| self.finish(film)).collect()
    }

    /// Whether a key, or a field of it, will have expired by then.
    pub fn is_due(&self, db: usize, key: &[u8], now_ms: i64) -> bool {
        self.keys.peek(db, key).is_some_and(|object| {
            object.is_expired(now_ms) || object.value.next_field_deadline().is_some_and(|deadline| deadline < now_ms)
        })
    }

    /// The keys that will expire, or begin to lose fields, as the clock moves to `now_ms`. It costs only what it yields.
    pub fn falling_due(&self, db: usize, now_ms: i64) -> impl Iterator<Item = &[u8]> {
        self.keys.due(db, self.env.now..self.env.debugging.clock.read(now_ms))
    }

    /// How many those are, in all databases.
    pub fn count_falling_due(&self, now_ms: i64) -> usize {
        (0..DATABASES).map(|db| self.falling_due(db, now_ms).count()).sum()
    }

    /// Whether a key has expired, and nothing has deleted it yet.
    pub fn lingers(&self, db: usize, key: &[u8]) -> bool {
        self.keys.peek(db, key).is_some_and(|object| object.is_expired(self.env.now))
    }

    pub fn expires_actively(&self) -> bool {
        self.env.active_expiry
    }

    /// The cursor that `SCAN` last replied with in a database.
    pub fn last_scan(&self, db: usize) -> Option<u64> {
        self.keys.last_scan(db)
    }

    /// The buckets of a database's table and, during a rehash, of the new one.
    pub fn buckets(&self, db: usize) -> [usize; 2] {
        self.keys.tables(db).0.table_sizes().map(|(buckets, _)| buckets)
    }

    /// Where a key is in the picture of its database's dict, or in a `listing`.
    pub fn locate_key(&self, subject: Subject, db: usize, name: &[u8]) -> Vec<Spot> {
        match subject {
            _ if db >= DATABASES => Vec::new(),
            Subject::Keyspace => {
                Trace::last_focus_of(|trace| self.keys.tables(db).0.search(name, &OwnKey, trace).is_some())
            }
            Subject::Expiry => Vec::from_iter(self.keys.locate_deadline(db, name)),
            Subject::Eviction => Vec::from_iter(eviction::locate(name, &self.keys, &self.env)),
            _ => Vec::new(),
        }
    }

    /// The frames of expiry and eviction number only the keys that they show. This scene numbers them all, which takes
    /// a pass over the keys, and has those with these indexes.
    pub fn listing(&self, subject: Subject, db: usize, indexes: Range<usize>) -> Option<Scene> {
        match subject {
            Subject::Expiry if db < DATABASES => Some(self.keys.expiry_listing(db, indexes, &self.env)),
            Subject::Eviction => Some(eviction::listing(indexes, &self.keys, &self.env)),
            _ => None,
        }
    }

    /// Expiry and eviction choose their own windows.
    pub(super) fn keyspace_scene(&self, subject: Subject, db: usize, look: Look) -> Scene {
        match subject {
            _ if db >= DATABASES => Scene::default(),
            Subject::Expiry => self.keys.expiry_scene(db, &self.env),
            Subject::Eviction => eviction::scene(&self.keys, &self.env),
            _ => self.keys.dict_scene(db, look),
        }
    }

    /// A command goes on to change deadlines and memory after its expiry or eviction, so those end on one more step.
    pub(super) fn finish_keyspace(&self, film: Film) -> Frame {
        let (subject, db) = (film.subject(), film.db());
        let mut frame = film.finish(Vec::new(), |look| self.keyspace_scene(subject, db, look));
        let is_refused =
            matches!(frame.steps.last(), Some(Step { event: Event::Eviction(EvictionEvent::EvictionRefused), .. }));
        if let Some(event) = outcome(&frame) {
            let hidden = frame.played().rows.into_iter().map(|row| Write::Hide { row: row.id });
            let writes = hidden.chain(frame.after.rows.iter().map(|row| Write::Show { row: row.clone() })).collect();
            match frame.steps.last_mut() {
                Some(last) if is_refused => last.writes = writes,
                _ => frame.steps.push(Step { event, writes, focus: Vec::new(), trail: Vec::new() }),
            }
        }
        frame
    }
}

fn outcome(Frame { before, after, .. }: &Frame) -> Option<Event> {
    use {EvictionHeader::EvictionMemory, ExpiryHeader::ExpiryKeys};
    // `CONFIG RESETSTAT` makes a counter go back.
    let gain = |from: &f64, to: &f64| (to - from).max(0.0);
    match (&before.rows.first()?.header, &after.rows.first()?.header) {
        (
            Header::Expiry(ExpiryKeys { lazily: lazily_before, actively: actively_before, .. }),
            Header::Expiry(ExpiryKeys { lazily, actively, .. }),
        ) => {
            let (lazily, actively) = (gain(lazily_before, lazily), gain(actively_before, actively));
            Some(ExpiryEvent::ExpiryEnded { lazily, actively }.into())
        }
        (
            Header::Eviction(EvictionMemory { evicted: evicted_before, .. }),
            Header::Eviction(EvictionMemory { evicted, used, limit, .. }),
        ) => {
            let (evicted, excess) = (gain(evicted_before, evicted), limit.map(|limit| used - limit));
            Some(EvictionEvent::EvictionEnded { evicted, excess }.into())
        }
        _ => None,
    }
}
