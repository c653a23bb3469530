//! Sends commands to the engine, and turns what comes back into entries.

use glasskey_engine::ClientId;
use glasskey_protocol::text::command_line;
use glasskey_protocol::value::Reply;
use glasskey_structures::trace::{Frame, Label};

use crate::absence::missing;
use crate::clients::{Waiting, is_blocked};
use crate::entry::{Batch, Correction, Entry, Outcome, Remark};
use crate::gallery::Thumbnail;
use crate::help;
use crate::job::Job;
use crate::limits::LimitsState;
use crate::playground::Playground;
use crate::reply::ShownReply;
use crate::words::{WordRole, Words};

/// The most steps recorded for one key in one command.
const MAX_STEPS: usize = 200;
/// A batch that converts more keys than this lists the first ones.
const MAX_BATCH_CONVERSIONS: usize = 3;

/// What the last run of a job sent and got.
struct Exchange {
    args: Vec<Vec<u8>>,
    runs: u32,
    reply: Vec<u8>,
    frames: Vec<Frame>,
    /// The frames of a batch's conversions.
    conversions: Vec<Thumbnail>,
}

impl Playground {
    /// Runs a job for the current client or, if that is blocked, holds it until its turn.
    pub(crate) fn submit(&mut self, job: Job) {
        let client = self.clients.get(&mut self.engine, self.current);
        if client.waiting.is_none() {
            self.perform(self.current, job);
            return self.settle();
        }
        if let Some(id) = job.entry {
            let (prompt, command) = (client.prompt(&self.engine), Words::of(&job.written, job.command_at));
            self.report.add(Entry { id, prompt, command, outcome: Outcome::Held, ..Entry::default() });
        }
        client.held.push_back(job);
    }

    /// Gives each client that has stopped waiting its reply.
    pub(crate) fn settle(&mut self) {
        while let Some(number) = self.clients.woken(&self.engine) {
            let client = self.clients.get(&mut self.engine, number);
            let entry = client.waiting.take().and_then(|waiting| waiting.entry);
            let reply = self.engine.receive(client.id);
            let entry = entry.map(|entry| Entry { outcome: self.replied(entry.id, reply, &[]), ..entry });
            self.resume(number, entry);
        }
    }

    /// Hangs up on the current client's blocked command, as Ctrl+C does in redis-cli.
    pub(crate) fn hang_up(&mut self) {
        let client = self.clients.get(&mut self.engine, self.current);
        let Some(Waiting { db, entry, .. }) = client.waiting.take() else { return };
        client.reconnect(&mut self.engine, db);
        self.resume(self.current, entry.map(|entry| Entry { outcome: Outcome::Cancelled, ..entry }));
        self.settle();
    }

    fn resume(&mut self, number: u32, finished: Option<Entry>) {
        if let Some(finished) = finished {
            // Its frames are from before it blocked, and would take the picture back in time.
            self.report.add(Entry { thumbnails: Vec::new(), ..finished });
        }
        loop {
            let client = self.clients.get(&mut self.engine, number);
            let Some(job) = client.held.pop_front_if(|_| client.waiting.is_none()) else { return };
            self.perform(number, job);
        }
    }

    fn perform(&mut self, number: u32, job: Job) {
        let client = self.clients.get(&mut self.engine, number);
        let (connection, prompt) = (client.id, client.prompt(&self.engine));
        let limits_before = job.entry.map(|_| self.limits.state(&self.engine));
        let blocked_before = self.clients.blocked(&self.engine);
        let Exchange { args, runs, reply, frames, conversions } = self.exchange(connection, &job);
        let (blocked, closed) = (is_blocked(&self.engine, connection), !self.engine.is_open(connection));
        if closed {
            self.clients.get(&mut self.engine, number).reconnect(&mut self.engine, prompt.db);
        }

        let waiting =
            |entry| Waiting { db: prompt.db, command: String::from_utf8_lossy(&args[0]).to_uppercase(), entry };
        let failed = is_error(&reply);
        let notable = failed || blocked || !conversions.is_empty() || frames.iter().any(converts);
        let id = job.entry.or_else(|| (notable && self.report.admit_notable()).then(|| self.report.new_id()));
        let Some(id) = id else {
            frames.iter().for_each(|frame| self.gallery.notice(frame));
            self.clients.get(&mut self.engine, number).waiting = blocked.then(|| waiting(None));
            return self.report.omit(failed);
        };

        let mut entry = Entry { id, prompt, ..Entry::default() };
        entry.command = Words::of(&job.written, job.command_at);
        entry.batch = job.is_batch().then_some(Batch { runs, wanted: job.runs });
        entry.remark = match closed {
            true => Some(Remark::Reconnected),
            false if job.has_lookalike_number && refuses_number(&reply) => Some(Remark::LookalikeNumber),
            false => self.remark(&args, &reply, limits_before),
        };
        // An error that changed nothing leaves the picture alone.
        if !failed || runs > 1 || frames.iter().any(|frame| frame.before != frame.after) {
            entry.ran = true;
            entry.thumbnails = self.keep_frames(&args, frames, job.is_batch());
            entry.thumbnails.extend(conversions);
        }
        if !entry.thumbnails.is_empty() {
            let still_blocked = self.clients.blocked(&self.engine);
            entry.served = blocked_before.into_iter().filter(|command| !still_blocked.contains(command)).collect();
        } else if entry.ran && !prompt.in_multi {
            entry.thumbnails = self.keep_missing_key(prompt.db, &args);
        }
        if blocked {
            entry.outcome = Outcome::Waiting;
            self.clients.get(&mut self.engine, number).waiting = Some(waiting(Some(entry.clone())));
        } else {
            entry.outcome = self.replied(entry.id, reply, if job.is_batch() { &[] } else { &args });
        }
        self.report.add(entry);
    }

