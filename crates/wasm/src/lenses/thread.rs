//! One thread, many clients.

use glasskey_engine::Frame;
use glasskey_playground::lenses::thread::demos::ThreadDemo;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Playground;

#[wasm_bindgen]
impl Playground {
    /// A frame with a step for each recent turn of the thread.
    pub fn turns(&self) -> Result<Ts<Frame>, JsError> {
        Ok(self.0.turns().into_ts()?)
    }

    /// The scripts that would set several clients going now.
    #[wasm_bindgen(js_name = threadDemos)]
    pub fn thread_demos(&self) -> Result<Vec<Ts<ThreadDemo>>, JsError> {
        Ok(self.0.thread_demos().iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
    }
}
