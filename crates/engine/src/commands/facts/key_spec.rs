//! A rule that finds some of a command's keys among its words, and says what is done to them.

use glasskey_protocol::number::parse_i64;

pub struct KeySpec {
    /// Such as `RW access delete`.
    pub flags: &'static str,
    pub begin: Begin,
    pub extent: Extent,
}

#[derive(Clone, Copy)]
pub enum Begin {
    Index(i64),
    /// After a keyword, which is looked for from an index on.
    After(&'static str, i64),
    Unknown,
}

#[derive(Clone, Copy)]
pub enum Extent {
    /// `last` counts from the beginning, or if negative from the end. With a `share` of 2, only the first half of the
    /// remaining words is considered.
    Range {
        last: i64,
        step: i64,
        share: i64,
    },
    /// One word says how many keys there are. Both offsets count from the beginning.
    Counted {
        count_at: i64,
        first: i64,
        step: i64,
    },
    Unknown,
}

impl KeySpec {
    /// Reads `flags: begin: extent`, such as `RO access: keyword STREAMS 1: range -1 1 2`.
    pub fn parse(text: &'static str) -> Option<Self> {
        let (flags, rest) = text.split_once(": ")?;
        let (begin, extent) = rest.split_once(": ")?;
        let words = |text: &'static str| text.split(' ').collect::<Vec<_>>();
        let number = |word: &str| parse_i64(word.as_bytes());
        let begin = match words(begin)[..] {
            ["index", index] => Begin::Index(number(index)?),
            ["keyword", keyword, from] => Begin::After(keyword, number(from)?),
            _ => Begin::Unknown,
        };
        let extent = match words(extent)[..] {
            ["range", a, b, c] => Extent::Range { last: number(a)?, step: number(b)?, share: number(c)? },
            ["keynum", a, b, c] => Extent::Counted { count_at: number(a)?, first: number(b)?, step: number(c)? },
            _ => Extent::Unknown,
        };
        Some(Self { flags, begin, extent })
    }

    /// Shard channels have specs too, because a cluster routes them as it does keys.
    pub fn finds_keys(&self) -> bool {
        self.flags != "not_key"
    }

    /// The indexes of its keys, or `None` if the words do not fit the rule.
    pub fn positions(&self, words: &[&[u8]]) -> Option<Vec<usize>> {
        let len = words.len() as i64;
        let begin = match self.begin {
            Begin::Index(index) => index,
            Begin::After(keyword, from) => {
                let found = (from..len - 1).find(|&at| words[at as usize].eq_ignore_ascii_case(keyword.as_bytes()));
                let Some(at) = found else { return Some(Vec::new()) };
                at + 1
            }
            Begin::Unknown => return None,
        };
        let (first, last, step) = match self.extent {
            Extent::Range { last: offset @ 0.., step, .. } => (begin, begin + offset, step),
            Extent::Range { last, step, share } => (begin, begin + (len - begin) / share.max(1) + last, step),
            Extent::Counted { count_at, first, step } => {
                let count =
                    parse_i64(words.get((begin + count_at) as usize)?).filter(|count| (1..len).contains(count))?;
                (begin + first, begin + first + (count - 1) * step, step)
            }
            Extent::Unknown => return None,
        };
        (first..len).contains(&last).then(|| (first as usize..=last as usize).step_by(step as usize).collect())
    }
}
