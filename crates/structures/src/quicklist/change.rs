//! Adding and removing elements, and the splits and merges of nodes that follow.

use super::{Compression, Node, Place, Quicklist};
use crate::listpack::{Element, Listpack, Shape};
use crate::trace::{Event, Label, Trace};
use crate::work;

impl Quicklist {
    pub fn push(&mut self, element: &[u8], at_tail: bool, trace: &mut Trace) {
        let end = if at_tail { self.nodes.len().wrapping_sub(1) } else { 0 };
        match self.nodes.get(end).filter(|node| self.has_room(node, element)) {
            Some(node) => self.add_to_node(end, if at_tail { node.len() } else { 0 }, element, trace),
            None => self.add_node(if at_tail { self.nodes.len() } else { 0 }, element, trace),
        }
    }

    /// Inserts before or `after` the element at `place`.
    pub fn insert(&mut self, Place { node, offset }: Place, after: bool, element: &[u8], trace: &mut Trace) {
        let offset = offset + usize::from(after);
        if self.has_room(&self.nodes[node], element) {
            return self.add_to_node(node, offset, element, trace);
        }
        if offset == 0 || offset == self.nodes[node].len() {
            // At a full node's edge, the neighbour on that side may take it.
            let neighbour = if after { node + 1 } else { node.wrapping_sub(1) };
            return match self.nodes.get(neighbour).filter(|other| self.has_room(other, element)) {
                Some(other) => self.add_to_node(neighbour, if after { 0 } else { other.len() }, element, trace),
                None => self.add_node(node + usize::from(after), element, trace),
            };
        }
        self.split(node, offset, trace);
        if self.needs_plain_node(element) {
            self.add_node(node + 1, element, trace);
        } else if after {
            self.add_to_node(node + 1, 0, element, trace);
            self.merge_around(node, trace);
        } else {
            self.add_to_node(node, offset, element, trace);
            self.merge_around(node + 1, trace);
        }
    }

    /// An ordinary element is replaced where it is, even if its node then exceeds the fill.
    pub fn replace(&mut self, place: Place, element: &[u8], trace: &mut Trace) {
        let Place { node, offset } = place;
        let is_plain = matches!(self.nodes[node], Node::Plain(_));
        if is_plain == self.needs_plain_node(element) {
            let mut old = None;
            trace.record(|_| old = Some(Label::of(&self.get(place))));
            self.edit(node, trace, |target| match target {
                Node::Plain(bytes) => *bytes = element.into(),
                Node::Packed(listpack) => {
                    let untraced = &mut Trace::off();
                    listpack.replace(listpack.seek(offset, untraced), 0, Element::of(element), untraced);
                }
            });
            trace.record(|film| self.show_replaced(film, place, old));
        } else if is_plain {
            self.insert(place, true, element, trace);
            self.remove_from_node(node, 0, 1, trace);
        } else {
            if offset + 1 < self.nodes[node].len() {
                self.split(node, offset + 1, trace);
            }
            self.add_node(node + 1, element, trace);
            self.remove_from_node(node, offset, 1, trace);
            if offset > 0 {
                self.merge_around(node + 1, trace);
            }
        }
    }

    /// Removes `count` elements from `start` on. Nodes that lie wholly inside are freed without being read.
    pub fn remove_range(&mut self, start: usize, mut count: usize, trace: &mut Trace) {
        if count == 0 {
            return;
        }
        let Place { mut node, offset } = self.locate(start, &mut Trace::off());
        if offset > 0 {
            let here = count.min(self.nodes[node].len() - offset);
            self.remove_from_node(node, offset, here, trace);
            (node, count) = (node + 1, count - here);
        }
        let mut whole_nodes = 0;
        while let Some(next) = self.nodes.get(node + whole_nodes).filter(|next| next.len() <= count) {
            (whole_nodes, count) = (whole_nodes + 1, count - next.len());
        }
        self.free_nodes(node, whole_nodes, trace);
        self.remove_from_node(node, 0, count, trace);
    }

