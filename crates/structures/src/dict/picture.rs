//! A dict as one or two rows of buckets, and the steps of its lookups and rehash.

use super::{Dict, Keys, Slot};
use crate::trace::{Cell, Event, Film, Header, Label, Look, Pictured, Placed, Row, RowId, Spot, Subject, Write, ends};

const ROWS: [RowId; 2] = [RowId::Table0, RowId::Table1];
/// The picture of a scan has this many turns in view.
const TURNS: usize = 16;

pub(super) struct TableView<'a, T, K> {
    dict: &'a Dict<T>,
    table: usize,
    keys: &'a K,
}

impl<T, K> TableView<'_, T, K> {
    /// How many buckets a scan reads before this one. Reversing is its own inverse, so this also finds a turn's bucket.
    fn turn_of(&self, bucket: usize) -> usize {
        let bits = self.dict.tables[self.table].buckets.len().trailing_zeros();
        ((bucket as u64).reverse_bits() >> (u64::BITS - bits)) as usize
    }

    /// The buckets whose turns are near a cursor's.
    fn near_cursor(&self, cursor: u64) -> impl Iterator<Item = usize> {
        let buckets = self.dict.tables[self.table].buckets.len();
        let first = ((Dict::<T>::share_before(cursor) * buckets as f64) as usize).min(buckets.saturating_sub(1))
            / TURNS
            * TURNS;
        (first..buckets.min(first + TURNS)).map(|turn| self.turn_of(turn))
    }
}

impl<T, K: Keys<T>> Pictured for TableView<'_, T, K> {
    fn id(&self) -> RowId {
        ROWS[self.table]
    }

    fn header(&self) -> Header {
        Header::Table { used: self.dict.tables[self.table].used, cursor: self.dict.cursor.filter(|_| self.table == 0) }
    }

    fn cell_count(&self) -> usize {
        self.dict.tables[self.table].buckets.len()
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let place = |&index: &usize| {
            let chain = self.dict.chain(self.table, index).map(|slot| self.keys.describe(&self.dict[slot])).collect();
            Placed { index, offset: self.turn_of(index), cell: Cell::Bucket { chain } }
        };
        indexes.iter().map(place).collect()
    }

    fn overview(&self) -> Vec<usize> {
        let mut buckets = ends(self.cell_count(), 32, 5, 2);
        if let (0, Some(cursor)) = (self.table, self.dict.cursor) {
            buckets.extend(cursor.saturating_sub(1)..cursor + 3);
        }
        buckets
    }
}

impl<T> Dict<T> {
    pub(super) fn view<'a, K>(&'a self, table: usize, keys: &'a K) -> TableView<'a, T, K> {
        TableView { dict: self, table, keys }
    }

    pub fn rows(&self, keys: &impl Keys<T>, look: Look) -> Vec<Row> {
        (0..=usize::from(self.is_rehashing())).map(|table| self.view(table, keys).row(look)).collect()
    }

    /// An overview that also has the buckets around a scan's cursor.
    pub fn rows_near_cursor(&self, keys: &impl Keys<T>, cursor: u64) -> Vec<Row> {
        let row = |table: usize| {
            let view = self.view(table, keys);
            let cells = view.cells_among(view.overview().into_iter().chain(view.near_cursor(cursor)));
            Row { id: view.id(), header: view.header(), len: view.cell_count(), cells }
        };
        (0..=usize::from(self.is_rehashing())).map(row).collect()
    }

    pub fn reveal_near_cursor(&self, film: &mut Film, keys: &impl Keys<T>, cursor: u64) {
        for view in (0..=usize::from(self.is_rehashing())).map(|table| self.view(table, keys)) {
            film.reveal_only(&view, view.near_cursor(cursor));
        }
    }

    /// Draws the dict afresh, after changes that were not recorded.
    pub fn show(&self, film: &mut Film, keys: &impl Keys<T>) {
        film.write(Write::Hide { row: RowId::Table1 });
        self.rows(keys, Look::Overview).into_iter().for_each(|row| film.write(Write::Show { row }));
    }

    /// Brings an element into the window and says where it is.
    pub fn reveal_element(&self, film: &mut Film, keys: &impl Keys<T>, slot: Slot) -> Spot {
        let (table, bucket, place) = self.locate(slot);
        film.reveal(&self.view(table, keys), [bucket]);
        ROWS[table].part(bucket, place)
    }

    fn show_bucket(&self, film: &mut Film, keys: &impl Keys<T>, table: usize, bucket: usize) {
        let view = self.view(table, keys);
        film.update(&view, bucket);
        film.header(view.id(), view.header());
    }

