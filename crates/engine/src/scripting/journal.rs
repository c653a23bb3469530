//! A way back to an interpreter's past.
//!
//! Lua's heap cannot be copied. But it depends only on what the interpreter was asked to do and on the server's answers,
//! so a new interpreter that is told the same ends up the same, down to the address of each function.

use std::cell::RefCell;
use std::rc::Rc;

use glasskey_protocol::reply::Replies;
use glasskey_scripting::{Answer, Failure, Function, Host, Interpreter, Invocation, Registered};

use super::Shared;
use super::answers::{Playback, Recorder};

/// A journal ends where a rebuild would take more than about an eighth of a second.
const MOST_STEPS: u64 = 10_000_000;
const MOST_BYTES: u64 = 6 << 20;
const STEPS_PER_SOURCE_BYTE: u64 = 10;
const BYTES_PER_ENTRY: u64 = 192;
const BYTES_PER_WORD: u64 = 32;

/// An interpreter, and how it came to be as it is.
pub struct Journaled {
    pub interpreter: Interpreter,
    now: Mark,
}

/// A moment in an interpreter's life. It does not keep the heap alive.
#[derive(Clone)]
pub struct Mark {
    make: fn() -> Interpreter,
    /// It only grows, so every mark can share it. Once it has missed a deed, it takes no more.
    journal: Rc<RefCell<Vec<Entry>>>,
    deeds: usize,
}

#[derive(Clone)]
struct Entry {
    deed: Rc<Deed>,
    /// Of the journal up to here.
    total: Cost,
}

#[derive(Clone, Copy, Default)]
struct Cost {
    steps: u64,
    bytes: u64,
}

enum Deed {
    Compile(Vec<u8>),
    Load(Vec<u8>),
    Release(Function),
    Run { function: Function, keys: Vec<Vec<u8>>, args: Vec<Vec<u8>>, answers: Rc<[Answer]> },
}

impl Journaled {
    pub fn shared(make: fn() -> Interpreter) -> Shared {
        Mark { make, journal: Rc::default(), deeds: 0 }.rebuild()
    }

    pub fn mark(&self) -> Mark {
        self.now.clone()
    }

    pub fn is_at(&self, mark: &Mark) -> bool {
        self.now.deeds == mark.deeds
    }

    pub fn compile_script(&mut self, code: &[u8]) -> Result<Function, Vec<u8>> {
        self.compile(code, Interpreter::compile_script, Deed::Compile)
    }

    pub fn load_library(&mut self, code: &[u8]) -> Result<Vec<Registered>, Vec<u8>> {
        self.compile(code, Interpreter::load_library, Deed::Load)
    }

    fn compile<T>(&mut self, code: &[u8], act: fn(&mut Interpreter, &[u8]) -> T, deed: fn(Vec<u8>) -> Deed) -> T {
        let (before, bytes) = (self.interpreter.effort(), code.len() as u64);
        let outcome = act(&mut self.interpreter, code);
        let steps = self.interpreter.effort() - before + bytes * STEPS_PER_SOURCE_BYTE;
        self.note(Cost { steps, bytes }, || deed(code.to_vec()));
        outcome
    }

    pub fn release(&mut self, function: Function) {
        self.interpreter.release(function);
        self.note(Cost::default(), || Deed::Release(function));
    }

    /// A run that is not to be noted ends the journal.
    pub fn run(
        &mut self,
        call: &Invocation,
        host: Rc<RefCell<dyn Host>>,
        replies: &mut Replies,
        is_noted: bool,
    ) -> Vec<Failure> {
        let Some(so_far) = is_noted.then(|| self.now.cost()).flatten() else {
            self.now.deeds += 1;
            return self.interpreter.run(call, host, replies);
        };
        let before = self.interpreter.effort();
        let recorder = Rc::new(RefCell::new(Recorder::new(host, MOST_BYTES - so_far.bytes)));
        let failures = self.interpreter.run(call, recorder.clone(), replies);
        let Recorder { answers, bytes, charged, .. } = &mut *recorder.borrow_mut();
        let words = call.keys.iter().chain(call.args).map(|word| BYTES_PER_WORD + word.len() as u64);
        // A rebuild runs no commands.
        let cost = Cost { steps: self.interpreter.effort() - before - *charged, bytes: *bytes + words.sum::<u64>() };
        self.note(cost, || {
            let [keys, args] = [call.keys, call.args].map(|words| words.iter().map(|word| word.to_vec()).collect());
            let answers = std::mem::take(answers).into();
            Deed::Run { function: call.function, keys, args, answers }
        });
        failures
    }

    fn note(&mut self, cost: Cost, deed: impl FnOnce() -> Deed) {
        if let Some(so_far) = self.now.cost() {
            let total = Cost { steps: so_far.steps + cost.steps, bytes: so_far.bytes + cost.bytes + BYTES_PER_ENTRY };
            if total.steps <= MOST_STEPS && total.bytes <= MOST_BYTES {
                self.now.journal.borrow_mut().push(Entry { deed: Rc::new(deed()), total });
            }
        }
        self.now.deeds += 1;
    }
}

impl Mark {
    /// What a rebuild would take. `None` if the journal ended earlier.
    fn cost(&self) -> Option<Cost> {
        let Some(last) = self.deeds.checked_sub(1) else { return Some(Cost::default()) };
        self.journal.borrow().get(last).map(|entry| entry.total)
    }

    pub fn can_rebuild(&self) -> bool {
        self.cost().is_some()
    }

    pub fn rebuild(&self) -> Shared {
        let (mut interpreter, entries) = ((self.make)(), self.journal.borrow()[..self.deeds].to_vec());
        entries.iter().for_each(|entry| entry.deed.repeat(&mut interpreter));
        let now = Self { journal: Rc::new(RefCell::new(entries)), ..*self };
        Rc::new(RefCell::new(Journaled { interpreter, now }))
    }
}

impl Deed {
    fn repeat(&self, interpreter: &mut Interpreter) {
        match self {
            Self::Compile(code) => drop(interpreter.compile_script(code)),
            Self::Load(code) => drop(interpreter.load_library(code)),
            Self::Release(function) => interpreter.release(*function),
            Self::Run { function, keys, args, answers } => {
                let [keys, args] = [keys, args].map(|words| words.iter().map(Vec::as_slice).collect::<Vec<_>>());
                // The name goes only into the reply, which nobody reads.
                let call = Invocation { function: *function, name: b"", keys: &keys, args: &args };
                let host = Rc::new(RefCell::new(Playback::new(answers.clone())));
                interpreter.run(&call, host, &mut Replies::default());
            }
        }
    }
}