    /// Removes up to `limit` elements equal to `element`, and says how many there were.
    pub fn remove_matching(&mut self, element: &[u8], limit: usize, from_tail: bool, trace: &mut Trace) -> usize {
        trace.record(|film| self.show_search(film, element, from_tail, self.len, limit));
        let (mut removed, mut emptied, nodes) = (0, Vec::new(), self.nodes.len());
        for node in (0..nodes).map(|nth| if from_tail { nodes - 1 - nth } else { nth }) {
            let matches = self.nodes[node].iter().filter(|other| **other == *element).take(limit - removed).count();
            if matches == self.nodes[node].len() {
                emptied.push(node);
            } else if matches > 0 {
                self.edit_listpack(node, trace, |listpack, untraced| {
                    listpack.remove_matching(element, matches, from_tail, untraced);
                });
                let event = || Event::RemovedFromNode { first: Label::of(element), count: matches, node };
                trace.record(|film| self.show_node(film, event(), node, None));
            }
            removed += matches;
            if removed == limit {
                break;
            }
        }
        self.free_scattered(emptied, trace);
        removed
    }

    /// Each node that leaves the middle moves others, so several leave in one pass.
    fn free_scattered(&mut self, mut nodes: Vec<usize>, trace: &mut Trace) {
        if nodes.len() <= 1 {
            return nodes.into_iter().for_each(|node| self.free_nodes(node, 1, trace));
        }
        nodes.sort_unstable();
        let elements: usize = nodes.iter().map(|&node| self.nodes[node].len()).sum();
        self.node_bytes -= nodes.iter().map(|&node| self.nodes[node].memory()).sum::<u64>();
        let numbered = std::mem::take(&mut self.nodes).into_iter().enumerate();
        self.nodes =
            numbered.filter(|(number, _)| nodes.binary_search(number).is_err()).map(|(_, node)| node).collect();
        self.len -= elements;
        if let Some(compression) = &mut self.compression {
            **compression = Compression::of(compression.depth, &self.nodes);
        }
        trace.record(|film| {
            film.show(self);
            film.step(Event::NodesFreed { nodes: nodes.len(), elements }, []);
        });
    }

    fn add_to_node(&mut self, node: usize, offset: usize, element: &[u8], trace: &mut Trace) {
        self.edit_listpack(node, trace, |listpack, untraced| {
            listpack.insert(listpack.seek(offset, untraced), &[Element::of(element)], untraced);
        });
        let event =
            || Event::AddedToNode { element: Label::of(element), node, bytes: self.nodes[node].as_bytes().len() };
        trace.record(|film| self.show_node(film, event(), node, Some(offset)));
    }

    fn add_node(&mut self, node: usize, element: &[u8], trace: &mut Trace) {
        let plain = self.needs_plain_node(element);
        let new = match plain {
            true => Node::Plain(element.into()),
            false => Node::Packed(Listpack::of(Shape::Elements, [Element::of(element)])),
        };
        self.insert_node(node, new, trace);
        let event = || Event::NodeAdded { element: Label::of(element), node, plain };
        trace.record(|film| self.show_node(film, event(), node, Some(0)));
    }

    fn remove_from_node(&mut self, node: usize, offset: usize, count: usize, trace: &mut Trace) {
        if count == 0 {
            return;
        }
        if count == self.nodes[node].len() {
            return self.free_nodes(node, 1, trace);
        }
        let mut first = None;
        trace.record(|_| first = Some(Label::of(&self.nodes[node].get(offset))));
        self.edit_listpack(node, trace, |listpack, untraced| {
            listpack.remove(listpack.seek(offset, untraced), count, untraced)
        });
        if let Some(first) = first {
            trace.record(|film| self.show_node(film, Event::RemovedFromNode { first, count, node }, node, None));
        }
    }

    fn free_nodes(&mut self, first: usize, nodes: usize, trace: &mut Trace) {
        if nodes > 0 {
            let len = self.len;
            self.take_nodes(first, nodes, trace);
            trace.record(|film| film.step(Event::NodesFreed { nodes, elements: len - self.len }, []));
        }
    }

