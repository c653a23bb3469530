//! Gathering the words that could stand at the caret.

use glasskey_protocol::text::argument;
use serde::Serialize;

pub const MAX_COMPLETIONS: usize = 50;

/// A key longer than this is no use in a menu.
const MAX_KEY_LEN: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Completion {
    /// Ready to insert, in quotes if it needs them.
    pub text: String,
    pub kind: CompletionKind,
    /// The summary of a command or directive, and otherwise empty.
    pub detail: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum CompletionKind {
    Command,
    Subcommand,
    Option,
    Key,
    Setting,
    /// `@hash`, after `HELP`.
    Group,
    Directive,
}

/// The first [`MAX_COMPLETIONS`] candidates that start with what is typed.
pub struct Menu<'a> {
    typed: &'a [u8],
    /// Someone who types `zadd` gets `nx`, not `NX`.
    lower_case: bool,
    pub completions: Vec<Completion>,
    pub overflowed: bool,
}

impl<'a> Menu<'a> {
    /// `previous` is an earlier word whose case to follow while `typed` is empty.
    pub fn new(typed: &'a [u8], previous: &[u8]) -> Self {
        let sample = if typed.is_empty() { previous } else { typed };
        let lower_case = sample.iter().any(u8::is_ascii_lowercase) && !sample.iter().any(u8::is_ascii_uppercase);
        Self { typed, lower_case, completions: Vec::new(), overflowed: false }
    }

    /// Offers a word that Redis takes in any case.
    pub fn offer(&mut self, kind: CompletionKind, word: &str, detail: &'static str) {
        if !word.as_bytes().get(..self.typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(self.typed)) {
            return;
        }
        let is_keyword = matches!(kind, CompletionKind::Command | CompletionKind::Subcommand | CompletionKind::Option);
        let text = if is_keyword && !self.lower_case { word.to_ascii_uppercase() } else { word.to_ascii_lowercase() };
        self.add(Completion { text, kind, detail });
    }

    /// Stops at one more than fits, so that a million keys are not all sorted for a menu.
    pub fn offer_keys<'k>(&mut self, keys: impl Iterator<Item = &'k [u8]>) {
        let matching = keys.filter(|key| key.starts_with(self.typed) && key.len() <= MAX_KEY_LEN);
        let mut keys: Vec<_> = matching.take(MAX_COMPLETIONS + 1).collect();
        keys.sort_unstable();
        for key in keys {
            self.add(Completion { text: argument(key), kind: CompletionKind::Key, detail: "" });
        }
    }

    fn add(&mut self, completion: Completion) {
        if self.completions.len() == MAX_COMPLETIONS {
            self.overflowed = true;
        } else if self.completions.iter().all(|other| other.text != completion.text) {
            self.completions.push(completion);
        }
    }
}
