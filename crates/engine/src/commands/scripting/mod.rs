//! Lua scripts and functions.

mod calls;
mod function;
mod script;

use super::prelude::*;

pub static TABLES: &[&[super::Command]] = &[calls::COMMANDS, script::COMMANDS, function::COMMANDS];

/// No other command runs while a script does, so there is never one to kill.
fn kill(_: &mut Cx, _: &mut Args, _: &mut Out) -> Result {
    Err(Error::coded("NOTBUSY", "No scripts in execution right now."))
}
