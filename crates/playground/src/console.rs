//! A console over one engine.

use std::rc::Rc;

use fastrand::Rng;
use glasskey_engine::Engine;
use serde::Serialize;

use crate::assist::{self, Assist};
use crate::clients::{Clients, MAX_CLIENTS};
use crate::clock::{Clock, ClockState, sort_out};
use crate::entry::{Entry, Outcome, Prompt};
use crate::gallery::{Exhibit, Gallery, Thumbnail};
use crate::handover::Handover;
use crate::help;
use crate::idea::Suggestion;
use crate::job::Job;
use crate::keys::KeyList;
use crate::lenses::memory::Ledger;
use crate::lenses::thread::Lanes;
use crate::limits::{LimitsState, SmallLimits};
use crate::paste::Paste;
use crate::purposes::Purposes;
use crate::recent::Recent;
use crate::reply::ShownReply;
use crate::report::{Report, is_shown};
use crate::script::{Action, Line};
use crate::suggest;
use crate::tabs::{Activity, Tab};
use crate::timeline::log::Deed;
use crate::timeline::progress::{Meter, PER_LINE, PER_PICTURE, PER_TICK};
use crate::timeline::{Interruption, Timeline};
use crate::words::Words;

/// The bytes of folded replies that are kept for unfolding.
const FOLDED_BUDGET: usize = 32 << 20;

/// What one input brought about.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Update {
    /// New entries, and earlier ones that have stopped waiting.
    pub entries: Vec<Entry>,
    /// Whether they are the whole transcript instead, as after a journey in time.
    pub is_whole: bool,
    /// Listed keys that expired in the real time before this input.
    pub expired: Vec<Thumbnail>,
    pub status: Status,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub prompt: Prompt,
    /// One for each client, in order of number.
    pub tabs: Vec<Tab>,
    /// The number that a further client would get, if there may be one.
    pub next_client: Option<u32>,
    pub keys: KeyList,
    pub limits: LimitsState,
    /// The script that flips the small-limits switch.
    pub toggle_limits: String,
    pub timeline: Timeline,
    pub clock: ClockState,
}

#[derive(Clone)]
pub struct Console {
    pub(crate) engine: Engine,
    pub(crate) clients: Clients,
    /// The number of the client that typed lines come from.
    pub(crate) current: u32,
    pub(crate) report: Report,
    pub(crate) gallery: Gallery,
    /// Folded replies as RESP, by entry.
    pub(crate) folded: Recent<(u32, Rc<[u8]>)>,
    pub(crate) limits: SmallLimits,
    pub(crate) purposes: Purposes,
    /// The bytes that count against `maxmemory` before there is any key.
    pub(crate) empty_memory: u64,
    /// For `{rand}`.
    pub(crate) rng: Rng,
    /// The keys of the last pictured command, which the key list always includes.
    pub(crate) touched: Vec<Vec<u8>>,
    /// As last sent to the page, which names a key by its label's id.
    pub(crate) keys: KeyList,
    pub(crate) lanes: Lanes,
    pub(crate) ledger: Ledger,
    pub(crate) clock: Clock,
    pub(crate) meter: Meter,
    /// For the rest of the paste that is under way.
    handover: Option<Handover>,
}

impl Console {
    pub(crate) fn new(seed: u64, now_ms: i64) -> Self {
        let engine = Engine::new(seed, now_ms);
        let mut console = Self {
            limits: SmallLimits::new(&engine),
            purposes: Purposes::default(),
            empty_memory: engine.used_memory(),
            engine,
            clients: Clients::default(),
            current: 1,
            report: Report::default(),
            gallery: Gallery::new(),
            folded: Recent::new(FOLDED_BUDGET),
            rng: Rng::with_seed(seed),
            touched: Vec::new(),
            keys: KeyList::default(),
            lanes: Lanes::default(),
            ledger: Ledger::default(),
            clock: Clock::default(),
            meter: Meter::default(),
            handover: None,
        };
        console.switch_to(1);
        console
    }

