//! RESP, redis-cli's quoting and reply layout, and numbers as text.
//!
//! A server reads with [`request`] and writes with [`reply`]. This crate knows nothing of the data being served.

pub mod number;
pub mod reply;
pub mod request;
pub mod text;
