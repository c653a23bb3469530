//! The wasm-bindgen boundary: it only converts.

mod engine;
mod lenses;
mod navigation;
mod playground;
mod script;

pub use engine::Engine;
pub use playground::Playground;
pub use script::parse_script;
