//! Big and hot keys.

use glasskey_playground::lenses::memory::{KeyDetail, KeyOrder, KeyPage};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Playground;

#[wasm_bindgen]
impl Playground {
    /// Rows of the table of keys. Unless asked to `refresh`, it keeps to the order of the last page.
    #[wasm_bindgen(js_name = keyPage)]
    pub fn key_page(
        &self,
        order: Ts<KeyOrder>,
        first: usize,
        count: usize,
        refresh: bool,
    ) -> Result<Ts<KeyPage>, JsError> {
        Ok(self.0.key_page(order.to_rust()?, first, count, refresh).into_ts()?)
    }

    /// Any key's memory, by the id of its label.
    #[wasm_bindgen(js_name = keyDetail)]
    pub fn key_detail(&self, key: u32) -> Result<Option<Ts<KeyDetail>>, JsError> {
        Ok(self.0.key_detail(key).as_ref().map(Tsify::into_ts).transpose()?)
    }
}
