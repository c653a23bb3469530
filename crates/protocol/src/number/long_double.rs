//! The 80-bit arithmetic of `INCRBYFLOAT`.

use std::ops::{Add, Neg, Sub};

use rustc_apfloat::ieee::{Double, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round};

use super::Digits;
use super::parse::{Literal, parse_i64};

/// Redis reads and prints these numbers through a buffer of this size.
const TEXT_LIMIT: usize = 5 * 1024;

const DECIMALS: usize = 17;
const DECIMAL_SCALE: u128 = 10u128.pow(DECIMALS as u32);

/// C's `long double` on x86-64, with 64 significant bits. It is why 0.1 + 0.2 is `0.3` for `INCRBYFLOAT`, but
/// `0.30000000000000004` for `ZINCRBY`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct LongDouble(X87DoubleExtended);

impl LongDouble {
    /// Takes the forms that a score may have, in a wider range.
    pub fn parse(text: &[u8]) -> Option<Self> {
        if let Some(integer) = parse_i64(text) {
            return Some(Self::from_i64(integer));
        }
        if text.len() >= TEXT_LIMIT {
            return None;
        }
        let literal = Literal::read(text)?;
        let value: X87DoubleExtended = literal.to_float()?;
        (!literal.is_out_of_range(value.is_zero(), value.is_infinite())).then_some(Self(value))
    }

    pub fn from_i64(value: i64) -> Self {
        Self(X87DoubleExtended::from_i128(value.into()).value)
    }

    pub fn zero() -> Self {
        Self(X87DoubleExtended::ZERO)
    }

    /// The largest finite value.
    pub fn max() -> Self {
        Self(X87DoubleExtended::largest())
    }

    pub fn is_finite(self) -> bool {
        self.0.is_finite()
    }

    /// The product rounded up to an integer, saturating.
    pub fn times_rounded_up(self, factor: i64) -> i64 {
        (self.0 * Self::from_i64(factor).0).value.to_i128_r(64, Round::TowardPositive, &mut false).value as i64
    }

    pub fn to_f64(self) -> f64 {
        let double: Double = self.0.convert(&mut false).value;
        f64::from_bits(double.to_bits() as u64)
    }

    /// Rounded to 17 decimals, without trailing zeros and never with an exponent.
    pub fn to_text(self) -> String {
        if !self.is_finite() {
            return Digits::double(self.to_f64()).as_str().to_owned();
        }
        let bits = self.0.to_bits();
        let significand = bits as u64;
        let exponent = ((bits >> 64) as i32 & 0x7fff).max(1) - 16383 - 63;
        let mut text = match u32::try_from(exponent) {
            Ok(doublings) => whole_number(significand, doublings),
            Err(_) => with_decimals(significand, exponent.unsigned_abs()),
        };
        if self.0.is_negative() && text != "0" {
            text.insert(0, '-');
        }
        text
    }
}

/// `significand` ÷ 2^`halvings`, with a tie rounded to the even digit.
fn with_decimals(significand: u64, halvings: u32) -> String {
    // The product has at most 121 bits, so any longer shift gives zero as well.
    let divisor = 1u128 << halvings.min(127);
    let product = u128::from(significand) * DECIMAL_SCALE;
    let (quotient, remainder) = (product / divisor, product % divisor);
    let rounds_up = remainder > divisor / 2 || (remainder == divisor / 2 && quotient % 2 == 1);
    let scaled = quotient + u128::from(rounds_up);

    let mut text = Digits::unsigned((scaled / DECIMAL_SCALE) as u64).as_str().to_owned();
    let decimals = (scaled % DECIMAL_SCALE) as u64;
    if decimals > 0 {
        text.push('.');
        push_padded(&mut text, decimals, DECIMALS);
        text.truncate(text.trim_end_matches('0').len());
    }
    text
}

/// `significand` × 2^`doublings`, which can run to 4,933 digits.
fn whole_number(significand: u64, mut doublings: u32) -> String {
    const GROUP: u64 = 1_000_000_000;
    // Groups of nine digits, the lowest first.
    let mut groups = vec![significand % GROUP, significand / GROUP % GROUP, significand / GROUP / GROUP];
    while doublings > 0 {
        // 2^29 is less than a group, so one more group always holds the carry.
        let shift = doublings.min(29);
        let mut carry = 0;
        for group in &mut groups {
            let product = (*group << shift) + carry;
            (*group, carry) = (product % GROUP, product / GROUP);
        }
        if carry > 0 {
            groups.push(carry);
        }
        doublings -= shift;
    }
    let mut text = String::new();
    for &group in groups.iter().rev() {
        push_padded(&mut text, group, 9);
    }
    text.trim_start_matches('0').to_owned()
}

fn push_padded(text: &mut String, number: u64, width: usize) {
    let digits = Digits::unsigned(number);
    text.extend(std::iter::repeat_n('0', width - digits.len()));
    text.push_str(digits.as_str());
}

impl Add for LongDouble {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0).value)
    }
}

impl Sub for LongDouble {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self((self.0 - other.0).value)
    }
}

impl Neg for LongDouble {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
