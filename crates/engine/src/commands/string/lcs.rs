//! The longest common subsequence of two strings, by the textbook table.

use glasskey_structures::work;

use crate::commands::prelude::*;
use crate::keyspace::Access;
use crate::value::Value;

commands! { COMMANDS, String;
    "lcs" lcs, -3, "readonly", (1, 2, 1),
        "key1 key2 [LEN] [IDX] [MINMATCHLEN min-match-len] [WITHMATCHLEN]", "O(N*M) for strings of N and M bytes",
        "Finds the longest sequence of bytes that two strings share in order.";
}

/// `len` bytes that are equal, from `in_a` in one string and `in_b` in the other.
struct Run {
    in_a: usize,
    in_b: usize,
    len: usize,
}

fn lcs(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let keys = [args.bytes()?, args.bytes()?];
    keys.iter().for_each(|key| _ = cx.keys.open(key, Access::Read, cx.env));
    cx.env.trace.deselect();
    let text = |key| match cx.keys.live(cx.session.db, key, cx.env.expiry_clock()).map(|object| &object.value) {
        None => Ok(None),
        Some(Value::Text(text)) => Ok(Some(text.bytes())),
        Some(_) => Err("The specified keys must contain string values"),
    };
    let texts = [text(keys[0])?, text(keys[1])?];
    let [a, b] = [0, 1].map(|nth| texts[nth].as_deref().unwrap_or_default());

    let (mut length_only, mut indexes, mut with_lengths, mut shortest) = (false, false, false, 0);
    while let Some(option) = args.keyword() {
        match option.as_str() {
            "LEN" => length_only = true,
            "IDX" => indexes = true,
            "WITHMATCHLEN" => with_lengths = true,
            "MINMATCHLEN" => shortest = args::saturate(args.integer()?),
            _ => return Err(Error::SYNTAX),
        }
    }
    if length_only && indexes {
        return Err("If you want both the length and indexes, please just use IDX.".into());
    }
    let table_bytes = (a.len() + 1).saturating_mul(b.len() + 1).saturating_mul(size_of::<u32>());
    if table_bytes > cx.env.config.longest_string() {
        return Err("Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len".into());
    }

    work::steps(a.len() * b.len());
    let runs = common_runs(a, b);
    let length = runs.iter().map(|run| run.len).sum();
    if length_only {
        return out.count(length);
    }
    if !indexes {
        return out.bulk(&runs.iter().rev().flat_map(|run| &a[run.in_a..][..run.len]).copied().collect::<Vec<_>>());
    }
    let runs: Vec<_> = runs.into_iter().filter(|run| run.len >= shortest).collect();
    out.map(2)?;
    out.bulk(b"matches")?;
    out.array(runs.len())?;
    for Run { in_a, in_b, len } in runs {
        out.array(2 + usize::from(with_lengths))?;
        for start in [in_a, in_b] {
            out.array(2)?;
            out.count(start)?;
            out.count(start + len - 1)?;
        }
        if with_lengths {
            out.count(len)?;
        }
    }
    out.bulk(b"len")?;
    out.count(length)
}

/// The runs of one longest common subsequence, from the last to the first.
fn common_runs(a: &[u8], b: &[u8]) -> Vec<Run> {
    // Cell (i, j) holds the length of the answer for the first i bytes of `a` and the first j of `b`.
    let cell = |i: usize, j: usize| i * (b.len() + 1) + j;
    let mut table = vec![0u32; cell(a.len(), b.len()) + 1];
    for (i, j) in (1..=a.len()).flat_map(|i| (1..=b.len()).map(move |j| (i, j))) {
        table[cell(i, j)] = match a[i - 1] == b[j - 1] {
            true => table[cell(i - 1, j - 1)] + 1,
            false => table[cell(i - 1, j)].max(table[cell(i, j - 1)]),
        };
    }

    let (mut runs, mut i, mut j) = (Vec::<Run>::new(), a.len(), b.len());
    while i > 0 && j > 0 {
        if a[i - 1] == b[j - 1] {
            let so_far = runs.pop_if(|run| (run.in_a, run.in_b) == (i, j)).map_or(0, |run| run.len);
            (i, j) = (i - 1, j - 1);
            runs.push(Run { in_a: i, in_b: j, len: so_far + 1 });
        } else if table[cell(i - 1, j)] > table[cell(i, j - 1)] {
            i -= 1;
        } else {
            j -= 1;
        }
    }
    runs
}
