//! What a client is sent without asking: published messages, keyspace notifications and the lines of `MONITOR`.

use glasskey_protocol::value::Reply;

/// Of a flood, only the first messages are kept, up to about so many and so many bytes. The rest are counted.
const MAX_KEPT: u32 = 1000;
const MAX_KEPT_BYTES: usize = 1 << 20;

#[derive(Clone, Default)]
pub(crate) struct Inbox {
    /// The kept messages as RESP.
    pub bytes: Vec<u8>,
    pub kept: u32,
    pub messages: u32,
}

impl Inbox {
    pub fn add(&mut self, mut received: &[u8]) {
        while let Some((_, len)) = Reply::decode(received) {
            let (message, rest) = received.split_at(len);
            if self.kept < MAX_KEPT && self.bytes.len() < MAX_KEPT_BYTES {
                self.bytes.extend_from_slice(message);
                self.kept += 1;
            }
            self.messages = self.messages.saturating_add(1);
            received = rest;
        }
    }
}
