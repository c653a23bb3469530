//! A filter as two rows: its layers, and the 64-bit words of them all.

use std::ops::Range;

use super::layer::probe_hash;
use super::{Filter, Item, Refusal, Settings};
use crate::text::bits;
use crate::trace::topics::bloom::{BloomCell, BloomEvent, BloomHeader, BloomRow};
use crate::trace::topics::bloom::{BloomLayer, BloomProbe, BloomVerdict, BloomWalk};
use crate::trace::{Film, Header, Label, Look, Pictured, Placed, Row, RowId, Spot, Trace, ends};

const LAYERS: RowId = RowId::Bloom(BloomRow::BloomLayers);
const WORDS: RowId = RowId::Bloom(BloomRow::BloomWords);
/// A layer of up to this many words is shown whole; of a larger one, the first few.
const WHOLE_LAYER: usize = 96;
const FIRST_WORDS: usize = 16;
const PROBES_SHOWN: usize = 12;

impl Filter {
    pub fn rows(&self, look: Look) -> Vec<Row> {
        vec![Layers(self).row(look), Words(self).row(look)]
    }

    /// Says what the newest layer was made for.
    pub fn newest_layer_event(&self) -> BloomEvent {
        let index = self.layers.len() - 1;
        BloomEvent::BloomLayerAdded { index, layer: self.figures(index) }
    }

    #[inline]
    pub(super) fn show_hashing(&self, item: Item, trace: &mut Trace) {
        let layers = self.layers.len();
        self.reveal(item, layers - 1, trace);
        trace.record(|film| film.step(BloomEvent::BloomHashed { walk: self.walk(item, layers - 1, 0), layers }, []));
    }

    /// Brings a layer into the window, with the words that an item picks in it.
    #[inline]
    pub(super) fn reveal(&self, item: Item, index: usize, trace: &mut Trace) {
        trace.record(|film| {
            let probed = (0..self.layers[index].plan.probes).map(|probe| self.spot(item, index, probe).index);
            film.reveal_only(&Layers(self), [index]);
            film.reveal_only(&Words(self), self.opening_words(index).chain(probed));
        });
    }

    #[inline]
    pub(super) fn show_test(&self, item: Item, index: usize, probe: usize, is_set: bool, trace: &mut Trace) {
        if probe == 0 && index + 1 < self.layers.len() {
            self.reveal(item, index, trace);
        }
        trace.record(|film| {
            let (walk, offset) = (self.walk(item, index, probe + 1), self.offset(item, index, probe));
            film.step(BloomEvent::BloomTested { walk, offset, is_set }, [self.spot(item, index, probe)]);
        });
    }

    #[inline]
    pub(super) fn show_set(&self, item: Item, probe: usize, was_set: bool, trace: &mut Trace) {
        trace.record(|film| {
            let index = self.layers.len() - 1;
            let (walk, spot) = (self.walk(item, index, probe + 1), self.spot(item, index, probe));
            film.update(&Words(self), spot.index);
            film.update(&Layers(self), index);
            film.step(BloomEvent::BloomBitSet { walk, offset: self.offset(item, index, probe), was_set }, [spot]);
        });
    }

    #[inline]
    pub(super) fn show_verdict(&self, item: Item, index: usize, verdict: BloomVerdict, trace: &mut Trace) {
        trace.record(|film| {
            if verdict == BloomVerdict::Added {
                self.show_counts(film);
            }
            let layer = &self.layers[index];
            let first_clear = (0..layer.plan.probes).find(|&probe| !layer.test(item.hash, probe));
            let walk = self.walk(item, index, first_clear.map_or(layer.plan.probes, |probe| probe + 1));
            film.step(BloomEvent::BloomAnswered { walk, verdict, layer: self.figures(index) }, []);
        });
    }

    fn show_counts(&self, film: &mut Film) {
        film.update(&Layers(self), self.layers.len() - 1);
        film.header(LAYERS, Layers(self).header());
    }

    #[inline]
    pub(super) fn show_new_layer(&self, trace: &mut Trace) {
        trace.record(|film| {
            film.show(&Layers(self));
            film.show(&Words(self));
            film.step(self.newest_layer_event(), [LAYERS.cell(self.layers.len() - 1)]);
        });
    }

