//! What a builtin does with the machine: read its arguments, make values, call back and return.
//!
//! Garbage is collected only while Lua code runs. A builtin must therefore keep a value on the stack, or reachable from
//! it, only across `call`.

use rilua::vm::closure::{Closure, RustClosure};
use rilua::vm::table::Table as Contents;

use super::{Builtin, Lua, Result, Returned, Str, Table, Val, budget, coercion, errors, heap, readonly};
use crate::number;

/// The most arguments and results that Lua lets one builtin hold.
pub const MAX_VALUES: usize = 8000;

/// Arguments are numbered from 1, as in Lua's error messages.
pub trait Stack {
    fn count(&self) -> usize;
    /// Nil if it is missing.
    fn arg(&self, n: usize) -> Val;
    fn any_arg(&self, n: usize) -> Result<Val>;
    fn number_arg(&mut self, n: usize) -> Result<f64>;
    fn integer_arg(&mut self, n: usize) -> Result<i64>;
    fn integer_or(&mut self, n: usize, default: i64) -> Result<i64>;
    fn string_arg(&mut self, n: usize) -> Result<Str>;
    /// The string in a slot of the stack. A number is turned into one where it stands.
    fn string_at(&mut self, slot: usize) -> Result<Option<Str>>;
    /// A copy of a string argument, for which the script is charged.
    fn bytes_arg(&mut self, n: usize) -> Result<Vec<u8>>;
    /// A table to read. That of a read-only view is the one behind it.
    fn table_arg(&self, n: usize) -> Result<Table>;
    fn function_arg(&self, n: usize) -> Result<Val>;

    fn bytes(&self, string: Str) -> &[u8];
    /// A copy of a string, or the text of a number.
    fn text(&mut self, value: Val) -> Result<Option<Vec<u8>>>;
    fn string(&mut self, bytes: &[u8]) -> Result<Val>;

    fn table(&self, table: Table) -> &Contents;
    fn new_table(&mut self, elements: usize) -> Result<Table>;
    fn length(&self, table: Table) -> i64;
    fn get(&self, table: Table, key: Val) -> Val;
    fn field(&mut self, table: Table, name: &str) -> Val;
    fn set(&mut self, table: Table, key: Val, value: Val) -> Result;
    fn set_index(&mut self, table: Table, index: i64, value: Val) -> Result;
    fn set_field(&mut self, table: Table, name: &str, value: Val) -> Result;
    fn set_metatable(&mut self, table: Table, metatable: Option<Table>);
    /// Every key and value, in the order of `next`.
    fn entries(&mut self, table: Table) -> Result<Vec<(Val, Val)>>;

    /// `kept` are values of its own, which it reads with `kept`.
    fn builtin(&mut self, function: Builtin, kept: &[Val]) -> Val;
    fn kept(&mut self) -> &mut [Val];
    /// Gives the first result.
    fn call(&mut self, function: Val, args: &[Val]) -> Result<Val>;
    fn give(&mut self, values: &[Val]) -> Returned;
    fn give_number(&mut self, number: f64) -> Returned;
    fn give_string(&mut self, bytes: &[u8]) -> Returned;
}

impl Stack for Lua {
    fn count(&self) -> usize {
        self.top - self.base
    }

    fn arg(&self, n: usize) -> Val {
        if n <= self.count() { self.stack_get(self.base + n - 1) } else { Val::Nil }
    }

    fn any_arg(&self, n: usize) -> Result<Val> {
        if n <= self.count() { Ok(self.arg(n)) } else { Err(self.arg_error(n, "value expected")) }
    }

    fn number_arg(&mut self, n: usize) -> Result<f64> {
        match self.arg(n) {
            Val::Num(number) => return Ok(number),
            text if coercion::is_unsafe_text(self, text) => return Err(self.type_error(n, "number")),
            Val::Str(digits) => budget::charge(self, budget::NUMBER_AS_TEXT + self.bytes(digits).len() as u64)?,
            _ => {}
        }
        self.check_number(n)
    }

    fn integer_arg(&mut self, n: usize) -> Result<i64> {
        self.number_arg(n).map(number::truncate)
    }

    fn integer_or(&mut self, n: usize, default: i64) -> Result<i64> {
        if self.arg(n).is_nil() { Ok(default) } else { self.integer_arg(n) }
    }

    fn string_arg(&mut self, n: usize) -> Result<Str> {
        let string = if n <= self.count() { self.string_at(self.base + n - 1)? } else { None };
        string.ok_or_else(|| self.type_error(n, "string"))
    }

    fn string_at(&mut self, slot: usize) -> Result<Option<Str>> {
        if let number @ Val::Num(_) = self.stack[slot] {
            let text = self.text(number)?.unwrap_or_default();
            self.stack[slot] = self.string(&text)?;
        }
        Ok(if let Val::Str(string) = self.stack[slot] { Some(string) } else { None })
    }

    fn bytes_arg(&mut self, n: usize) -> Result<Vec<u8>> {
        self.text(self.arg(n))?.ok_or_else(|| self.type_error(n, "string"))
    }

