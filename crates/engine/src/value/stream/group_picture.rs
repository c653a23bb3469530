//! A stream's groups and their pending entries as two rows, and the steps of the changes to them.

use glasskey_structures::stream::picture::{ENTRIES, NODES};
use glasskey_structures::trace::topics::stream::{
    StreamCell, StreamChange, StreamConsumer, StreamEvent, StreamHeader, StreamRow,
};
use glasskey_structures::trace::{Film, Header, Label, Pictured, Placed, Row, RowId, Write};

use super::{Consumer, Group, Id, Pending, Slot, Stream};

const GROUPS: RowId = RowId::Stream(StreamRow::StreamGroups);
const PENDING: RowId = RowId::Stream(StreamRow::StreamPending);
const GROUPS_SHOWN: usize = 4;
const CONSUMERS_SHOWN: usize = 4;

/// All of a few pending entries, or the first and last of many.
fn some_of(len: usize) -> impl Iterator<Item = usize> {
    let (first, last) = if len <= 8 { (len, 0) } else { (2, 2) };
    (0..first).chain(len - last..len)
}

pub(super) struct GroupRow<'a>(pub &'a Stream);

impl GroupRow<'_> {
    pub fn in_overview(&self) -> impl Iterator<Item = &Group> {
        self.0.groups.iter().take(GROUPS_SHOWN)
    }

    fn cell(&self, group: &Group) -> StreamCell {
        let consumer = |one: &Consumer| StreamConsumer { name: Label::of(&one.name), pending: one.pending_count() };
        StreamCell::StreamGroup {
            name: Label::of(&group.name),
            last_id: group.progress.last_id.label(),
            passed: self.0.entries.cells_up_to(group.progress.last_id),
            lag: self.0.lag(group.progress).map(|lag| lag as f64),
            pending: group.pending.len(),
            consumers: group.consumers.values().take(CONSUMERS_SHOWN).map(consumer).collect(),
            consumer_count: group.consumers.len(),
        }
    }
}

impl Pictured for GroupRow<'_> {
    fn id(&self) -> RowId {
        GROUPS
    }

    fn header(&self) -> Header {
        StreamHeader::StreamGroups.into()
    }

    fn cell_count(&self) -> usize {
        self.0.groups.len()
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let groups = self.0.groups.tree();
        let place = |&index: &usize| {
            let slot = groups.nth(index)?;
            Some(Placed { index, offset: groups.before(slot).items, cell: self.cell(&groups[slot]).into() })
        };
        indexes.iter().filter_map(place).collect()
    }

    fn overview(&self) -> Vec<usize> {
        (0..GROUPS_SHOWN).collect()
    }
}

pub(super) struct PendingRow<'a>(pub &'a Stream);

impl PendingRow<'_> {
    fn cell(&self, group: &Group, pending: Pending) -> StreamCell {
        StreamCell::StreamDelivery {
            id: pending.id.label(),
            consumer: pending.consumer.map(|_| Label::of(group.owner_name(pending))),
            deliveries: pending.deliveries.to_string(),
            delivered_at: pending.delivered_at as f64,
            is_gone: self.0.entries.get(pending.id).is_none(),
        }
    }

    fn overview_of(&self, group: Slot) -> impl Iterator<Item = usize> {
        let first = self.0.groups.tree().before(group).items;
        some_of(self.0.groups[group].pending.len()).map(move |nth| first + nth)
    }

    fn index_of(&self, group: Slot, id: Id) -> Option<usize> {
        Some(self.0.groups.tree().before(group).items + self.0.groups[group].pending.position(id)?)
    }
}

impl Pictured for PendingRow<'_> {
    fn id(&self) -> RowId {
        PENDING
    }

    fn header(&self) -> Header {
        StreamHeader::StreamPending.into()
    }

    fn cell_count(&self) -> usize {
        self.0.groups.tree().items()
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let place = |&index: &usize| {
            let (slot, nth) = self.0.groups.tree().holding(index)?;
            let group = &self.0.groups[slot];
            Some(Placed { index, offset: 0, cell: self.cell(group, group.pending.nth(nth)?).into() })
        };
        indexes.iter().filter_map(place).collect()
    }

    fn overview(&self) -> Vec<usize> {
        self.0.groups.tree().slots().take(GROUPS_SHOWN).flat_map(|group| self.overview_of(group)).collect()
    }
}

