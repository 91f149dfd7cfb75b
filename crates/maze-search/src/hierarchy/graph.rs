//! Lists of edges, one after another.

use solve_runtime::memory;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use maze_grid::OutOfMemory;
use solve_runtime::{Abort, Control, threads};

use crate::flat::{Corner, FixedLength, JumpMap, Point, Segments};

/// The corners of a flat map and the ways between them, before they are contracted.
pub(crate) trait CornerGraph: Sync {
    /// The memory that one thread needs for [`CornerGraph::leaving`].
    type Scratch: Default;

    fn corners(&self) -> usize;

    fn point(&self, corner: Corner) -> Point;

    /// The length of an edge whose ends are `offset` apart.
    fn length(&self, offset: Point) -> FixedLength;

    /// Visits the far ends of edges from `corner`. Each edge is found from at least one of its ends.
    fn leaving(
        &self,
        corner: Corner,
        scratch: &mut Self::Scratch,
        visit: impl FnMut(Corner),
    ) -> Result<(), OutOfMemory>;
}

impl CornerGraph for (&JumpMap, &Segments) {
    type Scratch = ();

    fn corners(&self) -> usize {
        self.1.points.len()
    }

    fn point(&self, corner: Corner) -> Point {
        self.1.points[corner as usize]
    }

    fn length(&self, offset: Point) -> FixedLength {
        self.0.moves.length(offset)
    }

    fn leaving(
        &self,
        corner: Corner,
        _: &mut (),
        visit: impl FnMut(Corner),
    ) -> Result<(), OutOfMemory> {
        self.1.leaving(self.0, corner, visit);
        Ok(())
    }
}

/// A node's place in one graph. Each round of contraction numbers the rest anew.
pub(super) type Node = u32;

/// What an edge stands for: a segment from its own end, a segment from the other end, or else the two edges
/// of the corner with this number.
pub(super) type Via = u32;
pub(super) const SEGMENT: Via = Via::MAX;
pub(super) const BACKWARD_SEGMENT: Via = Via::MAX - 1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub(super) to: Node,
    pub(super) via: Via,
    pub(super) length: FixedLength,
}

impl Edge {
    /// The corner that it passes, unless it is a segment.
    #[inline]
    pub(super) fn shortcut(&self) -> Option<Node> {
        (self.via < BACKWARD_SEGMENT).then_some(self.via)
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    /// Where each node's edges begin, and where the last one's end.
    starts: Vec<u32>,
    pub(super) edges: Vec<Edge>,
}

impl Graph {
    pub(super) fn with_capacity(nodes: usize, edges: usize) -> Result<Self, OutOfMemory> {
        let mut starts = memory::with_capacity(nodes + 1)?;
        starts.push(0);
        Ok(Self { starts, edges: memory::with_capacity(edges)? })
    }

    /// The corners and their segments, or `None` if that would be over `most` edges. A segment that can be
    /// found from both ends comes twice.
    pub(super) fn of_corners(
        map: &impl CornerGraph,
        most: usize,
        control: &Control,
    ) -> Result<Option<Self>, Abort> {
        let Some(found) = find_segments(map, most / 2, control)? else { return Ok(None) };
        let mut starts = memory::filled(0_u32, map.corners() + 1)?;
        for &corner in found.iter().flatten().flatten() {
            starts[corner as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut edges = memory::filled(Edge::default(), total as usize)?;
        for &[one, other] in found.iter().flatten() {
            let length = map.length(map.point(other) - map.point(one));
            for (from, to, via) in [(one, other, SEGMENT), (other, one, BACKWARD_SEGMENT)] {
                starts[from as usize] -= 1;
                edges[starts[from as usize] as usize] = Edge { to, via, length };
            }
        }
        Ok(Some(Self { starts, edges }))
    }

    pub(super) fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub(super) fn edges_of(&self, node: Node) -> &[Edge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// The edges of all the nodes before this one.
    pub(super) fn edges_before(&self, node: Node) -> usize {
        self.starts[node as usize] as usize
    }

    pub(super) fn clear(&mut self) {
        self.starts.truncate(1);
        self.edges.clear();
    }

    /// Adds a node with these edges.
    #[inline]
    pub(super) fn push(
        &mut self,
        edges: impl ExactSizeIterator<Item = Edge>,
    ) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.edges, edges.len())?;
        self.edges.extend(edges);
        memory::push(&mut self.starts, self.edges.len() as u32)
    }

    /// Adds the nodes of another graph.
    pub(super) fn append(&mut self, other: &Self) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.starts, other.nodes())?;
        memory::reserve(&mut self.edges, other.edges.len())?;
        self.starts.extend(other.starts[1..].iter().map(|end| end + self.edges.len() as u32));
        self.edges.extend_from_slice(&other.edges);
        Ok(())
    }
}

/// The two ends of every segment, in several lists.
fn find_segments(
    map: &impl CornerGraph,
    most: usize,
    control: &Control,
) -> Result<Option<Vec<Vec<[Corner; 2]>>>, Abort> {
    const CORNERS_PER_JOB: usize = 256;
    let (corners, count) = (map.corners(), AtomicUsize::new(0));
    let job = |first: usize| {
        let (mut found, mut scratch, mut outcome) = (Vec::new(), Default::default(), Ok(()));
        if count.load(Relaxed) > most {
            return Ok(found);
        }
        for corner in first as Corner..corners.min(first + CORNERS_PER_JOB) as Corner {
            map.leaving(corner, &mut scratch, |to| {
                outcome = outcome.and(memory::push(&mut found, [corner, to]));
            })?;
        }
        count.fetch_add(found.len(), Relaxed);
        outcome?;
        control.advance(16 * found.len()).map(|()| found)
    };
    let found = threads::map((0..corners).step_by(CORNERS_PER_JOB), job);
    let found = found.into_iter().collect::<Result<_, _>>()?;
    Ok((count.into_inner() <= most).then_some(found))
}
