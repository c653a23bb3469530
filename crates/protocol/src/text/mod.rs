//! Bytes as text and back, in redis-cli's quoting.

mod escape;
mod split;

pub(crate) use escape::prose;
pub use escape::{argument, command_line, quoted, readable};
pub use split::{Quote, SplitError, is_space, split_line};
