//! The hint and completions for a command that is being typed. All of it comes from the command table.

mod completion;
pub(crate) mod reading;
mod typed;

use glasskey_engine::commands::syntax::{self, Kind};
use glasskey_engine::commands::{self, Command, Group};
use serde::Serialize;

use crate::help::{self, CommandHelp};
use crate::script::{self, DIRECTIVES};
use completion::Menu;
pub use completion::{Completion, CompletionKind, MAX_COMPLETIONS};
use reading::Reading;
use typed::Typed;

/// This runs on every keystroke, so a longer line gets no help.
const MAX_LINE_LEN: usize = 16 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Assist {
    /// The syntax still to come after the word at the caret, with no space around it. May be empty.
    pub hint: String,
    pub completions: Vec<Completion>,
    /// There are more completions than are listed.
    pub more_completions: bool,
    /// A completion replaces the text from this UTF-16 offset up to the caret.
    pub replace_from: u32,
    /// The command that the line names, once it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<CommandHelp>,
}

/// `keys` is read only where a key can stand.
pub fn assist<'k>(line_before_caret: &str, keys: impl Iterator<Item = &'k [u8]>) -> Assist {
    if line_before_caret.len() > MAX_LINE_LEN {
        return Assist::default();
    }
    let Typed { finished, current, current_start } = Typed::read(line_before_caret);
    let finished = script::from_command_name(&finished);
    let mut menu = Menu::new(&current, finished.first().map_or(b"", Vec::as_slice));
    complete(&mut menu, finished, keys);

    let mut words = finished.to_vec();
    words.extend((current_start < line_before_caret.len()).then(|| current.clone()));
    Assist {
        hint: hint(&words),
        completions: menu.completions,
        more_completions: menu.overflowed,
        replace_from: line_before_caret[..current_start].encode_utf16().count() as u32,
        command: help::resolve(&words).map(|(command, _)| command.into()),
    }
}

/// Whether a further word that is no keyword could be an argument of this command. Unknown commands take any number.
pub(crate) fn has_room_after(words: &[Vec<u8>]) -> bool {
    // Asked for each `#tag` in a line, so a long line is not followed again and again.
    const MAX_FOLLOWED: usize = 16;
    let Some((command, args)) = help::resolve(words) else { return true };
    if command.arity > 0 {
        return words.len() < command.arity as usize;
    }
    if args.len() > MAX_FOLLOWED || !command.subcommands.is_empty() {
        return true;
    }
    let syntax = syntax::parse(command.syntax);
    let readings = reading::follow(&syntax, args);
    let takes_value = |reading: &Reading| reading.expected().any(|node| node.kind == Kind::Placeholder);
    readings.iter().any(takes_value) || !readings.iter().any(Reading::is_complete)
}

/// Whether these words would do as a whole command.
pub(crate) fn is_complete(words: &[Vec<u8>]) -> bool {
    const MAX_FOLLOWED: usize = 64;
    help::resolve(words).is_some_and(|(command, args)| {
        args.len() > MAX_FOLLOWED
            || reading::follow(&syntax::parse(command.syntax), args).iter().any(Reading::is_complete)
    })
}

fn hint(words: &[Vec<u8>]) -> String {
    let directive = words.split_first().and_then(|(name, args)| Some((script::directive(name)?.syntax, args)));
    let (syntax, args) = match (help::resolve(words), directive) {
        (Some((command, [])), _) if !command.subcommands.is_empty() => return help::syntax(command),
        (Some((command, args)), _) => (command.syntax, args),
        (None, Some(directive)) => directive,
        (None, None) => return String::new(),
    };
    let syntax = syntax::parse(syntax);
    let readings = reading::follow(&syntax, args);
    let rest = readings.first().map_or(&[][..], |reading| &reading.rest);
    rest.iter().map(|node| node.text).collect::<Vec<_>>().join(" ")
}

fn complete<'k>(menu: &mut Menu, finished: &[Vec<u8>], keys: impl Iterator<Item = &'k [u8]>) {
    let (about_help, words) = match finished {
        [name, topic @ ..] if help::is_help(name) => (true, topic),
        words => (false, words),
    };
    match help::resolve(words) {
        None if words.is_empty() => complete_name(menu, about_help),
        Some((command, [])) if !command.subcommands.is_empty() => {
            for subcommand in help::by_name(command.subcommands.iter()) {
                menu.offer(CompletionKind::Subcommand, help::last_word(subcommand), subcommand.summary);
            }
        }
        Some((command, args)) if !about_help => complete_argument(menu, command, args, keys),
        _ => {}
    }
}

fn complete_name(menu: &mut Menu, about_help: bool) {
    if about_help {
        for group in Group::ALL {
            menu.offer(CompletionKind::Group, &format!("@{}", group.name()), "");
        }
    }
    for command in commands::all() {
        menu.offer(CompletionKind::Command, command.name, command.summary);
    }
    menu.offer(CompletionKind::Command, "help", "Explains a command, or lists a group such as @hash.");
    for directive in DIRECTIVES {
        menu.offer(CompletionKind::Directive, directive.name, directive.summary);
    }
}

fn complete_argument<'k>(menu: &mut Menu, command: &Command, args: &[Vec<u8>], keys: impl Iterator<Item = &'k [u8]>) {
    let syntax = syntax::parse(command.syntax);
    let readings = reading::follow(&syntax, args);
    let likeliest = readings.iter().take_while(|reading| reading.keywords == readings[0].keywords);
    let expected: Vec<_> = likeliest.flat_map(Reading::expected).collect();
    for keyword in expected.iter().filter(|node| node.kind == Kind::Keyword) {
        menu.offer(CompletionKind::Option, keyword.text, "");
    }
    if expected.iter().any(|node| node.names_key()) {
        menu.offer_keys(keys);
    }
    if command.name == "config|get" || (command.name == "config|set" && args.len().is_multiple_of(2)) {
        for setting in glasskey_engine::settings() {
            menu.offer(CompletionKind::Setting, setting, "");
        }
    }
}
