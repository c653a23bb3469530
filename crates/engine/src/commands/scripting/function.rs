//! `FUNCTION`: libraries of named functions, which are part of the data.

use crate::commands::prelude::*;
use crate::commands::{container, help};
use crate::scripting::Libraries;

commands! { COMMANDS, Scripting;
    "function" container, -2, "", (0, 0, 0),
        "", "Depends on the subcommand", "Manages libraries of Lua functions.", SUBCOMMANDS;
}

commands! { SUBCOMMANDS, Scripting;
    "function|flush" flush, -2, "write noscript", (0, 0, 0),
        "[ASYNC|SYNC]", "O(N) for N functions", "Deletes every library.";
    "function|help" help, 2, "loading stale", (0, 0, 0),
        "", "O(1)", "Lists the subcommands.";
}

fn flush(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    if args.len() > 1 {
        return Err("unknown subcommand or wrong number of arguments for 'flush'. Try FUNCTION HELP.".into());
    }
    _ = args.flag("SYNC") || args.flag("ASYNC");
    args.end().map_err(|_| "FUNCTION FLUSH only supports SYNC|ASYNC option")?;
    cx.env.scripts.replace_libraries(Libraries);
    cx.count_change();
    out.ok()
}
