//! What the commands share that pop from the first of several keys: `LMPOP`, `ZMPOP`, `BLPOP`, `BZPOPMIN` and their kin.

use super::prelude::*;

pub struct MultiPop<'a> {
    pub keys: &'a [&'a [u8]],
    /// Whether to pop from the right, or the highest.
    pub far_end: bool,
    pub count: usize,
}

impl<'a> MultiPop<'a> {
    /// Reads `numkeys key [key ...] <near|far> [COUNT count]`.
    pub fn read(args: &mut Args<'a>, near: &str, far: &str) -> Result<Self> {
        let key_count = args.count(1, "numkeys should be greater than 0")?;
        let keys = args.take(key_count).ok_or(Error::SYNTAX)?;
        let far_end = args.choice(near, far)?;
        let count = if args.flag("COUNT") { args.count(1, "count should be greater than 0")? } else { 1 };
        args.end()?;
        Ok(Self { keys, far_end, count })
    }
}

/// Pops from the first of the keys that exists. If none does, a command with a `timeout` waits, and any other gives up.
pub fn pop_first<T: Kind>(
    cx: &mut Cx,
    keys: &[&[u8]],
    timeout: Option<&[u8]>,
    out: &mut Out,
    pop: impl FnOnce(&mut Cx, &[u8], &mut Out) -> Result,
) -> Result {
    let deadline = timeout.map(|seconds| cx.deadline_in(seconds)).transpose()?;
    for key in keys {
        if cx.keys.write::<T>(key, cx.env)?.is_some() {
            return pop(cx, key, out);
        }
    }
    match deadline {
        Some(deadline) => cx.block_on(keys, T::NAME, deadline, out),
        None => out.null_array(),
    }
}
