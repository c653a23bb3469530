//! A Lua pattern, read into a flat list of items. Patterns have no alternatives and repeat only single bytes.

use glasskey_protocol::text::is_space;

const MAX_CAPTURES: usize = 32;

pub struct Pattern {
    pub anchored: bool,
    pub items: Vec<Item>,
    pub captures: usize,
    /// Whether a `(` is never closed.
    pub has_open_capture: bool,
}

pub enum Item {
    /// From `least` to `most` bytes of a class, trying the most first.
    Greedy {
        class: Class,
        least: usize,
        most: usize,
    },
    /// Any number of bytes of a class, trying the fewest first.
    Lazy(Class),
    Open(usize),
    Close(usize),
    Position(usize),
    /// The same text as an earlier capture.
    Again(usize),
    Balanced(u8, u8),
    /// Between a byte outside the class and one inside.
    Frontier(Class),
    End,
    /// Lua reports a fault in a pattern only if a match gets that far.
    Fault(&'static str),
}

pub enum Class {
    Any,
    Byte(u8),
    /// The byte after a `%`.
    Escaped(u8),
    Set(Box<[bool; 256]>),
}

impl Class {
    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        match self {
            Self::Any => true,
            Self::Byte(own) => byte == *own,
            Self::Escaped(letter) => is_in_named_class(byte, *letter),
            Self::Set(members) => members[usize::from(byte)],
        }
    }
}

/// A capital letter names the complement. What names no class stands for itself.
fn is_in_named_class(byte: u8, letter: u8) -> bool {
    let is_in = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => is_space(byte),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == letter,
    };
    is_in != letter.is_ascii_uppercase()
}

struct Reader<'a> {
    rest: &'a [u8],
    captures: usize,
    /// The captures that have been opened and not closed.
    open: Vec<usize>,
}

type Read<T> = Result<T, &'static str>;

impl Pattern {
    pub fn read(text: &[u8], may_anchor: bool) -> Self {
        let anchored = may_anchor && text.starts_with(b"^");
        let mut reader = Reader { rest: &text[usize::from(anchored)..], captures: 0, open: Vec::new() };
        let mut items = Vec::new();
        while !reader.rest.is_empty() && !matches!(items.last(), Some(Item::Fault(_))) {
            items.push(reader.item().unwrap_or_else(Item::Fault));
        }
        Self { anchored, items, captures: reader.captures, has_open_capture: !reader.open.is_empty() }
    }
}

impl Reader<'_> {
    fn item(&mut self) -> Read<Item> {
        let (item, len) = match *self.rest {
            [b'(', b')', ..] => (Item::Position(self.new_capture()?), 2),
            [b'(', ..] => {
                self.open.push(self.captures);
                (Item::Open(self.new_capture()?), 1)
            }
            [b')', ..] => (Item::Close(self.open.pop().ok_or("invalid pattern capture")?), 1),
            [b'$'] => (Item::End, 1),
            [b'%', b'b', open, close, ..] => (Item::Balanced(open, close), 4),
            [b'%', b'b', ..] => return Err("unbalanced pattern"),
            [b'%', b'f', b'[', ..] => {
                self.rest = &self.rest[2..];
                (Item::Frontier(self.class()?), 0)
            }
            [b'%', b'f', ..] => return Err("missing '[' after '%f' in pattern"),
            [b'%', digit @ b'0'..=b'9', ..] => {
                let index = usize::from(digit.wrapping_sub(b'1'));
                let is_closed = index < self.captures && !self.open.contains(&index);
                (is_closed.then_some(Item::Again(index)).ok_or("invalid capture index")?, 2)
            }
            _ => match (self.class()?, self.rest.first()) {
                (class, Some(b'*')) => (Item::Greedy { class, least: 0, most: usize::MAX }, 1),
                (class, Some(b'+')) => (Item::Greedy { class, least: 1, most: usize::MAX }, 1),
                (class, Some(b'?')) => (Item::Greedy { class, least: 0, most: 1 }, 1),
                (class, Some(b'-')) => (Item::Lazy(class), 1),
                (class, _) => (Item::Greedy { class, least: 1, most: 1 }, 0),
            },
        };
        self.rest = &self.rest[len..];
        Ok(item)
    }

    fn new_capture(&mut self) -> Read<usize> {
        self.captures += 1;
        if self.captures > MAX_CAPTURES { Err("too many captures") } else { Ok(self.captures - 1) }
    }

    fn class(&mut self) -> Read<Class> {
        let (class, len) = match *self.rest {
            [b'.', ..] => (Class::Any, 1),
            [b'%', letter, ..] => (Class::Escaped(letter), 2),
            [b'%'] | [] => return Err("malformed pattern (ends with '%')"),
            [b'[', ..] => return self.set(),
            [byte, ..] => (Class::Byte(byte), 1),
        };
        self.rest = &self.rest[len..];
        Ok(class)
    }

    /// `[…]` or `[^…]`, whose first member may be `]`.
    fn set(&mut self) -> Read<Class> {
        let negated = self.rest.starts_with(b"[^");
        let text = &self.rest[1 + usize::from(negated)..];
        let mut end = 0;
        while end == 0 || text.get(end) != Some(&b']') {
            end += if *text.get(end).ok_or("malformed pattern (missing ']')")? == b'%' { 2 } else { 1 };
        }
        self.rest = &text[end + 1..];

        let (mut members, mut listed) = (Box::new([negated; 256]), &text[..end]);
        let mut add = |byte: u8| members[usize::from(byte)] = !negated;
        loop {
            let len = match *listed {
                [] => break,
                [b'%', letter, ..] => {
                    (0..=u8::MAX).filter(|&byte| is_in_named_class(byte, letter)).for_each(&mut add);
                    2
                }
                [low, b'-', high, ..] => {
                    (low..=high).for_each(&mut add);
                    3
                }
                [byte, ..] => {
                    add(byte);
                    1
                }
            };
            listed = &listed[len..];
        }
        Ok(Class::Set(members))
    }
}
