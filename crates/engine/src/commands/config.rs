//! `CONFIG`. A new limit converts nothing by itself: each key meets it at its next write.

use super::prelude::*;
use super::{container, help};
use crate::config::{Spec, settings};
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
    let mut names: Vec<&[u8]> = Vec::new();
    for &pattern in args.rest() {
        let lower = pattern.to_ascii_lowercase();
        for name in settings().map(str::as_bytes).filter(|name| glob::matches(&lower, name)) {
            if !names.iter().any(|listed| listed.eq_ignore_ascii_case(name)) {
                // A name given in full is echoed as it was typed.
                names.push(if lower == name { pattern } else { name });
            }
        }
    }
    out.map(names.len())?;
    names.into_iter().try_for_each(|name| {
        out.bulk(name)?;
        out.bulk_or_null(Spec::find(name).map(|spec| cx.env.config.text(spec)))
    })
}

fn set(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let failed = |name: &[u8], why: &str| {
        Error::quoting("CONFIG SET failed (possibly related to argument '", name, &format!("') - {why}"))
    };
    let pairs = args.pairs().map_err(|_| Error::SYNTAX)?;
    let mut specs = Vec::new();
    for (index, &[name, _]) in pairs.iter().enumerate() {
        let unknown = || Error::quoting("Unknown option or number of arguments for CONFIG SET - '", name, "'");
        let spec = Spec::find(name).ok_or_else(unknown)?;
        if spec.is_immutable() {
            return Err(failed(name, "can't set immutable config"));
        }
        if pairs[..index].iter().any(|[earlier, _]| earlier.eq_ignore_ascii_case(name)) {
            return Err(failed(name, "duplicate parameter"));
        }
        specs.push(spec);
    }
    let mut config = cx.env.config.clone();
    for (spec, [name, value]) in specs.into_iter().zip(pairs) {
        config.set(spec.setting, spec.parse(value).map_err(|why| failed(&name.to_ascii_lowercase(), &why))?);
    }
    cx.env.config = config;
    out.ok()
}
