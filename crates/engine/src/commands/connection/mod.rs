//! Commands about the connection itself.

mod client;
mod listing;
mod others;

use self::client::SUBCOMMANDS;
use super::container;
use super::prelude::*;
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
        "[username] password", "O(1)", "Logs in. Glasskey has only the default user, whose password is requirepass.";
    "reset" reset, 1, "noscript loading stale fast no_auth allow_busy", (0, 0, 0),
        "", "O(1)", "Puts the connection back as it was when new.";
    "quit" quit, -1, "noscript loading stale fast no_auth allow_busy", (0, 0, 0),
        "", "O(1)", "Closes the connection.";
    "client" container, -2, "", (0, 0, 0),
        "", "Depends on the subcommand", "Asks about connections, or changes them.", SUBCOMMANDS;
}

fn ping(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    // A RESP2 subscriber reads everything as a message.
    let as_message = !out.is_resp3() && !cx.session.is_script && cx.env.subscriptions.has_any(cx.session.id);
    match args.rest() {
        message @ ([] | [_]) if as_message => {
            out.array(2)?;
            out.bulks([b"pong", message.first().copied().unwrap_or_default()])
        }
        [] => out.status("PONG"),
        [message] => out.bulk(message),
        _ => Err(Error::arity(args.command)),
    }
}

fn select(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.session.db = args.database()?;
    out.ok()
}

/// While no password is required, any will do.
fn log_in(cx: &mut Cx, user: &[u8], password: &[u8]) -> Result {
    let required = cx.env.config.password();
    if user != b"default" || !(required.is_empty() || required == password) {
        cx.env.stats.counters.wrong_passwords += 1;
        return Err(Error::coded("WRONGPASS", "invalid username-password pair or user is disabled."));
    }
    cx.session.is_stranger = false;
    Ok(())
}

fn hello(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    const HELLO_FROM_STRANGER: &str = "HELLO must be called with the client already authenticated, otherwise the \
        HELLO <proto> AUTH <user> <pass> option can be used to authenticate the client and select the RESP protocol \
        version at the same time";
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
            "SETNAME" if !args.is_empty() => name = Some(client::valid_name(args.bytes()?)?),
            _ => return Err(Error::quoting("Syntax error in HELLO option '", option.typed, "'")),
        }
    }
    login.map_or(Ok(()), |login| log_in(cx, login[0], login[1]))?;
    if cx.session.is_stranger {
        return Err(Error::coded("NOAUTH", HELLO_FROM_STRANGER));
    }
    if let Some(name) = name {
        cx.session.name = name;
    }
    out.set_resp3(resp3);

    out.map(7)?;
    out.bulks(["server", "redis", "version", crate::REDIS_VERSION, "proto"])?;
    out.integer(if resp3 { 3 } else { 2 })?;
    out.bulk(b"id")?;
    out.integer(cx.session.id.into())?;
    out.bulks(["mode", "standalone", "role", "master", "modules"])?;
    out.array(0)
}

fn auth(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    const NO_PASSWORD: &str = "AUTH <password> called without any password configured for the default user. \
        Are you sure your configuration is correct?";
    match args.rest() {
        [_] if cx.env.config.password().is_empty() => return Err(NO_PASSWORD.into()),
        [password] => log_in(cx, b"default", password)?,
        [user, password] => log_in(cx, user, password)?,
        _ => return Err(Error::SYNTAX),
    }
    out.ok()
}

fn reset(cx: &mut Cx, _: &mut Args, out: &mut Out) -> Result {
    cx.session.release(cx.env);
    *cx.session = Session::new(cx.session.id, std::mem::take(&mut cx.session.record), cx.env);
    out.set_resp3(false);
    out.status("RESET")
}

fn quit(cx: &mut Cx, _: &mut Args, out: &mut Out) -> Result {
    cx.session.close(cx.env);
    out.ok()
}
