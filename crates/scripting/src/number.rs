//! Numbers as C converts and prints them, since Lua leaves both to C.

use glasskey_protocol::number::Digits;

/// The significant digits of a Lua number as text.
pub const LUA_PRECISION: usize = 14;

/// C's cast on x86-64, where whatever does not fit becomes the smallest integer.
pub fn truncate(value: f64) -> i64 {
    if value.abs() < -(i64::MIN as f64) { value as i64 } else { i64::MIN }
}

/// C's cast to an unsigned integer, by which a negative number wraps round.
pub fn truncate_unsigned(value: f64) -> u64 {
    if value < 0.0 { truncate(value) as u64 } else { value as u64 }
}

/// What `tostring` gives.
pub fn to_text(value: f64) -> String {
    with_precision(value, LUA_PRECISION)
}

pub fn with_precision(value: f64, precision: usize) -> String {
    if precision == LUA_PRECISION && value != 0.0 && value.abs() < 1e14 && value == value.trunc() {
        return Digits::integer(value as i64).as_str().into();
    }
    [sign(value), &general(value.abs(), precision, false)].concat()
}

/// Wasm leaves the bits of a NaN open, so wherever they can be seen they are those that x86 gives `0/0`.
pub fn settle_nan(value: f64) -> f64 {
    if value.is_nan() { f64::from_bits(0xfff8 << 48) } else { value }
}

pub fn sign(value: f64) -> &'static str {
    if settle_nan(value).is_sign_negative() { "-" } else { "" }
}

/// `%f` of a magnitude.
pub fn fixed(value: f64, decimals: usize) -> String {
    if value.is_nan() { "nan".into() } else { format!("{value:.decimals$}") }
}

/// `%e` of a magnitude.
pub fn scientific(value: f64, decimals: usize) -> String {
    match split_exponent(value, decimals) {
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => fixed(value, 0),
    }
}

/// `%g` of a magnitude: `%e` for very large and very small numbers, and `%f` for the rest.
pub fn general(value: f64, precision: usize, keep_zeros: bool) -> String {
    let decimals = precision.saturating_sub(1);
    let trim = |digits: String| match keep_zeros || !digits.contains('.') {
        true => digits,
        false => digits.trim_end_matches('0').trim_end_matches('.').into(),
    };
    match split_exponent(value, decimals) {
        Some((_, exponent)) if (-4..=decimals as i32).contains(&exponent) => {
            trim(fixed(value, (decimals as i32 - exponent) as usize))
        }
        Some((digits, exponent)) => format!("{}e{exponent:+03}", trim(digits)),
        None => fixed(value, 0),
    }
}

/// `None` for an infinity or a NaN.
fn split_exponent(value: f64, decimals: usize) -> Option<(String, i32)> {
    let text = format!("{value:.decimals$e}");
    let (digits, exponent) = text.split_once('e')?;
    Some((digits.into(), exponent.parse().ok()?))
}
