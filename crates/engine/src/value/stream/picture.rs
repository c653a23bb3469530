//! A whole stream as rows, and the steps of the changes to its entries.
//!
//! One change can reach far: a new node splits edges that others share, and a deletion alters every group's lag.
//! Such rows are shown afresh, where a cell that changes alone is written where it is.

use glasskey_structures::stream::NodeLimits;
use glasskey_structures::stream::picture::{ENTRIES, NODES, NodeRow};
use glasskey_structures::trace::topics::stream::{StreamEvent, StreamHeader, StreamRow};
use glasskey_structures::trace::{Film, Hex, Look, Pictured, Row, RowId, Write};

use super::group_picture::{GroupRow, PendingRow};
use super::{Id, Pair, Stream};

const TOP: RowId = RowId::Stream(StreamRow::StreamTop);

/// What a stream measured before a change.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    nodes: usize,
    cells: usize,
    live: usize,
    bytes: usize,
}

impl Stream {
    pub(super) fn extent(&self) -> Extent {
        let (nodes, live) = (self.entries.nodes(), self.entries.len() as usize);
        Extent { nodes: nodes.len(), cells: nodes.items(), live, bytes: nodes.values_memory() as usize }
    }

    pub(super) fn picture(&self, look: Look) -> Vec<Row> {
        let entries = if let Look::Overview = look { self.entries_with([]) } else { self.entries.row(look) };
        let nodes = self.entries.node_row(&entries);
        vec![self.top(), nodes, entries, GroupRow(self).row(look), PendingRow(self).row(look)]
    }

    fn top(&self) -> Row {
        let header = StreamHeader::StreamTop { last_id: self.last_id.label() }.into();
        Row { id: TOP, header, len: 0, cells: Vec::new() }
    }

    /// The overview of the entries, which has the groups' cursors in it, and some more `cells`.
    fn entries_with(&self, cells: impl IntoIterator<Item = usize>) -> Row {
        let (entries, groups) = (&self.entries, GroupRow(self));
        let cursors = groups.in_overview().map(|group| entries.cells_up_to(group.progress.last_id).saturating_sub(1));
        let cells = entries.cells_among(entries.overview().into_iter().chain(cursors).chain(cells));
        Row { id: ENTRIES, header: entries.header(), len: entries.cell_count(), cells }
    }

    /// Shows the tree and its entries afresh, with these `cells` in the window.
    fn redraw(&self, film: &mut Film, cells: impl IntoIterator<Item = usize>) {
        let entries = self.entries_with(cells);
        film.write(Write::Show { row: self.entries.node_row(&entries) });
        film.write(Write::Show { row: entries });
        self.redraw_rest(film);
    }

    /// Shows afresh what follows from the entries.
    fn redraw_rest(&self, film: &mut Film) {
        film.header(TOP, self.top().header);
        if self.groups.len() > 0 {
            film.show(&GroupRow(self));
            film.show(&PendingRow(self));
        }
    }

    /// Comes before an entry is added.
    pub(super) fn show_last_node(&self, film: &mut Film, pairs: &[Pair], limits: NodeLimits) {
        let Some(node) = self.entries.nodes().last().map(|slot| &self.entries.nodes()[slot]) else { return };
        self.entries.reveal(film, [self.entries.cell_count() - 1]);
        if !limits.has_room(node, pairs) {
            let in_bytes = limits.has_room_in_entries(node);
            let limit = if in_bytes { limits.bytes } else { limits.entries };
            film.step(StreamEvent::StreamNodeFull { in_bytes, limit }, [NODES.cell(self.extent().nodes - 1)]);
        }
    }

    pub(super) fn show_added(&self, film: &mut Film, before: Extent) {
        let (now, id, entries) = (self.extent(), self.last_id.label(), &self.entries);
        let (node, cell) = (now.nodes - 1, now.cells - 1);
        let Some(last) = entries.nodes().last().map(|slot| &entries.nodes()[slot]) else { return };
        if last.master_id() == self.last_id {
            self.redraw(film, []);
            let (edges, shared) = entries.own_edges_of_last();
            let event = StreamEvent::StreamNodeAdded { id, hex: Hex::of(&self.last_id.key()), shared };
            return film.step(event, [ENTRIES.cell(cell), NODES.cell(node)].into_iter().chain(edges));
        }
        // Nodes of tombstones go first if the last ID was wound back.
        if now.nodes < before.nodes {
            self.redraw(film, []);
        } else {
            film.splice(entries, cell, 0, 1, 0);
            film.update(&NodeRow(entries), node);
            self.redraw_rest(film);
        }
        let has_own_names = entries.last().is_some_and(|entry| entry.has_own_names());
        let bytes = now.bytes.saturating_sub(before.bytes);
        film.step(StreamEvent::StreamAppended { id, bytes, has_own_names }, [ENTRIES.cell(cell)]);
    }

