//! Recognising a Lua script that was pasted without the `EVAL` around it.

/// What only a script for Redis has in it.
const SIGNS: [&str; 5] = ["redis.call", "redis.pcall", "redis.register_function", "KEYS[", "ARGV["];

/// Whether a trimmed line starts as Lua does, and as no command does.
pub fn is_statement(line: &str) -> bool {
    let (first, rest) = line.split_once([' ', '\t', '(']).unwrap_or((line, ""));
    let has_sign = || SIGNS.iter().any(|sign| line.contains(sign));
    match first {
        "local" | "return" => !rest.is_empty(),
        // A shell has these too, with a semicolon before its `then` or `do`.
        "if" | "for" | "while" => {
            has_sign() || (!line.contains(';') && (line.ends_with(" then") || line.ends_with(" do")))
        }
        "function" => rest.split(' ').next().is_some_and(|name| name.contains('(')),
        _ => (first.starts_with("redis.") || rest.starts_with("= ")) && has_sign(),
    }
}
