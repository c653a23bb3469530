//! A console over one engine.

use fastrand::Rng;
use glasskey_engine::Engine;
use glasskey_protocol::value::Reply;
use serde::Serialize;

use crate::assist::{self, Assist};
use crate::clients::{Clients, MAX_CLIENTS};
use crate::entry::{Entry, Outcome, Prompt, Refusal};
use crate::gallery::{Exhibit, Gallery, Thumbnail};
use crate::help;
use crate::job::Job;
use crate::keys::KeyList;
use crate::limits::{LimitsState, SmallLimits};
use crate::recent::Recent;
use crate::reply::ShownReply;
use crate::report::{Report, is_shown};
use crate::script::{self, Action, Line, Script};
use crate::suggest::{Suggestion, suggest};
use crate::words::Words;

/// The bytes of folded replies that are kept for unfolding.
const FOLDED_BUDGET: usize = 32 << 20;
/// A command repeated more often than this gets one entry for all its runs.
const MAX_SEPARATE_RUNS: u32 = 20;
/// A `.wait` links to this many of the keys that expired.
const MAX_EXPIRIES: usize = 8;

/// What one input brought about.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Update {
    /// New entries, and earlier ones that have stopped waiting.
    pub entries: Vec<Entry>,
    /// Listed keys that expired in the real time before this input.
    pub expired: Vec<Thumbnail>,
    pub status: Status,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub prompt: Prompt,
    /// Whether the current client is blocked.
    pub waiting: bool,
    pub keys: KeyList,
    pub limits: LimitsState,
    /// The script that flips the small-limits switch.
    pub toggle_limits: String,
}

pub struct Playground {
    pub(crate) engine: Engine,
    pub(crate) clients: Clients,
    /// The number of the client that typed lines come from.
    pub(crate) current: u32,
    pub(crate) report: Report,
    pub(crate) gallery: Gallery,
    /// Folded replies as RESP, by entry.
    pub(crate) folded: Recent<(u32, Vec<u8>)>,
    pub(crate) limits: SmallLimits,
    /// For `{rand}`.
    pub(crate) rng: Rng,
    /// The keys of the last pictured command, which the key list always includes.
    pub(crate) touched: Vec<Vec<u8>>,
    /// As last sent to the page, which names a key by its label's id.
    pub(crate) keys: KeyList,
    /// The real time at the last input.
    real_ms: i64,
}

impl Playground {
    pub fn new(seed: u64, now_ms: i64) -> Self {
        let engine = Engine::new(seed, now_ms);
        Self {
            limits: SmallLimits::new(&engine),
            engine,
            clients: Clients::default(),
            current: 1,
            report: Report::default(),
            gallery: Gallery::new(),
            folded: Recent::new(FOLDED_BUDGET),
            rng: Rng::with_seed(seed),
            touched: Vec::new(),
            keys: KeyList::default(),
            real_ms: now_ms,
        }
    }

    /// Runs typed or pasted text: all of it or, if a line cannot be read, none.
    pub fn run(&mut self, text: &str, now_ms: i64) -> Update {
        let expired = self.follow_real_time(now_ms);
        let Script { lines, notes } = read(text).unwrap_or_else(|(line, refusal)| {
            let id = self.report.new_id();
            self.report.add(Entry { id, outcome: Outcome::Refused { line, refusal }, ..Entry::default() });
            Script::default()
        });
        let entries_for = |line: &Line| if line.repeat <= MAX_SEPARATE_RUNS { line.repeat as usize } else { 1 };
        let total = lines.iter().map(entries_for).sum();
        let lines = lines.into_iter().flat_map(|line| {
            let copies = entries_for(&line);
            std::iter::repeat_n(Line { repeat: line.repeat / copies as u32, ..line }, copies)
        });
        for (index, line) in lines.enumerate() {
            self.run_line(line, is_shown(index, total));
        }
        if !notes.is_empty() {
            let id = self.report.new_id();
            self.report.add(Entry { id, outcome: Outcome::Noted { notes }, ..Entry::default() });
        }
        self.update(expired)
    }

    /// Lets time pass, so that keys expire and blocked commands time out.
    pub fn tick(&mut self, now_ms: i64) -> Update {
        let expired = self.follow_real_time(now_ms);
        self.update(expired)
    }

    /// Gives up the current client's blocked command, if it has one.
    pub fn cancel(&mut self, now_ms: i64) -> Update {
        let expired = self.follow_real_time(now_ms);
        self.hang_up();
        self.update(expired)
    }

    /// The frame that a thumbnail stands for, unless newer ones have pushed it out.
    pub fn exhibit(&self, thumbnail: u32) -> Option<&Exhibit> {
        self.gallery.find(thumbnail)
    }

