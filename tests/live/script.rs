//! Any command can also be sent from inside a script, whose conversions its reply then goes through.

use glasskey_tests::server::Args;

const PREFIX: [&str; 3] = ["EVAL", "return redis.pcall(unpack(ARGV))", "0"];

pub fn wrap(args: Args) -> Args {
    PREFIX.into_iter().map(Vec::from).chain(args).collect()
}

/// The command that really runs.
pub fn unwrap(args: &[Vec<u8>]) -> &[Vec<u8>] {
    if args[0] == PREFIX[0].as_bytes() { &args[PREFIX.len()..] } else { args }
}
