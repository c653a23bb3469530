//! Makes up a command from the syntax in the engine's own table, so that a new option is compared without an edit here.

use glasskey_engine::commands::Command;
use glasskey_tests::server::Args;

use crate::values::Values;

enum Part {
    /// A literal in upper case, or a placeholder in lower case.
    Word(&'static str),
    /// `<a|b>`, `[a|b]` or `[a ...]`.
    Group { choices: Vec<Vec<Part>>, optional: bool, repeats: bool },
}

/// Reads choices up to the closing bracket, and tells whether they ended with `...`.
fn parse(text: &mut &'static str) -> (Vec<Vec<Part>>, bool) {
    let (mut choices, mut parts, mut repeats) = (Vec::new(), Vec::new(), false);
    while !text.is_empty() {
        let (token, rest) = text.split_at(text.find([' ', '[', ']', '<', '>', '|']).unwrap_or(text.len()).max(1));
        *text = rest;
        match token {
            " " => {}
            "]" | ">" => break,
            "|" => choices.push(std::mem::take(&mut parts)),
            "..." => repeats = true,
            "[" | "<" => {
                let (choices, repeats) = parse(text);
                parts.push(Part::Group { choices, optional: token == "[", repeats });
            }
            word => parts.push(Part::Word(word)),
        }
    }
    choices.push(parts);
    (choices, repeats)
}

/// Mostly a valid command; now and then one with options repeated, moved, cut short or followed by nonsense.
pub fn make_up(command: &'static Command, values: &mut Values) -> Args {
    let (choices, _) = parse(&mut { command.syntax });
    let mut writer = Writer { command: command.name, values, words: Vec::new(), count_at: None, items: 0 };
    let mut options = Vec::new();
    for part in &choices[0] {
        let start = writer.words.len();
        writer.write(part);
        if matches!(part, Part::Group { optional: true, repeats: false, .. }) {
            let end = writer.words.len();
            // A second helping may repeat the option or conflict with it.
            if writer.values.one_in(12) {
                writer.write(part);
            }
            options.push(start..end);
        }
    }

    let Writer { mut words, values, .. } = writer;
    if let Some(option) = values.rng.choice(options).filter(|_| values.one_in(6)) {
        words[option.start..].rotate_left(option.len());
    }
    match values.rng.u8(..40) {
        0 => drop(words.pop()),
        1 => words.push(values.pick(&["bogus", "NX", "COUNT", "WITHSCORES", "FIELDS", "LIMIT", "EX"])),
        _ => {}
    }
    command.name.split('|').map(|name| name.to_uppercase().into()).chain(words).collect()
}

struct Writer<'a> {
    command: &'static str,
    values: &'a mut Values,
    words: Args,
    /// Where a `numkeys` or `numfields` stands, while the items that it counts are being written.
    count_at: Option<usize>,
    /// How many items that was, which is also how many weights belong with them.
    items: usize,
}

impl Writer<'_> {
    fn write(&mut self, part: &Part) {
        match part {
            Part::Word("numkeys" | "numfields" | "numids") => {
                self.count_at = Some(self.words.len());
                self.words.push(Vec::new());
            }
            Part::Word(word) if word.starts_with(char::is_lowercase) => {
                let value = self.values.for_placeholder(self.command, word, &self.words);
                self.words.push(value);
            }
            Part::Word(word) if self.values.one_in(10) => self.words.push(word.to_lowercase().into()),
            Part::Word(word) => self.words.push((*word).into()),
            Part::Group { choices, optional, repeats } => {
                let times = match (optional, repeats) {
                    (_, true) => self.repetitions(&choices[0]),
                    (true, false) => usize::from(self.values.rng.u8(..5) < 2),
                    (false, false) => 1,
                };
                for _ in 0..times {
                    self.values.rng.choice(choices).unwrap().iter().for_each(|part| self.write(part));
                }
            }
        }
    }

    fn repetitions(&mut self, parts: &[Part]) -> usize {
        let matches_keys = self.command.starts_with("xread") && matches!(parts, [Part::Word("id")]);
        if (matches_keys || matches!(parts, [Part::Word("weight")])) && !self.values.one_in(10) {
            return self.items.saturating_sub(1);
        }
        let times = if self.values.one_in(10) { self.values.rng.usize(..9) } else { self.values.rng.usize(..3) };
        self.items = 1 + times;
        if let Some(at) = self.count_at.take() {
            self.words[at] = if self.values.one_in(15) { self.values.integer() } else { self.items.to_string().into() };
        }
        times
    }
}
