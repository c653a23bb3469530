//! An engine with one client, for the tests of frames.

use glasskey_engine::{ClientId, Engine, Frame};
use glasskey_protocol::request;

pub struct Session {
    pub engine: Engine,
    pub client: ClientId,
}

impl Session {
    pub fn new(seed: u64) -> Self {
        let mut engine = Engine::new(seed, 1_000);
        Self { client: engine.connect(), engine }
    }

    pub fn run(&mut self, line: &str) -> String {
        self.engine.send(self.client, &request::encode(&line.split(' ').collect::<Vec<_>>()));
        self.reply()
    }

    /// The frames of every subject. The reply is left to be read.
    pub fn film(&mut self, line: &str, max_steps: usize) -> Vec<Frame> {
        self.engine.run_traced(self.client, &line.split(' ').map(str::as_bytes).collect::<Vec<_>>(), max_steps)
    }

    pub fn reply(&mut self) -> String {
        String::from_utf8_lossy(&self.engine.receive(self.client)).into()
    }
}
