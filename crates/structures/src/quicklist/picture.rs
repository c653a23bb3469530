//! A quicklist as a row of nodes, and the steps of its searches and changes.

use super::{Node, Place, Quicklist};
use crate::trace::{Cell, Event, Film, Header, Label, Pictured, Placed, RowId, Spot, Trace, ends};

const ROW: RowId = RowId::Quicklist;
/// A node shows this many elements from each of its ends.
const PREVIEW: usize = 3;

impl Pictured for Quicklist {
    fn id(&self) -> RowId {
        ROW
    }

    fn header(&self) -> Header {
        Header::Quicklist {
            elements: self.len,
            node_bytes: self.fill.max_bytes(),
            node_elements: self.fill.max_elements(),
        }
    }

    fn cell_count(&self) -> usize {
        self.nodes.len()
    }

    fn cells(&self, indexes: &[usize]) -> Vec<Placed> {
        let (mut reached, mut offset) = (0, 0);
        let place = |&index: &usize| {
            offset += self.nodes.range(reached..index).map(Node::len).sum::<usize>();
            reached = index;
            Placed { index, offset, cell: node_cell(&self.nodes[index]) }
        };
        indexes.iter().map(place).collect()
    }

    fn overview(&self) -> Vec<usize> {
        ends(self.nodes.len(), 10, 2, 2)
    }
}

fn node_cell(node: &Node) -> Cell {
    let (elements, label) = (node.len(), |offset| Label::of(&node.get(offset)));
    let first_end = elements.min(PREVIEW);
    Cell::Node {
        plain: matches!(node, Node::Plain(_)),
        elements,
        bytes: node.as_bytes().len(),
        first: (0..first_end).map(label).collect(),
        last: (elements.saturating_sub(PREVIEW).max(first_end)..elements).map(label).collect(),
    }
}

impl Place {
    pub fn spot(self) -> Spot {
        ROW.part(self.node, self.offset)
    }
}

impl Quicklist {
    pub(super) fn show_node(&self, film: &mut Film, event: Event, node: usize, part: Option<usize>) {
        film.step(event, [Spot { part, ..ROW.cell(node) }]);
    }

    pub(super) fn show_reached(&self, film: &mut Film, index: usize, place: Place, from_tail: bool) {
        let Place { node, offset } = place;
        let skipped = if from_tail { node + 1..self.nodes.len() } else { 0..node };
        film.reveal(self, [node]);
        film.clear_trail(ROW);
        if !skipped.is_empty() {
            film.leave_trail(ROW.run(skipped.start, skipped.len()));
        }
        let (element, skipped) = (Label::of(&self.get(place)), skipped.len());
        self.show_node(film, Event::NodeReached { index, element, node, skipped, from_tail }, node, Some(offset));
    }

    /// Records a search by value from one end, which compares up to `most` elements and ends at `enough` matches.
    pub fn show_search(&self, film: &mut Film, sought: &[u8], from_tail: bool, most: usize, enough: usize) {
        let (mut elements, mut compared, mut matches) = (self.iter(), 0, 0);
        while compared < most
            && matches < enough
            && let Some(element) = if from_tail { elements.next_back() } else { elements.next() }
        {
            (compared, matches) = (compared + 1, matches + usize::from(*element == *sought));
        }
        if compared == 0 {
            return;
        }
        let last = if from_tail { self.len - compared } else { compared - 1 };
        let Place { node, offset } = self.locate(last, &mut Trace::off());
        let opened = if from_tail { node..self.nodes.len() } else { 0..node + 1 };
        film.reveal(self, [node]);
        film.clear_trail(ROW);
        film.leave_trail(ROW.run(opened.start, opened.len()));
        let event = Event::NodesSearched { sought: Label::of(sought), compared, nodes: opened.len(), matches };
        film.step(event, (*self.get(Place { node, offset }) == *sought).then(|| ROW.part(node, offset)));
    }

    /// Records that `count` consecutive elements were read, the lowest being `first`.
    pub fn show_read(&self, film: &mut Film, first: usize, count: usize) {
        if count > 0 {
            let [from, to] = [first, first + count - 1].map(|index| self.locate(index, &mut Trace::off()));
            film.reveal(self, [from.node, to.node]);
            let spot =
                Spot { part: (count == 1).then_some(from.offset), ..ROW.run(from.node, to.node - from.node + 1) };
            film.step(Event::ElementsRead { count }, [spot]);
        }
    }

    pub(super) fn show_replaced(&self, film: &mut Film, place: Place, old: Option<Label>) {
        if let Some(old) = old {
            let event = Event::ReplacedInNode { old, new: Label::of(&self.get(place)), node: place.node };
            self.show_node(film, event, place.node, Some(place.offset));
        }
    }

    pub(super) fn show_split(&self, film: &mut Film, node: usize) {
        let (left, right) = (self.nodes[node].len(), self.nodes[node + 1].len());
        film.step(Event::NodeSplit { node, left, right }, [ROW.run(node, 2)]);
    }
}
