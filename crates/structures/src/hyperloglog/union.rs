//! The picture of a union: a few registers of each input lined up, above the union as it fills.

use std::collections::BTreeSet;

use super::Registers;
use super::picture::all_registers;
use crate::text::Text;
use crate::trace::topics::hyperloglog::{HyperLogLogCell, HyperLogLogEvent, HyperLogLogHeader, HyperLogLogRow};
use crate::trace::{Label, Look, Pictured, Placed, Row, RowId, Scene, Subject, Trace};

const INPUTS: RowId = RowId::HyperLogLog(HyperLogLogRow::HllInputs);
const INPUTS_SHOWN: usize = 5;
const REGISTERS_SHOWN: usize = 15;

/// Goes over a finished `union` again, one key at a time. If it `is_stored`, the first key gets it.
pub fn show_union<'a>(
    union: &Registers,
    db: usize,
    keys: &[&[u8]],
    is_stored: bool,
    find: impl Fn(&[u8]) -> Option<&'a Text>,
    trace: &mut Trace,
) {
    let inputs = || -> Vec<_> {
        keys.iter().take(INPUTS_SHOWN).map(|key| (Label::of(key), find(key).and_then(Registers::of))).collect()
    };
    let start = || {
        let rows = vec![inputs_row(&inputs(), keys.len(), union), Registers::default().row(Look::Overview)];
        Scene { form: None, rows }
    };
    trace.about(Subject::Combination, db, start, |trace| {
        trace.record(|film| {
            // A transaction or a script may have combined other keys before.
            film.cut_to(start());
            let mut so_far = Registers::default();
            let each = inputs().into_iter().map(|(key, registers)| (Some(key), registers.unwrap_or_default()));
            let others = keys.len().saturating_sub(INPUTS_SHOWN);
            for (index, (key, input)) in each.chain((others > 0).then(|| (None, union.clone()))).enumerate() {
                let raised = so_far.count_below(&input);
                so_far.0.iter_mut().zip(input.0).for_each(|(held, value)| *held = value.max(*held));
                film.show(&so_far);
                let focus = INPUTS.run(index, if key.is_some() { 1 } else { others });
                film.step(HyperLogLogEvent::HllMerged { key, others, raised }, [focus]);
            }
            let ending = match is_stored {
                true => HyperLogLogEvent::HllUnionStored { key: Label::of(keys[0]) },
                false => HyperLogLogEvent::HllEstimated { count: union.estimate() as f64, is_union: true },
            };
            film.step(ending, [all_registers()]);
        });
    });
}

/// A few of the registers that each input uses, and then of those that the union uses.
fn sample(inputs: &[(Label, Option<Registers>)], union: &Registers) -> Vec<usize> {
    let spread = |registers: &Registers, most: usize| {
        let used: Vec<_> = (0..registers.0.len()).filter(|&index| registers.0[index] > 0).collect();
        let shown = used.len().min(most);
        (0..shown).map(move |nth| used[nth * used.len() / shown])
    };
    let own = inputs
        .iter()
        .filter_map(|(_, input)| input.as_ref())
        .flat_map(|input| spread(input, REGISTERS_SHOWN / INPUTS_SHOWN));
    let mut sample = BTreeSet::new();
    for register in own.chain(spread(union, REGISTERS_SHOWN)) {
        if sample.len() < REGISTERS_SHOWN {
            sample.insert(register);
        }
    }
    sample.into_iter().collect()
}

fn inputs_row(inputs: &[(Label, Option<Registers>)], len: usize, union: &Registers) -> Row {
    let registers = sample(inputs, union);
    let place = |(index, (key, input)): (usize, &(Label, Option<Registers>))| {
        let values = registers.iter().map(|&register| input.as_ref().map_or(0, |input| input.0[register])).collect();
        let estimate = input.as_ref().map(|input| input.estimate() as f64);
        Placed { index, offset: 0, cell: HyperLogLogCell::HllInput { key: key.clone(), estimate, values }.into() }
    };
    let cells = inputs.iter().enumerate().map(place).collect();
    Row { id: INPUTS, header: HyperLogLogHeader::HllInputs { registers }.into(), len, cells }
}

impl Registers {
    /// How many are lower here than in the other.
    pub(super) fn count_below(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).filter(|(held, value)| held < value).count()
    }
}
