//! The append-only file: a snapshot, then the commands since, in RESP.

use glasskey_protocol::reply::Replies;
use glasskey_protocol::request::{self, Request};

use crate::client::{Clients, Session};
use crate::config::{Config, Setting};
use crate::context::{Cx, Env};
use crate::dispatch;
use crate::error::Result;
use crate::keyspace::Keyspace;
use crate::out::Out;
use crate::rdb::{self, Contents};

#[derive(Clone)]
pub struct Aof {
    pub base: Vec<u8>,
    pub commands: Vec<u8>,
    /// The database that the last `SELECT` in `commands` names.
    db: Option<usize>,
}

impl Aof {
    pub fn new(base: Vec<u8>) -> Self {
        Self { base, commands: Vec::new(), db: None }
    }

    pub fn size(&self) -> u64 {
        (self.base.len() + self.commands.len()) as u64
    }

    pub fn has_outgrown_base(&self, config: &Config) -> bool {
        let growth_percent = 100 * self.commands.len() as u64 / self.base.len() as u64;
        let is_large = self.size() > config.get(Setting::AofRewriteBytes) as u64;
        is_large && (1..=growth_percent).contains(&(config.get(Setting::AofRewritePercent) as u64))
    }

    /// Takes encoded commands, each with its database.
    pub(super) fn append(&mut self, commands: &[(usize, Vec<u8>)], as_transaction: bool) {
        if as_transaction {
            self.commands.extend(request::encode(&["MULTI"]));
        }
        for (db, command) in commands {
            if self.db.replace(*db) != Some(*db) {
                self.commands.extend(request::encode(&["SELECT", &db.to_string()]));
            }
            self.commands.extend(command);
        }
        if as_transaction {
            self.commands.extend(request::encode(&["EXEC"]));
        }
    }

    /// Rebuilds the data apart from the live server, whose clients and counters see nothing of it.
    pub fn replay(&self, live: &Env) -> Result<Contents> {
        // A key that has expired by now may have been alive for the commands that follow, so none expires.
        let env = &mut Env { expiry_suspended: true, ..live.apart() };
        env.persistence.is_replaying = true;
        env.config.restore_default(Setting::MaxBulkBytes);
        let mut keys = Keyspace::default();
        rdb::load_file(&self.base, env).map_err(|error| error.to_string())?.install(&mut keys, env);

        let session = &mut Session { never_blocks: true, ..Session::default() };
        let cx = &mut Cx { keys: &mut keys, env, session, others: &mut Clients::new() };
        let (mut rest, mut words) = (&self.commands[..], Vec::new());
        while let Ok(Request::Multibulk { consumed }) = request::next(rest, &mut words) {
            // The file is never cut short, so its transactions are whole.
            if !matches!(words[0], b"MULTI" | b"EXEC") {
                dispatch::call(cx, dispatch::resolve(&words)?, &words, Out::new(&mut Replies::default()));
            }
            rest = &rest[consumed..];
        }
        Ok(Contents { keys, libraries: env.scripts.library_sources() })
    }
}
