//! What `DEBUG` leaves behind: switches for tests, text for the server's output, and time slept.

use std::collections::VecDeque;

use crate::Engine;

/// Older printouts give way, since nobody may be reading.
const PRINTOUTS_KEPT: usize = 16;
/// After a sleep the clock loses one millisecond in this many, until the supplied one has caught up.
const SLEW: i64 = 4;

#[derive(Clone, Default)]
pub struct Debugging {
    pub clock: Clock,
    /// Whether the background work of ticks is left undone.
    pub ticks_paused: bool,
    /// An element of this many bytes or more gets a plain quicklist node, whatever the fill.
    pub plain_threshold: Option<u64>,
    printouts: VecDeque<String>,
}

impl Debugging {
    pub fn print(&mut self, text: String) {
        if self.printouts.len() == PRINTOUTS_KEPT {
            self.printouts.pop_front();
        }
        self.printouts.push_back(text);
    }
}

impl Engine {
    /// What Redis would have written to its standard output since the last call, for `DEBUG LISTPACK` and its kin.
    pub fn take_printouts(&mut self) -> Vec<String> {
        std::mem::take(&mut self.env.debugging.printouts).into()
    }
}

/// The engine cannot wait, so a sleep puts its clock ahead of the supplied one. Staying ahead for good would spoil
/// every absolute deadline that a client works out later, so it drifts back, as a system clock does when corrected.
#[derive(Clone, Default)]
pub struct Clock {
    /// How far ahead it was at the supplied time `since`, in milliseconds.
    lead: i64,
    since: i64,
    /// Slept by the running command, for which time stands still.
    pending: i64,
}

impl Clock {
    pub fn sleep(&mut self, milliseconds: i64) {
        self.pending = self.pending.saturating_add(milliseconds);
    }

    /// Lets the sleep of the command that has just ended take effect, and says whether there was one.
    #[inline]
    pub fn wake(&mut self, supplied: i64) -> bool {
        let slept = std::mem::take(&mut self.pending);
        if slept > 0 {
            (self.lead, self.since) = (self.lead_at(supplied).saturating_add(slept), supplied);
        }
        slept > 0
    }

    /// The engine's time at a supplied one.
    pub fn read(&self, supplied: i64) -> i64 {
        supplied.saturating_add(self.lead_at(supplied))
    }

    fn lead_at(&self, supplied: i64) -> i64 {
        (self.lead - (supplied - self.since).max(0) / SLEW).max(0)
    }
}
