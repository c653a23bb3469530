//! Builds one frame while a command runs.
//!
//! Nobody knows beforehand which cells a command will touch, and copying a large structure first would cost more
//! than the command. So a structure *reveals* each cell when it first comes to it. Nothing has written that cell
//! yet, so it can be added to the scene before the command, at the index it had then.

use std::collections::BTreeSet;

use super::{Aside, Look, Subject, Write};
use super::{Conversion, Event, Form, Frame, Header, Limit, Pictured, Placed, RowId, Scene, Spot, Step};

const LONGEST_TRAIL: usize = 96;
const CONVERSION_STEPS: usize = 12;

#[derive(Clone)]
pub struct Film {
    frame: Frame,
    /// Writes that the next step will carry.
    pending: Vec<Write>,
    trail: Vec<Spot>,
    max_steps: usize,
    /// Whether something happened after the last step that there was room for.
    capped: bool,
}

impl Film {
    pub fn new(subject: Subject, db: usize, key: &[u8], before: Scene, max_steps: usize) -> Self {
        let frame = Frame { before, ..Frame::still(subject, db, key, Scene::default()) };
        Self { frame, pending: Vec::new(), trail: Vec::new(), max_steps, capped: false }
    }

    pub fn subject(&self) -> Subject {
        self.frame.subject
    }

    pub fn mark_notable(&mut self) {
        self.frame.is_notable = true;
    }

    pub fn add_aside(&mut self, aside: impl Into<Aside>) {
        self.frame.asides.push(aside.into());
    }

    pub fn db(&self) -> usize {
        self.frame.db
    }

    pub fn key(&self) -> &[u8] {
        &self.frame.name
    }

    /// What the key was before the command.
    pub fn first_form(&self) -> Option<Form> {
        self.frame.before.form
    }

    pub(super) fn has_room(&mut self) -> bool {
        self.capped |= self.frame.steps.len() >= self.max_steps;
        !self.capped
    }

    /// A conversion is worth seeing even if it comes after the cap, so the first one gets room of its own.
    pub(super) fn note(&mut self, conversion: Conversion, before: impl FnOnce() -> Scene) {
        if self.max_steps > 0 && self.frame.conversions.is_empty() {
            if std::mem::take(&mut self.capped) {
                self.cut_to(before());
                self.step(Event::Capped { shown: self.frame.steps.len(), to_conversion: true }, []);
            }
            self.max_steps = self.max_steps.max(self.frame.steps.len() + CONVERSION_STEPS);
        }
        // The search that led here is over, and its trail would hide which elements have been copied.
        self.trail.clear();
        self.frame.conversions.push(conversion);
    }

    /// Ends a step, with the writes made since the last one.
    pub fn step(&mut self, event: impl Into<Event>, focus: impl IntoIterator<Item = Spot>) {
        let (event, writes) = (event.into(), std::mem::take(&mut self.pending));
        self.frame.steps.push(Step { event, writes, focus: focus.into_iter().collect(), trail: self.trail.clone() });
    }

    pub(super) fn retell(&mut self, event: Event) {
        if let Some(step) = self.frame.steps.last_mut().filter(|_| !self.capped) {
            step.event = event;
        }
    }

    pub fn last_event(&self) -> Option<&Event> {
        self.frame.steps.last().map(|step| &step.event)
    }

    pub fn last_focus(&self) -> Vec<Spot> {
        self.frame.steps.last().map(|step| step.focus.clone()).unwrap_or_default()
    }

    /// Adds a spot to the focus of the last step.
    pub fn widen_focus(&mut self, spot: Spot) {
        self.frame.steps.last_mut().into_iter().for_each(|step| step.focus.push(spot));
    }

    /// Keeps a spot lit through the steps that follow.
    pub fn leave_trail(&mut self, spot: Spot) {
        if self.trail.len() < LONGEST_TRAIL {
            self.trail.push(spot);
        }
    }

    pub fn clear_trail(&mut self, row: RowId) {
        self.trail.retain(|spot| spot.row != row);
    }

    /// Brings cells into the window, each with its two neighbours.
    pub fn reveal(&mut self, structure: &impl Pictured, indexes: impl IntoIterator<Item = usize>) {
        let around = indexes.into_iter().flat_map(|index| index.saturating_sub(1)..=index + 1);
        self.reveal_only(structure, around);
    }