    pub fn show_last_id(&self, film: &mut Film) {
        self.redraw_rest(film);
        film.step(StreamEvent::StreamLastIdSet { id: self.last_id.label() }, []);
    }

    pub fn show_length(&self, film: &mut Film) {
        let Extent { cells, live, .. } = self.extent();
        film.step(StreamEvent::StreamCounted { live, tombstones: cells - live }, []);
    }

    /// Records a read of up to `most` of the entries that follow an ID.
    pub fn show_reading_after(&self, film: &mut Film, id: Id, most: usize) {
        match id.next().filter(|_| self.entries.last().is_some_and(|last| last.id > id)) {
            Some(start) => self.entries.show_range(film, start..=Id::MAX, false, most),
            None => self.show_entry(film, id, StreamEvent::StreamNothingNew { id: id.label() }),
        }
    }

    /// Ends a step that is about one entry, which may have gone.
    pub fn show_entry(&self, film: &mut Film, id: Id, event: StreamEvent) {
        let cell = self.entries.get(id).map(|_| self.entries.cells_up_to(id) - 1);
        self.entries.reveal(film, cell);
        film.step(event, cell.map(|cell| ENTRIES.cell(cell)));
    }

    /// Comes before an entry is deleted.
    pub(super) fn show_sought(&self, film: &mut Film, id: Id) {
        self.entries.show_search(film, id, false);
        let event = match self.entries.get(id) {
            Some(_) => StreamEvent::StreamEntryFound { id: id.label(), is_last: self.live_in_node_of(id) == 1 },
            None => StreamEvent::StreamEntryMissing { id: id.label() },
        };
        self.show_entry(film, id, event);
    }

    fn live_in_node_of(&self, id: Id) -> usize {
        let nodes = self.entries.nodes();
        nodes.at_or_before(&id.key()).map_or(0, |slot| nodes[slot].live())
    }

    pub(super) fn show_deleted(&self, film: &mut Film, id: Id, before: Extent) {
        let entries = &self.entries;
        let cell = entries.cells_up_to(id).saturating_sub(1);
        let Some(node) = entries.node_of(cell).filter(|_| self.extent().nodes == before.nodes) else {
            self.redraw(film, [cell, cell + 1]);
            return film.step(self.freed_since(before), []);
        };
        film.update(entries, cell);
        film.update(&NodeRow(entries), node);
        film.header(ENTRIES, entries.header());
        self.redraw_rest(film);
        let event = StreamEvent::StreamEntryFlagged { id: id.label(), live: self.live_in_node_of(id) };
        film.step(event, [ENTRIES.cell(cell), NODES.cell(node)]);
    }

    fn freed_since(&self, before: Extent) -> StreamEvent {
        let now = self.extent();
        let (nodes, entries) = (before.nodes - now.nodes, before.live - now.live);
        StreamEvent::StreamNodesFreed { nodes, entries, bytes: before.bytes.saturating_sub(now.bytes) }
    }

    /// Follows the first part of a trim. The nodes that went were the first ones, unless `ACKED` has spared some.
    pub(super) fn show_nodes_trimmed(&self, film: &mut Film, before: Extent, were_first: bool) {
        let now = self.extent();
        let (nodes, cells) = (before.nodes - now.nodes, before.cells - now.cells);
        if nodes == 0 {
            return self.show_entries_trimmed(film, before);
        }
        if were_first {
            film.step(StreamEvent::StreamNodesDoomed { nodes }, [NODES.run(0, nodes), ENTRIES.run(0, cells)]);
        }
        self.redraw(film, []);
        film.step(self.freed_since(before), []);
    }

    pub(super) fn show_entries_trimmed(&self, film: &mut Film, before: Extent) {
        let (now, first) = (self.extent(), self.entries.first());
        if now.live < before.live {
            let tombstones = first.map_or(now.cells, |first| self.entries.cells_up_to(first.id) - 1);
            self.redraw(film, [tombstones.saturating_sub(1), tombstones]);
            let focus = (tombstones > 0).then(|| ENTRIES.run(0, tombstones));
            film.step(StreamEvent::StreamTrimFlagged { count: before.live - now.live }, focus);
        }
    }

    /// Says why a trim has left alone the node that is now first.
    pub(super) fn show_trim_stopped(&self, film: &mut Film, approximate: bool) {
        let Extent { nodes, live, .. } = self.extent();
        if nodes > 0 {
            self.entries.reveal(film, [0]);
            film.step(StreamEvent::StreamTrimStopped { approximate, live }, [NODES.cell(0)]);
        }
    }
}
