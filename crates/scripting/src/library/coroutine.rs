//! Coroutines. Each has its own stack, and all share the script's budget and its limit on native depth.

use rilua::vm::callinfo::LUA_MULTRET;
use rilua::vm::execute::{CallResult, execute};
use rilua::vm::gc::arena::GcRef;
use rilua::vm::state::{LuaThread, MAXCCALLS};
use rilua::{LuaError, ThreadStatus};

use super::Functions;
use crate::machine::{Lua, Result, Returned, Stack, Val, budget, error, errors, shared};

pub const FUNCTIONS: Functions = &[
    ("create", |lua| create(lua).and_then(|thread| lua.give(&[thread]))),
    ("resume", resume),
    ("running", |lua| lua.give(&[lua.current_thread.map_or(Val::Nil, Val::Thread)])),
    ("status", |lua| lua.give_string(status(lua, thread_arg(lua)?).as_bytes())),
    ("wrap", wrap),
    ("yield", suspend),
];

type Thread = GcRef<LuaThread>;
/// What a coroutine yielded or returned, or else what it threw.
type Outcome = std::result::Result<Vec<Val>, Val>;

const STEPS_PER_SWITCH: u64 = 50;
/// The stack that a new coroutine starts with.
const STACK_BYTES: usize = 1000;

fn create(lua: &mut Lua) -> Result<Val> {
    let body = lua.arg(1);
    if !matches!(body, Val::Function(body) if lua.gc.closures.get(body).is_some_and(|body| body.is_lua())) {
        return Err(lua.arg_error(1, "Lua function expected"));
    }
    lua.gc.gc_state.track_alloc(STACK_BYTES);
    budget::charge(lua, STEPS_PER_SWITCH)?;
    Ok(Val::Thread(lua.gc.alloc_thread(LuaThread::new(body, lua.global))))
}

fn thread_arg(lua: &Lua) -> Result<Thread> {
    if let Val::Thread(thread) = lua.arg(1) { Ok(thread) } else { Err(lua.arg_error(1, "coroutine expected")) }
}

fn status(lua: &Lua, thread: Thread) -> &'static str {
    match lua.gc.threads.get(thread).map(|thread| thread.status) {
        _ if lua.current_thread == Some(thread) => "running",
        Some(ThreadStatus::Initial | ThreadStatus::Suspended) => "suspended",
        Some(ThreadStatus::Running | ThreadStatus::Normal) => "normal",
        Some(ThreadStatus::Dead) | None => "dead",
    }
}

fn resume(lua: &mut Lua) -> Returned {
    match switch_to(lua, thread_arg(lua)?, 2)? {
        Ok(values) => Ok(lua.give(&[Val::Bool(true)])? + lua.give(&values)?),
        Err(thrown) => lua.give(&[Val::Bool(false), thrown]),
    }
}

fn wrap(lua: &mut Lua) -> Returned {
    let thread = create(lua)?;
    let function = lua.builtin(resume_wrapped, &[thread]);
    lua.give(&[function])
}

fn resume_wrapped(lua: &mut Lua) -> Returned {
    let Val::Thread(thread) = lua.kept()[0] else { unreachable!("kept by `wrap`") };
    match switch_to(lua, thread, 1)? {
        Ok(values) => lua.give(&values),
        Err(thrown) => Err(match lua.text(thrown)? {
            Some(message) => errors::raise_at(lua, 1, &message),
            None => errors::raise(lua, thrown),
        }),
    }
}

/// A yield unwinds the native stack, so it cannot pass a builtin that is waiting for a call to return.
fn suspend(lua: &mut Lua) -> Returned {
    if lua.current_thread.is_none() || lua.call_depth != shared(lua).resumed_at {
        return Err(error("attempt to yield across metamethod/C-call boundary"));
    }
    Err(LuaError::Yield(lua.count() as u32))
}

/// Runs a coroutine with the arguments from `first_arg` on, until it yields or ends.
fn switch_to(lua: &mut Lua, thread: Thread, first_arg: usize) -> Result<Outcome> {
    let (status, depth) = (status(lua, thread), lua.call_depth + 1);
    if status != "suspended" {
        return lua.string(format!("cannot resume {status} coroutine").as_bytes()).map(Err);
    }
    if depth >= MAXCCALLS - 1 {
        return lua.string(b"C stack overflow").map(Err);
    }
    let args: Vec<_> = (first_arg..=lua.count()).map(|n| lua.arg(n)).collect();
    // The machine reopens captured variables in quadratic time.
    let captured =
        (lua.open_upvalues.len() + lua.gc.threads.get(thread).map_or(0, |it| it.suspended_upvals.len())) as u64;
    budget::charge(lua, STEPS_PER_SWITCH + args.len() as u64 + captured * (4 + captured / 8))?;

    let (hook, stack_before) = (lua.hook.clone(), lua.gc.threads.get(thread).map_or(0, |it| it.stack.len()));
    let resumer = leave(lua);
    lua.saved_threads.push(resumer);
    lua.load_thread_by_ref(thread, ThreadStatus::Running);
    (lua.hook, lua.call_depth) = (hook, depth);
    let outer = (lua.current_thread.replace(thread), std::mem::replace(&mut shared(lua).resumed_at, depth));

    let (status, outcome) = match run(lua, &args) {
        Ok(()) => (ThreadStatus::Dead, Ok(Ok(lua.stack[..lua.top].to_vec()))),
        Err(LuaError::Yield(_)) => (ThreadStatus::Suspended, Ok(Ok(lua.stack[lua.base..lua.top].to_vec()))),
        Err(error) => (ThreadStatus::Dead, errors::catch(lua, error).map(Err)),
    };

    lua.gc.gc_state.track_alloc(lua.stack.len().saturating_sub(stack_before) * 16);
    let resumer = LuaThread { hook: lua.hook.clone(), ..lua.saved_threads.pop().expect("pushed above") };
    lua.save_and_restore_by_ref(thread, status, resumer);
    (lua.current_thread, shared(lua).resumed_at) = outer;
    outcome
}

/// Takes the running stack out of the machine. Captured variables leave it first, since closures may still use them.
fn leave(lua: &mut Lua) -> LuaThread {
    let mut captured = Vec::new();
    for &variable in &lua.open_upvalues {
        if let Some(upvalue) = lua.gc.upvalues.get_mut(variable) {
            captured.extend(upvalue.stack_index().map(|slot| (variable, slot)));
            upvalue.close(&lua.stack);
        }
    }
    LuaThread { suspended_upvals: captured, ..lua.save_thread_state() }
}

/// The arguments go to a new coroutine's function, or come out of the `yield` at which an old one waits.
fn run(lua: &mut Lua, args: &[Val]) -> Result {
    lua.top = lua.base;
    lua.give(args)?;
    if lua.ci == 0 {
        return if let CallResult::Lua = lua.precall(0, LUA_MULTRET)? { execute(lua) } else { Ok(()) };
    }
    let mut wants_fixed_count = lua.poscall(lua.base);
    while lua.ci > 0 {
        if wants_fixed_count {
            lua.top = lua.ci().top;
        }
        wants_fixed_count = lua.ci().num_results != LUA_MULTRET;
        execute(lua)?;
    }
    Ok(())
}
