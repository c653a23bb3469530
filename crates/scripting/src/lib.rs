//! Lua 5.1 as Redis's scripts know it.
//!
//! An [`Interpreter`] compiles scripts and runs them against a [`Host`], of which it asks one thing: call this command.
//! `rilua` supplies the compiler, the virtual machine and the heap. `machine` puts limits round them, so that no script
//! can hang or exhaust the engine, and `library` holds every function that a script can reach.

mod convert;
mod flags;
mod host;
mod interpreter;
mod library;
mod machine;
mod number;

pub use flags::ScriptFlags;
pub use host::{Answer, Host, Unfit};
pub use interpreter::{Failure, Function, Interpreter, Invocation, Registered};
pub use machine::budget::STEPS_PER_SCRIPT;

/// The name by which a script is cached.
pub fn sha1_hex(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).hexdigest()
}

/// Whether a library or a function may have this name.
pub fn check_name(name: &[u8]) -> Result<(), &'static str> {
    match !name.is_empty() && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        true => Ok(()),
        false => Err(
            "Library names can only contain letters, numbers, or underscores(_) and must be at least one character long",
        ),
    }
}
