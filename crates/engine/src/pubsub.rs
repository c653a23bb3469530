//! Who listens to which channel, and the messages on their way. A message is never stored: whoever is not subscribed
//! when it is published does not get it.

use std::collections::BTreeMap;
use std::rc::Rc;

use glasskey_protocol::reply::Replies;
use glasskey_structures::text::allocated_size;
use glasskey_structures::work;

use crate::client::ClientId;
use crate::context::Env;
use crate::glob;
use crate::keyspace::Key;

/// Each has names of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Channel,
    Pattern,
    /// In a cluster, a channel that lives on one node.
    Shard,
}

impl Topic {
    pub const ALL: [Self; 3] = [Self::Channel, Self::Pattern, Self::Shard];
}

#[derive(Clone, Default)]
pub struct Subscriptions {
    listeners: [BTreeMap<Key, Vec<ClientId>>; 3],
    /// Only of clients that have any, each in the order it subscribed.
    by_client: BTreeMap<ClientId, [Vec<Key>; 3]>,
    /// Modelled, as part of `used_memory`.
    pub bytes: u64,
}

/// Each subscription has its own copy of the name, in an object, and an entry in two tables.
fn subscription_bytes(name: &[u8]) -> u64 {
    const OVERHEAD: u64 = 80;
    OVERHEAD + allocated_size(name.len() as u64)
}

impl Subscriptions {
    pub fn subscribe(&mut self, client: ClientId, topic: Topic, name: &[u8]) {
        work::steps(1);
        let listeners = self.listeners[topic as usize].entry(name.into()).or_default();
        if !listeners.contains(&client) {
            listeners.push(client);
            self.bytes += subscription_bytes(name);
            self.by_client.entry(client).or_default()[topic as usize].push(name.into());
        }
    }

    pub fn unsubscribe(&mut self, client: ClientId, topic: Topic, name: &[u8]) {
        let Some(names) = self.by_client.get_mut(&client) else { return };
        let Some(index) = names[topic as usize].iter().rposition(|known| **known == *name) else { return };
        names[topic as usize].remove(index);
        if names.iter().all(Vec::is_empty) {
            self.by_client.remove(&client);
        }
        self.stop_listening(client, topic, name);
    }

    pub fn release(&mut self, client: ClientId) {
        for (topic, names) in Topic::ALL.into_iter().zip(self.by_client.remove(&client).unwrap_or_default()) {
            names.iter().for_each(|name| self.stop_listening(client, topic, name));
        }
    }

    fn stop_listening(&mut self, client: ClientId, topic: Topic, name: &[u8]) {
        work::steps(1);
        self.bytes -= subscription_bytes(name);
        let by_name = &mut self.listeners[topic as usize];
        let listeners = by_name.get_mut(name).expect("a subscription is listed both ways");
        listeners.retain(|&other| other != client);
        if listeners.is_empty() {
            by_name.remove(name);
        }
    }

    #[inline]
    pub fn has_any(&self, client: ClientId) -> bool {
        self.by_client.contains_key(&client)
    }

    pub fn of(&self, client: ClientId, topic: Topic) -> &[Key] {
        self.by_client.get(&client).map_or(&[], |names| &names[topic as usize])
    }

    pub fn client_count(&self) -> usize {
        self.by_client.len()
    }

    /// The names that have a listener.
    pub fn names(&self, topic: Topic) -> impl ExactSizeIterator<Item = &Key> {
        self.listeners[topic as usize].keys().inspect(|_| work::steps(1))
    }

    pub fn listeners(&self, topic: Topic, name: &[u8]) -> &[ClientId] {
        self.listeners[topic as usize].get(name).map_or(&[], Vec::as_slice)
    }
}

/// What a client is sent without asking.
#[derive(Clone)]
pub enum Message {
    Push(Rc<[Key]>),
    /// A line for `MONITOR`.
    Status(Rc<str>),
}

impl Message {
    pub fn write(&self, replies: &mut Replies) {
        match self {
            Self::Push(parts) => {
                replies.push(parts.len());
                parts.iter().for_each(|part| replies.bulk(part));
            }
            Self::Status(line) => replies.status(line),
        }
    }
}

/// Messages wait here until the running command has replied, so that none lands in the middle of a reply.
#[derive(Clone, Default)]
pub struct Outbox {
    pub messages: Vec<(ClientId, Message)>,
    /// About what delivering them will take.
    pub bytes: u64,
}

impl Outbox {
    pub fn send<'a>(&mut self, message: &Message, clients: impl IntoIterator<Item = &'a ClientId>) {
        const FRAMING: usize = 64;
        let size = match message {
            Message::Push(parts) => parts.iter().map(|part| part.len()).sum(),
            Message::Status(line) => line.len(),
        };
        for &client in clients {
            self.messages.push((client, message.clone()));
            self.bytes += (FRAMING + size) as u64;
        }
    }
}

impl Env {
    /// Says how many copies were sent. A client that matches twice gets two.
    pub fn publish(&mut self, topic: Topic, channel: &[u8], payload: &[u8]) -> usize {
        let before = self.outbox.messages.len();
        let mut send = |listeners: &[ClientId], parts: &[&[u8]]| {
            if !listeners.is_empty() {
                self.outbox.send(&Message::Push(parts.iter().map(|&part| part.into()).collect()), listeners);
            }
        };
        let kind: &[u8] = if topic == Topic::Shard { b"smessage" } else { b"message" };
        send(self.subscriptions.listeners(topic, channel), &[kind, channel, payload]);
        if topic == Topic::Channel {
            // Every pattern is tried on every message, which is why patterns cost more than channels.
            for (pattern, listeners) in &self.subscriptions.listeners[Topic::Pattern as usize] {
                work::steps(1);
                if glob::matches(pattern, channel) {
                    send(listeners, &[b"pmessage", pattern, channel, payload]);
                }
            }
        }
        self.outbox.messages.len() - before
    }
}
