//! The views of the server as a whole.

mod keyspace;
mod memory;
mod persistence;
mod thread;
