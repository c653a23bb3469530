//! The keyspace dict, expiry and eviction.

use glasskey_playground::lenses::keyspace::Demo;
use glasskey_playground::{Exhibit, Subject};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Playground;

#[wasm_bindgen]
impl Playground {
    /// A mechanism as it now is.
    pub fn mechanism(&self, subject: Ts<Subject>) -> Result<Ts<Exhibit>, JsError> {
        Ok(self.0.mechanism(subject.to_rust()?).into_ts()?)
    }

    /// The scripts that would set a mechanism going now.
    pub fn demos(&self, subject: Ts<Subject>) -> Result<Vec<Ts<Demo>>, JsError> {
        Ok(self.0.demos(subject.to_rust()?).iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
    }
}
