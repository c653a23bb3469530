//! From registers to a count, by the improved estimator in Otmar Ertl, "New cardinality estimation algorithms for
//! HyperLogLog sketches", 2017.
//!
//! At heart it is a harmonic mean of 2^register. That is biased while many registers are still 0, or already full,
//! so their terms are replaced by the paper's σ and τ.

use super::{RANK_BITS, REGISTERS};

/// 1 / (2 ln 2).
const ALPHA: f64 = std::f64::consts::LOG2_E / 2.0;

/// How many registers have each value.
pub type Counts = [usize; 64];

pub fn cardinality(counts: &Counts) -> i64 {
    let (m, full) = (REGISTERS as f64, RANK_BITS as usize + 1);
    let from_full = m * tau(1.0 - counts[full] as f64 / m);
    let from_nonzero = counts[1..full].iter().rfold(from_full, |sum, &count| (sum + count as f64) / 2.0);
    let estimate = libm::round(ALPHA * m * m / (from_nonzero + m * sigma(counts[0] as f64 / m)));
    // Only hand-made registers get this far. Redis on x86-64 answers with the lowest integer.
    if estimate < i64::MAX as f64 { estimate as i64 } else { i64::MIN }
}

/// σ(x) = x + Σ x^(2^k) · 2^(k−1), for k from 1.
fn sigma(x: f64) -> f64 {
    if x == 1.0 {
        return f64::INFINITY;
    }
    let powers = std::iter::successors(Some((x * x, 1.0)), |&(power, weight)| Some((power * power, weight * 2.0)));
    sum_until_settled(x, powers.map(|(power, weight)| power * weight))
}

/// τ(x) = (1 − x − Σ (1 − x^(2^−k))² · 2^−k) / 3, for k from 1.
fn tau(x: f64) -> f64 {
    if x == 0.0 {
        return 0.0;
    }
    let roots = std::iter::successors(Some((x.sqrt(), 0.5)), |&(root, weight)| Some((root.sqrt(), weight / 2.0)));
    sum_until_settled(1.0 - x, roots.map(|(root, weight)| -(1.0 - root) * (1.0 - root) * weight)) / 3.0
}

/// Adds terms until one is too small to change the sum.
fn sum_until_settled(mut sum: f64, terms: impl Iterator<Item = f64>) -> f64 {
    for term in terms {
        if sum + term == sum {
            break;
        }
        sum += term;
    }
    sum
}