    fn walk(&self, item: Item, index: usize, reached: usize) -> BloomWalk {
        let (layer, first) = (&self.layers[index], reached.saturating_sub(1) / PROBES_SHOWN * PROBES_SHOWN);
        let probe = |probe: usize| BloomProbe {
            number: probe + 1,
            hash: format!("{:016x}", probe_hash(item.hash, probe)),
            offset: self.offset(item, index, probe),
            bit: (probe < reached).then(|| layer.test(item.hash, probe).into()),
        };
        let probes = (first..layer.plan.probes).take(PROBES_SHOWN).map(probe).collect();
        BloomWalk { item: Label::of(item.bytes), layer: index, reached, total: layer.plan.probes, probes }
    }

    fn offset(&self, item: Item, index: usize, probe: usize) -> f64 {
        self.layers[index].plan.offset(item.hash, probe) as f64
    }

    fn spot(&self, item: Item, index: usize, probe: usize) -> Spot {
        let offset = self.layers[index].plan.offset(item.hash, probe);
        WORDS.part(self.words(index).start + (offset / 64) as usize, (offset % 64) as usize)
    }

    fn words(&self, index: usize) -> Range<usize> {
        let start = self.layers[..index].iter().map(|layer| layer.bits.len() / 8).sum();
        start..start + self.layers[index].bits.len() / 8
    }

    fn opening_words(&self, index: usize) -> Range<usize> {
        let words = self.words(index);
        if words.len() <= WHOLE_LAYER { words } else { words.start..words.start + FIRST_WORDS }
    }

    fn figures(&self, index: usize) -> BloomLayer {
        let (layer, words) = (&self.layers[index], self.words(index));
        let room = if index + 1 == self.layers.len() { self.capacity - self.items } else { 0 };
        let (bits, ones) = (layer.plan.bits() as f64, layer.ones as f64);
        BloomLayer {
            items: (layer.plan.capacity - room) as f64,
            capacity: layer.plan.capacity as f64,
            probes: layer.plan.probes,
            bits,
            ones,
            error_rate: layer.plan.error_rate,
            // Each probe of an absent item lands on a set bit as often as bits are set.
            error_now: libm::pow(ones / bits, layer.plan.probes as f64),
            first_word: words.start,
            words: words.len(),
        }
    }
}

pub(super) fn show_refusal(item: Item, refusal: Refusal, trace: &mut Trace) {
    trace.record(|film| film.step(BloomEvent::BloomRefused { item: Label::of(item.bytes), refusal }, []));
}

struct Layers<'a>(&'a Filter);

impl Pictured for Layers<'_> {
    fn id(&self) -> RowId {
        LAYERS
    }

    fn header(&self) -> Header {
        let Filter { settings: Settings { error_rate, expansion, .. }, items, capacity, bytes, .. } = *self.0;
        let [items, capacity, expansion, bytes] = [items, capacity, expansion, bytes].map(|figure| figure as f64);
        BloomHeader::BloomLayers { items, capacity, error_rate, expansion, bytes }.into()
    }

    fn cell_count(&self) -> usize {
        self.0.layers.len()
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let cell = |index: usize| BloomCell::BloomLayer { layer: self.0.figures(index) }.into();
        indexes.iter().map(|&index| Placed { index, offset: 0, cell: cell(index) }).collect()
    }

    fn overview(&self) -> Vec<usize> {
        ends(self.cell_count(), 5, 1, 3)
    }
}

struct Words<'a>(&'a Filter);

impl Pictured for Words<'_> {
    fn id(&self) -> RowId {
        WORDS
    }

    fn header(&self) -> Header {
        BloomHeader::BloomWords.into()
    }

    fn cell_count(&self) -> usize {
        (self.0.bytes / 8) as usize
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let (mut layers, mut start) = (&self.0.layers[..], 0);
        let place = |&index: &usize| {
            while 8 * (index - start) >= layers[0].bits.len() {
                (start, layers) = (start + layers[0].bits.len() / 8, &layers[1..]);
            }
            let bits = bits::digits(&layers[0].bits[8 * (index - start)..][..8]);
            Placed { index, offset: 0, cell: BloomCell::BloomWord { bits }.into() }
        };
        indexes.iter().map(place).collect()
    }

    fn overview(&self) -> Vec<usize> {
        self.0.opening_words(self.0.layers.len() - 1).collect()
    }
}