    /// Moves a node's elements from `offset` on into a new node after it.
    fn split(&mut self, node: usize, offset: usize, trace: &mut Trace) {
        let right =
            self.edit_listpack(node, trace, |listpack, untraced| listpack.split_off(listpack.seek(offset, untraced)));
        self.insert_node(node + 1, Node::Packed(right), trace);
        trace.record(|film| self.show_split(film, node));
    }

    /// After a split, joins what fits together within two nodes of `center`: the outer pairs first.
    fn merge_around(&mut self, mut center: usize, trace: &mut Trace) {
        if center >= 2 && self.merge_with_next(center - 2, trace) {
            center -= 1;
        }
        self.merge_with_next(center + 1, trace);
        if center >= 1 && self.merge_with_next(center - 1, trace) {
            center -= 1;
        }
        self.merge_with_next(center, trace);
    }

    fn merge_with_next(&mut self, node: usize, trace: &mut Trace) -> bool {
        let fits = self.nodes.get(node + 1).is_some_and(|next| self.fill.can_merge(&self.nodes[node], next));
        if fits && let [Node::Packed(next)] = &self.take_nodes(node + 1, 1, trace)[..] {
            self.edit_listpack(node, trace, |listpack, _| listpack.append(next));
            let (elements, bytes) = (self.nodes[node].len(), self.nodes[node].as_bytes().len());
            trace.record(|film| self.show_node(film, Event::NodesMerged { node, elements, bytes }, node, None));
        }
        fits
    }

    // The three functions below keep the totals and the trace in step.

    fn edit<R>(&mut self, node: usize, trace: &mut Trace, change: impl FnOnce(&mut Node) -> R) -> R {
        trace.record(|film| film.reveal(self, [node]));
        let (old_len, old_bytes) = (self.nodes[node].len(), self.nodes[node].memory());
        let result = change(&mut self.nodes[node]);
        let new_len = self.nodes[node].len();
        self.len = self.len - old_len + new_len;
        self.node_bytes = self.node_bytes - old_bytes + self.nodes[node].memory();
        self.compression.iter_mut().for_each(|compression| compression.measure(&self.nodes, node));
        trace.record(|film| film.splice(self, node, 1, 1, new_len as isize - old_len as isize));
        result
    }

    fn insert_node(&mut self, at: usize, node: Node, trace: &mut Trace) {
        trace.record(|film| film.reveal(self, [at]));
        let elements = node.len();
        self.node_bytes += node.memory();
        work::steps(1);
        work::bytes(if let Node::Plain(element) = &node { element.len() } else { 0 });
        self.nodes.insert(at, node);
        self.len += elements;
        self.compression.iter_mut().for_each(|compression| compression.inserted(&self.nodes, at));
        trace.record(|film| film.splice(self, at, 0, 1, elements as isize));
    }

    fn take_nodes(&mut self, first: usize, count: usize, trace: &mut Trace) -> Vec<Node> {
        trace.record(|film| film.reveal(self, [first, first + count - 1]));
        let nodes: Vec<_> = self.nodes.drain(first..first + count).collect();
        work::steps(count);
        let elements: usize = nodes.iter().map(Node::len).sum();
        self.len -= elements;
        self.node_bytes -= nodes.iter().map(Node::memory).sum::<u64>();
        self.compression.iter_mut().for_each(|compression| compression.removed(&self.nodes, first..first + count));
        trace.record(|film| film.splice(self, first, count, 0, -(elements as isize)));
        nodes
    }

    /// The picture stops at the node, so the work inside its listpack gets a trace that is off.
    fn edit_listpack<R>(
        &mut self,
        node: usize,
        trace: &mut Trace,
        change: impl FnOnce(&mut Listpack, &mut Trace) -> R,
    ) -> R {
        self.edit(node, trace, |node| match node {
            Node::Packed(listpack) => change(listpack, &mut Trace::off()),
            Node::Plain(_) => unreachable!("a plain node has no room and no parts"),
        })
    }
}
