//! Looking inside a HyperLogLog.

use glasskey_structures::hyperloglog::{self, Registers, Run};
use glasskey_structures::trace::topics::hyperloglog::HllDenseCause;

use super::editable;
use crate::commands::prelude::*;
use crate::value::Text;

commands! { COMMANDS, HyperLogLog;
    "pfdebug" pfdebug, 3, "write denyoom admin", (2, 2, 1),
        "<ENCODING|DECODE|GETREG|TODENSE> key", "16,384 registers at most",
        "Shows a HyperLogLog's encoding, runs or registers, or makes it dense.";
    "pfselftest" pfselftest, 1, "admin", (0, 0, 0),
        "", "Adds 100,000 elements to each encoding", "Checks that HyperLogLogs count as well as they should.";
}

fn pfdebug(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let subcommand = args.keyword().ok_or(Error::SYNTAX)?;
    if subcommand.as_str() == "SIMD" {
        // The answer of a Redis whose processor has no vector instructions to switch on.
        args.choice("ON", "OFF").map_err(|_| "Argument must be ON or OFF")?;
        return out.status("disabled");
    }
    let key = args.bytes()?;
    let text = cx.keys.write::<Text>(key, cx.env)?.ok_or("The specified key does not exist")?;
    let mut counter = editable(text, cx.env)?;
    let was_dense = counter.is_dense();
    match subcommand.as_str() {
        "ENCODING" => return out.status(if was_dense { "dense" } else { "sparse" }),
        "DECODE" => {
            let mut words = String::new();
            counter.runs().ok_or("HLL encoding is not sparse")?.into_iter().for_each(|run| words += &describe(run));
            return out.bulk(words.trim_end().as_bytes());
        }
        "TODENSE" => {
            counter.make_dense(HllDenseCause::Asked, &mut cx.env.trace)?;
            out.flag(!was_dense)?;
        }
        "GETREG" => {
            let mut registers = Registers::default();
            counter.make_dense(HllDenseCause::Asked, &mut cx.env.trace)?;
            counter.merge_into(&mut registers, &mut cx.env.trace)?;
            out.array(registers.0.len())?;
            registers.0.into_iter().try_for_each(|value| out.integer(value.into()))?;
        }
        _ => return Err(Error::quoting("Unknown PFDEBUG subcommand '", subcommand.typed, "'")),
    }
    if !was_dense {
        cx.changed_quietly(key);
    }
    Ok(())
}

fn describe((Run { value, len }, bytes): (Run, usize)) -> String {
    match (value, bytes) {
        (0, 1) if len <= 64 => format!("z:{len} "),
        (0, _) => format!("Z:{len} "),
        _ => format!("v:{value},{len} "),
    }
}

fn pfselftest(_: &mut Cx, _: &mut Args, out: &mut Out) -> Result {
    hyperloglog::self_test().map_err(|fault| format!("TESTFAILED {fault}"))?;
    out.ok()
}
