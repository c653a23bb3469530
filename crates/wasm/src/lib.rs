//! The wasm-bindgen boundary: it only converts.
