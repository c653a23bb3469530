//! `CONFIG`. A new limit converts nothing by itself: each key meets it at its next write.

use crate::commands::prelude::*;
use crate::commands::{container, help};
use crate::config::{SPECS, Spec, fixed_settings};
use crate::glob;

commands! { COMMANDS, Server;
    "config" container, -2, "", (0, 0, 0),
        "", "Depends on the subcommand", "Reads and changes settings.", SUBCOMMANDS;
}

commands! { SUBCOMMANDS, Server;
    "config|get" get, -3, "admin noscript loading stale", (0, 0, 0),
        "parameter [parameter ...]", "O(N) for N settings", "Reads the settings whose names match patterns.";
    "config|set" set, -4, "admin noscript loading stale", (0, 0, 0),
        "parameter value [parameter value ...]", "O(N) for N settings", "Changes settings: all of them, or none.";
    "config|resetstat" |_, _, out| out.ok(), 2, "admin noscript loading stale", (0, 0, 0),
        "", "O(1)", "Clears the server's statistics, of which Glasskey keeps none.";
    "config|rewrite" |_, _, _| Err("The server is running without a config file".into()),
        2, "admin noscript loading stale", (0, 0, 0),
        "", "O(1)", "Saves the settings to the server's file, which Glasskey does not have.";
    "config|help" help, 2, "loading stale", (0, 0, 0),
        "", "O(1)", "Lists the subcommands.";
}

fn get(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let config = &cx.env.config;
    let changeable = SPECS.iter().flat_map(|spec| spec.names.iter().map(move |&name| (name, config.text(spec))));
    let mut unlisted: Vec<_> = changeable.chain(fixed_settings().map(|(name, value)| (name, value.into()))).collect();
    let (mark, total) = (out.mark(), unlisted.len());
    for &pattern in args.rest() {
        let lower = pattern.to_ascii_lowercase();
        for (name, value) in unlisted.extract_if(.., |(name, _)| glob::matches(&lower, name.as_bytes())) {
            // A name given in full is echoed as it was typed.
            out.bulks([if lower == name.as_bytes() { pattern } else { name.as_bytes() }, value.as_bytes()])?;
        }
    }
    out.map_at(mark, total - unlisted.len())
}

fn set(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let pairs = args.pairs().map_err(|_| Error::SYNTAX)?;
    // Every name is checked before any value.
    let mut changes = Vec::new();
    for (index, &[name, value]) in pairs.iter().enumerate() {
        if pairs[..index].iter().any(|[earlier, _]| earlier.eq_ignore_ascii_case(name)) {
            return Err(failed(name, "duplicate parameter"));
        }
        match Spec::find(name) {
            Some(spec) if spec.is_immutable() => return Err(failed(name, "can't set immutable config")),
            Some(spec) => changes.push((spec, name, value)),
            None => check_unchanged(name, value)?,
        }
    }
    let mut config = cx.env.config.clone();
    for (spec, name, value) in changes {
        config.set(spec.setting, spec.parse(value).map_err(|why| failed(&name.to_ascii_lowercase(), &why))?);
    }
    cx.env.config = config;
    crate::persistence::settings_changed(cx.keys, cx.env);
    out.ok()
}

/// Accepting a new value for a fixed setting would pretend that it takes effect.
fn check_unchanged(name: &[u8], value: &[u8]) -> Result {
    match fixed_settings().find(|(known, _)| known.as_bytes().eq_ignore_ascii_case(name)) {
        Some((_, fixed)) if fixed.as_bytes().eq_ignore_ascii_case(value) => Ok(()),
        Some(_) => Err(failed(name, "changing this setting is not available in Glasskey")),
        None => Err(Error::quoting("Unknown option or number of arguments for CONFIG SET - '", name, "'")),
    }
}

fn failed(name: &[u8], why: &str) -> Error {
    Error::quoting("CONFIG SET failed (possibly related to argument '", name, &format!("') - {why}"))
}
