//! The command table's syntax lines, such as `key [NX|XX] score member [score member ...]`, as trees.

/// One word, or one pair of brackets.
#[derive(Debug, PartialEq, Eq)]
pub struct Node<'a> {
    /// As it is written in the syntax line.
    pub text: &'a str,
    pub kind: Kind<'a>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    /// Typed as it stands, in any case.
    Keyword,
    Placeholder,
    Group {
        choices: Vec<Vec<Node<'a>>>,
        optional: bool,
        repeats: bool,
    },
}

impl Node<'_> {
    pub fn names_key(&self) -> bool {
        matches!(self.text, "key" | "key1" | "key2" | "newkey" | "source" | "destination")
    }

    pub fn is_optional(&self) -> bool {
        matches!(self.kind, Kind::Group { optional: true, .. })
    }

    pub fn repeats(&self) -> bool {
        matches!(self.kind, Kind::Group { repeats: true, .. })
    }

    /// An optional part that a keyword announces. Redis takes a run of these in any order.
    pub fn is_option(&self) -> bool {
        self.is_optional() && self.starts_with_keyword()
    }

    fn starts_with_keyword(&self) -> bool {
        match &self.kind {
            Kind::Keyword => true,
            Kind::Placeholder => false,
            Kind::Group { choices, .. } => {
                choices.iter().all(|nodes| nodes.first().is_some_and(Node::starts_with_keyword))
            }
        }
    }
}

pub fn parse(mut syntax: &str) -> Vec<Node<'_>> {
    sequence(&mut syntax)
}

/// Reads nodes up to a `|`, a `...` or a closing bracket.
fn sequence<'a>(rest: &mut &'a str) -> Vec<Node<'a>> {
    let mut nodes = Vec::new();
    loop {
        let start = rest.trim_start();
        *rest = start;
        if start.is_empty() || start.starts_with(['|', ']', '>']) || start.starts_with("...") {
            return nodes;
        }
        let kind = if start.starts_with(['[', '<']) { group(rest) } else { word(rest) };
        nodes.push(Node { text: &start[..start.len() - rest.len()], kind });
    }
}

fn group<'a>(rest: &mut &'a str) -> Kind<'a> {
    let optional = rest.starts_with('[');
    *rest = &rest[1..];
    let mut choices = vec![sequence(rest)];
    while eat(rest, "|") {
        choices.push(sequence(rest));
    }
    let repeats = eat(rest, "...");
    eat(rest, if optional { "]" } else { ">" });
    Kind::Group { choices, optional, repeats }
}

fn word<'a>(rest: &mut &'a str) -> Kind<'a> {
    let (word, after) = rest.split_at(rest.find([' ', '|', '[', ']', '<', '>']).unwrap_or(rest.len()));
    *rest = after;
    if word.contains(|c: char| c.is_ascii_lowercase()) { Kind::Placeholder } else { Kind::Keyword }
}

fn eat(rest: &mut &str, token: &str) -> bool {
    rest.strip_prefix(token).map(|after| *rest = after).is_some()
}
