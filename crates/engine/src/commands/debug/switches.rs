//! Switches that make the server easier to test.

use glasskey_protocol::number::parse_double;

use crate::commands::prelude::*;
use crate::config::parse_memory;

/// A node's size must fit 32 bits, with room to spare.
const LARGEST_THRESHOLD: u64 = (1 << 32) - (1 << 20);
const LONGEST_SLEEP_SECONDS: f64 = 365.0 * 86_400.0;

/// As C's `atoi` reads it: whatever does not start with a number other than 0 is off.
pub fn is_on(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let digits = text.strip_prefix(b"-").or(text.strip_prefix(b"+")).unwrap_or(text);
    digits.iter().take_while(|byte| byte.is_ascii_digit()).any(|&digit| digit != b'0')
}

pub fn active_expiry(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.env.active_expiry = is_on(args.bytes()?);
    out.ok()
}

pub fn expired_access(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.env.expiry_suspended = is_on(args.bytes()?);
    out.ok()
}

pub fn script_freedom(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.env.scripts.allows_any_command = is_on(args.bytes()?);
    out.ok()
}

pub fn resizing(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.keys.allow_resizing(is_on(args.bytes()?));
    out.ok()
}

pub fn pause_ticks(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.env.debugging.ticks_paused = is_on(args.bytes()?);
    out.ok()
}

pub fn plain_threshold(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let bytes = parse_memory(args.bytes()?).filter(|&bytes| bytes <= LARGEST_THRESHOLD);
    let bytes = bytes.ok_or("argument must be a memory value bigger than 1 and smaller than 4gb")?;
    cx.env.debugging.plain_threshold = (bytes > 0).then_some(bytes);
    out.ok()
}

/// What is not a positive number is no sleep at all.
pub fn sleep(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let seconds = parse_double(args.bytes()?).unwrap_or(0.0);
    if seconds > LONGEST_SLEEP_SECONDS {
        return Err("value is out of range, Glasskey sleeps for at most 365 days at once".into());
    }
    let microseconds = (seconds * 1e6) as u64;
    cx.env.stats.slept(microseconds);
    cx.env.debugging.clock.sleep(microseconds.div_ceil(1000) as i64);
    out.ok()
}
