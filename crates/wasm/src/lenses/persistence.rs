//! The AOF and snapshots.

use glasskey_playground::lenses::persistence::PersistenceState;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Playground;

#[wasm_bindgen]
impl Playground {
    pub fn persistence(&self) -> Result<Ts<PersistenceState>, JsError> {
        Ok(self.0.persistence().into_ts()?)
    }
}