    /// Takes one step of an input, unless it is to be left out for some `cause`. Says whether the step has an entry.
    pub(crate) fn act(&mut self, deed: &Deed, index: usize, must_show: bool, cause: Option<&Interruption>) -> bool {
        match (deed, cause) {
            (Deed::Run(paste), _) => return self.take_line(paste, index, must_show, cause),
            (_, Some(cause)) => self.remark_that(Outcome::Interrupted { cause: cause.clone() }),
            (Deed::Cancel, _) => self.hang_up(),
            (&Deed::Choose(client), _) => self.switch_to(client.clamp(1, MAX_CLIENTS)),
        }
        true
    }

    fn take_line(&mut self, paste: &Paste, index: usize, must_show: bool, cause: Option<&Interruption>) -> bool {
        let Paste { lines, notes } = paste;
        let earlier = self.handover.take().filter(|_| index > 0);
        let mut handover = earlier.unwrap_or_else(|| Handover::new(self, lines, notes));
        let (line, shown) = (&lines[index], must_show || cause.is_some() || is_shown(index, lines.len()));
        self.meter.charge(if shown { PER_PICTURE } else { PER_LINE });
        if let Some(cause) = cause {
            let (id, prompt) = (self.report.new_id(), self.prompt());
            let command = Words::of(&line.args, if matches!(line.action, Action::Fill { .. }) { 2 } else { 0 });
            let outcome = Outcome::Interrupted { cause: cause.clone() };
            self.report.add(Entry { id, prompt, command, outcome, ..Entry::default() });
        } else {
            let second = handover.client_for(self, line);
            self.run_line(line.clone(), second, shown);
        }
        self.handover = Some(handover);
        if index + 1 == lines.len() {
            self.report_messages();
            self.remark_that(Outcome::Noted { notes: notes.clone() });
        }
        shown
    }

    /// Adds an entry that belongs to no command.
    pub(crate) fn remark_that(&mut self, outcome: Outcome) {
        if !matches!(&outcome, Outcome::Noted { notes } if notes.is_empty()) {
            let id = self.report.new_id();
            self.report.add(Entry { id, outcome, ..Entry::default() });
        }
    }

    /// The frame that a thumbnail stands for, unless newer ones have pushed it out.
    pub fn exhibit(&self, thumbnail: u32) -> Option<&Exhibit> {
        self.gallery.find(thumbnail)
    }

    /// A listed key at rest, by the id of its label.
    pub fn look(&self, key: u32) -> Option<Exhibit> {
        let frame = self.annotate(self.engine.look(self.keys.db, &self.name_of(key)?)?);
        Some(Exhibit { origin: self.gallery.origin_of(&frame), frame })
    }

    /// An entry's reply unfolded so many `times`, unless newer ones have pushed it out.
    pub fn unfold(&self, entry: u32, times: usize) -> Option<ShownReply> {
        let (_, bytes) = self.folded.find(|(id, _)| *id == entry)?;
        Some(ShownReply::of(bytes, times))
    }

    pub fn suggest(&self, key: Option<u32>) -> Vec<Suggestion> {
        let for_keys = suggest::for_keys(&self.engine, &self.keys_including(key), &self.purposes, key);
        let ideas = self.ideas_for_clients().into_iter().chain(for_keys).take(suggest::MAX_SUGGESTIONS);
        // A client that waits or listens cannot try anything, so the suggestion turns to one that can.
        let turn = match self.activity(self.current) {
            Activity::Ready | Activity::InMulti { .. } => String::new(),
            _ => self.ready_client().map(|client| format!(".client {client}\n")).unwrap_or_default(),
        };
        ideas.map(|Suggestion { idea, script }| Suggestion { idea, script: format!("{turn}{script}") }).collect()
    }

    /// The hint and completions for the end of `line`.
    pub fn assist(&self, line: &str) -> Assist {
        assist::assist(line, self.engine.keys(self.keys.db).map(|key| key.name))
    }

