//! The console behind the page.

use glasskey_playground::assist::Assist;
use glasskey_playground::{Exhibit, ShownReply, Suggestion, Update};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A console with an engine of its own. Times are Unix milliseconds.
#[wasm_bindgen]
pub struct Playground(pub(crate) glasskey_playground::Playground);

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: f64, #[wasm_bindgen(js_name = nowMs)] now_ms: f64) -> Self {
        console_error_panic_hook::set_once();
        Self(glasskey_playground::Playground::new(seed as u64, now_ms as i64))
    }

    /// Runs typed or pasted text: all of it or, if a line cannot be read, none.
    pub fn run(&mut self, text: &str, #[wasm_bindgen(js_name = nowMs)] now_ms: f64) -> Result<Ts<Update>, JsError> {
        Ok(self.0.run(text, now_ms as i64).into_ts()?)
    }

    /// Lets time pass, so that keys expire and blocked commands time out.
    pub fn tick(&mut self, #[wasm_bindgen(js_name = nowMs)] now_ms: f64) -> Result<Ts<Update>, JsError> {
        Ok(self.0.tick(now_ms as i64).into_ts()?)
    }

    /// Gives up the current client's blocked command, or stops its listening.
    pub fn cancel(&mut self, #[wasm_bindgen(js_name = nowMs)] now_ms: f64) -> Result<Ts<Update>, JsError> {
        Ok(self.0.cancel(now_ms as i64).into_ts()?)
    }

    /// Makes a client the current one, and connects it if it is new.
    pub fn choose(&mut self, client: u32, #[wasm_bindgen(js_name = nowMs)] now_ms: f64) -> Result<Ts<Update>, JsError> {
        Ok(self.0.choose(client, now_ms as i64).into_ts()?)
    }

    /// The frame that a thumbnail stands for, unless newer ones have pushed it out.
    pub fn exhibit(&self, thumbnail: u32) -> Result<Option<Ts<Exhibit>>, JsError> {
        Ok(self.0.exhibit(thumbnail).map(Tsify::into_ts).transpose()?)
    }

    /// A listed key at rest, by the id of its label.
    pub fn look(&self, key: u32) -> Result<Option<Ts<Exhibit>>, JsError> {
        Ok(self.0.look(key).as_ref().map(Tsify::into_ts).transpose()?)
    }

    /// An entry's reply unfolded so many times, unless newer ones have pushed it out.
    pub fn unfold(&self, entry: u32, times: usize) -> Result<Option<Ts<ShownReply>>, JsError> {
        Ok(self.0.unfold(entry, times).as_ref().map(Tsify::into_ts).transpose()?)
    }

    /// Things to try next on a listed key, by the id of its label.
    pub fn suggest(&self, key: Option<u32>) -> Result<Vec<Ts<Suggestion>>, JsError> {
        Ok(self.0.suggest(key).iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
    }

    /// The hint and the completions for the end of a line.
    pub fn assist(&self, line: &str) -> Result<Ts<Assist>, JsError> {
        Ok(self.0.assist(line).into_ts()?)
    }
}
