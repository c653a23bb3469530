//! `DEBUG`.

use super::prelude::*;
use super::server::persistence;

pub static TABLES: &[&[super::Command]] = &[COMMANDS];

commands! { COMMANDS, Server;
    "debug" debug, -2, "admin noscript loading stale", (0, 0, 0),
        "SET-ACTIVE-EXPIRE enabled", "O(1)", "With 0, leaves what has expired in place until a command meets it.";
}

fn debug(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    match args.keyword().ok_or(Error::SYNTAX)?.as_str() {
        "RELOAD" => return persistence::debug_reload(cx, args, out),
        "LOADAOF" => return persistence::debug_loadaof(cx, args, out),
        "SET-ACTIVE-EXPIRE" => cx.env.active_expiry = args.integer()? != 0,
        _ => return Err("this DEBUG subcommand is not available in Glasskey".into()),
    }
    out.ok()
}
