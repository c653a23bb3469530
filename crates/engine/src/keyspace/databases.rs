//! Changes to whole databases.

use glasskey_structures::trace::{Event, Look, Removal};

use super::{Database, Keyspace};
use crate::config::DATABASES;
use crate::context::Env;
use crate::value;

impl Keyspace {
    pub fn flush(&mut self, db: usize, env: &mut Env) {
        env.persistence.changes += self.len_of(db) as u64;
        self.upheaval(&[db], env, |keys| keys.databases[db] = Database::default());
    }

    pub fn swap(&mut self, one: usize, other: usize, env: &mut Env) {
        if one != other {
            self.upheaval(&[one, other], env, |keys| keys.databases.swap(one, other));
        }
    }

    pub fn replace_all(&mut self, new: Self, env: &mut Env) {
        self.upheaval(&std::array::from_fn::<_, DATABASES, _>(|db| db), env, |keys| *keys = new);
    }

    /// Changes whole databases, and tells whoever cares about a key that was or now is in them.
    fn upheaval(&mut self, databases: &[usize], env: &mut Env, change: impl FnOnce(&mut Self)) {
        let resizing = self.allows_resizing();
        self.show_replacement(databases, &mut env.trace, change);
        self.allow_resizing(resizing);
        for &db in databases {
            for key in env.watchers.keys_in(db).cloned().collect::<Vec<_>>() {
                env.watchers.touch(db, &key, self.live(db, &key, env.expiry_clock()).is_some());
            }
            for key in env.waiters.keys_in(db).cloned().collect::<Vec<_>>() {
                if self.peek(db, &key).is_some() { env.waiters.touch(db, &key) } else { env.waiters.lost(db, &key) }
            }
        }
        for (db, key) in env.trace.keys().into_iter().filter(|(db, _)| databases.contains(db)) {
            env.trace.select(db, &key, Default::default);
            env.trace.record(|film| match self.peek(db, &key) {
                Some(object) => object.value.show(film, object.value.stored_event(&key)),
                None => {
                    film.cut_to(value::scene(None, Look::Overview));
                    film.step(Event::KeyRemoved { cause: Removal::Deleted }, []);
                }
            });
        }
    }
}
