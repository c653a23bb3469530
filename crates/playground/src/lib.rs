//! What the page needs around the engine: pasted scripts, help, completion and the transcript.

pub mod assist;
pub mod help;
pub mod script;
