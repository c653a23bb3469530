//! One thread, many clients.

use glasskey_engine::Frame;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Playground;

#[wasm_bindgen]
impl Playground {
    /// A frame with a step for each recent turn of the thread.
    pub fn turns(&self) -> Result<Ts<Frame>, JsError> {
        Ok(self.0.turns().into_ts()?)
    }
}
