//! A finished hierarchy.

use super::graph::{Edge, Graph, Node};
use crate::flat::Point;

/// Its nodes are ranks: the corners, in the order in which they were taken out.
#[derive(Debug)]
pub(crate) struct Hierarchy {
    /// Each corner's rank.
    pub(super) ranks: Vec<Node>,
    /// Where the corner of each rank is.
    pub(super) points: Vec<Point>,
    /// The edges to higher ranks.
    pub(super) upward: Graph,
}

impl Hierarchy {
    /// The edge between two nodes, which must have one.
    #[inline]
    pub(super) fn edge(&self, one: Node, other: Node) -> &Edge {
        let mut edges = self.upward.edges_of(one.min(other)).iter();
        edges.find(|edge| edge.to == one.max(other)).expect("a route follows edges")
    }
}
