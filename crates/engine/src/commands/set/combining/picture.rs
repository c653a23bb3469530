//! The inputs side by side, and the result beside them.
//!
//! The window is the first few members of the first few inputs. Those get steps of their own, and one step stands for
//! each run of the others. The steps wait here until the command ends, since building a set needs the trace too.

use std::ops::Deref;

use glasskey_protocol::number::Digits;
use glasskey_structures::trace::topics::algebra::AlgebraEvent::{self, *};
use glasskey_structures::trace::topics::algebra::{
    AlgebraCell, AlgebraHeader, AlgebraMember, AlgebraOutput, AlgebraPlan, AlgebraRow, AlgebraSum,
};
use glasskey_structures::trace::{Form, Label, Placed, Row, RowId, Scene, Spot, Subject, Trace, Write};
use glasskey_structures::work;

use super::{Input, Operation, Output, Term};
use crate::value::Kind;

const SHOWN_INPUTS: usize = 5;
const SHOWN_MEMBERS: usize = 8;
const INPUTS: RowId = RowId::Algebra(AlgebraRow::AlgebraInputs);
const RESULT: RowId = RowId::Algebra(AlgebraRow::AlgebraResult);

/// What a command was asked for.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub command: &'static str,
    pub operation: Operation,
    pub output: Output<'a>,
    pub has_scores: bool,
    pub db: usize,
}

/// Empty while the trace is off.
pub struct Board(Option<Box<Recording>>);

struct Recording {
    db: usize,
    command: &'static str,
    operation: Operation,
    output: AlgebraOutput,
    has_scores: bool,
    /// The inputs in view, in the order in which they are used, each with its name and its first members.
    inputs: Vec<(Label, Vec<Vec<u8>>)>,
    inputs_row: Option<Row>,
    /// The first members of the result, as they came.
    result: Vec<(Vec<u8>, f64)>,
    len: usize,
    form: Option<Form>,
    walked: usize,
    lookups: usize,
    /// The member being walked, if it is in view.
    current: Option<Spot>,
    /// The input, and how many of its members have gone by without a step.
    skipped: Option<(usize, usize)>,
    steps: Vec<(AlgebraEvent, Vec<Spot>, Row)>,
}

impl Board {
    pub fn new(Task { command, operation, output, has_scores, db }: Task, inputs: &[Input], trace: &mut Trace) -> Self {
        let recording = || Recording {
            db,
            command,
            operation,
            output: match output {
                Output::Reply => AlgebraOutput::Reply,
                Output::Count => AlgebraOutput::Count,
                Output::Store(key) => AlgebraOutput::Store { key: Label::of(key) },
            },
            has_scores: has_scores && output != Output::Count,
            inputs: Vec::new(),
            inputs_row: None,
            result: Vec::new(),
            len: 0,
            form: None,
            walked: 0,
            lookups: 0,
            current: None,
            skipped: None,
            steps: Vec::new(),
        };
        let before = || Scene { form: None, rows: vec![recording().row_of(inputs), recording().result_row()] };
        let mut board = Self(None);
        trace.about(Subject::Combination, db, before, |trace| trace.record(|_| board.0 = Some(recording().into())));
        board
    }

    #[inline]
    fn record(&mut self, record: impl FnOnce(&mut Recording)) {
        if let Some(recording) = &mut self.0 {
            work::uncounted(|| record(recording));
        }
    }

    /// The inputs are now in their order, and the one at `index` decides the plan.
    pub(super) fn plan(&mut self, inputs: &[Input], plan: AlgebraPlan, index: usize) {
        self.record(|it| {
            let first = |input: &Input| input.iter().take(SHOWN_MEMBERS).map(|(member, _)| member.to_vec()).collect();
            it.inputs = inputs.iter().take(SHOWN_INPUTS).map(|input| (Label::of(input.key), first(input))).collect();
            it.inputs_row = Some(it.row_of(inputs));
            let (key, len) = (Label::of(inputs[index].key), inputs[index].len());
            it.step(AlgebraPlanned { plan, key, len }, (index < SHOWN_INPUTS).then(|| INPUTS.cell(index)));
        });
    }

