//! `redis.register_function`, which takes a name and a function, or one table of named arguments.

use super::Functions;
use super::redis::refuse;
use crate::machine::{self, Lua, Result, Returned, Stack, Table, Val, budget, shared};
use crate::{Function, Registered, ScriptFlags, check_name};

pub const FUNCTIONS: Functions = &[("register_function", register_function)];

fn register_function(lua: &mut Lua) -> Returned {
    let Some(earlier) = shared(lua).registered.as_ref().map(Vec::len) else {
        return Err(refuse(lua, "redis.register_function can only be called on FUNCTION LOAD command"));
    };
    let new = match (lua.count(), lua.arg(1)) {
        (1, Val::Table(arguments)) => named(lua, arguments)?,
        (1, _) => {
            let message = "calling redis.register_function with a single argument is only applicable to Lua table \
                (representing named arguments).";
            return Err(refuse(lua, message));
        }
        (2, name) => Registered {
            name: string(lua, name, "first argument to")?,
            function: function(lua, lua.arg(2), "second argument to")?,
            description: None,
            flags: ScriptFlags::default(),
        },
        _ => return Err(refuse(lua, "wrong number of arguments to redis.register_function")),
    };
    check_name(&new.name).map_err(|why| refuse(lua, why))?;
    budget::charge(lua, earlier as u64 + new.name.len() as u64)?;
    if shared(lua).registered.iter().flatten().any(|other| other.name.eq_ignore_ascii_case(&new.name)) {
        return Err(refuse(lua, "Function already exists in the library"));
    }
    machine::anchor(lua, new.function.0, true)?;
    shared(lua).registered.get_or_insert_default().push(new);
    Ok(0)
}

fn named(lua: &mut Lua, arguments: Table) -> Result<Registered> {
    let (mut name, mut callback, mut description, mut declared) = (None, None, None, ScriptFlags::default());
    for (key, value) in lua.entries(arguments)? {
        let Some(key) = lua.text(key)? else {
            return Err(refuse(lua, "named argument key given to redis.register_function is not a string"));
        };
        match &key.to_ascii_lowercase()[..] {
            b"function_name" => name = Some(string(lua, value, "function_name argument given to")?),
            b"description" => description = Some(string(lua, value, "description argument given to")?),
            b"callback" => callback = Some(function(lua, value, "callback argument given to")?),
            b"flags" => declared = flags(lua, value)?,
            _ => return Err(refuse(lua, "unknown argument given to redis.register_function")),
        }
    }
    Ok(Registered {
        name: name.ok_or_else(|| refuse(lua, "redis.register_function must get a function name argument"))?,
        function: callback.ok_or_else(|| refuse(lua, "redis.register_function must get a callback argument"))?,
        description,
        flags: declared,
    })
}

fn string(lua: &mut Lua, value: Val, which: &str) -> Result<Vec<u8>> {
    lua.text(value)?.ok_or_else(|| refuse(lua, &format!("{which} redis.register_function must be a string")))
}

fn function(lua: &mut Lua, value: Val, which: &str) -> Result<Function> {
    match value {
        Val::Function(_) => Ok(Function(value)),
        _ => Err(refuse(lua, &format!("{which} redis.register_function must be a function"))),
    }
}

fn flags(lua: &mut Lua, names: Val) -> Result<ScriptFlags> {
    let Val::Table(names) = names else {
        let message = "flags argument to redis.register_function must be a table representing function flags";
        return Err(refuse(lua, message));
    };
    let mut flags = ScriptFlags::default();
    for index in 1.. {
        let name = lua.table(names).get_int(index);
        if name.is_nil() {
            break;
        }
        let with_name = lua.text(name)?.and_then(|name| flags.with(&name.to_ascii_lowercase()));
        flags = with_name.ok_or_else(|| refuse(lua, "unknown flag given"))?;
    }
    Ok(flags)
}
