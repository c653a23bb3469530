//! The sixteen databases, and the only ways in which a key comes, is opened and goes.
//!
//! Each of them keeps the deadlines, the trace and the waiting clients in step, so that handlers need not.

mod expiry;
mod memory;
mod usage;

use glasskey_structures::dict::{Dict, OwnKey, Slot};
use glasskey_structures::trace::{Cause, Event, Look, Removal, Trace};

use self::expiry::Deadlines;
pub use self::usage::{Access, Usage};
use crate::config::DATABASES;
use crate::context::Env;
use crate::error::{Error, Result};
use crate::notify::Class;
use crate::value::{self, Kind, Value};

pub type Key = Box<[u8]>;

/// A key with its value. As in Redis, the name lives in the object and the dict only points at it.
#[derive(Clone)]
pub struct Object {
    pub key: Key,
    pub value: Value,
    /// Unix milliseconds; the key lives through this one.
    pub deadline: Option<i64>,
    pub usage: Usage,
}

impl AsRef<[u8]> for Object {
    fn as_ref(&self) -> &[u8] {
        &self.key
    }
}

impl Object {
    pub fn is_expired(&self, now: i64) -> bool {
        self.deadline.is_some_and(|deadline| deadline < now)
    }
}

#[derive(Clone, Default)]
struct Database {
    objects: Dict<Object>,
    deadlines: Deadlines,
}

#[derive(Clone, Default)]
pub struct Keyspace {
    databases: [Database; DATABASES],
    /// The database that methods without a `db` argument work on.
    selected: usize,
}

