//! Running a script or a function. No other client's command comes between those that it calls.

use crate::commands::prelude::*;
use crate::scripting;

commands! { COMMANDS, Scripting;
    "eval" eval, -3, "noscript stale skip_monitor no_mandatory_keys movablekeys may_replicate", (0, 0, 0),
        "script numkeys [key [key ...]] [arg [arg ...]]", "That of the script",
        "Runs a Lua script as one command, and caches it.";
    "eval_ro" eval, -3, "readonly noscript stale skip_monitor no_mandatory_keys movablekeys", (0, 0, 0),
        "script numkeys [key [key ...]] [arg [arg ...]]", "That of the script", "Runs a Lua script that may not write.";
    "evalsha" evalsha, -3, "noscript stale skip_monitor no_mandatory_keys movablekeys may_replicate", (0, 0, 0),
        "sha1 numkeys [key [key ...]] [arg [arg ...]]", "That of the script", "Runs a cached script, named by its SHA-1.";
    "evalsha_ro" evalsha, -3, "readonly noscript stale skip_monitor no_mandatory_keys movablekeys", (0, 0, 0),
        "sha1 numkeys [key [key ...]] [arg [arg ...]]", "That of the script", "Runs a cached script that may not write.";
    "fcall" fcall, -3, "noscript stale skip_monitor no_mandatory_keys movablekeys may_replicate", (0, 0, 0),
        "function numkeys [key [key ...]] [arg [arg ...]]", "That of the function",
        "Runs a function from a loaded library as one command.";
    "fcall_ro" fcall, -3, "readonly noscript stale skip_monitor no_mandatory_keys movablekeys", (0, 0, 0),
        "function numkeys [key [key ...]] [arg [arg ...]]", "That of the function",
        "Runs a function that has declared it does not write.";
}

const NO_SCRIPT: Error = Error::coded("NOSCRIPT", "No matching script. Please use EVAL.");
const SHA_DIGITS: usize = 40;

fn eval(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let (source, count) = (args.bytes()?, args.integer()?);
    let keys = take_keys(args, count)?;
    let sha = cx.env.scripts.cache.add(source, true, &mut cx.env.stats.counters)?;
    let script = cx.env.scripts.cache.get(&sha).ok_or(NO_SCRIPT)?;
    scripting::run(cx, script, keys, args.rest(), out)
}

fn evalsha(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let sha = Some(args.bytes()?).filter(|sha| sha.len() == SHA_DIGITS).ok_or(NO_SCRIPT)?;
    let count = args.integer()?;
    let keys = take_keys(args, count)?;
    let script = cx.env.scripts.cache.get(sha).ok_or(NO_SCRIPT)?;
    scripting::run(cx, script, keys, args.rest(), out)
}

fn fcall(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let function = cx.env.scripts.libraries.function(args.bytes()?).ok_or("Function not found")?;
    let count = args.integer().map_err(|_| "Bad number of keys provided")?;
    let keys = take_keys(args, count)?;
    scripting::run(cx, function, keys, args.rest(), out)
}

fn take_keys<'a>(args: &mut Args<'a>, count: i64) -> Result<&'a [&'a [u8]]> {
    if count < 0 {
        return Err("Number of keys can't be negative".into());
    }
    args.take(args::saturate(count)).ok_or("Number of keys can't be greater than number of args".into())
}
