//! Commands about the connection itself.

use super::prelude::*;
use super::{container, help};
use crate::client::Session;

pub static TABLES: &[&[super::Command]] = &[COMMANDS];

commands! { COMMANDS, Connection;
    "ping" ping, -1, "fast", (0, 0, 0),
        "[message]", "O(1)", "Checks that the server answers.";
    "echo" |_, args, out| out.bulk(args.bytes()?), 2, "loading stale fast", (0, 0, 0),
        "message", "O(1)", "Sends a message back.";
    "select" select, 2, "loading stale fast", (0, 0, 0),
        "index", "O(1)", "Switches to one of the 16 databases.";
    "hello" hello, -1, "noscript loading stale fast no_auth allow_busy", (0, 0, 0),
        "[protover [AUTH username password] [SETNAME clientname]]", "O(1)",
        "Describes the server, and can switch between RESP2 and RESP3.";
    "auth" auth, -2, "noscript loading stale fast no_auth allow_busy", (0, 0, 0),
        "[username] password", "O(1)", "Logs in. Glasskey has only the default user, who needs no password.";
    "reset" reset, 1, "noscript loading stale fast no_auth allow_busy", (0, 0, 0),
        "", "O(1)", "Puts the connection back as it was when new.";
    "quit" quit, -1, "noscript loading stale fast no_auth allow_busy", (0, 0, 0),
        "", "O(1)", "Closes the connection.";
    "client" container, -2, "", (0, 0, 0),
        "", "Depends on the subcommand", "Asks about the connection, or names it.", CLIENT;
}

commands! { CLIENT, Connection;
    "client|id" |cx, _, out| out.integer(cx.session.id.into()), 2, "noscript loading stale", (0, 0, 0),
        "", "O(1)", "Gives the connection's number.";
    "client|getname" |cx, _, out| out.bulk_or_null(Some(&cx.session.name).filter(|name| !name.is_empty())),
        2, "noscript loading stale", (0, 0, 0),
        "", "O(1)", "Gives the connection's name.";
    "client|setname" |cx, args, out| set_name(cx, args.bytes()?).and_then(|()| out.ok()),
        3, "noscript loading stale", (0, 0, 0),
        "connection-name", "O(1)", "Names the connection.";
    "client|help" help, 2, "loading stale", (0, 0, 0),
        "", "O(1)", "Lists the subcommands.";
}

fn ping(_: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    match args.rest() {
        [] => out.status("PONG"),
        [message] => out.bulk(message),
        _ => Err(Error::arity(args.command)),
    }
}

fn select(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.session.db = args.database()?;
    out.ok()
}

fn check_user(user: &[u8]) -> Result {
    let is_known = user == b"default";
    is_known.then_some(()).ok_or(Error::coded("WRONGPASS", "invalid username-password pair or user is disabled."))
}

fn set_name(cx: &mut Cx, name: &[u8]) -> Result {
    if !name.iter().all(u8::is_ascii_graphic) {
        return Err("Client names cannot contain spaces, newlines or special characters.".into());
    }
    cx.session.name = name.into();
    Ok(())
}

fn hello(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let resp3 = match args.optional().map(args::integer) {
        None => out.is_resp3(),
        Some(Ok(version @ (2 | 3))) => version == 3,
        Some(Ok(_)) => return Err(Error::coded("NOPROTO", "unsupported protocol version")),
        Some(Err(_)) => return Err("Protocol version is not an integer or out of range".into()),
    };
    let (mut login, mut name) = (None, None);
    while let Some(option) = args.keyword() {
        match option.as_str() {
            "AUTH" if args.len() >= 2 => login = args.take(2),
            "SETNAME" if !args.is_empty() => name = args.optional(),
            _ => return Err(Error::quoting("Syntax error in HELLO option '", option.typed, "'")),
        }
    }
    login.map_or(Ok(()), |login| check_user(login[0]))?;
    name.map_or(Ok(()), |name| set_name(cx, name))?;
    out.set_resp3(resp3);

    out.map(7)?;
    out.bulks(["server", "redis", "version", crate::REDIS_VERSION, "proto"])?;
    out.integer(if resp3 { 3 } else { 2 })?;
    out.bulk(b"id")?;
    out.integer(cx.session.id.into())?;
    out.bulks(["mode", "standalone", "role", "master", "modules"])?;
    out.array(0)
}

fn auth(_: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    const NO_PASSWORD: &str = "AUTH <password> called without any password configured for the default user. \
        Are you sure your configuration is correct?";
    match args.rest() {
        [_password] => Err(NO_PASSWORD.into()),
        [user, _password] => check_user(user).and_then(|()| out.ok()),
        _ => Err(Error::SYNTAX),
    }
}

fn reset(cx: &mut Cx, _: &mut Args, out: &mut Out) -> Result {
    cx.env.watchers.release(cx.session.id);
    cx.env.subscriptions.release(cx.session.id);
    *cx.session = Session { id: cx.session.id, ..Session::default() };
    out.set_resp3(false);
    out.status("RESET")
}

fn quit(cx: &mut Cx, _: &mut Args, out: &mut Out) -> Result {
    cx.session.closed = true;
    out.ok()
}