    pub(super) fn show_search(&self, film: &mut Film, keys: &impl Keys<T>, key: &[u8], hash: u32, found: Option<Slot>) {
        // Redis keeps a pointer to a key that it has found, where a handler here may open the key again.
        if let Some(Event::BucketSearched { key: last, .. } | Event::ElementAdded { key: last, .. }) = film.last_event()
            && film.subject() == Subject::Keyspace
            && *last == Label::of(key)
        {
            return;
        }
        ROWS.into_iter().for_each(|row| film.clear_trail(row));
        for table in self.tables_for(hash) {
            let bucket = self.tables[table].bucket_of(hash);
            let place = self.chain(table, bucket).position(|slot| Some(slot) == found);
            let spot = Spot { part: place, ..ROWS[table].cell(bucket) };
            film.reveal(&self.view(table, keys), [bucket]);
            let event = Event::BucketSearched {
                key: Label::of(key),
                hash: format!("{hash:08x}"),
                table,
                bucket,
                buckets: self.tables[table].buckets.len(),
                compared: place.map_or_else(|| self.chain(table, bucket).count(), |place| place + 1),
                found: place.is_some(),
            };
            film.step(event, [spot]);
            if place.is_some() {
                return film.leave_trail(spot);
            }
        }
    }

    pub(super) fn show_insertion(&self, film: &mut Film, keys: &impl Keys<T>, slot: Slot, table: usize, bucket: usize) {
        self.show_bucket(film, keys, table, bucket);
        let (key, chain) = (Label::of(keys.key(&self[slot])), self.chain(table, bucket).count());
        film.step(Event::ElementAdded { key, table, bucket, chain }, [ROWS[table].part(bucket, 0)]);
    }

    pub(super) fn show_update(&self, film: &mut Film, keys: &impl Keys<T>, slot: Slot) {
        let (table, bucket, place) = self.locate(slot);
        self.show_bucket(film, keys, table, bucket);
        film.step(Event::ElementUpdated { key: Label::of(keys.key(&self[slot])) }, [ROWS[table].part(bucket, place)]);
    }

    pub(super) fn show_removal(&self, film: &mut Film, keys: &impl Keys<T>, element: &T, table: usize, bucket: usize) {
        film.clear_trail(ROWS[table]);
        self.show_bucket(film, keys, table, bucket);
        film.step(Event::ElementRemoved { key: Label::of(keys.key(element)), bucket }, [ROWS[table].cell(bucket)]);
    }

    pub(super) fn show_resize(&self, film: &mut Film, keys: &impl Keys<T>) {
        let [(from, used), (to, _)] = self.table_sizes();
        if self.is_rehashing() {
            film.header(ROWS[0], self.view(0, keys).header());
            film.show(&self.view(1, keys));
            film.step(Event::RehashStarted { used, from, to }, [ROWS[1].run(0, to)]);
        } else {
            film.show(&self.view(0, keys));
            film.step(Event::TableAllocated { buckets: from }, []);
        }
    }

    /// Reveals a bucket that is about to move and the buckets that it goes to, and lists its elements.
    pub(super) fn reveal_move(&self, film: &mut Film, keys: &impl Keys<T>, bucket: usize) -> Vec<Slot> {
        let slots: Vec<_> = self.chain(0, bucket).collect();
        film.reveal(&self.view(0, keys), [bucket]);
        film.reveal_only(
            &self.view(1, keys),
            slots.iter().map(|&slot| self.tables[1].bucket_of(self.entry(slot).hash)),
        );
        slots
    }

    pub(super) fn show_move(
        &self,
        film: &mut Film,
        keys: &impl Keys<T>,
        bucket: usize,
        moved: &[Slot],
        on_demand: bool,
    ) {
        ROWS.into_iter().for_each(|row| film.clear_trail(row));
        self.show_bucket(film, keys, 0, bucket);
        let mut focus = vec![ROWS[0].cell(bucket)];
        for (table, bucket, place) in moved.iter().map(|&slot| self.locate(slot)) {
            self.show_bucket(film, keys, table, bucket);
            focus.push(ROWS[table].part(bucket, place));
        }
        film.step(Event::BucketMoved { bucket, elements: moved.len(), on_demand, left: self.tables[0].used }, focus);
    }

    pub(super) fn show_skip(&self, film: &mut Film, keys: &impl Keys<T>, from: usize, count: usize) {
        let view = self.view(0, keys);
        film.reveal_only(&view, [from, from + count - 1, from + count]);
        film.header(ROWS[0], view.header());
        film.step(Event::EmptyBucketsSkipped { count }, [ROWS[0].run(from, count)]);
    }

    pub(super) fn show_rehash_end(&self, film: &mut Film, keys: &impl Keys<T>) {
        self.show(film, keys);
        film.step(Event::RehashFinished { buckets: self.tables[0].buckets.len() }, []);
    }

    pub(super) fn show_scanned(
        &self,
        film: &mut Film,
        keys: &impl Keys<T>,
        table: usize,
        bucket: usize,
        next: Option<u64>,
    ) {
        let spot = ROWS[table].cell(bucket);
        film.reveal_only(&self.view(table, keys), [bucket]);
        let elements = self.chain(table, bucket).count();
        film.step(Event::BucketScanned { table, bucket, elements, next: next.map(|next| next.to_string()) }, [spot]);
        film.leave_trail(spot);
    }
}
