//! `OBJECT`: what the server knows about a key, asked without counting as a use of it.

use crate::commands::prelude::*;
use crate::commands::{container, help};
use crate::context::Env;
use crate::keyspace::{Access, Object};

commands! { COMMANDS, Generic;
    "object" container, -2, "", (0, 0, 0),
        "", "Depends on the subcommand", "Looks at how a key is stored and used.", SUBCOMMANDS;
}

commands! { SUBCOMMANDS, Generic;
    "object|encoding" |cx, args, out| inspect(cx, args, out, encoding), 3, "readonly", (2, 2, 1),
        "key", "O(1)", "Names the structure that holds a key's value.";
    "object|freq" |cx, args, out| inspect(cx, args, out, frequency), 3, "readonly", (2, 2, 1),
        "key", "O(1)", "Gives a key's logarithmic count of uses, under an LFU policy.";
    "object|idletime" |cx, args, out| inspect(cx, args, out, idle_time), 3, "readonly", (2, 2, 1),
        "key", "O(1)", "Gives the seconds since a key was last used.";
    "object|refcount" |cx, args, out| inspect(cx, args, out, |_, _, out| out.count(1)), 3, "readonly", (2, 2, 1),
        "key", "O(1)", "Counts the references to a value, which keys never share.";
    "object|help" help, 2, "loading stale", (0, 0, 0),
        "", "O(1)", "Lists the subcommands.";
}

const ADJUSTING: &str =
    "Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.";

fn inspect(cx: &mut Cx, args: &mut Args, out: &mut Out, reply: fn(&Object, &Env, &mut Out) -> Result) -> Result {
    match cx.keys.open(args.bytes()?, Access::Describe, cx.env) {
        Some(object) => reply(object, cx.env, out),
        None => out.null(),
    }
}

fn encoding(object: &Object, _: &Env, out: &mut Out) -> Result {
    out.bulk(object.value.form().encoding.as_bytes())
}

fn frequency(object: &Object, env: &Env, out: &mut Out) -> Result {
    if !env.config.counts_frequency() {
        return Err(
            format!("An LFU maxmemory policy is not selected, access frequency not tracked. {ADJUSTING}").into()
        );
    }
    out.integer(object.usage.frequency(env).into())
}

fn idle_time(object: &Object, env: &Env, out: &mut Out) -> Result {
    if env.config.counts_frequency() {
        return Err(format!("An LFU maxmemory policy is selected, idle time not tracked. {ADJUSTING}").into());
    }
    out.integer(object.usage.idle_seconds(env.now))
}
