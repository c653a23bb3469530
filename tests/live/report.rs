//! Cuts a failing episode down to the few commands that matter, and writes them as a transcript.

use glasskey_protocol::text::argument;

use crate::pair::{Difference, Pair, Reference, Script};

const LONGEST_REPLY: usize = 600;

pub fn shortest(redis: &mut Reference, seed: u64, mut script: Script, mut difference: Difference) -> String {
    // Tries to do without long runs of commands first, then shorter ones.
    for run in [32, 8, 2, 1, 1] {
        let mut start = 0;
        while start < script.len() {
            let mut shorter = script.clone();
            shorter.drain(start..script.len().min(start + run));
            let mut pair = Pair::new(redis, seed);
            match shorter.into_iter().try_for_each(|(client, args)| pair.run(client, args)) {
                Err(still) if pair.script.len() < script.len() => (script, difference) = (pair.script.clone(), still),
                _ => start += run,
            }
        }
    }

    let mut lines = vec![format!("# Seed {seed}"), "> CONFIG SET rdbcompression no".into()];
    for (client, args) in script {
        lines.push(format!("{}> {}", if client == 1 { String::new() } else { client.to_string() }, line(&args)));
    }
    let Difference { args, redis, engine } = difference;
    let [redis, engine] = [redis, engine].map(|reply| reply.chars().take(LONGEST_REPLY).collect::<String>());
    lines.push(format!("-- {} gives, on Redis\n{redis}\n-- and on the engine\n{engine}", line(&args)));
    lines.join("\n")
}

fn line(args: &[Vec<u8>]) -> String {
    let word = |arg: &Vec<u8>| match arg.len() {
        len @ 20.. if arg.iter().all(|&byte| byte == b'w') => format!("{{w*{len}}}"),
        _ => argument(arg),
    };
    args.iter().map(word).collect::<Vec<_>>().join(" ")
}
