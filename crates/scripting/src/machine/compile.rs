//! From source text to a function. Precompiled chunks are never read: crafted bytecode is a way out of any sandbox.

use rilua::error::chunkid;
use rilua::vm::closure::{Closure, LuaClosure};
use rilua::vm::proto::Proto;
use rilua::{LuaError, ProtoRef};

use super::{Lua, Val, checkpoints, nesting, numerals, shared};

/// On failure, Lua's message. `name` is the chunk's, such as `@user_script`.
pub fn compile(lua: &mut Lua, source: &[u8], name: &str) -> Result<Val, Vec<u8>> {
    let refuse = |(line, why): (u32, &str)| format!("{}:{line}: {why}", chunkid(name)).into_bytes();
    // The compiler would skip such a line, as Lua does only in a file.
    if source.starts_with(b"#") {
        return Err(refuse((1, "unexpected symbol near '#'")));
    }
    let source = &numerals::in_decimal(source);
    nesting::check(source, lua.call_depth).map_err(refuse)?;
    let mut code = rilua::compiler::compile(source, name).map_err(|error| match error {
        LuaError::Syntax(error) => error.to_lua_bytes(),
        _ => error.to_string().into_bytes(),
    })?;
    checkpoints::add_checkpoints(ProtoRef::make_mut(&mut code))
        .ok_or_else(|| refuse((1, "control structure too long")))?;
    intern_strings(lua, ProtoRef::make_mut(&mut code));
    lua.gc.gc_state.track_alloc(source.len());
    Ok(Val::Function(lua.gc.alloc_closure(Closure::Lua(LuaClosure::new(code, lua.global)))))
}

/// The compiler has no heap, so it leaves string constants aside.
fn intern_strings(lua: &mut Lua, function: &mut Proto) {
    for (index, bytes) in std::mem::take(&mut function.string_pool) {
        let longest = &mut shared(lua).heap.longest_string;
        *longest = (bytes.len() as u64).max(*longest);
        function.constants[index as usize] = Val::Str(lua.gc.intern_string(&bytes));
    }
    function.protos.iter_mut().for_each(|inner| intern_strings(lua, ProtoRef::make_mut(inner)));
}
