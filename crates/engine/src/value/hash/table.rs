//! A large hash: a dict of fields, with their deadlines kept in order beside it.

use std::collections::BTreeSet;

use glasskey_structures::Blob;
use glasskey_structures::dict::{Dict, Keys, Slot};
use glasskey_structures::trace::{Chained, Film, Label, Look, Row, Spot, Trace};

use super::FieldView;
use super::field::Field;

struct ByName;

impl Keys<Field> for ByName {
    fn key<'a>(&'a self, field: &'a Field) -> &'a [u8] {
        &field.name
    }

    fn memory(&self, field: &Field) -> u64 {
        field.memory()
    }

    fn describe(&self, field: &Field) -> Chained {
        let deadline = field.deadline.map(|deadline| deadline as f64);
        Chained { key: Label::of(&field.name), value: Some(Label::of(&field.value)), deadline }
    }
}

#[derive(Clone)]
pub struct Table {
    fields: Dict<Field>,
    deadlines: BTreeSet<(i64, Box<[u8]>)>,
}

impl Table {
    pub(super) fn with_capacity(fields: usize) -> Self {
        Self { fields: Dict::with_capacity(fields), deadlines: BTreeSet::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    pub fn dict(&self) -> &Dict<Field> {
        &self.fields
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = FieldView<'_>> {
        self.fields.iter().map(Field::view)
    }

    pub fn scan<'a>(&'a self, cursor: u64, trace: &mut Trace, mut visit: impl FnMut(FieldView<'a>)) -> u64 {
        self.fields.scan(cursor, &ByName, trace, |field| visit(field.view()))
    }

    pub(super) fn rehash_for_draws(&mut self, draws: usize, trace: &mut Trace) {
        self.fields.rehash_for_draws(draws, &ByName, trace);
    }

    pub(super) fn nth(&self, index: usize) -> FieldView<'_> {
        self.fields[self.fields.slot(index)].view()
    }

    pub(super) fn get(&mut self, name: &[u8], trace: &mut Trace) -> Option<FieldView<'_>> {
        self.fields.find(name, &ByName, trace).map(|slot| self.fields[slot].view())
    }

    pub(super) fn peek(&self, name: &[u8]) -> Option<FieldView<'_>> {
        self.fields.peek(name, &ByName).map(|slot| self.fields[slot].view())
    }

    pub(super) fn set(&mut self, name: &[u8], value: &[u8], keep_deadline: bool, trace: &mut Trace) -> bool {
        let Some(slot) = self.fields.find(name, &ByName, trace) else {
            self.add(FieldView { name: Blob::Borrowed(name), value: Blob::Borrowed(value), deadline: None }, trace);
            return true;
        };
        let deadline = self.fields[slot].deadline.filter(|_| keep_deadline);
        self.update(slot, trace, |field| field.set(value, deadline));
        false
    }

    /// Adds a field that is absent.
    pub(super) fn add(&mut self, field: FieldView, trace: &mut Trace) {
        self.deadlines.extend(field.deadline.map(|deadline| (deadline, (*field.name).into())));
        self.fields.insert(Field::new(field), &ByName, trace);
    }

    pub(super) fn set_deadline(&mut self, name: &[u8], deadline: Option<i64>, trace: &mut Trace) {
        if let Some(slot) = self.fields.peek(name, &ByName) {
            self.update(slot, trace, |field| field.set_deadline(deadline));
        }
    }

    fn update(&mut self, slot: Slot, trace: &mut Trace, change: impl FnOnce(&mut Field)) {
        self.fields.update(slot, &ByName, trace, |field| {
            if let Some(old) = field.deadline {
                self.deadlines.remove(&(old, field.name.clone()));
            }
            change(field);
            self.deadlines.extend(field.deadline.map(|deadline| (deadline, field.name.clone())));
        });
    }

    pub(super) fn remove_all(&mut self, names: &[&[u8]], trace: &mut Trace) -> usize {
        let before = self.len();
        for name in names {
            let Some(slot) = self.fields.find(name, &ByName, trace) else { continue };
            if let Field { name, deadline: Some(deadline), .. } = self.fields.remove(slot, &ByName, trace) {
                self.deadlines.remove(&(deadline, name));
            }
        }
        self.fields.shrink_if_sparse(&ByName, trace);
        before - self.len()
    }

    pub(super) fn next_to_expire(&self) -> Option<(i64, &[u8])> {
        self.deadlines.first().map(|(deadline, name)| (*deadline, &**name))
    }

    pub(super) fn remove_next_to_expire(&mut self, trace: &mut Trace) -> Option<Vec<u8>> {
        let (_, name) = self.deadlines.pop_first()?;
        self.remove_all(&[&name], trace);
        Some(name.into())
    }

    pub(super) fn reserve(&mut self, fields: usize, trace: &mut Trace) {
        self.fields.reserve(fields, &ByName, trace);
    }

    pub(super) fn rows(&self, look: Look) -> Vec<Row> {
        self.fields.rows(&ByName, look)
    }

    pub(super) fn show(&self, film: &mut Film) {
        self.fields.show(film, &ByName);
    }

    /// Brings the field that `nth` gives into the window.
    pub(super) fn reveal(&self, film: &mut Film, index: usize) -> Spot {
        self.fields.reveal_element(film, &ByName, self.fields.slot(index))
    }

    pub(super) fn validate(&self) {
        self.fields.validate(&ByName);
        let deadlines = self.fields.iter().filter_map(|field| Some((field.deadline?, field.name.clone())));
        assert_eq!(deadlines.collect::<BTreeSet<_>>(), self.deadlines);
    }
}
