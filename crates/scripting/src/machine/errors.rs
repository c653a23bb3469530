//! Raising and catching errors.
//!
//! A builtin that returns `error("…")` has its caller's position put in front, as in `user_script:1: …`. What it
//! `raise`s goes out as it is. An error leaves the call stack as it was, until whoever catches it unwinds.

use rilua::LuaError;
use rilua::error::chunkid;
use rilua::vm::callinfo::CallInfo;
use rilua::vm::proto::Proto;

use super::{Lua, Result, Stack, Val, budget, error, shared};

/// The machine leaves the position off these.
const UNPLACED: [&str; 4] = ["table index is nil", "table index is NaN", "loop in gettable", "loop in settable"];

pub fn raise(lua: &mut Lua, value: Val) -> LuaError {
    lua.error_object = Some(value);
    error("")
}

pub fn raise_text(lua: &mut Lua, text: &[u8]) -> LuaError {
    lua.string(text).map_or_else(|stopped| stopped, |text| raise(lua, text))
}

/// Raises text after the position of the function `level` calls up.
pub fn raise_at(lua: &mut Lua, level: usize, text: &[u8]) -> LuaError {
    raise_text(lua, &[position(lua, level).as_bytes(), text].concat())
}

/// The value that was thrown. If the script has been stopped, the error goes on instead.
pub fn catch(lua: &mut Lua, error: LuaError) -> Result<Val> {
    if shared(lua).budget.stopped.is_some() {
        return Err(error);
    }
    // At the deepest level the hook itself overflows the stack, and its instructions would otherwise be free.
    budget::charge(lua, budget::LONGEST_INTERVAL + lua.ci as u64)?;
    if let Some(value) = lua.error_object.take() {
        return Ok(value);
    }
    let mut message = error.to_string();
    if UNPLACED.contains(&&*message) {
        message.insert_str(0, &position(lua, 0));
    } else if message.ends_with("stack overflow") && !lua.ci_overflow {
        message = "C stack overflow".into();
    }
    lua.string(message.as_bytes())
}

/// Drops the calls above `frame`, and the values from `top` on.
pub fn unwind(lua: &mut Lua, frame: usize, top: usize) {
    lua.close_upvalues(top);
    (lua.ci, lua.top, lua.ci_overflow) = (frame, top, false);
    lua.base = lua.ci().base;
}

/// The call `level` up from the running one, if it is to a function written in Lua.
pub fn lua_frame(lua: &Lua, level: usize) -> Option<(&CallInfo, &Proto)> {
    let frame = &lua.call_stack[lua.ci.checked_sub(level).filter(|&index| index > 0)?];
    let Val::Function(function) = lua.stack_get(frame.func) else { return None };
    Some((frame, &lua.gc.closures.get(function)?.as_lua()?.proto))
}

fn line((frame, function): (&CallInfo, &Proto)) -> u32 {
    function.line_info.get(frame.saved_pc.saturating_sub(1)).copied().unwrap_or(0)
}

fn position(lua: &Lua, level: usize) -> String {
    lua_frame(lua, level).map_or(String::new(), |frame| format!("{}:{}: ", chunkid(&frame.1.source), line(frame)))
}

/// Where an uncaught error arose, as `@user_script:3`. That of a builtin is where it was called.
pub fn origin(lua: &Lua, error: &LuaError) -> Option<String> {
    let Some(frame) = lua_frame(lua, 0) else {
        let caller = (1..lua.ci).find_map(|level| lua_frame(lua, level))?;
        return Some(format!("{}:{}", caller.1.source, line(caller)));
    };
    // Some instructions fail before they have saved their place, which their message then has right.
    let message = error.to_string();
    let stated = message.strip_prefix(&chunkid(&frame.1.source)).and_then(|rest| rest.split(':').nth(1)?.parse().ok());
    Some(format!("{}:{}", frame.1.source, stated.unwrap_or(line(frame))))
}
