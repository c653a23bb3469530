//! What goes into the append-only file: effects, which replay the same at any later time.
//!
//! A command that changed something is logged as it was sent, unless its handler says otherwise. When one command
//! from a client has several effects, they are logged as a transaction, so that a file cut short holds all or none.

use glasskey_protocol::request;

use super::Persistence;
use crate::commands::{Command, Flags};
use crate::context::{Cx, Env};

#[derive(Clone, Default)]
pub(super) struct Log {
    pub is_on: bool,
    pub bytes: u64,
    /// How many commands are running, one inside another.
    depth: u32,
    /// Whether the innermost has said what to log for it.
    restated: bool,
    /// The effects so far of the outermost, each with its database.
    unwritten: Vec<(usize, Vec<u8>)>,
}

impl Log {
    /// A new snapshot has them already.
    pub fn forget_unwritten(&mut self) {
        self.unwritten.clear();
    }
}

/// The state of things when a command started.
pub struct Begun {
    changes: u64,
    outer_restated: bool,
}

impl Persistence {
    #[inline]
    pub fn begin_command(&mut self) -> Begun {
        self.log.depth += 1;
        Begun { changes: self.changes, outer_restated: std::mem::take(&mut self.log.restated) }
    }

    #[inline]
    pub fn end_command(&mut self, begun: Begun, db: usize, command: &Command, words: &[&[u8]]) {
        let restated = std::mem::replace(&mut self.log.restated, begun.outer_restated);
        // Flushing is logged even if there was nothing to flush.
        let has_effect = || self.changes != begun.changes || command.name.starts_with("flush");
        if self.log.is_on && !restated && !self.muted && command.flags.has(Flags::WRITE) && has_effect() {
            self.log(db, words);
        }
        self.log.depth -= 1;
        if self.log.depth == 0 && !self.log.unwritten.is_empty() {
            // The keys that these two happen to find expired have nothing to do with each other.
            self.write_out(!matches!(command.name, "scan" | "randomkey"));
        }
    }

    /// Logs something that the server did of its own accord.
    #[inline]
    pub fn log(&mut self, db: usize, words: &[impl AsRef<[u8]>]) {
        if self.log.is_on {
            let command = request::encode(words);
            self.log.bytes += command.len() as u64;
            self.log.unwritten.push((db, command));
            if self.log.depth == 0 {
                self.write_out(false);
            }
        }
    }

    fn write_out(&mut self, as_one: bool) {
        let effects = std::mem::take(&mut self.log.unwritten);
        if let Some(aof) = &mut self.aof {
            aof.append(&effects, as_one && effects.len() > 1);
        }
    }
}

impl Env {
    #[inline]
    pub fn end_command(&mut self, begun: Begun, db: usize, command: &Command, words: &[&[u8]]) {
        self.persistence.end_command(begun, db, command, words);
    }
}

impl Cx<'_> {
    /// Logs what the command did in place of what it was told, since that would not replay the same. Each call adds
    /// one command. `words` runs only while there is an AOF.
    #[inline]
    pub fn log_as(&mut self, words: impl FnOnce() -> Vec<Vec<u8>>) {
        let persistence = &mut self.env.persistence;
        if persistence.log.is_on && !persistence.muted {
            persistence.log.restated = true;
            persistence.log(self.session.db, &words());
        }
    }

    /// Keeps the command itself out of the log, though it has counted a change.
    pub fn log_nothing(&mut self) {
        self.env.persistence.log.restated = true;
    }

    /// Counts a change to something that `WATCH` and subscribers do not see, so that the command is logged.
    pub fn count_change(&mut self) {
        self.env.persistence.changes += 1;
    }
}

/// A command for `log_as`, from any mix of text and bytes.
macro_rules! words {
    ($($word:expr),*) => { vec![$(AsRef::<[u8]>::as_ref(&$word).to_vec()),*] };
}
pub(crate) use words;
