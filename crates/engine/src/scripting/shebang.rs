//! The first line, by which a script declares its flags and a library its name.
//!
//! The code that follows keeps that line's break, so that Lua counts lines as the author does.

use glasskey_protocol::text::split_line;
use glasskey_scripting::{ScriptFlags, check_name};

use crate::error::{Error, Result, up_to_zero};

fn split_first_line(source: &[u8]) -> Option<(&[u8], &[u8])> {
    up_to_zero(source).iter().position(|&byte| byte == b'\n').map(|end| source.split_at(end))
}

/// A script's flags, if it starts with `#!lua`, and its code.
pub fn of_script(source: &[u8]) -> Result<(Option<ScriptFlags>, &[u8])> {
    if !source.starts_with(b"#!") {
        return Ok((None, source));
    }
    let (line, code) = split_first_line(source).ok_or("Invalid script shebang")?;
    let words = split_line(line).map_err(|_| "Invalid engine in script shebang")?;
    if words[0] != b"#!lua" {
        return Err(Error::quoting("Unexpected engine in script shebang: ", &words[0], ""));
    }
    let mut flags = ScriptFlags::default();
    for word in &words[1..] {
        let names = word.strip_prefix(b"flags=").ok_or(Error::quoting("Unknown lua shebang option: ", word, ""))?;
        for name in names.split(|&byte| byte == b',').filter(|_| !names.is_empty()) {
            flags = flags.with(name).ok_or_else(|| Error::quoting("Unexpected flag in script shebang: ", name, ""))?;
        }
    }
    Ok((Some(flags), code))
}

/// A library's name and its code.
pub fn of_library(source: &[u8]) -> Result<(Vec<u8>, &[u8])> {
    const NAME: &[u8] = b"name=";
    if !source.starts_with(b"#!") {
        return Err("Missing library metadata".into());
    }
    let (line, code) = split_first_line(source).ok_or("Invalid library metadata")?;
    let words = split_line(line).map_err(|_| "Invalid library metadata")?;
    let mut name = None;
    for word in &words[1..] {
        let Some((_, value)) = word.split_at_checked(NAME.len()).filter(|(key, _)| key.eq_ignore_ascii_case(NAME))
        else {
            return Err(Error::quoting("Invalid metadata value given: ", word, ""));
        };
        if name.replace(value).is_some() {
            return Err("Invalid metadata value, name argument was given multiple times".into());
        }
    }
    let (name, engine) = (name.ok_or("Library name was not given")?, &words[0][2..]);
    check_name(name)?;
    if !engine.eq_ignore_ascii_case(b"lua") {
        return Err(Error::quoting("Engine '", engine, "' not found"));
    }
    Ok((name.to_vec(), code))
}
