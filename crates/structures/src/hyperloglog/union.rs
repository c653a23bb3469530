//! The picture of a union: a few registers of each input lined up, above the union as it fills.

use super::Registers;
use super::picture::all_registers;
use crate::text::Text;
use crate::trace::topics::hyperloglog::{HyperLogLogCell, HyperLogLogEvent, HyperLogLogHeader, HyperLogLogRow};
use crate::trace::{Label, Look, Pictured, Placed, Row, RowId, Scene, Subject, Trace};

const INPUTS: RowId = RowId::HyperLogLog(HyperLogLogRow::HllInputs);
const INPUTS_SHOWN: usize = 5;
const REGISTERS_SHOWN: usize = 16;

/// Goes over a finished `union` again, one key at a time.
pub fn show_union<'a>(
    union: &Registers,
    db: usize,
    keys: &[&[u8]],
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
            let count = union.estimate() as f64;
            film.step(HyperLogLogEvent::HllEstimated { count, is_union: true }, [all_registers()]);
        });
    });
}

/// The sample is spread evenly over the registers that are not 0 in the union.
fn inputs_row(inputs: &[(Label, Option<Registers>)], len: usize, union: &Registers) -> Row {
    let used: Vec<_> = (0..union.0.len()).filter(|&index| union.0[index] > 0).collect();
    let shown = used.len().min(REGISTERS_SHOWN);
    let registers: Vec<_> = (0..shown).map(|nth| used[nth * used.len() / shown]).collect();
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
