//! `SCRIPT`: the cache of scripts, by SHA-1.

use crate::commands::prelude::*;
use crate::commands::{container, help};

commands! { COMMANDS, Scripting;
    "script" container, -2, "", (0, 0, 0),
        "", "Depends on the subcommand", "Manages the cache of Lua scripts.", SUBCOMMANDS;
}

commands! { SUBCOMMANDS, Scripting;
    "script|flush" flush, -2, "noscript", (0, 0, 0),
        "[ASYNC|SYNC]", "O(N) for N scripts", "Forgets every cached script.";
    "script|help" help, 2, "loading stale", (0, 0, 0),
        "", "O(1)", "Lists the subcommands.";
}

fn flush(_: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    _ = args.flag("SYNC") || args.flag("ASYNC");
    args.end().map_err(|_| "SCRIPT FLUSH only support SYNC|ASYNC option")?;
    out.ok()
}
