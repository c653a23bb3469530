//! The server: clients, their bytes in and out, and the clock.

use glasskey_protocol::request::{self, Request};

use crate::admission;
use crate::client::{Client, ClientId, Clients};
use crate::config::Setting;
use crate::context::{Cx, Env};
use crate::dispatch::{self, Outcome};
use crate::keyspace::Keyspace;
use crate::persistence;
use crate::rdb::{self, RdbError};

/// Background work runs ten times a second.
const TICK_MS: i64 = 100;
/// After a jump of the clock, at most this many of the missed ticks are made up.
const MOST_TICKS_AT_ONCE: i64 = 3000;

pub struct Engine {
    pub(crate) keys: Keyspace,
    pub(crate) env: Env,
    /// A client is taken out while its commands run.
    pub(crate) clients: Clients,
    last_client: ClientId,
    /// After `DEBUG SLEEP`, `env.now` is ahead of this.
    supplied_time: i64,
}

impl Engine {
    pub fn new(seed: u64, now_ms: i64) -> Self {
        let env = Env::new(seed, now_ms.max(0));
        Self { keys: Keyspace::default(), supplied_time: env.now, env, clients: Clients::new(), last_client: 0 }
    }

    pub fn connect(&mut self) -> ClientId {
        self.last_client += 1;
        let mut client = Client::new(self.last_client, &self.env);
        let most = self.env.config.size(Setting::MaxClients);
        if self.clients.len() >= most && self.clients.values().filter(|other| !other.session.closed).count() >= most {
            client.replies.error(b"ERR max number of clients reached");
            client.session.closed = true;
            self.env.stats.counters.rejected_connections += 1;
        } else {
            self.env.stats.counters.connections += 1;
        }
        self.clients.insert(self.last_client, Box::new(client));
        self.last_client
    }

    pub fn disconnect(&mut self, id: ClientId) {
        if let Some(mut client) = self.clients.remove(&id) {
            client.close(&mut self.env);
        }
    }

