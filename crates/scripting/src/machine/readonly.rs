//! Tables that scripts can read and not change, so that one script leaves nothing behind for the next.
//!
//! Redis patches Lua with a flag on the table. Here a script gets a *view*: an empty table whose metatable reads
//! through to the contents and refuses every write. Builtins that bypass metatables look behind the view themselves.

use super::{Lua, Result, Returned, Stack, Table, Val, checkpoints, error, errors};

const REFUSAL: &str = "Attempt to modify a readonly table";
/// Marks the metatable of a view. No script can make this key.
const CONTENTS: Val = Val::LightUserdata(2);

pub fn view(lua: &mut Lua, contents: Table) -> Result<Table> {
    let (view, metatable, refuse) = (lua.new_table(0)?, lua.new_table(0)?, lua.builtin(refuse_write, &[]));
    lua.set_field(metatable, "__newindex", refuse)?;
    lua.set_metatable(view, Some(metatable));
    redirect(lua, view, contents).map(|()| view)
}

/// Makes a view show another table.
pub fn redirect(lua: &mut Lua, view: Table, contents: Table) -> Result {
    let Some(metatable) = lua.table(view).metatable() else { return Ok(()) };
    lua.set(metatable, CONTENTS, Val::Table(contents))?;
    lua.set_field(metatable, "__index", Val::Table(contents))
}

/// The table behind a view, and any other table as it is.
#[inline]
pub fn contents(lua: &Lua, table: Table) -> Table {
    match lua.table(table).metatable().map(|metatable| lua.get(metatable, CONTENTS)) {
        Some(Val::Table(contents)) => contents,
        _ => table,
    }
}

/// An argument that a builtin is about to change.
pub fn writable_arg(lua: &mut Lua, n: usize) -> Result<Table> {
    let contents = lua.table_arg(n)?;
    if lua.arg(n) == Val::Table(contents) { Ok(contents) } else { Err(errors::raise_text(lua, REFUSAL.as_bytes())) }
}

/// A metatable whose only entry is `__index`, and which `getmetatable` shows as a view.
pub fn metatable(lua: &mut Lua, index: Val) -> Result<Table> {
    let (metatable, shown) = (lua.new_table(0)?, lua.new_table(0)?);
    lua.set_field(metatable, "__index", index)?;
    lua.set_field(shown, "__index", index)?;
    let shown = view(lua, shown)?;
    lua.set_field(metatable, "__metatable", Val::Table(shown))?;
    Ok(metatable)
}

/// Makes it an error to read what a table lacks, since that is nearly always a misspelt name.
pub fn forbid_missing(lua: &mut Lua, table: Table) -> Result {
    let refuse = lua.builtin(refuse_read, &[]);
    let metatable = metatable(lua, refuse)?;
    lua.set_metatable(table, Some(metatable));
    Ok(())
}

fn refuse_write(lua: &mut Lua) -> Returned {
    if lua.arg(2) == checkpoints::CHECKPOINT { checkpoints::check(lua).map(|()| 0) } else { Err(error(REFUSAL)) }
}

fn refuse_read(lua: &mut Lua) -> Returned {
    let Some(name) = lua.text(lua.arg(2))? else {
        return Err(error("Second argument to luaProtectedTableError must be a string or number"));
    };
    let name = String::from_utf8_lossy(super::up_to_zero(&name));
    Err(error(format!("Script attempted to access nonexistent global variable '{name}'")))
}
