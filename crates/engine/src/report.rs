//! The text of `INFO`, to which each part of the engine adds its own lines.

use std::fmt::Display;

#[derive(Default)]
pub struct Report(pub String);

impl Report {
    pub fn line(&mut self, name: &str, value: impl Display) {
        self.0 += &format!("{name}:{value}\r\n");
    }
}
