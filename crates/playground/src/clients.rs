//! The console's connections to the engine, by the numbers that `.client` uses.

use std::collections::{BTreeMap, VecDeque};

use glasskey_engine::{ClientId, Engine};

use crate::entry::{Entry, Prompt, Served};
use crate::job::Job;

pub const MAX_CLIENTS: u32 = 64;

pub(crate) struct Client {
    pub number: u32,
    pub id: ClientId,
    pub waiting: Option<Waiting>,
    /// What came after that command.
    pub held: VecDeque<Job>,
}

/// The command that a client is blocked in.
pub(crate) struct Waiting {
    pub db: usize,
    pub command: String,
    /// Absent in the middle of a long script.
    pub entry: Option<Entry>,
}

impl Client {
    pub fn prompt(&self, engine: &Engine) -> Prompt {
        let (db, in_multi) = engine.client_state(self.id).map_or((0, false), |state| (state.db, state.in_multi));
        Prompt { client: self.number, db, in_multi }
    }

    /// Like redis-cli, selects the same database again; a transaction is lost.
    pub fn reconnect(&mut self, engine: &mut Engine, db: usize) {
        engine.disconnect(self.id);
        self.id = engine.connect();
        if db != 0 {
            engine.send(self.id, format!("SELECT {db}\r\n").as_bytes());
            engine.receive(self.id);
        }
    }
}

#[derive(Default)]
pub(crate) struct Clients(BTreeMap<u32, Client>);

impl Clients {
    /// Connects a client when it is first used.
    pub fn get(&mut self, engine: &mut Engine, number: u32) -> &mut Client {
        let connect = || Client { number, id: engine.connect(), waiting: None, held: VecDeque::new() };
        self.0.entry(number).or_insert_with(connect)
    }

    /// A client that was waiting and no longer has to.
    pub fn woken(&self, engine: &Engine) -> Option<u32> {
        let is_woken = |client: &&Client| client.waiting.is_some() && !is_blocked(engine, client.id);
        self.0.values().find(is_woken).map(|client| client.number)
    }

    /// The commands that are blocked now.
    pub fn blocked(&self, engine: &Engine) -> Vec<Served> {
        let blocked = self.0.values().filter(|client| is_blocked(engine, client.id));
        let served =
            |client: &Client| Some(Served { client: client.number, command: client.waiting.as_ref()?.command.clone() });
        blocked.filter_map(served).collect()
    }

    /// Whether a command from this client would run at once.
    pub fn is_free(&self, engine: &Engine, number: u32) -> bool {
        self.0.get(&number).is_none_or(|client| client.waiting.is_none() && !client.prompt(engine).in_multi)
    }
}

pub(crate) fn is_blocked(engine: &Engine, id: ClientId) -> bool {
    engine.client_state(id).is_some_and(|state| state.blocked)
}
