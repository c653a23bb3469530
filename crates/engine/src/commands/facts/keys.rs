//! Which of a command's words are keys. Specs can tell for all but a few, which need their options read.

use crate::commands::Command;

/// A key's index among the words, and what is done to it.
type KeyUse = (usize, &'static str);

impl Command {
    /// The indexes of the keys among `words`, which begin with the command's name. None if the words are malformed.
    pub fn key_positions(&self, words: &[&[u8]]) -> Vec<usize> {
        self.key_uses(words).into_iter().map(|(index, _)| index).collect()
    }

    pub(crate) fn key_uses(&self, words: &[&[u8]]) -> Vec<KeyUse> {
        let has = |from: usize, options: &[&str]| words.iter().skip(from).any(|word| is_among(word, options));
        let flags = match self.name {
            _ if words.len() < 2 => return Vec::new(),
            "sort" => return [(1, "RO access")].into_iter().chain(sort_destination(words)).collect(),
            "sort_ro" => "RO access",
            "set" if has(3, &["GET"]) => "RW access update",
            "set" if has(3, CONDITIONS) => "RW update",
            "set" => "OW update",
            "delex" if has(2, CONDITIONS) => "RW delete",
            "delex" => "RM delete",
            "bitfield" if only_gets_fields(&words[2..]) => "RO access",
            "bitfield" => "RW access update",
            _ => return self.uses_by_specs(words).unwrap_or_default(),
        };
        vec![(1, flags)]
    }

    fn uses_by_specs(&self, words: &[&[u8]]) -> Option<Vec<KeyUse>> {
        let mut uses = Vec::new();
        for spec in self.facts().key_specs.iter().filter(|spec| spec.finds_keys()) {
            uses.extend(spec.positions(words)?.into_iter().map(|index| (index, spec.flags)));
        }
        Some(uses)
    }
}

const CONDITIONS: &[&str] = &["IFEQ", "IFNE", "IFDEQ", "IFDNE"];

fn is_among(word: &[u8], options: &[&str]) -> bool {
    options.iter().any(|option| word.eq_ignore_ascii_case(option.as_bytes()))
}

/// The last `STORE` wins, and another option's argument is not one.
fn sort_destination(words: &[&[u8]]) -> Option<KeyUse> {
    let (mut at, mut destination) = (2, None);
    while at + 1 < words.len() {
        if is_among(words[at], &["STORE"]) {
            destination = Some((at + 1, "OW update"));
        }
        at += 1 + usize::from(is_among(words[at], &["GET", "BY"])) + 2 * usize::from(is_among(words[at], &["LIMIT"]));
    }
    destination
}

fn only_gets_fields(mut operations: &[&[u8]]) -> bool {
    loop {
        operations = match operations {
            [get, _, _, rest @ ..] if is_among(get, &["GET"]) => rest,
            [overflow, _, rest @ ..] if is_among(overflow, &["OVERFLOW"]) => rest,
            rest => return rest.is_empty(),
        }
    }
}
