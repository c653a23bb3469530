//! What goes into the AOF for commands whose effect depends on the clock or on who was waiting.

use crate::commands::prelude::*;
use crate::persistence::words;
use crate::value::stream::{Id, Pending, Progress};

/// The command as it was sent, with a change.
pub fn edited(mut sent: Args, edit: impl FnOnce(&mut [Vec<u8>])) -> Vec<Vec<u8>> {
    let mut words: Vec<_> = [sent.typed_name].iter().chain(sent.rest()).map(|word| word.to_vec()).collect();
    edit(&mut words);
    words
}

/// A consumer, by the names that a command gave.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub key: &'a [u8],
    pub group: &'a [u8],
    pub consumer: &'a [u8],
}

impl Member<'_> {
    /// Any delivery replays as a forced claim that states all its details.
    pub fn log_delivery(self, cx: &mut Cx, id_text: &[u8], pending: Pending, last_id: Id) {
        cx.log_as(|| {
            let mut words = words!["XCLAIM", self.key, self.group, self.consumer, "0", id_text];
            words.extend(words!["TIME", pending.delivered_at.to_string()]);
            words.extend(words!["RETRYCOUNT", pending.deliveries.to_string()]);
            words.extend(words!["FORCE", "JUSTID", "LASTID", last_id.to_string()]);
            words
        });
    }

    pub fn log_progress(self, cx: &mut Cx, Progress { last_id, entries_read }: Progress) {
        let read = entries_read.map_or(-1, |read| read as i64);
        cx.log_as(|| {
            words!["XGROUP", "SETID", self.key, self.group, last_id.to_string(), "ENTRIESREAD", read.to_string()]
        });
    }

    pub fn log_creation(self, cx: &mut Cx) {
        cx.log_as(|| words!["XGROUP", "CREATECONSUMER", self.key, self.group, self.consumer]);
    }

    /// Follows a read or a claim that has created the consumer.
    pub fn announce(self, cx: &mut Cx) {
        cx.notify(Class::Stream, "xgroup-createconsumer", self.key);
        super::bookkeeping_changed(cx, self.key, 1);
    }
}
