//! Lua 5.1 as Redis's scripts know it.
