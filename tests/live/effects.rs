//! What a command does besides replying: the events it publishes, what it adds to the AOF, and what the server counts.

use glasskey_protocol::text::command_line;
use glasskey_protocol::value::Reply;
use glasskey_tests::server::{Answer, Server, words};

use crate::agree::{DRIFT_SECONDS, UNIX_MS_2001};

/// They run the commands that subscribe, one in each protocol.
pub const SUBSCRIBERS: [usize; 2] = [8, 9];
const LISTENER: usize = 6;
const ACCOUNTANT: usize = 7;

const SETTINGS: &str = "CONFIG SET notify-keyspace-events KEAmnocSV appendonly yes auto-aof-rewrite-percentage 0";
const COUNTERS: [&str; 6] = [
    "rdb_changes_since_last_save",
    "keyspace_hits",
    "keyspace_misses",
    "expired_keys",
    "expired_subkeys",
    "total_error_replies",
];

/// Watches one server.
#[derive(Default)]
pub struct Observer {
    log_offset: usize,
    /// Whether the subscribers have done anything yet.
    pub has_subscribers: bool,
    counts: [i64; COUNTERS.len()],
}

/// One line for each effect.
pub struct Effects(Vec<String>);

impl Observer {
    /// `log_offset` is how much of the server's log is known to be old.
    pub fn new(server: &mut impl Server, log_offset: usize) -> Self {
        assert_eq!(server.call(ACCOUNTANT, &words(SETTINGS)).text(), "OK");
        server.call(LISTENER, &words("PSUBSCRIBE __*"));
        server.call(SUBSCRIBERS[1], &words("HELLO 3"));
        // Whatever came before, the log is now in a known database.
        ["SELECT 2", "FLUSHDB"].iter().for_each(|command| drop(server.call(ACCOUNTANT, &words(command))));
        let mut observer = Self { log_offset, ..Self::default() };
        observer.since_last(server);
        observer
    }

    pub fn log_offset(&self) -> usize {
        self.log_offset
    }

    pub fn since_last(&mut self, server: &mut impl Server) -> Effects {
        let events = server.messages(LISTENER).into_iter().map(|message| match message {
            Answer::Reply(message) => format!("event {}", line(message, 2)),
            other => other.text(),
        });
        let mut lines: Vec<_> = events.collect();

        for client in SUBSCRIBERS.into_iter().filter(|_| self.has_subscribers) {
            // Patterns are tried in the order of a hash table.
            let mut messages: Vec<_> =
                server.messages(client).iter().map(|message| format!("{client}< {message:?}")).collect();
            messages.sort();
            lines.extend(messages);
        }

        let log = server.logged(self.log_offset);
        self.log_offset += log.len();
        lines.extend(Reply::decode_all(&log).unwrap().into_iter().map(|command| format!("log {}", line(command, 0))));

        let Answer::Reply(Reply::Bulk(info)) = server.call(ACCOUNTANT, &words("INFO persistence stats")) else {
            panic!("INFO is refused");
        };
        let info = String::from_utf8(info).unwrap();
        for (name, last) in COUNTERS.iter().zip(&mut self.counts) {
            let value = info.split_once(&format!("\n{name}:")).and_then(|(_, rest)| rest.lines().next());
            let count: i64 = value.and_then(|value| value.parse().ok()).unwrap_or_else(|| panic!("INFO lacks {name}"));
            let added = count - std::mem::replace(last, count);
            lines.extend((added != 0).then(|| format!("{name} {added:+}")));
        }
        Effects(lines)
    }
}

fn line(reply: Reply, skipped: usize) -> String {
    let Reply::Array(parts) = reply else { panic!("not a list of words: {reply:?}") };
    let bytes = |part| if let Reply::Bulk(bytes) = part { bytes } else { panic!("not a word: {part:?}") };
    command_line(&parts.into_iter().skip(skipped).map(bytes).collect::<Vec<_>>())
}

impl Effects {
    /// Redis logs some words as they were typed and others in its own case.
    pub fn agree(&self, other: &Self) -> bool {
        let same_word = |(a, b): (&str, &str)| match (a.parse::<i64>(), b.parse()) {
            (Ok(a @ UNIX_MS_2001..), Ok(b)) => a.abs_diff(b) <= DRIFT_SECONDS * 1000,
            _ => a.eq_ignore_ascii_case(b),
        };
        let same_line = |(a, b): (&String, &String)| {
            a == b || a.split(' ').count() == b.split(' ').count() && a.split(' ').zip(b.split(' ')).all(same_word)
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(same_line)
    }

    pub fn text(&self) -> String {
        self.0.join("\n")
    }
}
