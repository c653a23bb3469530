//! Adds to a key's frame what only the console knows, such as that its string is used as a bitmap.

use glasskey_engine::commands::Group;
use glasskey_structures::trace::{Event, Frame, Subject};

use crate::console::Console;

impl Console {
    /// The engine must be as the frame leaves it.
    pub(crate) fn annotate(&self, mut frame: Frame) -> Frame {
        if frame.subject == Subject::Key {
            match self.purposes.of(frame.db, &frame.name) {
                Some(Group::Bitmap) => self.engine.annotate_bitmap(&mut frame),
                Some(Group::Geo) => self.engine.annotate_geo(&mut frame),
                _ if frame.steps.iter().any(|step| matches!(step.event, Event::Geo(_))) => {
                    self.engine.annotate_geo(&mut frame)
                }
                _ => {}
            }
            self.annotate_memory(&mut frame);
        }
        frame
    }
}
