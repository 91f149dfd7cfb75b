//! Taking nodes out of one strip of a graph, so that the distances between the others stay.
//!
//! Only a node whose neighbours are all in the strip is taken, so strips do not affect each other.

use solve_runtime::memory;
use std::ops::Range;

use maze_grid::OutOfMemory;
use solve_runtime::{Abort, Control};

use super::graph::{Edge, Graph, Node};
use crate::effort::Work;
use crate::flat::{Corner, FAR, FixedLength};

const WORK_PER_NODE: Work = 100;
const WORK_PER_REPORT: Work = 1 << 20;

/// What a node keeps from round to round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub(super) corner: Corner,
    /// The longest chain of nodes that were taken out below it.
    pub(super) depth: u32,
}

/// A node's edges, with room to grow.
#[derive(Clone, Copy)]
struct List {
    start: u32,
    len: u32,
    room: u32,
    standing: Standing,
    is_inside: bool,
}

impl List {
    fn span(&self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    /// The least goes first: few edges make few shortcuts, and a low depth makes queries short.
    fn priority(&self) -> u32 {
        self.len + self.standing.depth / 2
    }
}

pub(super) struct Strip {
    first: Node,
    lists: Vec<List>,
    edges: Vec<Edge>,
    /// The nodes that are left, in order.
    pub(super) left: Vec<Node>,
    /// Those that were taken out, in that order, and the edges that each had then. These edges lead
    /// to corners, not nodes.
    pub(super) taken: Vec<Corner>,
    pub(super) upward: Graph,
    pub(super) work: Work,
    /// The distance from one node to each of its neighbours, and then a place for all outside.
    marks: Vec<FixedLength>,
    around: Vec<Edge>,
}

impl Strip {
    pub(super) fn new(
        graph: &Graph,
        standings: &[Standing],
        nodes: Range<Node>,
    ) -> Result<Self, OutOfMemory> {
        let count = graph.edges_before(nodes.end) - graph.edges_before(nodes.start);
        let mut strip = Self {
            first: nodes.start,
            lists: memory::with_capacity(nodes.len())?,
            edges: memory::with_capacity(2 * count)?,
            left: memory::collect(nodes.clone())?,
            taken: memory::with_capacity(nodes.len())?,
            upward: Graph::with_capacity(nodes.len(), count)?,
            work: 4 * count as Work,
            marks: memory::filled(FAR, nodes.len() + 1)?,
            around: Vec::new(),
        };
        // The node that was last seen to have an edge to each, to drop those that come twice.
        let mut seen_from = memory::filled(Node::MAX, nodes.len() + 1)?;
        for node in nodes.clone() {
            let (start, mut is_inside) = (strip.edges.len(), true);
            for &edge in graph.edges_of(node) {
                let seen = std::mem::replace(&mut seen_from[strip.slot(edge.to)], node) == node;
                let is_here = nodes.contains(&edge.to);
                is_inside &= is_here;
                if !seen || !is_here && strip.edges[start..].iter().all(|e| e.to != edge.to) {
                    strip.edges.push(edge);
                }
            }
            let (len, standing) = ((strip.edges.len() - start) as u32, standings[node as usize]);
            strip.lists.push(List { start: start as u32, len, room: len, standing, is_inside });
        }
        Ok(strip)
    }

    pub(super) fn edges_of(&self, node: Node) -> &[Edge] {
        &self.edges[self.lists[self.slot(node)].span()]
    }

    pub(super) fn standing(&self, node: Node) -> Standing {
        self.lists[self.slot(node)].standing
    }

    /// Takes out nodes by rising priority, up to `limit`, or until there are `most_edges`.
    pub(super) fn contract(
        &mut self,
        limit: u32,
        most_edges: usize,
        control: &Control,
    ) -> Result<(), Abort> {
        let (mut left, mut level, mut reported) = (std::mem::take(&mut self.left), 0, 0);
        let has_room = |strip: &Self| strip.edges.len() + strip.upward.edges.len() <= most_edges;
        while level <= limit && has_room(self) {
            let (mut kept, mut least) = (0, u32::MAX);
            for index in 0..left.len() {
                let list = self.lists[self.slot(left[index])];
                let priority = if list.is_inside { list.priority() } else { u32::MAX };
                if priority > level || !has_room(self) {
                    (left[kept], kept, least) = (left[index], kept + 1, least.min(priority));
                    continue;
                }
                self.take_out(left[index])?;
                if self.work - reported > WORK_PER_REPORT {
                    reported = self.work;
                    control.advance(WORK_PER_REPORT as usize)?;
                }
            }
            self.work += 2 * left.len() as Work;
            left.truncate(kept);
            level = least.max(level + 1);
        }
        self.left = left;
        Ok(())
    }

