//! `SCRIPT`: the cache of scripts, by SHA-1.

use super::kill;
use crate::commands::prelude::*;
use crate::commands::{container, help};
use crate::scripting::Cache;

commands! { COMMANDS, Scripting;
    "script" container, -2, "", (0, 0, 0),
        "", "Depends on the subcommand", "Manages the cache of Lua scripts.", SUBCOMMANDS;
}

commands! { SUBCOMMANDS, Scripting;
    "script|load" load, 3, "noscript stale", (0, 0, 0),
        "script", "O(N) for N bytes of script", "Caches a script without running it, and gives its SHA-1.";
    "script|exists" exists, -3, "noscript", (0, 0, 0),
        "sha1 [sha1 ...]", "O(N) for N scripts asked about", "Says which of these scripts are in the cache.";
    "script|flush" flush, -2, "noscript", (0, 0, 0),
        "[ASYNC|SYNC]", "O(N) for N scripts", "Forgets every cached script.";
    "script|kill" kill, 2, "noscript allow_busy", (0, 0, 0),
        "", "O(1)", "Stops a long script. In Glasskey one stops by itself, so there is never any.";
    "script|debug" debug, 3, "noscript", (0, 0, 0),
        "<YES|SYNC|NO>", "O(1)", "Switches the Lua debugger, which Glasskey does not have.";
    "script|help" help, 2, "loading stale", (0, 0, 0),
        "", "O(1)", "Lists the subcommands.";
}

fn load(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    out.bulk(&cx.env.scripts.cache.add(args.bytes()?, false, &mut cx.env.stats.counters)?)
}

fn exists(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    out.array(args.len())?;
    args.rest().iter().try_for_each(|sha| out.flag(cx.env.scripts.cache.peek(sha).is_some()))
}

fn flush(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    _ = args.flag("SYNC") || args.flag("ASYNC");
    args.end().map_err(|_| "SCRIPT FLUSH only support SYNC|ASYNC option")?;
    cx.env.scripts.cache = Cache::default();
    out.ok()
}

fn debug(_: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    match args.keyword().as_ref().map(args::Keyword::as_str) {
        Some("NO") => out.ok(),
        Some("YES" | "SYNC") => Err("the Lua debugger is not available in Glasskey".into()),
        _ => Err("Use SCRIPT DEBUG YES/SYNC/NO".into()),
    }
}
