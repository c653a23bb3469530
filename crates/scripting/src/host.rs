//! All that a script knows of the server.

use glasskey_protocol::value::Reply;

pub trait Host {
    /// Runs a command, or refuses it with an error reply. `words` is never empty.
    fn call(&mut self, words: &[&[u8]], resp3: bool) -> Answer;

    /// Whether `words` are a command, without running it.
    fn check(&self, words: &[&[u8]]) -> Result<(), Unfit>;

    /// Whether the writes that follow go to the append-only file.
    fn set_logged(&mut self, logged: bool);
}

#[derive(Clone)]
pub struct Answer {
    pub reply: Reply,
    /// What the command cost beyond its words and its reply, in steps of the script's budget.
    pub steps: u64,
}

pub enum Unfit {
    UnknownCommand,
    WrongArity,
}