    /// A listed key at rest, by the id of its label.
    pub fn look(&self, key: u32) -> Option<Exhibit> {
        let frame = self.engine.look(self.keys.db, &self.keys.find(key)?.name)?;
        Some(Exhibit { origin: self.gallery.origin_of(&frame), frame })
    }

    /// An entry's reply unfolded so many `times`, unless newer ones have pushed it out.
    pub fn unfold(&self, entry: u32, times: usize) -> Option<ShownReply> {
        let (_, bytes) = self.folded.find(|(id, _)| *id == entry)?;
        Some(ShownReply::of(&Reply::decode(bytes)?.0, times))
    }

    pub fn suggest(&self, key: Option<u32>) -> Vec<Suggestion> {
        suggest(&self.engine, &self.keys, key)
    }

    /// The hint and completions for the end of `line`.
    pub fn assist(&self, line: &str) -> Assist {
        assist::assist(line, self.engine.keys(self.keys.db).map(|key| key.name))
    }

    fn run_line(&mut self, Line { repeat, args, action, has_lookalike_number, .. }: Line, shown: bool) {
        let id = shown.then(|| self.report.new_id());
        let prompt = self.prompt();
        let job = Job { runs: repeat, has_lookalike_number, entry: id, ..Job::default() };
        let mut thumbnails = Vec::new();
        let outcome = match action {
            Action::Help => Outcome::Help { help: help::help(&args[1..]) },
            Action::Command if help::is_help(&args[0]) => Outcome::Help { help: help::help(&args[1..]) },
            Action::Command if args.len() == 1 && args[0].eq_ignore_ascii_case(b"clear") => Outcome::Cleared,
            Action::Command if repeat == 1 => return self.submit(Job { written: args, ..job }),
            Action::Command => {
                let written = [vec![repeat.to_string().into_bytes()], args].concat();
                return self.submit(Job { written, command_at: 1, ..job });
            }
            Action::Fill { count, .. } => {
                return self.submit(Job { written: args, command_at: 2, runs: count, has_placeholders: true, ..job });
            }
            Action::Client(client) => {
                self.current = client;
                Outcome::ClientChosen { client }
            }
            Action::Wait { ms } => {
                thumbnails = self.pass_time(ms);
                thumbnails.truncate(MAX_EXPIRIES);
                Outcome::ClockMoved { ms: ms as f64 }
            }
        };
        let Some(id) = id else { return self.report.omit(false) };
        let ran = matches!(outcome, Outcome::ClockMoved { .. } | Outcome::ClientChosen { .. });
        let command = Words::of(&args, args.len());
        self.report.add(Entry { id, prompt, command, outcome, ran, thumbnails, ..Entry::default() });
    }

    /// The engine's clock gains what the real one gains. It keeps any lead from `.wait`, and never goes back.
    fn follow_real_time(&mut self, now_ms: i64) -> Vec<Thumbnail> {
        let passed = now_ms.saturating_sub(self.real_ms).max(0);
        self.real_ms = now_ms;
        self.pass_time(passed)
    }

    pub(crate) fn prompt(&mut self) -> Prompt {
        self.clients.get(&mut self.engine, self.current).prompt(&self.engine)
    }

    fn update(&mut self, expired: Vec<Thumbnail>) -> Update {
        let prompt = self.prompt();
        self.keys = KeyList::of(&self.engine, prompt.db, &self.touched);
        let status = Status {
            prompt,
            waiting: self.clients.get(&mut self.engine, self.current).waiting.is_some(),
            keys: self.keys.clone(),
            limits: self.limits.state(&self.engine),
            toggle_limits: self.toggle_limits(),
        };
        Update { entries: self.report.take(), expired, status }
    }

    /// A blocked client, or one in a transaction, could not flip the switch now, so another does.
    fn toggle_limits(&self) -> String {
        let command = self.limits.toggle(&self.engine);
        let is_free = |number: &u32| self.clients.is_free(&self.engine, *number);
        match (1..=MAX_CLIENTS).find(is_free) {
            Some(other) if !is_free(&self.current) => format!(".client {other}\n{command}\n.client {}", self.current),
            _ => command,
        }
    }
}

fn read(text: &str) -> Result<Script, (u32, Refusal)> {
    let script = script::parse(text).map_err(|error| (error.line, Refusal::Unreadable { cause: error.cause }))?;
    match script.lines.iter().find(|line| matches!(line.action, Action::Client(number) if number > MAX_CLIENTS)) {
        Some(line) => Err((line.number, Refusal::ClientNumber { limit: MAX_CLIENTS })),
        None => Ok(script),
    }
}
