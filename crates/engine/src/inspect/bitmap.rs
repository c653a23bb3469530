//! What the picture of a string needs besides its row: its header and, if it is used as a bitmap, its bits.

use glasskey_structures::text::{annotate_bits, annotate_header};
use glasskey_structures::trace::{Event, Frame};
use glasskey_structures::work;

use crate::engine::Engine;
use crate::value::Value;

impl Engine {
    /// The engine must be as the frame leaves it. A frame in which a bit command ran is of a bitmap in any case.
    pub fn annotate_string(&self, frame: &mut Frame, is_bitmap: bool) {
        let object = self.keys.peek(frame.db, &frame.name);
        let is_bit_step = |event: &Event| matches!(event, Event::Bitmap(event) if event.is_of_bit_command());
        if is_bitmap || frame.steps.iter().any(|step| is_bit_step(&step.event)) {
            let bytes =
                if let Some(Value::Text(text)) = object.map(|it| &it.value) { Some(text.bytes()) } else { None };
            work::uncounted(|| annotate_bits(frame, bytes.as_deref()));
        } else {
            annotate_header(frame, object.map(|object| object.spare() as usize));
        }
    }
}
