//! Snapshots and the append-only file.

use crate::commands::prelude::*;
use crate::rdb;

commands! { COMMANDS, Server; }

pub fn debug_reload(cx: &mut Cx, _: &mut Args, out: &mut Out) -> Result {
    let snapshot = rdb::load_file(&rdb::save_file(cx.keys, cx.env), cx.env).map_err(|error| error.to_string())?;
    snapshot.install(cx.keys, cx.env);
    out.ok()
}

pub fn debug_loadaof(_: &mut Cx, _: &mut Args, _: &mut Out) -> Result {
    Err("DEBUG LOADAOF is not available in Glasskey".into())
}
