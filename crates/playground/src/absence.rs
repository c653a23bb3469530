//! Pictures of what happens between commands, and of keys that are not there.

use glasskey_structures::trace::{Event, Frame, Removal, Scene, Step, Subject, Write};

use crate::console::Console;
use crate::gallery::Thumbnail;

/// The most steps recorded for one mechanism or key while time passes.
const MAX_STEPS: usize = 90;

impl Console {
    /// Moves the clock on. It pictures what the mechanisms did meanwhile, and then each listed key that expired or
    /// lost fields, those last used first. Also says how many keys were evicted.
    pub(crate) fn pass_time(&mut self, ms: i64) -> (Vec<Thumbnail>, u32) {
        let (db, now) = (self.prompt().db, self.engine.now().saturating_add(ms));
        let last_looks = self.last_looks(db, now);
        let evicted_before = self.engine.evicted_keys();
        let (of_keys, mechanisms): (Vec<_>, Vec<_>) =
            self.engine.set_time_traced(now, MAX_STEPS).into_iter().partition(|frame| frame.subject == Subject::Key);
        let evicted = self.engine.evicted_keys().saturating_sub(evicted_before) as u32;

        let picture =
            |last_look: Frame| match of_keys.iter().find(|frame| frame.db == db && frame.name == last_look.name) {
                Some(filmed) => Some(self.annotate(filmed.clone())),
                None => self.engine.key(db, &last_look.name).is_none().then(|| expiring(last_look)),
            };
        let of_keys: Vec<_> = last_looks.into_iter().filter_map(picture).collect();
        let frames = mechanisms.into_iter().chain(of_keys);
        (frames.flat_map(|frame| self.gallery.keep("", vec![frame])).collect(), evicted)
    }

    /// The listed keys that are due by `now`. To a client they are gone then, even if nothing has deleted them yet.
    fn last_looks(&self, db: usize, now: i64) -> Vec<Frame> {
        if !self.engine.has_deadlines(db) {
            return Vec::new();
        }
        let listed = self.keys.listed.iter().map(|listed| &listed.name).filter(|name| !self.touched.contains(name));
        let due = self.touched.iter().chain(listed).filter(|name| self.engine.is_due(db, name, now));
        due.filter_map(|name| self.engine.look(db, name)).map(|frame| self.annotate(frame)).collect()
    }
}

pub(crate) fn missing(db: usize, name: &[u8]) -> Frame {
    Frame::still(Subject::Key, db, name, Scene::default())
}

fn expiring(at_rest: Frame) -> Frame {
    let hidden = at_rest.before.rows.iter().map(|row| Write::Hide { row: row.id });
    let writes = hidden.chain([Write::Form { form: None }]).collect();
    let step = Step { event: Event::KeyRemoved { cause: Removal::Expired }, writes, focus: vec![], trail: vec![] };
    Frame { steps: vec![step], after: Scene::default(), ..at_rest }
}