    pub(super) fn take(&mut self, nth: usize, member: &[u8], term: Term) {
        self.record(|it| {
            if let Some(key) = it.walk(0, nth) {
                let sum = it.sum(term, None, term.add_to(None));
                it.step(AlgebraTaken { member: Label::of(member), key, sum }, []);
            }
        });
    }

    pub(super) fn probe(
        &mut self,
        inputs: &[Input],
        index: usize,
        member: &[u8],
        found: Option<Term>,
        so_far: Option<f64>,
    ) {
        self.record(|it| {
            let is_looked_up = inputs[index].key != inputs[0].key;
            it.lookups += usize::from(is_looked_up);
            let is_ruled_out = found.is_some() == (it.operation == Operation::Difference);
            if it.current.is_none() || (index >= SHOWN_INPUTS && !is_ruled_out) {
                return;
            }
            let (label, key) = (Label::of(member), Label::of(inputs[index].key));
            let Some((_, first)) = it.inputs.get(index) else {
                return it.step(AlgebraDropped { member: label, key }, []);
            };
            let hit = first.iter().position(|other| other == member).map(|nth| INPUTS.part(index, nth));
            let sum = found.and_then(|term| it.sum(term, so_far, term.add_to(so_far)));
            let form = form_of(&inputs[index]).filter(|_| is_looked_up);
            it.step(AlgebraProbed { member: label, key, input: index, form, found: found.is_some(), sum }, hit);
        });
    }

    pub(super) fn keep(&mut self, member: &[u8], score: f64) {
        self.record(|it| {
            let spot = it.add(member, score);
            if it.current.is_some() {
                it.step(AlgebraKept { member: Label::of(member), score: it.has_scores.then(|| text(score)) }, [spot]);
            }
        });
    }

    pub(super) fn merge(&mut self, index: usize, nth: usize, member: &[u8], term: Term, old: Option<f64>) {
        self.record(|it| {
            let (key, total) = (it.walk(index, nth), term.merge_into(old));
            let spot = match old.map(|_| it.find(member)) {
                None => it.add(member, total),
                Some(at) => RESULT.cell(at.inspect(|&at| it.result[at].1 = total).unwrap_or(it.result.len())),
            };
            if let Some(key) = key {
                let sum = it.sum(term, old, total);
                it.step(AlgebraMerged { member: Label::of(member), key, is_new: old.is_none(), sum }, [spot]);
            }
        });
    }

    pub(super) fn strike(&mut self, index: usize, nth: usize, member: &[u8], was_there: bool) {
        self.record(|it| {
            let key = it.walk(index, nth);
            it.len -= usize::from(was_there);
            it.result.retain(|(other, _)| other != member);
            if let Some(key) = key {
                it.step(AlgebraStruck { member: Label::of(member), key, was_there }, []);
            }
        });
    }

    pub(super) fn stop(&mut self, event: AlgebraEvent) {
        self.record(|it| {
            it.end_walk();
            it.step(event, []);
        });
    }

    /// Ends on the result as it is replied or stored.
    pub fn finish(
        self,
        members: impl Iterator<Item = (impl Deref<Target = [u8]>, f64)>,
        form: Option<Form>,
        trace: &mut Trace,
    ) {
        let Some(mut it) = self.0 else { return };
        let first = members.take(SHOWN_MEMBERS).map(|(member, score)| (member.to_vec(), score));
        it.end_walk();
        (it.result, it.form) = (work::uncounted(|| first.collect()), form.filter(|_| it.len > 0));
        it.step(AlgebraFinished { len: it.len, has_scores: it.has_scores }, [RESULT.run(0, it.len)]);
        trace.about(Subject::Combination, it.db, Scene::default, |trace| {
            trace.record(|film| {
                it.inputs_row.into_iter().for_each(|row| film.write(Write::Show { row }));
                let mut shown = None;
                for (event, focus, row) in it.steps {
                    if shown.replace(row.clone()).as_ref() != Some(&row) {
                        film.write(Write::Show { row });
                    }
                    film.step(event, focus);
                }
            });
        });
    }
}

