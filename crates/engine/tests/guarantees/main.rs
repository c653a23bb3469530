//! Promises that no single reply can show: a scan misses nothing, and random commands favour nothing.

mod fairness;
mod scanning;

use glasskey_engine::{ClientId, Engine};
use glasskey_protocol::value::Reply;

struct Console {
    engine: Engine,
    client: ClientId,
}

impl Console {
    fn new(seed: u64) -> Self {
        let mut engine = Engine::new(seed, 0);
        Self { client: engine.connect(), engine }
    }

    /// The strings in a command's reply, however they are nested.
    fn ask(&mut self, command: &str) -> Vec<String> {
        self.engine.send(self.client, format!("{command}\n").as_bytes());
        let (reply, _) = Reply::decode(&self.engine.receive(self.client)).expect("a whole reply");
        strings(reply)
    }

    /// Runs a command once for each number, which takes the place of `$`.
    fn for_each(&mut self, numbers: impl IntoIterator<Item = usize>, command: &str) {
        numbers.into_iter().for_each(|number| _ = self.ask(&command.replace('$', &number.to_string())));
    }
}

fn strings(reply: Reply) -> Vec<String> {
    match reply {
        Reply::Bulk(text) => vec![String::from_utf8(text).unwrap()],
        Reply::Array(items) => items.into_iter().flat_map(strings).collect(),
        Reply::Error(text) => panic!("{}", text.escape_ascii()),
        _ => Vec::new(),
    }
}