    #[inline(always)]
    fn slot(&self, node: Node) -> usize {
        (node.wrapping_sub(self.first) as usize).min(self.marks.len() - 1)
    }

    fn take_out(&mut self, node: Node) -> Result<(), OutOfMemory> {
        let list = self.lists[self.slot(node)];
        let mut around = std::mem::take(&mut self.around);
        around.clear();
        memory::reserve(&mut around, list.len as usize)?;
        around.extend_from_slice(&self.edges[list.span()]);
        self.detach(node, list.standing.depth, &mut around);
        for index in 1..around.len() {
            self.bridge(list.standing.corner, around[index - 1], &around[index..])?;
        }
        let corner = |node: Node| self.lists[(node - self.first) as usize].standing.corner;
        self.upward.push(around.iter().map(|edge| Edge { to: corner(edge.to), ..*edge }))?;
        self.taken.push(list.standing.corner);
        self.around = around;
        self.work += WORK_PER_NODE;
        Ok(())
    }

    /// Removes `node` from its neighbours' lists, and from `around` each edge that is no shorter
    /// than a way through another neighbour.
    fn detach(&mut self, node: Node, depth: u32, around: &mut Vec<Edge>) {
        let outside = self.marks.len() - 1;
        for edge in around.iter() {
            let list = &mut self.lists[(edge.to - self.first) as usize];
            let (edges, mut place) = (&mut self.edges[list.span()], 0);
            for (index, onward) in edges.iter().enumerate() {
                place = if onward.to == node { index } else { place };
            }
            edges[place] = edges[edges.len() - 1];
            list.len -= 1;
            list.standing.depth = list.standing.depth.max(depth + 1);
            self.work += 2 * Work::from(list.len) + 10;
        }
        if around.len() < 2 {
            return;
        }
        for edge in around.iter() {
            for onward in &self.edges[self.lists[(edge.to - self.first) as usize].span()] {
                let slot = (onward.to.wrapping_sub(self.first) as usize).min(outside);
                self.marks[slot] = self.marks[slot].min(edge.length + onward.length);
            }
        }
        let all = around.len();
        let mut kept = 0;
        for index in 0..all {
            let edge = around[index];
            around.swap(kept, index);
            kept += usize::from(edge.length < self.marks[self.slot(edge.to)]);
        }
        around.iter().for_each(|edge| self.unmark(edge.to));
        around.truncate(kept);
    }

    /// Joins the end of `one` to those of `others`, unless one or two edges are as short already.
    fn bridge(&mut self, via: Corner, one: Edge, others: &[Edge]) -> Result<(), OutOfMemory> {
        let outside = self.marks.len() - 1;
        for edge in &self.edges[self.lists[(one.to - self.first) as usize].span()] {
            self.marks[(edge.to.wrapping_sub(self.first) as usize).min(outside)] = edge.length;
        }
        self.marks[outside] = FAR;
        for other in others {
            let (length, slot) = (one.length + other.length, self.slot(other.to));
            let direct = self.marks[slot];
            self.work += 4;
            if direct <= length {
                continue;
            }
            let onward = self.edges_of(other.to);
            let is_witness = |edge: &Edge| self.marks[self.slot(edge.to)] + edge.length <= length;
            let witness = onward.iter().position(is_witness);
            self.work += 10 + witness.unwrap_or(onward.len()) as Work;
            if witness.is_none() {
                self.marks[slot] = length;
                self.put(one.to, Edge { to: other.to, via, length }, direct < FAR)?;
                self.put(other.to, Edge { to: one.to, via, length }, direct < FAR)?;
            }
        }
        self.unmark(one.to);
        Ok(())
    }

    #[inline(always)]
    fn unmark(&mut self, node: Node) {
        let outside = self.marks.len() - 1;
        for edge in &self.edges[self.lists[(node - self.first) as usize].span()] {
            self.marks[(edge.to.wrapping_sub(self.first) as usize).min(outside)] = FAR;
        }
    }

    #[inline(always)]
    fn put(&mut self, from: Node, edge: Edge, replaces: bool) -> Result<(), OutOfMemory> {
        let list = &mut self.lists[(from - self.first) as usize];
        if replaces {
            let longer = self.edges[list.span()].iter_mut().find(|old| old.to == edge.to);
            *longer.expect("an edge is listed at both ends") = edge;
            return Ok(());
        }
        if list.len == list.room {
            let start = self.edges.len();
            list.room = 2 * list.room + 2;
            memory::reserve(&mut self.edges, list.room as usize)?;
            self.edges.extend_from_within(list.span());
            self.edges.resize(start + list.room as usize, Edge::default());
            list.start = start as u32;
        }
        self.edges[(list.start + list.len) as usize] = edge;
        list.len += 1;
        Ok(())
    }
}
