//! Pictures of keys that are not there. The engine films only commands, and only the keys that they find.

use glasskey_structures::trace::{Event, Frame, Removal, Scene, Step, Subject, Write};

use crate::console::Console;
use crate::gallery::Thumbnail;

impl Console {
    /// Moves the clock on, and pictures each listed key that this ends. Those last used come first.
    /// Also says how many keys were evicted meanwhile.
    pub(crate) fn pass_time(&mut self, ms: i64) -> (Vec<Thumbnail>, u32) {
        let (db, now) = (self.prompt().db, self.engine.now().saturating_add(ms));
        let listed = self.keys.listed.iter().map(|listed| &listed.name).filter(|name| !self.touched.contains(name));
        let alive = self.touched.iter().chain(listed).filter_map(|name| self.engine.key(db, name));
        let last_looks: Vec<_> = alive
            .map(|key| {
                let is_due = key.expires_at.is_some_and(|deadline| deadline <= now);
                (key.name.to_vec(), is_due.then(|| self.engine.look(db, key.name)).flatten())
            })
            .collect();

        let evicted_before = self.engine.evicted_keys();
        self.engine.set_time(now);
        let evicted = self.engine.evicted_keys().saturating_sub(evicted_before) as u32;
        let ended = last_looks.into_iter().filter(|(name, _)| self.engine.key(db, name).is_none());
        // A key with no deadline of its own was evicted, or else was a hash whose last field expired.
        let expired = ended.filter(|(_, last_look)| last_look.is_some() || evicted == 0);
        let frames = expired.map(|(name, last_look)| last_look.map_or_else(|| missing(db, &name), expiring)).collect();
        (self.gallery.keep("", frames), evicted)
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
