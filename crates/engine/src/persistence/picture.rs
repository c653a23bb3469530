//! The files as rows, and the steps that write them.

use glasskey_structures::trace::topics::persistence::{
    AofReason, PersistenceCell, PersistenceEvent, PersistenceHeader, PersistenceRow, SnapshotRole,
};
use glasskey_structures::trace::{Film, Header, Label, Look, Pictured, Placed, RowId, Scene, Subject, Trace, WayBack};

use super::journal::{Logged, Mark};
use super::{Aof, Persistence};
use crate::commands;
use crate::rdb::Image;

const LAST_COMMANDS: usize = 8;
const WORDS: usize = 12;
/// Of one command's effects, the first so many get a step each.
const NARRATED: usize = 7;
const AOF: RowId = RowId::Persistence(PersistenceRow::Aof);

impl Persistence {
    pub fn scene(&self, look: Look) -> Scene {
        let aof = self.files().map(|files| files.row(look));
        Scene { form: None, rows: aof.into_iter().chain(self.snapshot.as_ref().map(|it| it.row(look))).collect() }
    }

    fn files(&self) -> Option<Files<'_>> {
        self.aof.as_ref().map(|aof| Files { aof, is_on: self.is_logging() })
    }
}

struct Files<'a> {
    aof: &'a Aof,
    is_on: bool,
}

impl Pictured for Files<'_> {
    fn id(&self) -> RowId {
        AOF
    }

    fn header(&self) -> Header {
        let Aof { base, journal, base_number, incr_number, has_incr_file, disk, .. } = self.aof;
        Header::from(PersistenceHeader::Aof {
            fsync: self.is_on.then_some(disk.fsync),
            base_name: format!("appendonly.aof.{base_number}.base.rdb"),
            base_bytes: base.bytes.len(),
            base_keys: base.keys,
            incr_name: has_incr_file.then(|| format!("appendonly.aof.{incr_number}.incr.aof")),
            incr_bytes: journal.end().bytes,
            synced: disk.synced.commands,
            synced_bytes: disk.synced.bytes,
        })
    }

    fn cell_count(&self) -> usize {
        self.aof.journal.end().commands
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let runs = indexes.chunk_by(|a, b| a + 1 == *b);
        runs.flat_map(|run| run.iter().zip(self.aof.journal.from(run[0]))).map(|(&at, it)| place(at, it)).collect()
    }

    fn overview(&self) -> Vec<usize> {
        (self.cell_count().saturating_sub(LAST_COMMANDS)..self.cell_count()).collect()
    }
}

fn place(index: usize, Logged { offset, bytes, words }: Logged) -> Placed {
    let keys = commands::find_by_words(&words).map(|command| command.key_positions(&words)).unwrap_or_default();
    let cell = PersistenceCell::AofCommand {
        words: words.iter().take(WORDS).map(|word| Label::of(word)).collect(),
        keys: keys.into_iter().filter(|&at| at < WORDS).collect(),
        word_count: words.len(),
        bytes: bytes.len(),
    };
    Placed { index, offset, cell: cell.into() }
}

/// The files belong to no one database.
pub fn turn_to(persistence: &Persistence, trace: &mut Trace) -> WayBack {
    trace.turn_to(Subject::Persistence, 0, || persistence.scene(Look::Overview))
}

/// `start` is where the running command's effects began.
pub fn appended(aof: &Aof, start: Mark, reason: AofReason, trace: &mut Trace) {
    let index = aof.journal.end().commands - 1;
    if index - start.commands < NARRATED {
        trace.record(|film| {
            let Some(Logged { bytes, words, .. }) = aof.journal.from(index).next() else { return };
            let (name, resp) = (Label::of(words[0]), Label::of(bytes));
            film.show(&Files { aof, is_on: true });
            film.step(PersistenceEvent::AofAppended { name, reason, bytes: bytes.len(), resp }, [AOF.cell(index)]);
        });
    }
}

pub fn appended_more(aof: &Aof, start: Mark, film: &mut Film) {
    let (first, end) = (start.commands + NARRATED, aof.journal.end());
    if let Some(logged) = aof.journal.from(first).next() {
        let (commands, bytes) = (end.commands - first, end.bytes - logged.offset);
        film.show(&Files { aof, is_on: true });
        film.step(PersistenceEvent::AofAppendedMore { commands, bytes }, [AOF.run(first, commands)]);
    }
}

pub fn flushed(aof: &Aof, now: i64, film: &mut Film) {
    let (fsync, focus) = (aof.disk.fsync, film.last_focus());
    film.header(AOF, Files { aof, is_on: true }.header());
    match aof.disk.due {
        None => film.step(PersistenceEvent::AofSynced { fsync }, focus),
        Some(due) => film.step(PersistenceEvent::AofCached { fsync, ms: (due - now) as f64 }, focus),
    }
}

pub fn changed(persistence: &Persistence, event: PersistenceEvent, film: &mut Film) {
    persistence.files().iter().for_each(|files| film.show(files));
    film.step(event, []);
}

pub fn rewritten(old: Option<&Aof>, persistence: &Persistence, film: &mut Film) {
    let Some(new) = &persistence.aof else { return };
    film.mark_notable();
    let commands = old.map_or(0, |old| old.journal.end().commands);
    let begun = PersistenceEvent::AofRewriteBegun { commands, keys: new.base.keys };
    film.step(begun, (commands > 0).then(|| AOF.run(0, commands)));
    changed(persistence, PersistenceEvent::AofRewritten { old_bytes: old.map(Aof::size), bytes: new.size() }, film);
}

/// Shows the new file, and then goes through the records in view.
pub fn saved(snapshot: &Image, in_background: bool, film: &mut Film) {
    film.mark_notable();
    film.show(snapshot);
    film.step(PersistenceEvent::SnapshotSaved { in_background, keys: snapshot.keys, bytes: snapshot.bytes.len() }, []);
    let in_view = snapshot.row(Look::Overview).cells;
    let records: Vec<_> = in_view.iter().map(|placed| (placed.index, snapshot.fields(placed.index))).collect();
    for run in records.chunk_by(|(_, a), (_, b)| [a, b].iter().all(|it| it[0].role == SnapshotRole::AuxName)) {
        let (index, fields) = run[0].clone();
        let explained = PersistenceEvent::SnapshotExplained { records: run.len(), fields };
        film.step(explained, [snapshot.id().run(index, run.len())]);
    }
}
