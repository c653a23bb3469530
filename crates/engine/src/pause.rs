//! `CLIENT PAUSE`: for a time, commands wait instead of running.

use crate::blocking::Waiters;
use crate::client::{Client, ClientId, Clients};
use crate::commands::Flags;

#[derive(Clone, Default)]
pub struct Pause {
    /// When it ends, if there is one.
    pub until: Option<i64>,
    /// Whether it holds every command, or only those that may write.
    holds_all: bool,
    /// In the order they came.
    held: Vec<ClientId>,
}

impl Pause {
    /// A second pause can make the first longer or stricter, and never less.
    pub fn extend(&mut self, until: i64, holds_all: bool) {
        self.until = self.until.max(Some(until));
        self.holds_all |= holds_all;
    }

    /// While it is, the data must not change at all, so nothing is evicted and what expires is hidden but kept.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.until.is_some()
    }

    #[inline]
    pub fn holds(&self, flags: Flags) -> bool {
        self.is_on() && (self.holds_all || flags.has(Flags::WRITE.with(Flags::MAY_REPLICATE)))
    }

    pub fn hold(&mut self, client: &mut Client) {
        client.is_paused = true;
        self.held.push(client.session.id);
    }

    pub fn end(&mut self, clients: &mut Clients, waiters: &mut Waiters) {
        for id in std::mem::take(self).held {
            if let Some(client) = clients.get_mut(&id) {
                client.is_paused = false;
                waiters.resumed.push_back(id);
            }
        }
    }
}
