//! Tutorials on pub/sub and `MONITOR` use two terminals, and a paste of one has the lines of both.

use crate::clients::Client;
use crate::playground::Playground;
use crate::script::{Action, Line};
use crate::tabs::Activity;

const SUBSCRIBER_COMMANDS: [&str; 7] =
    ["subscribe", "psubscribe", "ssubscribe", "unsubscribe", "punsubscribe", "sunsubscribe", "ping"];

/// Chooses the client for each line of one script.
pub(crate) struct Handover {
    /// Not if the script names its clients, or was typed at a client that was listening already.
    is_allowed: bool,
    second: Option<u32>,
}

impl Handover {
    pub fn new(playground: &mut Playground, lines: &[Line]) -> Self {
        let client = playground.clients.get(&mut playground.engine, playground.current);
        let names_clients = lines.iter().any(|line| matches!(line.action, Action::Client(_) | Action::Close(_)));
        Self { is_allowed: !names_clients && !client.is_listening(&playground.engine), second: None }
    }

    /// Another client, if the current one listens and Redis would refuse it this line.
    pub fn client_for(&mut self, playground: &mut Playground, line: &Line) -> Option<u32> {
        let name = match &line.action {
            _ if !self.is_allowed || line.at_subscribed_prompt => return None,
            Action::Command => &line.args[0],
            Action::Fill { template, .. } => &template[0],
            _ => return None,
        };
        let client = playground.clients.get(&mut playground.engine, playground.current);
        let state = playground.engine.client_state(client.id)?;
        let is_among = |names: &[&str]| names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name));
        let is_restricted = state.monitoring || (!state.resp3 && state.subscriptions().next().is_some());
        if !is_restricted || is_among(&["quit", "reset"]) || (!state.monitoring && is_among(&SUBSCRIBER_COMMANDS)) {
            return None;
        }
        let db = state.db;
        self.second = self.second.or_else(|| playground.second_client(db));
        self.second
    }
}

impl Playground {
    /// An idle client on this database, or else a new one.
    fn second_client(&mut self, db: usize) -> Option<u32> {
        let suits = |client: &&Client| client.db == db && Activity::of(client, &self.engine) == Activity::Ready;
        let idle = self.clients.iter().find(suits).map(|client| client.number);
        let number = idle.or(self.clients.unused_number())?;
        Some(self.clients.get_on(&mut self.engine, number, db).number)
    }
}