fn show_with(film: &mut Film, row: &impl Pictured, more: impl IntoIterator<Item = usize>) {
    let cells = row.cells_among(row.overview().into_iter().chain(more));
    film.write(Write::Show { row: Row { id: row.id(), header: row.header(), len: row.cell_count(), cells } });
}

impl Stream {
    /// Shows the groups afresh, in a step about no single one.
    pub fn show_groups(&self, film: &mut Film, event: StreamEvent) {
        film.show(&GroupRow(self));
        film.show(&PendingRow(self));
        film.step(event, []);
    }

    /// Shows the groups afresh, in a step about some of one group's pending entries or, if none is there, the group.
    /// `event` is given the group's name.
    pub fn show_group(&self, film: &mut Film, group: Slot, ids: &[Id], event: impl FnOnce(Label) -> StreamEvent) {
        let (index, pending) = (self.groups.tree().before(group).keys, PendingRow(self));
        let cells: Vec<_> = some_of(ids.len()).filter_map(|nth| pending.index_of(group, ids[nth])).collect();
        let cursor = self.entries.cells_up_to(self.groups[group].progress.last_id);
        self.entries.reveal(film, [cursor.saturating_sub(1)]);
        [NODES, ENTRIES].into_iter().for_each(|row| film.clear_trail(row));
        show_with(film, &GroupRow(self), [index]);
        show_with(film, &pending, pending.overview_of(group).chain(cells.clone()));
        let focus = cells.iter().map(|&cell| PENDING.cell(cell)).chain(cells.is_empty().then(|| GROUPS.cell(index)));
        film.step(event(Label::of(&self.groups[group].name)), focus);
    }

    pub fn show_pending(&self, film: &mut Film, group: Slot, id: Id, change: StreamChange) {
        self.show_group(film, group, &[id], |group| StreamEvent::StreamPendingChanged {
            group,
            id: id.label(),
            change,
        });
    }

    /// `old` is the entry as it was before it became another consumer's.
    pub fn show_claim(&self, film: &mut Film, group: Slot, old: Pending, now: i64) {
        let Some(new) = self.groups[group].pending.get(old.id) else { return };
        let owner = |pending| Label::of(self.groups[group].owner_name(pending));
        let (from, idle) = (old.consumer.map(|_| owner(old)), old.idle(now) as f64);
        self.show_pending(film, group, old.id, StreamChange::Claimed { from, to: owner(new), idle });
    }

    pub fn show_pending_read(&self, film: &mut Film, group: Slot, read: &[Pending], again: bool) {
        let ids: Vec<_> = read.iter().map(|pending| pending.id).collect();
        self.show_group(film, group, &ids, |group| StreamEvent::StreamPendingRead { group, count: ids.len(), again });
    }

    /// The group has moved past `ids`, which went to a consumer.
    pub fn show_delivered(&self, film: &mut Film, group: Slot, consumer: Slot, ids: &[Id], is_pending: bool) {
        let Some(id) = ids.last().map(|id| id.label()) else { return };
        let (consumer, count) = (Label::of(&self.groups[group].consumers[consumer].name), ids.len());
        let event = |group| StreamEvent::StreamDelivered { group, consumer, id, count, is_pending };
        self.show_group(film, group, if is_pending { ids } else { &[] }, event);
    }

    pub fn show_new_consumer(&self, film: &mut Film, group: Slot, name: &[u8]) {
        self.show_group(film, group, &[], |group| StreamEvent::StreamConsumerAdded {
            group,
            consumer: Label::of(name),
        });
    }

    pub fn show_cursor_set(&self, film: &mut Film, group: Slot) {
        let id = self.groups[group].progress.last_id.label();
        self.show_group(film, group, &[], |group| StreamEvent::StreamCursorSet { group, id });
    }
}
