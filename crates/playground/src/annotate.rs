//! Adds to a key's frame what only the console knows, such as that its string is used as a bitmap.

use glasskey_engine::commands::Group;
use glasskey_structures::trace::{Event, Frame, Subject};

use crate::console::Console;

impl Console {
    /// The engine must be as the frame leaves it.
    pub(crate) fn annotate(&self, mut frame: Frame) -> Frame {
        if frame.subject == Subject::Key {
            let purpose = self.purposes.of(frame.db, &frame.name);
            if [frame.before.form, frame.after.form].iter().flatten().any(|form| form.kind == "string") {
                self.engine.annotate_string(&mut frame, purpose == Some(Group::Bitmap));
            }
            if purpose == Some(Group::Geo) || frame.steps.iter().any(|step| matches!(step.event, Event::Geo(_))) {
                self.engine.annotate_geo(&mut frame);
            }
            self.annotate_memory(&mut frame);
        }
        frame
    }
}
