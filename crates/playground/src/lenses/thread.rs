//! One thread, many clients.

use crate::console::Console;
use crate::job::Job;

#[derive(Clone, Default)]
pub(crate) struct Lanes {}

impl Console {
    /// A client's job must wait behind its blocked command.
    pub(crate) fn note_held(&mut self, _client: u32, _job: &Job) {}

    /// A client's job is about to be sent.
    pub(crate) fn note_sending(&mut self, _client: u32, _job: &Job) {}

    /// What is sent from now on has arrived later.
    pub(crate) fn note_input_end(&mut self) {}

    /// The engine has run it, or it has blocked.
    pub(crate) fn note_sent(&mut self, _client: u32, _job: &Job) {}
}
