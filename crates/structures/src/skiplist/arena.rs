//! Where a skiplist's nodes live.
//!
//! Nodes of one height share a shelf, and a node's id names its shelf and its place there. So the few tall nodes, which
//! every search passes, lie close together, and a node's score and links can be fetched at once. Among a million
//! members, waiting for memory is most of what a search costs.

use std::num::NonZeroU32;

use super::MAX_HEIGHT;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeId(pub(super) NonZeroU32);

/// The first node of the greatest height.
pub(super) const HEAD: NodeId = NodeId::new(MAX_HEIGHT, 0);

impl NodeId {
    const fn new(height: usize, place: usize) -> Self {
        assert!(place < u32::MAX as usize / MAX_HEIGHT, "a shelf holds 134 million nodes");
        Self(NonZeroU32::new(((place + 1) * MAX_HEIGHT + height % MAX_HEIGHT) as u32).unwrap())
    }

    /// The greatest height has shelf 0, so that a list needs only as many shelves as it has levels.
    fn shelf(self) -> usize {
        self.0.get() as usize % MAX_HEIGHT
    }

    fn place(self) -> usize {
        self.0.get() as usize / MAX_HEIGHT - 1
    }

    pub(super) fn height(self) -> usize {
        if self.shelf() == 0 { MAX_HEIGHT } else { self.shelf() }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub to: Option<NodeId>,
    pub span: u32,
}

/// What a search does not need of a node.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub member: Box<[u8]>,
    /// The previous member; the first has none.
    pub backward: Option<NodeId>,
}

#[derive(Clone, Default)]
struct Shelf {
    nodes: Vec<Node>,
    scores: Vec<f64>,
    /// Each node's links, from level 0 up.
    links: Vec<Link>,
    freed: Vec<NodeId>,
}

#[derive(Clone)]
pub(super) struct Arena(Vec<Shelf>);

impl Arena {
    pub fn with_head() -> Self {
        let mut arena = Self(Vec::new());
        arena.allocate(MAX_HEIGHT);
        arena
    }

    pub fn allocate(&mut self, height: usize) -> NodeId {
        self.0.resize_with(self.0.len().max(height % MAX_HEIGHT + 1), Shelf::default);
        let shelf = &mut self.0[height % MAX_HEIGHT];
        shelf.freed.pop().unwrap_or_else(|| {
            shelf.nodes.push(Node::default());
            shelf.scores.push(0.0);
            shelf.links.resize(shelf.links.len() + height, Link::default());
            NodeId::new(height, shelf.nodes.len() - 1)
        })
    }

    pub fn free(&mut self, node: NodeId) {
        self.node_mut(node).member = Box::default();
        self.0[node.shelf()].freed.push(node);
    }

    /// The sum of the members' heights.
    pub fn levels_in_use(&self) -> usize {
        let in_use =
            |shelf: &Shelf| shelf.links.len() - shelf.freed.first().map_or(0, |node| node.height() * shelf.freed.len());
        self.0.iter().map(in_use).sum::<usize>() - MAX_HEIGHT
    }

    #[inline]
    pub fn node(&self, node: NodeId) -> &Node {
        &self.0[node.shelf()].nodes[node.place()]
    }

    pub fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.0[node.shelf()].nodes[node.place()]
    }

    #[inline]
    pub fn score(&self, node: NodeId) -> f64 {
        self.0[node.shelf()].scores[node.place()]
    }

    pub fn set_score(&mut self, node: NodeId, score: f64) {
        self.0[node.shelf()].scores[node.place()] = score;
    }

    #[inline]
    pub fn link(&self, node: NodeId, level: usize) -> Link {
        self.0[node.shelf()].links[node.place() * node.height() + level]
    }

    pub fn link_mut(&mut self, node: NodeId, level: usize) -> &mut Link {
        &mut self.0[node.shelf()].links[node.place() * node.height() + level]
    }
}
