//! One connection.

use std::collections::BTreeMap;

use glasskey_protocol::reply::Replies;

use crate::blocking::Wait;
use crate::commands::{Command, Flags};

pub type ClientId = u32;
pub type Clients = BTreeMap<ClientId, Box<Client>>;

/// A command's name and arguments, kept to run later.
pub struct Stored {
    pub command: &'static Command,
    words: Vec<Box<[u8]>>,
}

impl Stored {
    pub fn new(command: &'static Command, words: &[&[u8]]) -> Self {
        Self { command, words: words.iter().map(|&word| word.into()).collect() }
    }

    pub fn words(&self) -> Vec<&[u8]> {
        self.words.iter().map(|word| &**word).collect()
    }
}

#[derive(Default)]
pub struct Client {
    /// Bytes that have arrived and not run: part of a command, or whatever follows a blocked one.
    pub input: Vec<u8>,
    /// How long `input` must be before it is worth parsing again.
    pub input_needed: usize,
    pub replies: Replies,
    pub session: Session,
    /// The command that is blocked, to be run again when one of its keys is ready.
    pub blocked: Option<(Stored, Wait)>,
}

/// What commands may read and change of their connection.
#[derive(Default)]
pub struct Session {
    pub id: ClientId,
    pub db: usize,
    pub name: Box<[u8]>,
    pub transaction: Option<Transaction>,
    /// Inside `EXEC` or a script nothing may block.
    pub never_blocks: bool,
    /// Whether this is the stand-in through which a script calls commands.
    pub is_script: bool,
    /// Set by a command that has nothing to reply yet.
    pub wait: Option<Wait>,
    pub closed: bool,
}

#[derive(Default)]
pub struct Transaction {
    pub queued: Vec<Stored>,
    /// Those of all the queued commands together.
    pub flags: Flags,
    /// A command was refused while queueing, so `EXEC` will run none.
    pub failed: bool,
}
