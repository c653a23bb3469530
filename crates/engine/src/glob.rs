//! The patterns of `KEYS`, `SCAN` and `CONFIG GET`: `*`, `?`, `[a-c]`, `[^a]` and `\` to escape.

/// Redis recurses at each run of stars, and gives up past this depth.
const MOST_STARS: usize = 1000;

/// Takes time proportional to pattern × text at worst: only the latest `*` is ever retried, because whatever an
/// earlier one could have swallowed, the latest can too.
pub fn matches(pattern: &[u8], text: &[u8]) -> bool {
    // Redis lets only the lone star match an empty text.
    if text.is_empty() {
        return matches!(pattern, b"" | b"*");
    }
    let (mut pattern, mut text) = (pattern, text);
    let mut latest_star: Option<(&[u8], &[u8])> = None;
    let mut stars = 0;
    while let [byte, later_text @ ..] = text {
        if let [b'*', after @ ..] = pattern {
            stars += usize::from(after.first().is_some_and(|&next| next != b'*'));
            if stars > MOST_STARS {
                return false;
            }
            (pattern, latest_star) = (after, Some((after, later_text)));
        } else if let Some(after) = match_one(pattern, *byte) {
            (pattern, text) = (after, later_text);
        } else if let Some((after_star, retry)) = latest_star {
            (pattern, text) = (after_star, retry);
            latest_star = retry.get(1..).map(|later| (after_star, later));
        } else {
            return false;
        }
    }
    pattern.iter().all(|&byte| byte == b'*')
}

/// The rest of the pattern, if its first item accepts the byte.
fn match_one(pattern: &[u8], byte: u8) -> Option<&[u8]> {
    let (accepted, rest) = match pattern {
        [] => return None,
        [b'?', rest @ ..] => (true, rest),
        [b'[', b'^', class @ ..] => {
            let (listed, rest) = match_class(class, byte);
            (!listed, rest)
        }
        [b'[', class @ ..] => match_class(class, byte),
        [b'\\', literal, rest @ ..] | [literal, rest @ ..] => (*literal == byte, rest),
    };
    accepted.then_some(rest)
}

/// Whether a class lists the byte, and what follows the class. One that is never closed ends with the pattern.
fn match_class(mut class: &[u8], byte: u8) -> (bool, &[u8]) {
    let mut listed = false;
    loop {
        let (from, to, rest) = match class {
            [] => return (listed, class),
            [b']', rest @ ..] => return (listed, rest),
            [b'\\', literal, rest @ ..] => (literal, literal, rest),
            [from, b'-', to, rest @ ..] => (from, to, rest),
            [literal, rest @ ..] => (literal, literal, rest),
        };
        // Redis compares signed bytes, and takes a range in either direction.
        let (from, to) = (*from as i8, *to as i8);
        listed |= (from.min(to)..=from.max(to)).contains(&(byte as i8));
        class = rest;
    }
}
