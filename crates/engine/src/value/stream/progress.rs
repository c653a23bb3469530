//! How far through a stream a group is, in entries.
//!
//! IDs say nothing of how many entries lie between them, and counting would take O(N). So a group counts the entries it
//! reads. A deletion ahead of it spoils that count, which is then unknown until the group reaches an end of the stream.

use super::{Id, Progress, Stream};

impl Stream {
    /// The progress of a group that reads the next entry, which has this ID.
    pub fn advance(&self, progress: Progress, id: Id) -> Progress {
        let entries_read = match progress.entries_read {
            Some(read) if progress.last_id >= self.first_id && !self.has_gap_from(progress.last_id) => {
                Some(read.wrapping_add(1))
            }
            unchanged if self.entries_added == 0 => unchanged,
            _ => self.entries_up_to(id),
        };
        Progress { last_id: id, entries_read }
    }

    /// How many entries a group has yet to read, if that can be known.
    pub fn lag(&self, Progress { last_id, entries_read }: Progress) -> Option<i64> {
        if self.entries_added == 0 || self.entries.is_empty() {
            return Some(0);
        }
        if last_id < self.first_id && self.max_deleted_id < self.first_id {
            return Some(self.entries.len() as i64);
        }
        let read = entries_read.filter(|_| !self.has_gap_from(last_id)).or_else(|| self.entries_up_to(last_id))?;
        Some(self.entries_added.wrapping_sub(read) as i64)
    }

    fn has_gap_from(&self, id: Id) -> bool {
        !self.entries.is_empty() && self.max_deleted_id != Id::ZERO && id <= self.max_deleted_id
    }

    /// How many entries had been added when an ID was the last. That is known only at the ends of the stream.
    pub fn entries_up_to(&self, id: Id) -> Option<u64> {
        if self.entries_added == 0 || (self.entries.is_empty() && id <= self.last_id) {
            return Some(self.entries_added);
        }
        if id > self.last_id || (id != Id::ZERO && id < self.max_deleted_id) {
            return None;
        }
        if id == self.last_id {
            return Some(self.entries_added);
        }
        let has_no_gaps = self.max_deleted_id == Id::ZERO || self.max_deleted_id < self.first_id;
        let gone = self.entries_added.wrapping_sub(self.entries.len());
        (has_no_gaps && id <= self.first_id).then(|| gone.wrapping_add(u64::from(id == self.first_id)))
    }
}
