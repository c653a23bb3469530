//! The AOF, snapshots, and what a crash would keep.

use crate::console::Console;
use crate::gallery::Thumbnail;

impl Console {
    /// `.crash`, or `.crash power` if the machine goes down with the server.
    pub(crate) fn crash(&mut self, _loses_power: bool) -> Vec<Thumbnail> {
        Vec::new()
    }
}