impl Keyspace {
    pub fn select(&mut self, db: usize) {
        self.selected = db;
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    fn db(&mut self) -> &mut Database {
        &mut self.databases[self.selected]
    }

    // Opening a key. This is where an expired key is noticed and deleted.

    #[inline]
    fn find(&mut self, key: &[u8], env: &mut Env) -> Option<Slot> {
        self.show(key, &mut env.trace);
        let slot = self.db().objects.find(key, &OwnKey, &mut Trace::off())?;
        if self.db().objects[slot].is_expired(env.now) {
            self.remove_at(slot, Removal::Expired, env);
            return None;
        }
        Some(slot)
    }

    #[inline]
    pub fn open(&mut self, key: &[u8], access: Access, env: &mut Env) -> Option<&mut Object> {
        let slot = self.find(key, env)?;
        let object = &mut self.db().objects[slot];
        object.usage.record(access, env);
        Some(object)
    }

    pub fn exists(&mut self, key: &[u8], env: &mut Env) -> bool {
        self.find(key, env).is_some()
    }

    /// Even a read gets `&mut`, because a lookup advances a rehash.
    #[inline]
    pub fn read<T: Kind>(&mut self, key: &[u8], env: &mut Env) -> Result<Option<&mut T>> {
        self.open(key, Access::Read, env).map(typed).transpose()
    }

    #[inline]
    pub fn write<T: Kind>(&mut self, key: &[u8], env: &mut Env) -> Result<Option<&mut T>> {
        self.open(key, Access::Write, env).map(typed).transpose()
    }

    /// Opens a key for writing, first giving it the empty value from `create` if it is missing.
    #[inline]
    pub fn write_or_create<T: Kind>(
        &mut self,
        key: &[u8],
        env: &mut Env,
        create: impl FnOnce(&Env) -> (T, Option<Cause>),
    ) -> Result<&mut T> {
        let slot = self.find(key, env).unwrap_or_else(|| {
            let (value, cause) = create(env);
            let value = value.into_value();
            env.trace.record(|film| value.show(film, Event::KeyCreated { form: value.form(), cause }));
            self.insert(key, value, env)
        });
        let object = &mut self.db().objects[slot];
        object.usage.record(Access::Write, env);
        typed(object)
    }

    /// Opens several keys at once, each of a type that `accept` takes.
    pub fn read_all<'a, T>(
        &'a mut self,
        keys: &[&[u8]],
        env: &mut Env,
        accept: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Vec<Option<T>>> {
        keys.iter().for_each(|key| _ = self.open(key, Access::Read, env));
        env.trace.deselect();
        let objects = keys.iter().map(|key| self.peek(self.selected, key));
        objects.map(|object| object.map(|object| accept(&object.value).ok_or(Error::WRONG_TYPE)).transpose()).collect()
    }

    // Writing.

    /// Puts a finished value under a key, in place of any other, with this deadline or none.
    pub fn store(&mut self, key: &[u8], mut value: Value, deadline: Option<i64>, env: &mut Env) -> &mut Object {
        let existing = self.find(key, env);
        value.fit_to(key);
        env.trace.record(|film| value.show(film, value.stored_event(key)));
        let slot = match existing {
            Some(slot) => {
                env.waiters.lost(self.selected, key);
                self.db().objects[slot].value = value;
                self.db().objects[slot].usage.record(Access::Write, env);
                slot
            }
            None => self.insert(key, value, env),
        };
        self.set_deadline_at(slot, deadline, env);
        self.after_change(slot, env);
        &mut self.db().objects[slot]
    }

    /// Stores a computed collection. An empty one is no value, so it deletes the key.
    pub fn store_result(&mut self, key: &[u8], value: impl Kind, event: &str, env: &mut Env) {
        let value = value.into_value();
        if value.is_emptied() {
            self.delete(key, env);
        } else {
            let class = self.store(key, value, None, env).value.event_class();
            env.notify(class, event, self.selected, key);
        }
    }

    /// Follows a change that a handler made in place.
    #[inline]
    pub fn changed(&mut self, key: &[u8], event: &str, env: &mut Env) {
        let Some(slot) = self.db().objects.peek(key, &OwnKey) else { return };
        env.notify(self.db().objects[slot].value.event_class(), event, self.selected, key);
        if self.db().objects[slot].value.is_emptied() {
            self.show(key, &mut env.trace);
            self.remove_at(slot, Removal::Emptied, env);
            env.notify(Class::Generic, "del", self.selected, key);
        } else {
            self.after_change(slot, env);
        }
    }

    pub fn remove(&mut self, key: &[u8], cause: Removal, env: &mut Env) -> Option<Object> {
        self.find(key, env).map(|slot| self.remove_at(slot, cause, env))
    }

    /// As `DEL` does. Says whether there was a key.
    pub fn delete(&mut self, key: &[u8], env: &mut Env) -> bool {
        let existed = self.remove(key, Removal::Deleted, env).is_some();
        if existed {
            env.notify(Class::Generic, "del", self.selected, key);
        }
        existed
    }

    /// Only a key that is new wakes those who wait for it. One whose value is overwritten does not.
    fn insert(&mut self, key: &[u8], value: Value, env: &mut Env) -> Slot {
        env.waiters.touch(self.selected, key);
        let object = Object { key: key.into(), value, deadline: None, usage: Usage::new(env) };
        self.db().objects.insert(object, &OwnKey, &mut Trace::off())
    }

    #[inline]
    fn after_change(&mut self, slot: Slot, env: &mut Env) {
        let Database { objects, deadlines } = &mut self.databases[self.selected];
        deadlines.set_field_alarm(&objects[slot].key, objects[slot].value.next_field_deadline());
        env.watchers.touch(self.selected, &objects[slot].key);
        env.persistence.changes += 1;
    }

    fn remove_at(&mut self, slot: Slot, cause: Removal, env: &mut Env) -> Object {
        let Database { objects, deadlines } = self.db();
        let object = objects.remove(slot, &OwnKey, &mut Trace::off());
        objects.shrink_if_sparse(&OwnKey, &mut Trace::off());
        deadlines.forget(&object);
        env.trace.record(|film| {
            film.cut_to(value::scene(None, Look::Overview));
            film.step(Event::KeyRemoved { cause }, []);
        });
        env.watchers.touch(self.selected, &object.key);
        env.waiters.lost(self.selected, &object.key);
        object
    }

    /// Directs the trace to a key.
    #[inline]
    fn show(&self, key: &[u8], trace: &mut Trace) {
        let before = || value::scene(self.peek(self.selected, key).map(|object| &object.value), Look::Overview);
        trace.select(self.selected, key, before);
    }

    // Whole databases.

    pub fn flush(&mut self, db: usize, env: &mut Env) {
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
        let signal_present = |keys: &Self, env: &mut Env| {
            for &db in databases {
                let wanted: Vec<_> = env.watchers.keys_in(db).chain(env.waiters.keys_in(db)).cloned().collect();
                for key in wanted.iter().filter(|key| keys.peek(db, key).is_some()) {
                    env.watchers.touch(db, key);
                    env.waiters.touch(db, key);
                }
            }
        };
        signal_present(self, env);
        change(self);
        signal_present(self, env);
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

    // Looking, which changes nothing.

    /// Finds a key even if it has expired.
    pub fn peek(&self, db: usize, key: &[u8]) -> Option<&Object> {
        let objects = &self.databases[db].objects;
        objects.peek(key, &OwnKey).map(|slot| &objects[slot])
    }

    pub fn live(&self, db: usize, key: &[u8], now: i64) -> Option<&Object> {
        self.peek(db, key).filter(|object| !object.is_expired(now))
    }

    pub fn dict(&self) -> &Dict<Object> {
        &self.databases[self.selected].objects
    }

    /// The table of a database's keys, and that of its keys with deadlines.
    pub fn tables(&self, db: usize) -> (&Dict<Object>, &Dict<Key>) {
        (&self.databases[db].objects, &self.databases[db].deadlines.keys)
    }

    /// How many hashes in a database have a field with a deadline.
    pub fn hashes_with_deadlines(&self, db: usize) -> usize {
        self.databases[db].deadlines.field_alarm_of.len()
    }

    /// The modelled bytes of all keys and their values.
    pub fn memory(&self) -> u64 {
        (0..DATABASES).flat_map(|db| self.objects(db)).map(Object::memory).sum()
    }

    pub fn objects(&self, db: usize) -> impl Iterator<Item = &Object> {
        self.databases[db].objects.iter()
    }

    pub fn len_of(&self, db: usize) -> usize {
        self.databases[db].objects.len()
    }

    pub fn validate(&self) {
        for Database { objects, deadlines } in &self.databases {
            objects.validate(&OwnKey);
            objects.iter().for_each(|object| object.value.validate(&object.key));
            deadlines.validate(objects);
        }
    }
}

#[inline]
fn typed<T: Kind>(object: &mut Object) -> Result<&mut T> {
    T::of(&mut object.value).ok_or(Error::WRONG_TYPE)
}
