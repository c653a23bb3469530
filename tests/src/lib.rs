//! What the transcripts, their recorder and the live comparison share. See `docs/testing.md`.

pub mod loose;
pub mod redis;
pub mod server;
pub mod transcript;