impl Recording {
    fn step(&mut self, event: AlgebraEvent, focus: impl IntoIterator<Item = Spot>) {
        self.steps.push((event, self.current.into_iter().chain(focus).collect(), self.result_row()));
    }

    /// Moves on to an input's member, and names the input if that member is in view.
    fn walk(&mut self, index: usize, nth: usize) -> Option<Label> {
        let column = index.min(SHOWN_INPUTS);
        if self.skipped.is_some_and(|(other, _)| other != column) {
            self.end_walk();
        }
        self.walked += 1;
        self.current = (column < SHOWN_INPUTS && nth < SHOWN_MEMBERS).then(|| INPUTS.part(index, nth));
        if self.current.is_none() {
            self.skipped.get_or_insert((column, 0)).1 += 1;
        }
        self.current.map(|_| self.inputs[index].0.clone())
    }

    fn end_walk(&mut self) {
        self.current = None;
        if let Some((column, members)) = self.skipped.take() {
            let key = self.inputs.get(column).map(|(key, _)| key.clone());
            self.step(AlgebraSkipped { key, members }, [INPUTS.part(column, SHOWN_MEMBERS)]);
        }
    }

    fn find(&self, member: &[u8]) -> Option<usize> {
        self.result.iter().position(|(other, _)| other == member)
    }

    fn add(&mut self, member: &[u8], score: f64) -> Spot {
        if self.len < SHOWN_MEMBERS && self.output != AlgebraOutput::Count {
            self.result.push((member.to_vec(), score));
        }
        self.len += 1;
        RESULT.cell(self.len - 1)
    }

    fn sum(&self, Term { aggregate, score, weight }: Term, so_far: Option<f64>, total: f64) -> Option<AlgebraSum> {
        let (so_far, [score, weight, total]) = (so_far.map(text), [score, weight, total].map(text));
        let combines_scores = self.has_scores && self.operation != Operation::Difference;
        combines_scores.then_some(AlgebraSum { aggregate, so_far, score, weight, total })
    }

    fn member(&self, member: &[u8], score: f64) -> AlgebraMember {
        AlgebraMember { member: Label::of(member), score: self.has_scores.then(|| text(score)) }
    }

    fn row_of(&self, inputs: &[Input]) -> Row {
        let has_weights = inputs.iter().any(|input| input.weight != 1.0);
        let cells = inputs.iter().take(SHOWN_INPUTS).map(|input| AlgebraCell::AlgebraInput {
            place: input.place,
            key: Label::of(input.key),
            form: form_of(input),
            len: input.len(),
            weight: has_weights.then(|| text(input.weight)),
            first: input.iter().take(SHOWN_MEMBERS).map(|(member, score)| self.member(&member, score)).collect(),
        });
        row(
            INPUTS,
            AlgebraHeader::AlgebraInputs { command: self.command, operation: self.operation },
            inputs.len(),
            cells,
        )
    }

    fn result_row(&self) -> Row {
        let Self { form, walked, lookups, .. } = *self;
        let cells = self.result.iter().map(|(member, score)| AlgebraCell::AlgebraMember(self.member(member, *score)));
        row(
            RESULT,
            AlgebraHeader::AlgebraResult { output: self.output.clone(), form, walked, lookups },
            self.len,
            cells,
        )
    }
}

fn row(id: RowId, header: AlgebraHeader, len: usize, cells: impl Iterator<Item = AlgebraCell>) -> Row {
    let cells = cells.enumerate().map(|(index, cell)| Placed { index, offset: 0, cell: cell.into() }).collect();
    Row { id, header: header.into(), len, cells }
}

fn form_of(input: &Input) -> Option<Form> {
    input.value.map(|value| value.either(|set| set.form(), |zset| zset.form()))
}

fn text(score: f64) -> String {
    Digits::double(score).as_str().to_owned()
}
