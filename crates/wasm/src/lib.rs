//! The wasm-bindgen boundary: it only converts.

mod engine;
mod script;

pub use engine::Engine;
use glasskey_structures::trace::Label;
pub use script::parse_script;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// How the page shows these bytes.
#[wasm_bindgen]
pub fn label(bytes: &[u8]) -> Result<Ts<Label>, JsError> {
    Ok(Label::of(bytes).into_ts()?)
}
