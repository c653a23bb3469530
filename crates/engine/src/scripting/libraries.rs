//! Function libraries. Each is loaded whole or not at all, and no two functions share a name, whatever its case.

use std::collections::{BTreeMap, BTreeSet};

use glasskey_scripting::{Interpreter, Registered};
use glasskey_structures::work;

use super::{Journaled, Runnable, Shared, shebang};
use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub struct Libraries {
    pub(super) interpreter: Option<Shared>,
    by_name: ByName,
    /// For each function's name in lower case, its library and its place there.
    functions: BTreeMap<Vec<u8>, (Vec<u8>, usize)>,
}

type ByName = BTreeMap<Vec<u8>, Library>;

#[derive(Clone)]
pub struct Library {
    /// With its shebang.
    pub code: Vec<u8>,
    pub functions: Vec<Registered>,
}

/// What to do about a library whose name is taken.
#[derive(Clone, Copy, PartialEq)]
pub enum OnClash {
    Refuse,
    Replace,
}

impl Libraries {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Vec<u8>, &Library)> {
        self.by_name.iter()
    }

    pub fn function_count(&self) -> usize {
        self.functions.len()
    }

    pub fn function(&self, name: &[u8]) -> Option<Runnable> {
        let (library, index) = self.functions.get(&name.to_ascii_lowercase())?;
        let Registered { name, function, flags, .. } = &self.by_name[library].functions[*index];
        let interpreter = self.interpreter.clone()?;
        Some(Runnable { interpreter, function: *function, flags: Some(*flags), name: name.clone() })
    }

    /// Gives the library's name.
    pub fn load(&mut self, source: &[u8], on_clash: OnClash) -> Result<Vec<u8>> {
        let (name, _) = shebang::of_library(source)?;
        if on_clash == OnClash::Refuse && self.by_name.contains_key(&name) {
            return Err(already_exists(&name));
        }
        self.restore(&[source], on_clash).map(|()| name)
    }

    /// Loads all of the libraries, or none.
    pub fn restore(&mut self, sources: &[impl AsRef<[u8]>], on_clash: OnClash) -> Result {
        let mut new = ByName::new();
        let compiled = sources.iter().try_for_each(|source| self.compile(source.as_ref(), &mut new));
        if let Err(error) = compiled.and_then(|()| self.check_names(&new, on_clash)) {
            new.values().for_each(|library| self.release(library));
            return Err(error);
        }
        new.keys().for_each(|name| _ = self.delete(name));
        for (name, library) in new {
            for (index, function) in library.functions.iter().enumerate() {
                self.functions.insert(function.name.to_ascii_lowercase(), (name.clone(), index));
            }
            self.by_name.insert(name, library);
        }
        Ok(())
    }

    /// Says whether it was there.
    pub fn delete(&mut self, name: &[u8]) -> bool {
        let Some(library) = self.by_name.remove(name) else { return false };
        library.functions.iter().for_each(|function| _ = self.functions.remove(&function.name.to_ascii_lowercase()));
        self.release(&library);
        true
    }

    fn compile(&mut self, source: &[u8], new: &mut ByName) -> Result {
        let (name, code) = shebang::of_library(source)?;
        if new.contains_key(&name) {
            return Err(already_exists(&name));
        }
        let interpreter = self.interpreter.get_or_insert_with(|| Journaled::shared(Interpreter::for_functions));
        work::steps(code.len());
        let functions = interpreter.borrow_mut().load_library(code)?;
        if functions.is_empty() {
            return Err("No functions registered".into());
        }
        new.insert(name, Library { code: source.to_vec(), functions });
        Ok(())
    }

    fn check_names(&self, new: &ByName, on_clash: OnClash) -> Result {
        if let Some(name) = new.keys().find(|&name| on_clash == OnClash::Refuse && self.by_name.contains_key(name)) {
            return Err(Error::quoting("Library ", name, " already exists"));
        }
        let mut seen = BTreeSet::new();
        for function in new.values().flat_map(|library| &library.functions) {
            let name = function.name.to_ascii_lowercase();
            let stays = self.functions.get(&name).is_some_and(|(owner, _)| !new.contains_key(owner));
            if stays || !seen.insert(name) {
                return Err(Error::quoting("Function ", &function.name, " already exists"));
            }
        }
        Ok(())
    }

    fn release(&self, library: &Library) {
        if let Some(interpreter) = &self.interpreter {
            library.functions.iter().for_each(|registered| interpreter.borrow_mut().release(registered.function));
        }
    }
}

fn already_exists(library: &[u8]) -> Error {
    Error::quoting("Library '", library, "' already exists")
}
