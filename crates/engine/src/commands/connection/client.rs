//! `CLIENT`: a connection's own name and habits.

use super::{listing, others};
use crate::client::Replying;
use crate::commands::help;
use crate::commands::prelude::*;

commands! { SUBCOMMANDS, Connection;
    "client|id" |cx, _, out| out.integer(cx.session.id.into()), 2, "noscript loading stale", (0, 0, 0),
        "", "O(1)", "Gives the connection's number.";
    "client|info" listing::info, 2, "noscript loading stale", (0, 0, 0),
        "", "O(1)", "Describes this connection.";
    "client|list" listing::list, -2, "admin noscript loading stale", (0, 0, 0),
        "[TYPE <NORMAL|MASTER|REPLICA|PUBSUB> | ID client-id [client-id ...]]", "O(N) for N clients",
        "Describes the connections, one to a line.";
    "client|getname" |cx, _, out| out.bulk_or_null(Some(&cx.session.name).filter(|name| !name.is_empty())),
        2, "noscript loading stale", (0, 0, 0),
        "", "O(1)", "Gives the connection's name.";
    "client|setname" set_name, 3, "noscript loading stale", (0, 0, 0),
        "connection-name", "O(1)", "Names the connection.";
    "client|setinfo" set_info, 4, "noscript loading stale", (0, 0, 0),
        "<LIB-NAME libname | LIB-VER libver>", "O(1)", "Says which client library is in use, for CLIENT LIST.";
    "client|reply" reply, 3, "noscript loading stale", (0, 0, 0),
        "<ON|OFF|SKIP>", "O(1)", "Switches this connection's replies on or off, or skips the next one.";
    "client|no-touch" no_touch, 3, "noscript loading stale", (0, 0, 0),
        "<ON|OFF>", "O(1)", "Keeps this connection's commands from counting as uses of their keys.";
    "client|no-evict" no_evict, 3, "admin noscript loading stale", (0, 0, 0),
        "<ON|OFF>", "O(1)", "Marks the connection as one that must not be closed to save memory.";
    "client|kill" others::kill, -3, "admin noscript loading stale", (0, 0, 0),
        "<ip:port | [ID client-id] [TYPE <NORMAL|MASTER|REPLICA|PUBSUB>] [USER username] [ADDR ip:port] \
         [LADDR ip:port] [SKIPME <YES|NO>] [MAXAGE seconds]>",
        "O(N) for N clients", "Closes connections.";
    "client|unblock" others::unblock, -3, "admin noscript loading stale", (0, 0, 0),
        "client-id [TIMEOUT|ERROR]", "O(log N) for N clients", "Ends another client's wait.";
    "client|pause" others::pause, -3, "admin noscript loading stale", (0, 0, 0),
        "timeout [WRITE|ALL]", "O(1)", "Makes all commands, or only the writes, wait for some milliseconds.";
    "client|unpause" others::unpause, 2, "admin noscript loading stale", (0, 0, 0),
        "", "O(N) for N waiting clients", "Ends a pause early.";
    "client|help" help, 2, "loading stale", (0, 0, 0),
        "", "O(1)", "Lists the subcommands.";
}

/// `CLIENT LIST` has spaces between fields and a line for each client, so a name can hold neither.
pub fn valid_name(name: &[u8]) -> Result<Box<[u8]>> {
    printable(name, b"Client names")
}

fn printable(text: &[u8], what: &[u8]) -> Result<Box<[u8]>> {
    match text.iter().all(u8::is_ascii_graphic) {
        true => Ok(text.into()),
        false => Err(Error::quoting("", what, " cannot contain spaces, newlines or special characters.")),
    }
}

fn set_name(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.session.name = valid_name(args.bytes()?)?;
    out.ok()
}

fn set_info(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let attribute = args.keyword().ok_or(Error::SYNTAX)?;
    let place = match attribute.as_str() {
        "LIB-NAME" => &mut cx.session.record.library_name,
        "LIB-VER" => &mut cx.session.record.library_version,
        _ => return Err(Error::quoting("Unrecognized option '", attribute.typed, "'")),
    };
    *place = printable(args.bytes()?, attribute.typed)?;
    out.ok()
}

/// The dispatcher takes back this reply too, unless replies are now on.
fn reply(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.session.replying = match args.keyword().ok_or(Error::SYNTAX)?.as_str() {
        "ON" => Replying::On,
        "OFF" => Replying::Off,
        "SKIP" if cx.session.replying == Replying::Off => Replying::Off,
        "SKIP" => Replying::SkipNext,
        _ => return Err(Error::SYNTAX),
    };
    out.ok()
}

fn no_touch(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.session.no_touch = args.choice("OFF", "ON")?;
    out.ok()
}

fn no_evict(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.session.no_evict = args.choice("OFF", "ON")?;
    out.ok()
}
