//! `docs/commands.md` is written from the tables of commands and settings, and must not fall behind them.

use std::{env, fs};

use glasskey_engine::SettingSpec;
use glasskey_engine::commands::{self, Command, Group, MODULE_PREFIXES, UNAVAILABLE};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/commands.md");
const REGENERATE: &str = "GLASSKEY_REGENERATE=1 cargo test -p glasskey-engine --test manual";
const REDIS_COMMANDS: usize = 295;

#[test]
fn the_list_of_commands_is_up_to_date() {
    let mut lines = opening();
    lines.extend(Group::ALL.into_iter().flat_map(group));
    lines.extend(unavailable());
    lines.extend(settings());
    let text = lines.join("\n") + "\n";
    if env::var_os("GLASSKEY_REGENERATE").is_some() {
        fs::write(FILE, &text).unwrap();
    }
    let is_current = fs::read_to_string(FILE).is_ok_and(|written| written.lines().eq(text.lines()));
    assert!(is_current, "docs/commands.md is out of date. To write it again, run: {REGENERATE}");
}

#[test]
fn all_but_fifty_of_the_commands_of_redis_are_present() {
    let absent: Vec<_> = UNAVAILABLE.iter().flat_map(|(_, names)| names.split(' ')).collect();
    assert_eq!(commands::rows().find(|row| absent.contains(&row.name)).map(|row| row.name), None);
    let absent = absent.iter().filter(|name| !name.contains('|')).count();
    assert_eq!((present(), absent), (REDIS_COMMANDS - 50, 50));
}

/// Bloom filters come from a module, so they are not among Redis's own commands.
fn present() -> usize {
    commands::all().filter(|command| command.group != Group::Bloom).count()
}

fn opening() -> Vec<String> {
    let links = Group::ALL.map(Group::name).map(|name| format!("[{name}](#{name})")).join(" · ");
    vec![
        format!("<!-- Generated. To write it again: {REGENERATE} -->\n\n# Commands\n"),
        format!("Glasskey has {} of the {REDIS_COMMANDS} commands of Redis 8.8, and Bloom filters besides.", present()),
        "[Compatibility](compatibility.md) lists where they differ from Redis's.\n".into(),
        "In the syntax, `WORD` is typed as it stands, `word` is yours to fill in, `[a]` is optional,".into(),
        "`<a|b>` is a choice and `...` repeats.\n".into(),
        format!("{links} · [not available](#not-available) · [settings](#settings)"),
    ]
}

fn table(title: &str, columns: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rows = rows.map(|cells| line(cells.iter().map(|cell| cell.replace('|', "\\|")).collect()));
    let header =
        [format!("\n{title}\n"), format!("| {} |", columns.join(" | ")), line(vec!["---".into(); columns.len()])];
    header.into_iter().chain(rows).collect()
}

fn typed(name: &str) -> String {
    name.replace('|', " ").to_uppercase()
}

fn as_code(words: impl Iterator<Item = impl AsRef<str>>) -> String {
    words.map(|word| format!("`{}`", word.as_ref())).collect::<Vec<_>>().join(", ")
}

fn group(group: Group) -> Vec<String> {
    // A container such as `CONFIG` does nothing by itself.
    let runs = |row: &&Command| row.subcommands.is_empty() || row.accepts(1);
    let rows = commands::rows().filter(|row| row.group == group).filter(runs).map(|row| {
        let syntax = format!("{} {}", typed(row.name), row.syntax);
        let plain = |text: &str| text.replace('*', "\\*").replace('<', "\\<");
        vec![format!("`{}`", syntax.trim_end()), plain(row.summary), plain(row.complexity)]
    });
    table(&format!("## {}", group.name()), &["Command", "What it does", "Complexity"], rows)
}

fn unavailable() -> Vec<String> {
    let listed = UNAVAILABLE.iter().map(|(kind, names)| vec![kind.to_string(), as_code(names.split(' ').map(typed))]);
    let prefixes = as_code(MODULE_PREFIXES.iter().map(|prefix| typed(prefix) + "*"));
    let modules = vec!["Modules".into(), format!("{prefixes}, but for the Bloom filter commands above")];
    let title = "## Not available\n\nEach of these answers that it is \"not available in Glasskey\".";
    table(title, &["Kind", "Commands"], listed.chain([modules]))
}

fn settings() -> Vec<String> {
    let (inert, effective): (Vec<_>, Vec<_>) = SettingSpec::all().partition(|spec| spec.effect.is_empty());
    let rows = effective.iter().map(|spec| {
        let default = if spec.default.is_empty() { "none".into() } else { format!("`{}`", spec.default) };
        vec![as_code(spec.names()), default, spec.effect.into()]
    });
    let names = |is_fixed: bool| {
        as_code(inert.iter().filter(|spec| spec.refusal().is_some() == is_fixed).flat_map(|spec| spec.names()))
    };
    let mut lines = table("## Settings\n\nThese take effect.", &["Setting", "Default", "Governs"], rows);
    lines.extend([
        "\n### Inert settings\n\nThese mean nothing in a page. `CONFIG SET` checks and stores them, and `CONFIG GET` reads \
         them back, but nothing else changes.\n"
            .into(),
        names(false),
        "\nThese can be read. As in Redis, `CONFIG SET` refuses them.\n".into(),
        names(true),
    ]);
    lines
}
