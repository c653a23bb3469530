//! Comments with which a tutorial says that the lines below are for another terminal.

const NOUNS: [&str; 11] =
    ["client", "terminal", "session", "connection", "window", "客户端", "终端", "会话", "连接", "窗口", "客戶端"];
const ORDINALS: [&str; 5] = ["another", "other", "second", "另一个", "第二个"];
/// A longer line is prose, which may mention a client in passing.
const MAX_BYTES: usize = 120;

/// Whether it names a client other than the first: `client 2`, `Session B`, `客户端2`, `another terminal`.
pub fn names_another(comment: &str) -> bool {
    if comment.len() > MAX_BYTES {
        return false;
    }
    let text = comment.to_ascii_lowercase();
    let mut mentions = NOUNS.iter().flat_map(|noun| text.match_indices(noun));
    mentions.any(|(at, noun)| {
        let mut after = text[at + noun.len()..].trim_start_matches([' ', '#', '-', '_']).chars();
        let is_numbered = matches!(after.next(), Some('2'..='9' | 'b' | 'c' | '二'))
            && !after.next().is_some_and(|next| next.is_ascii_alphanumeric());
        is_numbered || ORDINALS.iter().any(|ordinal| text[..at].trim_end().ends_with(ordinal))
    })
}