    pub fn reveal_only(&mut self, structure: &impl Pictured, indexes: impl IntoIterator<Item = usize>) {
        for placed in structure.cells_among(indexes) {
            self.backdate(structure.id(), placed);
        }
    }

    /// Follows a cell back through the writes so far, and adds it to the window in which it first existed.
    fn backdate(&mut self, id: RowId, mut placed: Placed) {
        let earlier = self.frame.steps.iter_mut().flat_map(|step| &mut step.writes).chain(&mut self.pending);
        for write in earlier.rev() {
            match write {
                Write::Show { row } if row.id == id => return add_if_missing(&mut row.cells, placed),
                Write::Set { row, index, .. } if *row == id && *index == placed.index => return,
                Write::Splice { row, index, removed, added, cells, shift } if *row == id && placed.index >= *index => {
                    if placed.index < *index + *added {
                        return add_if_missing(cells, placed);
                    }
                    placed.index = placed.index - *added + *removed;
                    placed.offset = placed.offset.wrapping_add_signed(-*shift);
                }
                _ => {}
            }
        }
        if let Some(row) = self.frame.before.row_mut(id) {
            add_if_missing(&mut row.cells, placed);
        }
    }

    pub fn write(&mut self, write: Write) {
        match &write {
            Write::Show { row } => self.clear_trail(row.id),
            Write::Hide { row } => self.clear_trail(*row),
            Write::Splice { row, index, removed, added, .. } => {
                self.trail.retain(|spot| spot.row != *row || !(*index..index + removed).contains(&spot.index));
                for spot in self.trail.iter_mut().filter(|spot| spot.row == *row) {
                    if spot.index >= *index {
                        spot.index = spot.index - removed + added;
                    } else {
                        spot.len = spot.len.min(index - spot.index);
                    }
                }
            }
            _ => {}
        }
        self.pending.push(write);
    }

    pub fn header(&mut self, row: RowId, header: Header) {
        self.write(Write::Header { row, header });
    }

    /// Records that a revealed cell has changed.
    pub fn update(&mut self, structure: &impl Pictured, index: usize) {
        for Placed { cell, .. } in structure.cells_among([index]) {
            self.write(Write::Set { row: structure.id(), index, cell });
        }
    }

    /// Records that `removed` cells from `index` gave way to the `added` cells that are there now.
    pub fn splice(&mut self, structure: &impl Pictured, index: usize, removed: usize, added: usize, shift: isize) {
        let (row, cells) = (structure.id(), structure.cells_among(index..index + added));
        self.write(Write::Splice { row, index, removed, added, cells, shift });
        self.header(row, structure.header());
    }

    pub fn show(&mut self, structure: &impl Pictured) {
        self.write(Write::Show { row: structure.row(Look::Overview) });
    }

    pub fn form(&mut self, form: Form) {
        self.write(Write::Form { form: Some(form) });
    }

    /// Replaces everything in the picture.
    pub fn cut_to(&mut self, scene: Scene) {
        let writes = self.frame.steps.iter().flat_map(|step| &step.writes).chain(&self.pending);
        let shown = writes.filter_map(|write| if let Write::Show { row } = write { Some(row) } else { None });
        let rows: BTreeSet<RowId> = self.frame.before.rows.iter().chain(shown).map(|row| row.id).collect();
        rows.into_iter().for_each(|row| self.write(Write::Hide { row }));
        self.write(Write::Form { form: scene.form });
        scene.rows.into_iter().for_each(|row| self.write(Write::Show { row }));
    }

    /// Completes the frame of work that leaves no structure behind to be read.
    pub fn finish_as_played(self) -> Frame {
        let played = self.frame.played();
        self.finish(Vec::new(), |_| played.clone())
    }

    /// Completes the frame; `look` reads the key's structures as they now are.
    pub fn finish(mut self, limits: Vec<Limit>, look: impl Fn(Look) -> Scene) -> Frame {
        if self.capped {
            self.cut_to(look(Look::Overview));
            self.step(Event::Capped { shown: self.frame.steps.len(), to_conversion: false }, []);
        }
        let after = look(Look::SameCellsAs(&self.frame.played()));
        Frame { after, limits, ..self.frame }
    }
}

fn add_if_missing(cells: &mut Vec<Placed>, placed: Placed) {
    if let Err(at) = cells.binary_search_by_key(&placed.index, |other| other.index) {
        cells.insert(at, placed);
    }
}
