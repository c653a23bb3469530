//! Large structures: making one, and moving the window over it.

use glasskey_playground::navigation::{FillKind, FillPlan, Visit};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Playground;

#[wasm_bindgen]
impl Playground {
    /// A window on a structure as it now is, or why there is none.
    #[wasm_bindgen(unchecked_return_type = "Visited | Miss")]
    pub fn visit(&self, visit: Ts<Visit>) -> Result<JsValue, JsError> {
        Ok(match self.0.visit(&visit.to_rust()?) {
            Ok(visited) => visited.into_js()?.into(),
            Err(miss) => miss.into_js()?.into(),
        })
    }

    /// The line that fills a key, unless the quotes of its name do not close.
    #[wasm_bindgen(js_name = planFill)]
    pub fn plan_fill(&self, kind: Ts<FillKind>, key: &str, count: u32) -> Result<Option<Ts<FillPlan>>, JsError> {
        Ok(self.0.plan_fill(kind.to_rust()?, key, count).as_ref().map(Tsify::into_ts).transpose()?)
    }
}
