//! Matching a pattern by backtracking, which can take exponential time and so counts its steps.
//!
//! Each repetition leaves a *choice* on a list, and a failure goes back to the latest. Captures need no undoing: the
//! items are passed in order, so going forward again overwrites them.

use std::ops::Range;

use super::pattern::{Item, Pattern};

#[derive(Clone)]
pub enum Capture {
    Text(Range<usize>),
    Position(usize),
}

pub struct Match {
    pub whole: Range<usize>,
    pub captures: Vec<Capture>,
}

/// A repetition that could have ended elsewhere.
struct Choice {
    item: usize,
    /// Where it ends now.
    end: usize,
    /// The earliest that it may end.
    earliest: usize,
}

pub struct Matcher<'a> {
    pattern: &'a Pattern,
    subject: &'a [u8],
    captures: Vec<Capture>,
    choices: Vec<Choice>,
    pub steps: u64,
    /// Past this many steps nothing matches, and the caller's charge for them stops the script.
    max_steps: u64,
}

type Matched<T> = Result<Option<T>, &'static str>;

impl<'a> Matcher<'a> {
    pub fn new(pattern: &'a Pattern, subject: &'a [u8], max_steps: u64) -> Self {
        let captures = vec![Capture::Position(0); pattern.captures];
        Self { pattern, subject, captures, choices: Vec::new(), steps: 0, max_steps }
    }

    /// The first match that starts at or after `from`.
    pub fn find(&mut self, from: usize) -> Matched<Match> {
        let last_start = if self.pattern.anchored { from.min(self.subject.len()) } else { self.subject.len() };
        for start in from..=last_start {
            if let Some(end) = self.match_at(start)? {
                return Ok(Some(Match { whole: start..end, captures: std::mem::take(&mut self.captures) }));
            }
            if self.steps > self.max_steps {
                break;
            }
        }
        Ok(None)
    }

    fn match_at(&mut self, mut at: usize) -> Matched<usize> {
        let mut item = 0;
        while item < self.pattern.items.len() {
            self.steps += 2;
            let moved = self.advance(item, at)?.map(|end| (item, end)).or_else(|| self.backtrack());
            let Some((matched, end)) = moved.filter(|_| self.steps <= self.max_steps) else { return Ok(None) };
            (item, at) = (matched + 1, end);
        }
        Ok(Some(at))
    }

    /// Where one item ends if it starts at `at`.
    fn advance(&mut self, item: usize, at: usize) -> Matched<usize> {
        let rest = &self.subject[at..];
        let len = match self.pattern.items[item] {
            Item::Greedy { ref class, least, most } => {
                let len = rest.iter().take(most).take_while(|&&byte| class.contains(byte)).count();
                self.steps += len as u64 / 2;
                if len > least {
                    self.choices.push(Choice { item, end: at + len, earliest: at + least });
                }
                (len >= least).then_some(len)
            }
            Item::Lazy(_) => {
                self.choices.push(Choice { item, end: at, earliest: at });
                Some(0)
            }
            Item::Open(index) | Item::Position(index) => {
                self.captures[index] = Capture::Position(at);
                Some(0)
            }
            Item::Close(index) => {
                let (Capture::Position(start) | Capture::Text(Range { start, .. })) = self.captures[index];
                self.captures[index] = Capture::Text(start..at);
                Some(0)
            }
            Item::Again(index) => match self.captures[index].clone() {
                Capture::Text(text) => {
                    self.steps += text.len() as u64 / 16;
                    rest.starts_with(&self.subject[text.clone()]).then_some(text.len())
                }
                Capture::Position(_) => None,
            },
            Item::Balanced(open, close) if rest.first() == Some(&open) => {
                let len = balanced_len(rest, open, close);
                self.steps += len.unwrap_or(rest.len()) as u64 / 2;
                len
            }
            Item::Balanced(..) => None,
            Item::Frontier(ref class) => {
                let (before, after) = (self.subject[..at].last().unwrap_or(&0), rest.first().unwrap_or(&0));
                (!class.contains(*before) && class.contains(*after)).then_some(0)
            }
            Item::End => rest.is_empty().then_some(0),
            Item::Fault(message) => return Err(message),
        };
        Ok(len.map(|len| at + len))
    }

    /// Moves the end of the latest repetition that can still move, and gives that item and its new end.
    fn backtrack(&mut self) -> Option<(usize, usize)> {
        loop {
            let choice = self.choices.last_mut()?;
            let next = match &self.pattern.items[choice.item] {
                Item::Lazy(class) => {
                    self.subject.get(choice.end).filter(|&&byte| class.contains(byte)).map(|_| choice.end + 1)
                }
                _ => (choice.end > choice.earliest).then(|| choice.end - 1),
            };
            if let Some(end) = next {
                choice.end = end;
                return Some((choice.item, end));
            }
            self.choices.pop();
        }
    }
}

/// `text` starts with `open`.
fn balanced_len(text: &[u8], open: u8, close: u8) -> Option<usize> {
    let mut depth = 1;
    let closes_all = |&byte: &u8| {
        depth += if byte == close { -1 } else { i32::from(byte == open) };
        depth == 0
    };
    text[1..].iter().position(closes_all).map(|inside| inside + 2)
}