    fn table_arg(&self, n: usize) -> Result<Table> {
        let Val::Table(table) = self.arg(n) else { return Err(self.type_error(n, "table")) };
        Ok(readonly::contents(self, table))
    }

    fn function_arg(&self, n: usize) -> Result<Val> {
        if let Val::Function(_) = self.arg(n) { Ok(self.arg(n)) } else { Err(self.type_error(n, "function")) }
    }

    fn bytes(&self, string: Str) -> &[u8] {
        self.gc.string_arena.get(string).map_or(&[], |string| string.data())
    }

    fn text(&mut self, value: Val) -> Result<Option<Vec<u8>>> {
        Ok(match value {
            Val::Str(string) => {
                budget::charge_bytes(self, self.bytes(string).len())?;
                Some(self.bytes(string).to_vec())
            }
            Val::Num(value) => {
                budget::charge(self, budget::number_as_text(value))?;
                Some(number::to_text(value).into_bytes())
            }
            _ => None,
        })
    }

    fn string(&mut self, bytes: &[u8]) -> Result<Val> {
        heap::admit_string(self, bytes.len() as u64)?;
        Ok(Val::Str(self.gc.intern_string(bytes)))
    }

    fn table(&self, table: Table) -> &Contents {
        self.gc.tables.get(table).expect("a table in use is never collected")
    }

    fn new_table(&mut self, elements: usize) -> Result<Table> {
        budget::charge(self, budget::OBJECT + elements as u64)?;
        Ok(self.gc.alloc_table(Contents::with_sizes(elements, 0)))
    }

    fn length(&self, table: Table) -> i64 {
        self.table(table).len(&self.gc.string_arena) as i64
    }

    fn get(&self, table: Table, key: Val) -> Val {
        self.table(table).get(key, &self.gc.string_arena)
    }

    fn field(&mut self, table: Table, name: &str) -> Val {
        let key = self.gc.intern_string(name.as_bytes());
        self.get(table, Val::Str(key))
    }

    fn set(&mut self, table: Table, key: Val, value: Val) -> Result {
        let Some(contents) = self.gc.tables.get_mut(table) else { return Ok(()) };
        let before = contents.estimated_memory();
        let stored = contents.raw_set(key, value, &self.gc.string_arena);
        let growth = contents.estimated_memory().saturating_sub(before);
        self.gc.gc_state.track_alloc(growth);
        stored.map_err(|error| errors::raise_text(self, error.to_string().as_bytes()))
    }

    fn set_index(&mut self, table: Table, index: i64, value: Val) -> Result {
        self.set(table, Val::Num(index as f64), value)
    }

    fn set_field(&mut self, table: Table, name: &str, value: Val) -> Result {
        let key = self.gc.intern_string(name.as_bytes());
        self.set(table, Val::Str(key), value)
    }

    fn set_metatable(&mut self, table: Table, metatable: Option<Table>) {
        if let Some(contents) = self.gc.tables.get_mut(table) {
            contents.set_metatable(metatable);
        }
    }

    fn entries(&mut self, table: Table) -> Result<Vec<(Val, Val)>> {
        let slots = self.table(table).array_len() as u64 + u64::from(self.table(table).hash_size());
        budget::charge(self, budget::OBJECT + 2 * slots)?;
        let contents = self.table(table);
        let elements = contents.array_slice().iter().zip(1..).map(|(&value, index)| (Val::Num(index.into()), value));
        let fields = (0..contents.hash_node_count()).filter_map(|node| contents.hash_node_kv(node));
        Ok(elements.chain(fields).filter(|(_, value)| !value.is_nil()).collect())
    }

    fn builtin(&mut self, function: Builtin, kept: &[Val]) -> Val {
        let closure = RustClosure { upvalues: kept.to_vec(), ..RustClosure::new(function, "") };
        Val::Function(self.gc.alloc_closure(Closure::Rust(closure)))
    }

    fn kept(&mut self) -> &mut [Val] {
        let Val::Function(running) = self.stack_get(self.ci().func) else { return &mut [] };
        self.gc.closures.get_mut(running).and_then(Closure::as_rust_mut).map_or(&mut [], |own| &mut own.upvalues)
    }

    fn call(&mut self, function: Val, args: &[Val]) -> Result<Val> {
        budget::charge(self, budget::CALL)?;
        let at = self.top;
        self.push(function);
        self.give(args)?;
        // A builtin's own frames are large, so it counts twice towards the limit on native depth.
        self.call_depth += 1;
        let called = self.call_function(at, 1);
        self.call_depth -= 1;
        called.map(|()| self.pop())
    }

    fn give(&mut self, values: &[Val]) -> Returned {
        values.iter().for_each(|&value| self.push(value));
        Ok(values.len() as u32)
    }

    fn give_number(&mut self, number: f64) -> Returned {
        self.give(&[Val::Num(number)])
    }

    fn give_string(&mut self, bytes: &[u8]) -> Returned {
        let string = self.string(bytes)?;
        self.give(&[string])
    }
}
