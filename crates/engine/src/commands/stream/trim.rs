//! `XTRIM`, and the options for trimming that `XADD` shares with it.

use super::{Trace, ids};
use crate::args::Keyword;
use crate::commands::prelude::*;
use crate::config::Setting;
use crate::context::Env;
use crate::value::stream::{Id, Node, References, Stream, Threshold, Trim};

commands! { COMMANDS, Stream;
    "xtrim" xtrim, -4, "write", (1, 1, 1),
        "key <MAXLEN|MINID> [<=|~>] threshold [LIMIT count] [<KEEPREF|DELREF|ACKED>]", "O(N) for N entries removed",
        "Removes the oldest entries, down to a length or an ID. With ~ it removes whole nodes only.";
}

/// Unless told otherwise, an approximate trim removes about this many nodes at most, so that it never takes long.
const NODES_AT_ONCE: u64 = 100;

#[derive(Default)]
pub struct TrimOptions {
    threshold: Option<Threshold>,
    /// If there is a `~`, how many arguments there are from it on.
    tilde_from_end: Option<usize>,
    limit: Option<u64>,
    references: Option<References>,
}

pub fn references_named(word: &Keyword) -> Option<References> {
    match word.as_str() {
        "KEEPREF" => Some(References::Keep),
        "DELREF" => Some(References::Delete),
        "ACKED" => Some(References::Acked),
        _ => None,
    }
}

impl TrimOptions {
    /// Reads the rest of the option that `word` begins, and says whether it was one of these.
    pub fn read(&mut self, word: &Keyword, args: &mut Args) -> Result<bool> {
        match word.as_str() {
            name @ ("MAXLEN" | "MINID") if !args.is_empty() => {
                if self.threshold.is_some() {
                    return Err("syntax error, MAXLEN and MINID options at the same time are not compatible".into());
                }
                if args.len() > 1 && !args.flag("=") {
                    self.tilde_from_end = Some(args.len()).filter(|_| args.flag("~"));
                }
                self.threshold = Some(match name {
                    "MAXLEN" => Threshold::MaxLen(not_negative(args, "The MAXLEN argument must be >= 0.")?),
                    _ => Threshold::MinId(ids::exact(args.bytes()?)?),
                });
            }
            "LIMIT" if !args.is_empty() => self.limit = Some(not_negative(args, "The LIMIT argument must be >= 0.")?),
            _ if self.references.is_none() && references_named(word).is_some() => {
                self.references = references_named(word);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The trim that the options describe, if any.
    pub fn finish(&self, is_required: bool, env: &Env) -> Result<Option<Trim>> {
        if self.threshold.is_none() && self.limit.is_some_and(|limit| limit > 0) {
            return Err("syntax error, LIMIT cannot be used without specifying a trimming strategy".into());
        }
        if self.threshold.is_none() && is_required {
            return Err("syntax error, XTRIM must be called with a trimming strategy".into());
        }
        let approximate = self.tilde_from_end.is_some();
        let limit = match (self.limit, env.config.get(Setting::StreamNodeEntries) as u64) {
            // A logged trim has been made exact, and its limit has already had its effect.
            _ if env.persistence.is_replaying => u64::MAX,
            (Some(_), _) if !approximate => {
                return Err("syntax error, LIMIT cannot be used without the special ~ option".into());
            }
            (Some(0), _) => u64::MAX,
            (Some(limit), _) => limit,
            (None, _) if !approximate => u64::MAX,
            (None, 0) => 10_000,
            (None, node_entries) => node_entries.saturating_mul(NODES_AT_ONCE).min(1_000_000),
        };
        Ok(self.threshold.map(|threshold| Trim { threshold, approximate, limit }))
    }

    /// Returns how many entries went, and how to say exactly what an approximate trim came to.
    pub fn apply(&self, trim: Trim, stream: &mut Stream, trace: &mut Trace) -> (usize, Option<Exact>) {
        let removed = stream.trim(trim, self.references.unwrap_or_default(), trace);
        let exact = self.tilde_from_end.map(|tilde_from_end| {
            let threshold = match trim.threshold {
                Threshold::MaxLen(_) => stream.entries.len().to_string(),
                Threshold::MinId(_) => {
                    stream.entries.nodes().values().next().map_or(Id::MAX, Node::master_id).to_string()
                }
            };
            Exact { tilde_from_end, threshold }
        });
        (removed as usize, exact)
    }
}

/// Where an approximate trim stops depends on the sizes of nodes, which may differ when the log is replayed.
pub struct Exact {
    tilde_from_end: usize,
    threshold: String,
}

impl Exact {
    pub fn rewrite(&self, words: &mut [Vec<u8>]) {
        let tilde = words.len() - self.tilde_from_end;
        (words[tilde], words[tilde + 1]) = ("=".into(), self.threshold.as_str().into());
    }
}

fn not_negative(args: &mut Args, error: &'static str) -> Result<u64> {
    u64::try_from(args.integer()?).map_err(|_| error.into())
}

fn xtrim(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let sent = args.clone();
    let (key, mut options) = (args.bytes()?, TrimOptions::default());
    while let Some(word) = args.keyword() {
        options.read(&word, args)?.then_some(()).ok_or(Error::SYNTAX)?;
    }
    let trim = options.finish(true, cx.env)?;
    let Some((stream, trim)) = cx.keys.write::<Stream>(key, cx.env)?.zip(trim) else { return out.count(0) };
    let (removed, exact) = options.apply(trim, stream, &mut cx.env.trace);
    if removed > 0 {
        cx.changed_elements(key, "xtrim", removed);
        if let Some(exact) = exact {
            cx.log_as(|| super::log::edited(sent, |words| exact.rewrite(words)));
        }
    } else {
        // A node of tombstones may have gone.
        cx.keys.remeasure(key);
    }
    out.count(removed)
}
