//! The one thread and its clients, as their picture shows them.

use glasskey_structures::trace::Label;
use glasskey_structures::trace::topics::thread::{Stance, Turn};

use crate::client::ClientId;
use crate::engine::Engine;
pub use crate::thread::describe;

impl Engine {
    /// From now on, keeps each turn until it is taken. With `sums`, the next client's turns are added up as one.
    pub fn record_turns(&mut self, sums: bool) {
        self.env.thread.record(sums);
    }

    /// They know nothing of arrivals, delays or stances.
    pub fn take_turns(&mut self) -> Vec<Turn> {
        self.env.thread.take()
    }

    pub fn stance(&self, id: ClientId) -> Stance {
        let Some(state) = self.client_state(id).filter(|_| self.is_open(id)) else { return Stance::Idle };
        let mut channels = state.subscriptions();
        match (state.blocked_on, state.queued, channels.next()) {
            _ if state.paused => Stance::Paused,
            (Some((_, [first, others @ ..])), ..) => Stance::Blocked { on: Label::of(first), more: others.len() },
            (_, Some(queued), _) => Stance::InMulti { queued },
            _ if state.monitoring => Stance::Monitoring,
            (.., Some(first)) => Stance::Subscribed { on: Label::of(first), more: channels.count() },
            _ => Stance::Idle,
        }
    }
}
