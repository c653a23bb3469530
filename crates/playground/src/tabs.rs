//! The tabs above the transcript: what each client is doing.

use glasskey_engine::{ClientId, Engine};
use glasskey_structures::trace::Label;
use serde::Serialize;

use crate::clients::Client;

const MAX_NAMES: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Tab {
    /// The number that `.client` takes.
    pub client: u32,
    /// What `CLIENT ID` answers. Each new connection gets another.
    #[cfg_attr(feature = "typescript", tsify(type = "number"))]
    pub id: ClientId,
    /// From `CLIENT SETNAME`.
    pub name: Option<String>,
    pub activity: Activity,
    /// The keys of its `WATCH`, if it has any.
    pub watching: Option<Names>,
    pub unread: u32,
}

/// Where several are true, the first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Activity {
    /// The server has no room for another connection.
    Refused,
    Blocked {
        command: String,
        keys: Names,
    },
    /// `CLIENT PAUSE` holds its command back.
    Paused {
        command: String,
    },
    InMulti {
        queued: usize,
    },
    Monitoring,
    /// To channels or patterns.
    Subscribed {
        to: Names,
    },
    RepliesOff,
    Ready,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Names {
    pub first: Vec<String>,
    pub more: usize,
}

impl Tab {
    pub(crate) fn of(client: &Client, engine: &Engine) -> Self {
        let name = engine.client_state(client.id).map(|state| state.name).filter(|name| !name.is_empty());
        let watched = engine.watched_keys(client.id);
        Self {
            watching: (!watched.is_empty()).then(|| Names::of(watched.iter().map(|key| &**key))),
            client: client.number,
            id: client.id,
            name: name.map(|name| Label::of(name).text),
            activity: Activity::of(client, engine),
            unread: client.unread,
        }
    }
}

impl Activity {
    pub(crate) fn of(client: &Client, engine: &Engine) -> Self {
        let Some(state) = engine.client_state(client.id) else { return Self::Ready };
        let command = || client.waiting.as_ref().map(|waiting| waiting.command.clone()).unwrap_or_default();
        match (state.blocked_on, state.queued) {
            _ if client.is_refused => Self::Refused,
            _ if state.paused => Self::Paused { command: command() },
            (Some((_, keys)), _) => {
                Self::Blocked { command: command(), keys: Names::of(keys.iter().map(|key| &**key)) }
            }
            (_, Some(queued)) => Self::InMulti { queued },
            _ if state.monitoring => Self::Monitoring,
            _ if client.is_listening(engine) => Self::Subscribed { to: Names::of(state.subscriptions()) },
            _ if state.replies_off => Self::RepliesOff,
            _ => Self::Ready,
        }
    }
}

impl Names {
    fn of<'a>(mut names: impl Iterator<Item = &'a [u8]>) -> Self {
        let first = names.by_ref().take(MAX_NAMES).map(|name| Label::of(name).text).collect();
        Self { first, more: names.count() }
    }
}
