//! Grisu2, Florian Loitsch's way to find decimal digits for a double with 64-bit integers alone.
//!
//! Every real number between a double's two halfway points reads back as that double. Grisu2 scales that interval by
//! a power of ten, narrows it by the rounding error of doing so, and emits digits of its upper end until what is left
//! over fits inside. The result always reads back exactly, but the narrowing sometimes costs a digit. Redis shows
//! those longer results, so a shortest-digits formatter such as Rust's own cannot stand in.

/// `significand` × 10^`exponent`.
pub struct Decimal {
    pub significand: u64,
    pub exponent: i32,
}

/// `significand` × 2^`exponent`.
#[derive(Clone, Copy)]
struct Binary {
    significand: u64,
    exponent: i32,
}

impl Binary {
    fn normalized(significand: u64, exponent: i32) -> Self {
        let shift = significand.leading_zeros();
        Self { significand: significand << shift, exponent: exponent - shift as i32 }
    }
}

/// Digits for a finite double above zero.
pub fn decimal(value: f64) -> Decimal {
    let (low, middle, high) = interval(value);
    let (power, decimal_exponent) = scaling_power(high.exponent);
    let scale = |number: Binary| {
        let aligned = number.significand >> (high.exponent - number.exponent);
        ((u128::from(aligned) * u128::from(power.significand) + (1 << 63)) >> 64) as u64
    };
    let fraction_bits = (high.exponent + power.exponent + 64).unsigned_abs();
    // Each product may be off by one, so only the inside of the interval can be trusted.
    let found = fewest_digits(scale(low) + 1, scale(middle), scale(high) - 1, fraction_bits);
    Decimal { exponent: found.exponent - decimal_exponent, ..found }
}

/// The value between the points halfway to its neighbours.
fn interval(value: f64) -> (Binary, Binary, Binary) {
    const IMPLIED_BIT: u64 = 1 << 52;
    let stored = value.to_bits() % IMPLIED_BIT;
    let (significand, exponent) = match (value.to_bits() >> 52) as i32 {
        0 => (stored, -1074),
        biased => (stored + IMPLIED_BIT, biased - 1075),
    };
    // Below a power of two, doubles lie twice as close together.
    let quarters_below = if significand == IMPLIED_BIT { 1 } else { 2 };
    let in_quarters = |quarters| Binary::normalized(quarters, exponent - 2);
    (in_quarters(4 * significand - quarters_below), in_quarters(4 * significand), in_quarters(4 * significand + 2))
}

/// The decimal with the fewest digits in `low..=high`, and of those the nearest to `target`. All three are
/// fixed-point numbers with `fraction_bits` bits after the point.
fn fewest_digits(low: u64, target: u64, high: u64, fraction_bits: u32) -> Decimal {
    let one = 1u64 << fraction_bits;
    let (mut width, mut above_target) = (high - low, high - target);
    let mut exponent = (high >> fraction_bits).ilog10() as i32;
    // What one step of the last digit is worth, and how far the digits so far fall short of `high`.
    let mut step = 10u64.pow(exponent as u32) << fraction_bits;
    let mut shortfall = high % step;
    let mut significand = high / step;
    while shortfall > width || (shortfall == width && exponent < 0) {
        if step > one {
            step /= 10;
        } else {
            // A step cannot shrink below the point without losing bits, so everything else grows instead.
            shortfall *= 10;
            width *= 10;
            above_target *= 10;
        }
        significand = significand * 10 + shortfall / step;
        shortfall %= step;
        exponent -= 1;
    }
    while width - shortfall >= step && (shortfall + step).abs_diff(above_target) < shortfall.abs_diff(above_target) {
        significand -= 1;
        shortfall += step;
    }
    Decimal { significand, exponent }
}

const FIRST_POWER: i32 = -348;
const POWER_SPACING: i32 = 8;

/// A power of ten, and its decimal exponent, that leaves a number with 32 to 60 bits after the point. Where two
/// would do, the choice can change the last digit; Redis's is the smaller.
fn scaling_power(binary_exponent: i32) -> (Binary, i32) {
    let index = POWERS_OF_TEN.partition_point(|power| binary_exponent + power.exponent + 64 < -60);
    (POWERS_OF_TEN[index], FIRST_POWER + POWER_SPACING * index as i32)
}

/// Every eighth power of ten, rounded to 64 bits.
static POWERS_OF_TEN: [Binary; 87] = {
    let mut powers = [Binary { significand: 0, exponent: 0 }; 87];
    let mut index = 0;
    while index < powers.len() {
        powers[index] = power_of_ten(FIRST_POWER + POWER_SPACING * index as i32);
        index += 1;
    }
    powers
};

/// Works in 124 bits, so that the error of a few hundred steps stays far below the 64 bits that are kept.
const fn power_of_ten(decimal_exponent: i32) -> Binary {
    let (mut significand, mut exponent) = (1u128 << 123, -123);
    let mut steps = decimal_exponent.abs();
    while steps > 0 {
        significand = if decimal_exponent > 0 { significand * 10 } else { (significand << 4) / 10 };
        let excess = 4 - significand.leading_zeros();
        significand >>= excess;
        exponent += excess as i32 - if decimal_exponent > 0 { 0 } else { 4 };
        steps -= 1;
    }
    Binary { significand: ((significand + (1 << 59)) >> 60) as u64, exponent: exponent + 60 }
}