    /// `second` is a client that stands in for the current one.
    fn run_line(&mut self, line: Line, second: Option<u32>, shown: bool) {
        let Line { repeat, args, action, has_lookalike_number, .. } = line;
        if shown && !self.report.is_crowded() {
            self.report_messages();
        }
        let id = shown.then(|| self.report.new_id());
        let prompt = self.prompt();
        let job =
            Job { runs: repeat, has_lookalike_number, entry: id, is_handed_over: second.is_some(), ..Job::default() };
        let sender = second.unwrap_or(self.current);
        let (mut thumbnails, mut mechanisms, mut evicted) = (Vec::new(), Vec::new(), 0);
        let outcome = match action {
            Action::Help => Outcome::Help { help: help::help(&args[1..]) },
            Action::Command if help::is_help(&args[0]) => Outcome::Help { help: help::help(&args[1..]) },
            Action::Command if args.len() == 1 && args[0].eq_ignore_ascii_case(b"clear") => Outcome::Cleared,
            Action::Command if repeat == 1 => return self.submit(sender, Job { written: args, ..job }),
            Action::Command => {
                let written = [vec![repeat.to_string().into_bytes()], args].concat();
                return self.submit(sender, Job { written, command_at: 1, ..job });
            }
            Action::Fill { count, .. } => {
                return self
                    .submit(sender, Job { written: args, command_at: 2, runs: count, has_placeholders: true, ..job });
            }
            Action::Client(client) => {
                self.switch_to(client);
                Outcome::ClientChosen { client }
            }
            Action::Close(client) => {
                let existed = self.clients.has(client);
                self.close(client);
                self.switch_to(self.current);
                Outcome::ClientClosed { client, existed }
            }
            Action::Crash { loses_power } => {
                thumbnails = self.crash(loses_power);
                Outcome::Restarted { loses_power }
            }
            Action::Pause(is_paused) => {
                self.clock.is_paused = is_paused;
                Outcome::ClockSet { is_paused }
            }
            Action::Wait { ms } => {
                self.meter.charge(PER_TICK * (ms as u64 / 100).min(3000));
                (thumbnails, evicted) = self.pass_time(ms);
                (thumbnails, mechanisms) = sort_out(thumbnails);
                Outcome::ClockMoved { ms: ms as f64 }
            }
        };
        let ran = !matches!(outcome, Outcome::Help { .. } | Outcome::Cleared | Outcome::ClockSet { .. });
        match id {
            Some(id) => {
                let command = Words::of(&args, args.len());
                self.report.add(Entry {
                    id,
                    prompt,
                    command,
                    outcome,
                    ran,
                    thumbnails,
                    mechanisms,
                    evicted,
                    ..Entry::default()
                });
            }
            None => self.report.omit(false),
        }
        self.settle();
    }

    fn switch_to(&mut self, client: u32) {
        self.current = client;
        self.clients.get(&mut self.engine, client).unread = 0;
    }

    pub(crate) fn prompt(&mut self) -> Prompt {
        self.clients.get(&mut self.engine, self.current).prompt(&self.engine)
    }

    pub(crate) fn update(&mut self, expired: Vec<Thumbnail>, timeline: Timeline) -> Update {
        self.report_messages();
        let prompt = self.prompt();
        self.keys = KeyList::of(&self.engine, prompt.db, &self.touched);
        let status = Status {
            prompt,
            tabs: self.clients.iter().map(|client| Tab::of(client, &self.engine)).collect(),
            next_client: self.clients.unused_number(),
            keys: self.keys.clone(),
            limits: self.limits.state(&self.engine),
            toggle_limits: self.toggle_limits(),
            timeline,
            clock: self.clock_state(),
        };
        Update { entries: self.report.take(), is_whole: false, expired, status }
    }

    /// A client that is busy in any way could not flip the switch now, so another does.
    fn toggle_limits(&self) -> String {
        let (command, current) = (self.limits.toggle(&self.engine), self.current);
        match self.ready_client() {
            Some(other) if other != current => {
                let tidy_up = if self.clients.has(other) { String::new() } else { format!(".close {other}\n") };
                format!(".client {other}\n{command}\n.client {current}\n{tidy_up}")
            }
            _ => command,
        }
    }

    /// A client whose command would run at once: the current one, another, or else a new one.
    pub(crate) fn ready_client(&self) -> Option<u32> {
        let existing = self.clients.iter().map(|client| client.number);
        let mut candidates = [self.current].into_iter().chain(existing).chain(1..=MAX_CLIENTS);
        candidates.find(|&number| self.activity(number) == Activity::Ready)
    }

    pub(crate) fn activity(&self, number: u32) -> Activity {
        let client = self.clients.iter().find(|client| client.number == number);
        client.map_or(Activity::Ready, |client| Activity::of(client, &self.engine))
    }
}
