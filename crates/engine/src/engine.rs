//! The server: clients, their bytes in and out, and the clock.

use std::collections::{BTreeMap, VecDeque};

use glasskey_protocol::request::{self, Request};

use crate::client::{Client, ClientId, Session, Stored};
use crate::context::{Cx, Env};
use crate::dispatch;
use crate::keyspace::Keyspace;
use crate::out::Out;
use crate::rdb::{self, RdbError};

/// Background work runs ten times a second.
const TICK_MS: i64 = 100;
/// After a jump of the clock, at most this many of the missed ticks are made up.
const MOST_TICKS_AT_ONCE: i64 = 3000;

pub struct Engine {
    pub(crate) keys: Keyspace,
    pub(crate) env: Env,
    /// A client is taken out while its commands run.
    pub(crate) clients: BTreeMap<ClientId, Box<Client>>,
    last_client: ClientId,
    /// Clients that were blocked, and may have sent more meanwhile.
    resumed: VecDeque<ClientId>,
}

impl Engine {
    pub fn new(seed: u64, now_ms: i64) -> Self {
        let env = Env::new(seed, now_ms.max(0));
        Self { keys: Keyspace::default(), env, clients: BTreeMap::new(), last_client: 0, resumed: VecDeque::new() }
    }

    pub fn connect(&mut self) -> ClientId {
        self.last_client += 1;
        let session = Session { id: self.last_client, ..Session::default() };
        self.clients.insert(self.last_client, Box::new(Client { session, ..Client::default() }));
        self.last_client
    }

    pub fn disconnect(&mut self, id: ClientId) {
        self.env.watchers.release(id);
        if let Some(client) = self.clients.remove(&id)
            && let Some((_, wait)) = &client.blocked
        {
            self.env.waiters.remove(id, client.session.db, wait);
        }
    }

    /// False after `QUIT` or a protocol error. The last replies can still be received.
    pub fn is_open(&self, id: ClientId) -> bool {
        self.clients.get(&id).is_some_and(|client| !client.session.closed)
    }

    /// Runs the commands in `bytes`, which may begin or end in the middle of one.
    pub fn send(&mut self, id: ClientId, bytes: &[u8]) {
        self.feed(id, bytes);
        self.resume_clients();
    }

    /// The replies queued for a client since the last call.
    pub fn receive(&mut self, id: ClientId) -> Vec<u8> {
        self.clients.get_mut(&id).map(|client| client.replies.take()).unwrap_or_default()
    }

    pub fn now(&self) -> i64 {
        self.env.now
    }

    /// Moves the clock, and runs the timeouts and background work that fall due.
    pub fn set_time(&mut self, now_ms: i64) {
        let now = now_ms.max(0);
        // One wait's end can start the next, so each runs at its own moment.
        while let Some((deadline, id)) = self.env.waiters.next_timeout().filter(|&(deadline, _)| deadline <= now) {
            self.advance(deadline);
            self.time_out(id);
            self.resume_clients();
        }
        self.advance(now);
    }

    pub fn save_rdb(&self) -> Vec<u8> {
        rdb::save_file(&self.keys, &self.env)
    }

    /// Replaces all data by a snapshot's, or changes nothing.
    pub fn load_rdb(&mut self, bytes: &[u8]) -> Result<(), RdbError> {
        let loaded = rdb::load_file(bytes, &self.env)?;
        self.keys.replace_all(loaded, &mut self.env);
        self.wake_waiters();
        self.resume_clients();
        Ok(())
    }

    fn advance(&mut self, now: i64) {
        let ticks = (now / TICK_MS - self.env.now / TICK_MS).min(MOST_TICKS_AT_ONCE);
        self.env.now = now;
        (0..ticks).for_each(|_| self.keys.tick(&mut self.env));
    }

    fn feed(&mut self, id: ClientId, bytes: &[u8]) {
        let Some(mut client) = self.clients.remove(&id) else { return };
        if client.input.is_empty() {
            // The usual case: arguments borrow from the caller's bytes, and nothing is copied.
            let consumed = self.run_input(&mut client, bytes);
            client.input.extend_from_slice(&bytes[consumed..]);
        } else {
            let mut input = std::mem::take(&mut client.input);
            input.extend_from_slice(bytes);
            if input.len() >= client.input_needed {
                let consumed = self.run_input(&mut client, &input);
                input.drain(..consumed);
            }
            client.input = input;
        }
        self.clients.insert(id, client);
    }

    /// Runs whole commands until one blocks, and says how many bytes they took.
    fn run_input(&mut self, client: &mut Client, input: &[u8]) -> usize {
        let (mut at, mut words) = (0, Vec::new());
        client.input_needed = 0;
        while client.blocked.is_none() && !client.session.closed {
            match request::next(&input[at..], &mut words) {
                Ok(Request::Multibulk { consumed }) => {
                    at += consumed;
                    self.run(client, &words);
                }
                Ok(Request::Inline { consumed, args }) => {
                    at += consumed;
                    self.run(client, &args.iter().map(Vec::as_slice).collect::<Vec<_>>());
                }
                Ok(Request::Incomplete { needed }) => {
                    client.input_needed = needed;
                    break;
                }
                Err(error) => {
                    client.replies.error(format!("ERR {error}").as_bytes());
                    client.session.closed = true;
                }
            }
        }
        if client.session.closed { input.len() } else { at }
    }

    #[inline]
    fn run(&mut self, client: &mut Client, words: &[&[u8]]) {
        if words.is_empty() {
            return;
        }
        let mut cx = Cx { keys: &mut self.keys, env: &mut self.env, session: &mut client.session };
        let command = dispatch::submit(&mut cx, words, &mut client.replies);
        if let (Some(command), Some(wait)) = (command, client.session.wait.take()) {
            self.env.waiters.add(client.session.id, client.session.db, &wait);
            client.blocked = Some((Stored::new(command, words), wait));
        }
        if self.env.waiters.has_ready() {
            self.wake_waiters();
        }
    }

    /// Serves blocked clients, longest waiting first, before any other command can take what they wait for.
    fn wake_waiters(&mut self) {
        while let Some((db, key, waiting)) = self.env.waiters.next_ready() {
            for id in waiting {
                let Some(client) = self.clients.get_mut(&id) else { continue };
                let kind = self.keys.live(db, &key, self.env.now).map(|object| object.value.form().kind);
                let Some((stored, wait)) = client.blocked.take_if(|(_, wait)| Some(wait.kind) == kind) else {
                    continue;
                };
                let mut cx = Cx { keys: &mut self.keys, env: &mut self.env, session: &mut client.session };
                dispatch::call(&mut cx, stored.command, &stored.words(), Out::new(&mut client.replies));
                if client.session.wait.take().is_some() {
                    client.blocked = Some((stored, wait));
                } else {
                    self.env.waiters.remove(id, db, &wait);
                    self.resumed.push_back(id);
                }
            }
        }
    }

    fn time_out(&mut self, id: ClientId) {
        let client = self.clients.get_mut(&id).expect("a waiting client is connected");
        let (_, wait) = client.blocked.take().expect("a client with a deadline is blocked");
        self.env.waiters.remove(id, client.session.db, &wait);
        let mut out = Out::new(&mut client.replies);
        if let Err(error) = (wait.timeout_reply)(&mut out) {
            out.fail(&error);
        }
        self.resumed.push_back(id);
    }

    fn resume_clients(&mut self) {
        while let Some(id) = self.resumed.pop_front() {
            self.feed(id, &[]);
        }
    }
}
