//! Switches that make the server easier to test.

use crate::commands::prelude::*;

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
