//! The text of `INFO`, to which each part of the engine adds its own lines.

use std::fmt::{self, Display};

#[derive(Default)]
pub struct Report(pub String);

impl Report {
    pub fn section(&mut self, title: &str) {
        self.0 += &format!("{}# {title}\r\n", if self.0.is_empty() { "" } else { "\r\n" });
    }

    pub fn line(&mut self, name: &str, value: impl Display) {
        self.0 += &format!("{name}:{value}\r\n");
    }

    /// Two lines: the number, and the same for people.
    pub fn bytes(&mut self, name: &str, bytes: u64) {
        let human = match bytes.checked_ilog2().unwrap_or(0) as usize / 10 {
            unit @ 1..=5 => format!("{}{}", Hundredths::ratio(bytes, 1 << (10 * unit)), &" KMGTP"[unit..=unit]),
            _ => format!("{bytes}B"),
        };
        self.line(name, bytes);
        self.line(&format!("{name}_human"), human);
    }
}

/// A number that is printed with two decimals.
pub struct Hundredths(u128);

impl Hundredths {
    /// 0 if there is nothing to divide by.
    pub fn ratio(dividend: u64, divisor: u64) -> Self {
        let (dividend, divisor) = (u128::from(dividend), u128::from(divisor));
        Self((100 * dividend + divisor / 2).checked_div(divisor).unwrap_or(0))
    }
}

impl Display for Hundredths {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}
