//! The views of the server as a whole, each of which the page has a tab for.

pub mod keyspace;
pub mod memory;
pub mod persistence;
pub mod thread;
