//! `INFO`. It has Redis's names in Redis's order, and leaves out the lines of which a page has no true value.

mod activity;
mod data;
mod server;

use crate::commands::prelude::*;
use crate::persistence;
use crate::report::Report;

commands! { COMMANDS, Server;
    "info" info, -1, "loading stale", (0, 0, 0),
        "[section [section ...]]", "O(1), but O(N) for the sizes and deadlines of N keys",
        "Reports the server's state and counters.";
    "role" role, 1, "noscript loading stale fast", (0, 0, 0),
        "", "O(1)", "Says that the server is a master with no replicas.";
}

struct Section {
    title: &'static str,
    write: fn(&Cx, &mut Report),
    is_default: bool,
}

const fn usual(title: &'static str, write: fn(&Cx, &mut Report)) -> Section {
    Section { title, write, is_default: true }
}

const fn on_request(title: &'static str, write: fn(&Cx, &mut Report)) -> Section {
    Section { title, write, is_default: false }
}

const SECTIONS: &[Section] = &[
    usual("Server", server::server),
    usual("Clients", activity::clients),
    usual("Memory", data::memory),
    usual("Persistence", |cx, report| persistence::report(cx.env, report)),
    usual("Stats", activity::stats),
    usual("Replication", server::replication),
    usual("CPU", server::cpu),
    usual("Modules", |_, _| ()),
    on_request("Commandstats", activity::commands),
    usual("Errorstats", activity::errors),
    on_request("Latencystats", |_, _| ()),
    usual("Cluster", |_, report| report.line("cluster_enabled", 0)),
    usual("Keyspace", data::keyspace),
    on_request("Keysizes", data::key_sizes),
];

fn info(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let asked = args.rest();
    let has = |name: &str| asked.iter().any(|word| word.eq_ignore_ascii_case(name.as_bytes()));
    let (all, default) = (has("all") || has("everything"), asked.is_empty() || has("default"));
    let mut report = Report::default();
    for section in SECTIONS.iter().filter(|section| all || (default && section.is_default) || has(section.title)) {
        report.section(section.title);
        (section.write)(cx, &mut report);
    }
    out.verbatim(&report.0)
}

fn role(_: &mut Cx, _: &mut Args, out: &mut Out) -> Result {
    out.array(3)?;
    out.bulk(b"master")?;
    out.integer(0)?;
    out.array(0)
}
