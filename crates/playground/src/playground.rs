//! A console with a timeline.

use std::ops::Deref;

use crate::console::{Console, Update};

pub struct Playground {
    console: Console,
}

/// Looking needs no timeline. Whatever changes the console goes through the methods below.
impl Deref for Playground {
    type Target = Console;

    fn deref(&self) -> &Console {
        &self.console
    }
}

impl Playground {
    pub fn new(seed: u64, now_ms: i64) -> Self {
        Self { console: Console::new(seed, now_ms) }
    }

    pub fn run(&mut self, text: &str, now_ms: i64) -> Update {
        self.console.run(text, now_ms)
    }

    pub fn tick(&mut self, now_ms: i64) -> Update {
        self.console.tick(now_ms)
    }

    pub fn cancel(&mut self, now_ms: i64) -> Update {
        self.console.cancel(now_ms)
    }

    pub fn choose(&mut self, client: u32, now_ms: i64) -> Update {
        self.console.choose(client, now_ms)
    }
}
