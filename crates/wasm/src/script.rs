//! `parseScript`: pasted text as commands.

use glasskey_playground::script::{self, ScriptError};
use js_sys::{Array, JsString, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

/// Reads commands as people paste them, with prompts, replies and comments around them.
///
/// A repeat count, as in `3 INCR n`, gives the same entry that many times. A directive such as `.wait 30s` is an entry whose first
/// argument starts with a dot. Throws an `Error` with `line` and `cause` if any line is broken.
#[wasm_bindgen(js_name = parseScript, unchecked_return_type = "{ line: number; args: Uint8Array[] }[]")]
pub fn parse_script(#[wasm_bindgen(unchecked_param_type = "string")] text: JsValue) -> Result<Array, JsValue> {
    let text: JsString = text.dyn_into().map_err(|_| js_sys::TypeError::new("parseScript takes a string"))?;
    // Wasm memory never shrinks, so a text that is too long is refused before it is copied in.
    script::check_size(text.length() as usize).map_err(thrown)?;
    let script = script::parse(&String::from(text)).map_err(thrown)?;

    let (line_key, args_key) = (JsValue::from("line"), JsValue::from("args"));
    let entries = Array::new();
    for line in script.lines {
        let args: Array = line.args.iter().map(|arg| Uint8Array::from(arg.as_slice())).collect();
        let entry = Object::new();
        Reflect::set(&entry, &line_key, &line.number.into())?;
        Reflect::set(&entry, &args_key, &args)?;
        for _ in 0..line.repeat {
            entries.push(&entry);
        }
    }
    Ok(entries)
}

fn thrown(error: ScriptError) -> JsValue {
    let thrown = js_sys::Error::new(&error.to_string());
    thrown.set_cause(&error.cause.to_string().into());
    Reflect::set(&thrown, &"line".into(), &error.line.into()).map_or_else(|failure| failure, |_| thrown.into())
}
