//! From a client's words to a handler: the one path that every command takes.

use glasskey_protocol::reply::Replies;

use crate::args::Args;
use crate::client::Stored;
use crate::commands::{self, Command, Flags};
use crate::context::Cx;
use crate::error::{Error, Result, up_to_zero};
use crate::eviction;
use crate::out::Out;

/// An error quotes at most this many bytes of what was typed.
const QUOTED_BYTES: usize = 128;

/// Runs, queues or refuses a command, and returns it unless it was refused.
#[inline]
pub fn submit(cx: &mut Cx, words: &[&[u8]], replies: &mut Replies) -> Option<&'static Command> {
    let command = resolve(words).and_then(|command| admit(cx, command, words, replies.is_resp3()).map(|()| command));
    let command = command.map_err(|error| refuse(cx, words, error, replies)).ok()?;
    match &mut cx.session.transaction {
        Some(transaction) if !matches!(command.name, "exec" | "discard" | "multi" | "watch" | "quit" | "reset") => {
            transaction.flags = transaction.flags.with(cx.env.scripts.flags_of(command, words));
            transaction.queued.push(Stored::new(command, words));
            replies.status("QUEUED");
        }
        _ => call(cx, command, words, Out::new(replies)),
    }
    Some(command)
}

/// Runs a blocked command again.
pub fn retry(cx: &mut Cx, stored: &Stored, replies: &mut Replies) {
    call(cx, stored.command, &stored.words(), Out::new(replies));
}

/// Whether the state of the server and the client allows a command now.
#[inline]
fn admit(cx: &mut Cx, command: &'static Command, words: &[&[u8]], resp3: bool) -> Result {
    let mut flags = cx.env.scripts.flags_of(command, words);
    if let Some(transaction) = &cx.session.transaction {
        if flags.has(Flags::NO_MULTI) {
            return Err("Command not allowed inside a transaction".into());
        }
        flags = match command.name {
            "exec" => transaction.flags,
            "discard" | "quit" | "reset" => flags,
            // Queueing takes memory, whatever the command.
            _ => flags.with(Flags::DENY_OOM),
        };
    }
    eviction::make_room(cx.keys, cx.env);
    if cx.env.eviction.out_of_memory && flags.has(Flags::DENY_OOM) {
        return Err(Error::OUT_OF_MEMORY);
    }
    // RESP2 cannot tell a reply from a message, so a subscriber may send little else.
    if !resp3 && cx.env.subscriptions.has_any(cx.session.id) && !suits_subscriber(command.name) {
        let allowed = "only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context";
        return Err(format!("Can't execute '{}': {allowed}", command.name).into());
    }
    Ok(())
}

fn suits_subscriber(name: &str) -> bool {
    name.ends_with("subscribe") || matches!(name, "ping" | "quit" | "reset")
}

/// Runs a command whose arity has been checked.
#[inline]
pub fn call(cx: &mut Cx, command: &'static Command, words: &[&[u8]], mut out: Out) {
    cx.keys.select(cx.session.db);
    cx.env.calls = cx.env.calls.wrapping_add(1);
    cx.env.call_flags = command.flags;
    let (db, begun) = (cx.session.db, cx.env.persistence.begin_command());
    let mut args = Args::new(command.name, &words[command.name_words()..]);
    if let Err(error) = (command.handler)(cx, &mut args, &mut out) {
        out.fail(&error);
    }
    cx.env.persistence.end_command(begun, db, command, words);
}

pub fn resolve(words: &[&[u8]]) -> Result<&'static Command> {
    let mut command = commands::find(words[0]).ok_or_else(|| unknown_command(words))?;
    if let (false, Some(name)) = (command.subcommands.is_empty(), words.get(1)) {
        command = command.subcommand(name).ok_or_else(|| unknown_subcommand(command.name, name))?;
    }
    if command.accepts(words.len()) { Ok(command) } else { Err(Error::arity(command.name)) }
}

/// A refusal dooms an open transaction, and a refused `EXEC` ends it.
fn refuse(cx: &mut Cx, words: &[&[u8]], mut error: Error, replies: &mut Replies) {
    if words[0].eq_ignore_ascii_case(b"exec") {
        cx.session.transaction = None;
        cx.env.watchers.release(cx.session.id);
        error = Error::quoting("Transaction discarded because of: ", error.message(), "").with_code("EXECABORT");
    } else if let Some(transaction) = &mut cx.session.transaction {
        transaction.failed = true;
    }
    replies.error(&error.text());
}

fn unavailable(name: &[u8]) -> Option<Error> {
    commands::unavailable(name)
        .map(|name| format!("'{name}' is a Redis command that is not available in Glasskey").into())
}

fn unknown_subcommand(container: &str, name: &[u8]) -> Error {
    let (name, advice) = (clip(name, QUOTED_BYTES), format!("'. Try {} HELP.", container.to_uppercase()));
    unavailable(&[container.as_bytes(), b"|", name].concat()).unwrap_or(Error::quoting(
        "unknown subcommand '",
        name,
        &advice,
    ))
}

fn unknown_command(words: &[&[u8]]) -> Error {
    if let Some(error) = unavailable(words[0]) {
        return error;
    }
    let mut quoted_args = Vec::new();
    for word in &words[1..] {
        let Some(room @ 1..) = QUOTED_BYTES.checked_sub(quoted_args.len()) else { break };
        quoted_args.extend([b"'", clip(word, room), b"' "].concat());
    }
    let lead_in: &[u8] = if words.len() > 1 { b", with args beginning with: " } else { b"" };
    [b"unknown command '", clip(words[0], QUOTED_BYTES), b"'", lead_in, &quoted_args].concat().into()
}

fn clip(word: &[u8], bytes: usize) -> &[u8] {
    up_to_zero(&word[..word.len().min(bytes)])
}
