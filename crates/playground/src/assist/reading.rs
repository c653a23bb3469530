//! Following typed arguments through a command's syntax.
//!
//! A word can fit in more than one place: in `BLPOP a 5`, the 5 may be a second key or the timeout. So every possible
//! [`Reading`] is carried along, each holding the part of the syntax that is still to come.

use glasskey_engine::commands::syntax::{Kind, Node};
use glasskey_protocol::number::parse_i64;

/// Real syntax lines stay well under this; it only bounds the work.
const MAX_READINGS: usize = 16;

/// After a larger `numkeys`, the hint keeps its `[key ...]` rather than spell out every key.
const MAX_SPELLED_OUT: usize = 16;

pub struct Reading<'a> {
    pub rest: Vec<&'a Node<'a>>,
    /// How many words it took for keywords. `NX` could be a score, but the reading that sees an option is likelier.
    pub keywords: usize,
}

/// The readings of `args`, likeliest first. There are none if the arguments do not fit.
pub fn follow<'a>(syntax: &'a [Node<'a>], args: &[Vec<u8>]) -> Vec<Reading<'a>> {
    let mut readings = vec![Reading { rest: syntax.iter().collect(), keywords: 0 }];
    for arg in args {
        let mut candidates: Vec<_> = readings.iter().flat_map(|reading| reading.after(arg)).collect();
        candidates.sort_by_key(|reading| std::cmp::Reverse(reading.keywords));
        readings.clear();
        for candidate in candidates {
            if readings.len() < MAX_READINGS && readings.iter().all(|kept| kept.rest != candidate.rest) {
                readings.push(candidate);
            }
        }
    }
    readings
}

impl<'a> Reading<'a> {
    /// The keywords and placeholders that may come next.
    pub fn expected(&self) -> impl Iterator<Item = &'a Node<'a>> {
        steps(&self.rest).into_iter().map(|step| step.word)
    }

    pub fn is_complete(&self) -> bool {
        self.rest.iter().all(|node| node.is_optional())
    }

    fn after(&self, arg: &[u8]) -> impl Iterator<Item = Self> {
        steps(&self.rest).into_iter().filter_map(move |Step { word, rest }| match word.kind {
            Kind::Keyword => {
                word.text.as_bytes().eq_ignore_ascii_case(arg).then_some(Self { rest, keywords: self.keywords + 1 })
            }
            _ if word.text.starts_with("num") => Some(Self { rest: spell_out(&rest, arg).unwrap_or(rest), ..*self }),
            _ => Some(Self { rest, ..*self }),
        })
    }
}

/// A word that may come next, and what is left after it.
struct Step<'a> {
    word: &'a Node<'a>,
    rest: Vec<&'a Node<'a>>,
}

fn steps<'a>(nodes: &[&'a Node<'a>]) -> Vec<Step<'a>> {
    let mut found = Vec::new();
    for (index, &node) in nodes.iter().enumerate() {
        // Taking one option leaves those just before it open.
        let still_open = nodes[..index].iter().rev().take_while(|other| node.is_option() && other.is_option()).count();
        let mut after = nodes[index - still_open..index].to_vec();
        after.extend(node.repeats().then_some(node));
        after.extend(&nodes[index + 1..]);
        match &node.kind {
            Kind::Group { choices, .. } => {
                let inner = choices.iter().flat_map(|choice| steps(&choice.iter().collect::<Vec<_>>()));
                found.extend(inner.map(|step| Step { rest: [step.rest, after.clone()].concat(), ..step }));
            }
            _ => found.push(Step { word: node, rest: after }),
        }
        if !node.is_optional() {
            break;
        }
    }
    found
}

/// After a `numkeys` of 3, turns `key [key ...]` or `[key [key ...]]` into `key key key`.
fn spell_out<'a>(rest: &[&'a Node<'a>], count: &[u8]) -> Option<Vec<&'a Node<'a>>> {
    let count = usize::try_from(parse_i64(count)?).ok().filter(|&count| count <= MAX_SPELLED_OUT)?;
    if let Kind::Group { choices, optional: true, .. } = &rest.first()?.kind {
        let key = choices[0].first().filter(|node| node.names_key())?;
        return Some([&vec![key; count], &rest[1..]].concat());
    }
    let (item, from_group) = rest.split_at(rest.iter().position(|node| node.kind != Kind::Placeholder)?);
    let repeats_item = count > 0 && !item.is_empty() && from_group[0].repeats() && !from_group[0].is_option();
    repeats_item.then(|| [&item.repeat(count), &from_group[1..]].concat())
}
