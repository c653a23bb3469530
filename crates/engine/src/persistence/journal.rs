//! The incremental file of the AOF: commands in RESP, one after another.

use std::rc::Rc;

use glasskey_protocol::request::{self, Request};

/// A chunk takes no more commands once it is this long.
const CHUNK_BYTES: usize = 4096;

/// The file is kept in chunks, so that a clone shares its bytes and a command is found without reading them all.
#[derive(Clone, Default)]
pub struct Journal {
    chunks: Vec<Rc<Chunk>>,
    end: Mark,
}

/// The place after so many commands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mark {
    pub commands: usize,
    pub bytes: usize,
}

#[derive(Clone)]
struct Chunk {
    start: Mark,
    bytes: Vec<u8>,
}

pub struct Logged<'a> {
    pub offset: usize,
    pub bytes: &'a [u8],
    pub words: Vec<&'a [u8]>,
}

impl Journal {
    pub fn end(&self) -> Mark {
        self.end
    }

    pub fn push(&mut self, command: &[u8]) {
        match self.chunks.last_mut().filter(|last| last.bytes.len() < CHUNK_BYTES) {
            Some(last) => Rc::make_mut(last).bytes.extend(command),
            None => self.chunks.push(Rc::new(Chunk { start: self.end, bytes: command.to_vec() })),
        }
        self.end = Mark { commands: self.end.commands + 1, bytes: self.end.bytes + command.len() };
    }

    pub fn truncate(&mut self, end: Mark) {
        self.chunks.retain(|chunk| chunk.start.bytes < end.bytes);
        if let Some(last) = self.chunks.last_mut().map(Rc::make_mut) {
            last.bytes.truncate(end.bytes - last.start.bytes);
        }
        self.end = end;
    }

    /// The commands from this index on.
    pub fn from(&self, index: usize) -> impl Iterator<Item = Logged<'_>> {
        let chunks = &self.chunks[self.chunks.partition_point(|it| it.start.commands <= index).saturating_sub(1)..];
        let earlier = chunks.first().map_or(0, |chunk| index - chunk.start.commands);
        chunks.iter().flat_map(|chunk| chunk.commands()).skip(earlier)
    }

    pub fn to_vec(&self) -> Vec<u8> {
        self.chunks.iter().map(|chunk| &chunk.bytes[..]).collect::<Vec<_>>().concat()
    }
}

impl Chunk {
    fn commands(&self) -> impl Iterator<Item = Logged<'_>> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let (rest, mut words) = (&self.bytes[at..], Vec::new());
            let Ok(Request::Multibulk { consumed }) = request::next(rest, &mut words) else { return None };
            let logged = Logged { offset: self.start.bytes + at, bytes: &rest[..consumed], words };
            at += consumed;
            Some(logged)
        })
    }
}