    fn exchange(&mut self, connection: ClientId, job: &Job) -> Exchange {
        let mut args = job.command().to_vec();
        let mut conversions = Vec::new();
        let mut run = 0;
        loop {
            run += 1;
            if job.has_placeholders {
                job.expand(run, &mut self.rng, &mut args);
            }
            let borrowed: Vec<&[u8]> = args.iter().map(Vec::as_slice).collect();
            let frames = match job.entry.is_some() && run == job.runs {
                true => self.engine.run_traced(connection, &borrowed, MAX_STEPS),
                // Past the conversions that will be shown, it is enough to know of one.
                false if conversions.len() >= MAX_BATCH_CONVERSIONS || self.report.is_full() => {
                    self.engine.run_for_conversions(connection, &borrowed, 0)
                }
                false => self.engine.run_for_conversions(connection, &borrowed, MAX_STEPS),
            };
            let reply = self.engine.receive(connection);
            if job.is_batch() {
                frames.iter().for_each(|frame| self.gallery.notice(frame));
                if conversions.len() < MAX_BATCH_CONVERSIONS && frames.iter().any(converts) {
                    let converting = frames.iter().filter(|frame| converts(frame)).cloned().collect();
                    conversions.extend(self.gallery.keep(&Words::of(&args, 0).excerpt(), converting));
                }
            }
            let stopped = is_error(&reply) || is_blocked(&self.engine, connection) || !self.engine.is_open(connection);
            if stopped || run == job.runs {
                return Exchange { args, runs: run, reply, frames, conversions };
            }
        }
    }

    fn keep_frames(&mut self, args: &[Vec<u8>], mut frames: Vec<Frame>, is_batch: bool) -> Vec<Thumbnail> {
        // A frame has only its key's label; the whole name is among the arguments.
        let name = |frame: &Frame| args.iter().find(|arg| arg.len() == frame.key.bytes && Label::of(arg) == frame.key);
        if !frames.is_empty() {
            self.touched = frames.iter().filter_map(name).cloned().collect();
        }
        if is_batch {
            // What a batch built says more than its last run does.
            frames = frames.iter().filter_map(|frame| self.engine.look(frame.db, name(frame)?)).collect();
        }
        self.gallery.keep(&Words::of(args, 0).excerpt(), frames)
    }

    /// Pictures the first key that a command names, if it does not exist.
    fn keep_missing_key(&mut self, db: usize, args: &[Vec<u8>]) -> Vec<Thumbnail> {
        let words = Words::of(args, 0);
        let name = words.words.iter().position(|word| word.role == WordRole::Key).map(|at| &args[at]);
        let frame = name.filter(|name| self.engine.key(db, name).is_none()).map(|name| missing(db, name));
        self.gallery.keep(&words.excerpt(), frame.into_iter().collect())
    }

    fn replied(&mut self, entry: u32, bytes: Vec<u8>, args: &[Vec<u8>]) -> Outcome {
        let Some((reply, _)) = Reply::decode(&bytes) else { return Outcome::Silent };
        let did_you_mean = if is_error(&bytes) { corrections(args) } else { Vec::new() };
        let reply = ShownReply::of(&reply, 0);
        if reply.unfolds {
            let weight = bytes.len();
            self.folded.push((entry, bytes), weight);
        }
        Outcome::Replied { reply, did_you_mean }
    }

    fn remark(&self, args: &[Vec<u8>], reply: &[u8], limits_before: Option<LimitsState>) -> Option<Remark> {
        let limits = self.limits.state(&self.engine);
        if limits_before.is_some_and(|before| before != limits) {
            return Some(Remark::LimitsChanged { limits });
        }
        let asks_encoding = args[0].eq_ignore_ascii_case(b"object");
        let is_large =
            ["hashtable\r\n", "quicklist\r\n", "skiplist\r\n"].iter().any(|name| reply.ends_with(name.as_bytes()));
        (asks_encoding && is_large && limits != LimitsState::Default).then_some(Remark::UnusualEncoding)
    }
}

fn is_error(reply: &[u8]) -> bool {
    reply.starts_with(b"-")
}

fn refuses_number(reply: &[u8]) -> bool {
    let mentions = |words: &&str| String::from_utf8_lossy(reply).contains(words);
    is_error(reply) && ["integer", "float", "double", "out of range", "cursor"].iter().any(mentions)
}

fn converts(frame: &Frame) -> bool {
    !frame.conversions.is_empty()
}

fn corrections(args: &[Vec<u8>]) -> Vec<Correction> {
    let Some((mistyped, rest)) = args.split_first() else { return Vec::new() };
    let correction = |name: &str| {
        let name = name.to_ascii_uppercase();
        Correction { script: command_line(&[&[name.clone().into_bytes()], rest].concat()), name }
    };
    help::did_you_mean(mistyped).into_iter().map(correction).collect()
}