    /// False after `QUIT`, `CLIENT KILL` or a protocol error. The last replies can still be received.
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
        let Some(client) = self.clients.get_mut(&id).filter(|client| !client.replies.is_empty()) else {
            return Vec::new();
        };
        let (record, replies) = (&mut client.session.record, client.replies.take());
        (record.active_at, record.unread_messages) = (self.env.now, 0);
        record.bytes_out += replies.len() as u64;
        self.env.stats.counters.bytes_out += replies.len() as u64;
        replies
    }

    /// The time that was last supplied.
    pub fn now(&self) -> i64 {
        self.supplied_time
    }

    /// Moves the clock, and runs the timeouts and background work that fall due.
    pub fn set_time(&mut self, now_ms: i64) {
        self.supplied_time = now_ms.max(0);
        // One wait's end can start the next, so each runs at its own moment.
        loop {
            let now = self.env.debugging.clock.read(self.supplied_time);
            let moment = self.env.waiters.next_moment().filter(|&moment| moment <= now);
            self.advance(moment.map_or(now, |moment| moment.max(self.env.now.min(now))));
            self.end_overdue_waits();
            self.resume_clients();
            if moment.is_none() {
                return;
            }
        }
    }

    pub fn save_rdb(&self) -> Vec<u8> {
        rdb::save_file(&self.keys, &self.env)
    }

    /// Replaces all data by a snapshot's, or changes nothing.
    pub fn load_rdb(&mut self, bytes: &[u8]) -> Result<(), RdbError> {
        rdb::load_file(bytes, &self.env)?.install(&mut self.keys, &mut self.env);
        self.wake_waiters(None);
        self.resume_clients();
        Ok(())
    }

    fn advance(&mut self, now: i64) {
        let most = if self.env.debugging.ticks_paused { 0 } else { MOST_TICKS_AT_ONCE };
        let ticks = (now / TICK_MS - self.env.now / TICK_MS).min(most);
        self.env.now = now;
        if self.env.pause.is_over(now) {
            self.env.pause.end(&mut self.clients, &mut self.env.waiters);
        }
        for _ in 0..ticks {
            self.keys.tick(&mut self.env);
            persistence::tick(&mut self.keys, &mut self.env);
        }
        self.deliver(None);
        self.wake_waiters(None);
        if ticks > 0 && self.env.config.is_on(Setting::IdleSeconds) {
            self.close_idle_clients();
        }
    }

    fn end_overdue_waits(&mut self) {
        while let Some((_, id)) = self.env.waiters.next_timeout().filter(|&(deadline, _)| deadline <= self.env.now) {
            dispatch::end_wait(self.clients.get_mut(&id).expect("a waiting client is connected"), None, &mut self.env);
        }
    }

    /// A client that waits or listens has a reason to be silent.
    fn close_idle_clients(&mut self) {
        let env = &mut self.env;
        for (id, client) in &mut self.clients {
            let listens = env.subscriptions.has_any(*id) || env.stats.monitors.contains(id);
            let idle_seconds = env.now / 1000 - client.session.record.active_at / 1000;
            if idle_seconds > env.config.get(Setting::IdleSeconds) && !listens && !client.is_waiting() {
                client.close(env);
            }
        }
    }

    fn feed(&mut self, id: ClientId, bytes: &[u8]) {
        let Some(mut client) = self.clients.remove(&id) else { return };
        client.session.record.active_at = self.env.now;
        client.session.record.bytes_in += bytes.len() as u64;
        self.env.stats.counters.bytes_in += bytes.len() as u64;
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
        client.limit_input(&mut self.env);
        self.clients.insert(id, client);
    }

    /// Runs whole commands until one blocks, and says how many bytes they took.
    fn run_input(&mut self, client: &mut Client, input: &[u8]) -> usize {
        let (mut at, mut words) = (0, Vec::new());
        (client.input_needed, client.session.record.buffered) = (0, input.len());
        while !client.is_waiting() && !client.session.closed {
            if client.session.owes_password(&self.env)
                && let Some(error) = admission::too_large_for_stranger(&input[at..])
            {
                self.hang_up(client, error);
                break;
            }
            let consumed = match request::next(&input[at..], &mut words) {
                Ok(Request::Multibulk { consumed }) => {
                    self.run(client, &words);
                    consumed
                }
                Ok(Request::Inline { consumed, args }) => {
                    self.run(client, &args.iter().map(Vec::as_slice).collect::<Vec<_>>());
                    consumed
                }
                Ok(Request::Incomplete { needed }) => {
                    client.input_needed = needed;
                    break;
                }
                Err(error) => {
                    self.hang_up(client, &error.to_string());
                    break;
                }
            };
            if !client.is_paused {
                at += consumed;
            }
        }
        if client.session.closed { input.len() } else { at }
    }

    /// After a protocol error there is no telling where the next command begins.
    fn hang_up(&mut self, client: &mut Client, why: &str) {
        let error = format!("ERR {why}");
        self.env.stats.count_error(error.as_bytes());
        client.replies.error(error.as_bytes());
        client.close(&mut self.env);
    }

    #[inline]
    fn run(&mut self, client: &mut Client, words: &[&[u8]]) {
        if words.is_empty() {
            return;
        }
        let mut cx =
            Cx { keys: &mut self.keys, env: &mut self.env, session: &mut client.session, others: &mut self.clients };
        match dispatch::submit(&mut cx, words, &mut client.replies) {
            Outcome::Answered => {}
            Outcome::Blocked(command, wait) => client.start_waiting(command, words, wait, &mut self.env.waiters),
            Outcome::Held => self.env.pause.hold(client),
        }
        if self.env.debugging.clock.wake(self.supplied_time) {
            self.env.now = self.env.debugging.clock.read(self.supplied_time);
        }
        if !self.env.outbox.is_empty() {
            self.deliver(Some(client));
        }
        if self.env.waiters.has_ready() {
            self.wake_waiters(Some(client));
        }
    }

    /// Hands out the messages that are on their way. `running` is the client that is out of the list, if any.
    pub(crate) fn deliver(&mut self, mut running: Option<&mut Client>) {
        for (id, message) in std::mem::take(&mut self.env.outbox) {
            let other = self.clients.get_mut(&id).map(Box::as_mut);
            if let Some(client) = other.or(running.as_deref_mut().filter(|client| client.session.id == id)) {
                client.hear(&message, &mut self.env);
            }
        }
    }

    fn resume_clients(&mut self) {
        while let Some(id) = self.env.waiters.resumed.pop_front() {
            self.feed(id, &[]);
        }
    }
}
