//! Answering a query from a hierarchy.
//!
//! All edges lead to higher ranks, so no priority queue is needed: a corner's distances are final
//! once those of lower rank are done. One sweep carries the distances from both ends.

use std::hint::select_unpredictable;
use std::ops::Range;

use maze_grid::{OutOfMemory, Step};
use solve_runtime::cpu::vectorized;
use solve_runtime::memory;

use super::graph::{Edge, Node};
use super::ranked::Hierarchy;
use super::unpack::Unpacker;
use crate::effort::Work;
use crate::flat::{Corner, FAR, FixedLength, JumpMap, Point, Segments, in_cells};

/// The parent of a corner that was joined to an end.
const END: Node = Node::MAX;
/// A corner with fewer edges is climbed from sooner than it is found to be of no use.
const LEAST_TO_STALL: usize = 6;

/// The memory of a query, which the next one uses again.
#[derive(Debug)]
pub(crate) struct UpwardSearch {
    /// From the start and from the exit. Between queries all are `FAR`.
    lengths: Vec<[FixedLength; 2]>,
    /// It is empty until a path is wanted.
    parents: Vec<[Node; 2]>,
    waiting: NodeSet,
    unpacker: Unpacker,
    /// The best length, and the highest corner on that route unless it has none.
    found: (FixedLength, Option<Node>),
    visited: u64,
    edges: Work,
}

impl UpwardSearch {
    pub(crate) fn new(hierarchy: &Hierarchy) -> Result<Self, OutOfMemory> {
        let nodes = hierarchy.upward.nodes();
        Ok(Self {
            lengths: memory::filled([FAR; 2], nodes)?,
            parents: Vec::new(),
            waiting: NodeSet::new(nodes)?,
            unpacker: Unpacker::default(),
            found: (FAR, None),
            visited: 0,
            edges: 0,
        })
    }

    /// The length of a shortest route of steps.
    pub(crate) fn search(
        &mut self,
        (map, segments, hierarchy): (&JumpMap, &Segments, &Hierarchy),
        ends @ [start, exit]: [Point; 2],
        wants_path: bool,
    ) -> Result<Option<FixedLength>, OutOfMemory> {
        self.begin(wants_path)?;
        let segment = |from: Point, to: Point| map.moves.length(to - from);
        let direct =
            Segments::in_sight(map, ends).map(|from| segment(start, from) + segment(from, exit));
        self.found.0 = direct.unwrap_or(FAR);
        if self.found.0 == segment(start, exit) {
            return Ok(direct);
        }
        let search = &mut *self;
        vectorized(
            #[inline(always)]
            move || {
                segments.after(
                    map,
                    start,
                    #[inline(always)]
                    |at, from| {
                        let length = segment(start, from) + segment(from, at);
                        search.join(hierarchy, map.corner(at), 0, length)
                    },
                );
                segments.before(
                    map,
                    exit,
                    #[inline(always)]
                    |at| search.join(hierarchy, map.corner(at), 1, segment(at, exit)),
                );
            },
        );
        Ok(self.finish(hierarchy, wants_path))
    }

    /// Begins a query. Its ends are then joined to corners, and it is finished.
    #[inline]
    pub(crate) fn begin(&mut self, wants_path: bool) -> Result<(), OutOfMemory> {
        if wants_path && self.parents.is_empty() {
            self.parents = memory::filled([END; 2], self.lengths.len())?;
        }
        (self.found, self.visited, self.edges) = ((FAR, None), 1, 0);
        Ok(())
    }

    /// The length of the shortest route through the corners that were joined.
    pub(crate) fn finish(
        &mut self,
        hierarchy: &Hierarchy,
        wants_path: bool,
    ) -> Option<FixedLength> {
        let search = &mut *self;
        vectorized(
            #[inline(always)]
            move || match wants_path {
                true => search.sweep::<true>(hierarchy),
                false => search.sweep::<false>(hierarchy),
            },
        );
        Some(self.found.0).filter(|&length| length < FAR)
    }

    /// The corners that the last query looked at.
    pub(crate) fn visited(&self) -> u64 {
        self.visited
    }

    /// The work that the last query took.
    pub(crate) fn work(&self) -> Work {
        25 * self.visited + self.edges
    }

    /// Says that `corner` is `length` from the start, if `end` is 0, or else from the exit.
    #[inline(always)]
    pub(crate) fn join(
        &mut self,
        hierarchy: &Hierarchy,
        corner: Corner,
        end: usize,
        length: FixedLength,
    ) {
        let node = hierarchy.ranks[corner as usize];
        let known = &mut self.lengths[node as usize][end];
        *known = length.min(*known);
        if let Some(parents) = self.parents.get_mut(node as usize) {
            parents[end] = END;
        }
        self.waiting.insert(node);
    }

    #[inline(always)]
    fn sweep<const TRACES: bool>(&mut self, hierarchy: &Hierarchy) {
        let lengths = &mut self.lengths[..];
        let parents = &mut self.parents[..if TRACES { lengths.len() } else { 0 }];
        let mut group = 0;
        while let Some(node) = self.waiting.take_lowest(&mut group) {
            let here = std::mem::replace(&mut lengths[node as usize], [FAR; 2]);
            if here[0] + here[1] < self.found.0 {
                self.found = (here[0] + here[1], Some(node));
            }
            let edges = hierarchy.upward.edges_of(node);
            self.visited += 1;
            // Most corners are reached from one end alone, or from the other by too long a way.
            let are_live = here.map(|length| length < self.found.0);
            let climb = Climb::<TRACES> { node, here, edges };
            match are_live {
                [false, false] => continue,
                [true, false] => climb.carry(0..1, lengths, parents, &mut self.waiting),
                [false, true] => climb.carry(1..2, lengths, parents, &mut self.waiting),
                [true, true] => climb.carry(0..2, lengths, parents, &mut self.waiting),
            }
            self.edges += edges.len() as Work;
        }
    }

    /// The steps of the route that the last query found. Paths must have been wanted.
    pub(crate) fn steps(
        &mut self,
        (map, hierarchy): (&JumpMap, &Hierarchy),
        ends @ [start, exit]: [Point; 2],
    ) -> Result<Vec<Step>, OutOfMemory> {
        let mut steps = memory::with_capacity(in_cells(self.found.0) as usize + Step::SPARE_ROOM)?;
        let (corners, point) = (self.corners()?, |node: &Node| hierarchy.points[*node as usize]);
        push_sightline(
            &mut steps,
            map,
            corners.first().map_or(ends, |first| [start, point(first)]),
        )?;
        for edge in corners.array_windows() {
            self.unpacker.push_edge(hierarchy, map.moves, *edge, &mut steps)?;
        }
        if let Some(last) = corners.last() {
            map.moves.push_segment(&mut steps, exit - point(last), false)?;
        }
        Ok(steps)
    }

    /// Visits the corners at which the route that the last query found bends. Paths must have been
    /// wanted.
    pub(crate) fn unpack(
        &self,
        hierarchy: &Hierarchy,
        mut visit: impl FnMut(Point) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        // The corners still to be reached, with the next one last.
        let mut ahead = self.corners()?;
        ahead.reverse();
        let mut here = None;
        while let Some(&next) = ahead.last() {
            match here.and_then(|here| hierarchy.edge(here, next).shortcut()) {
                Some(via) => memory::push(&mut ahead, via)?,
                None => {
                    visit(hierarchy.points[next as usize])?;
                    here = ahead.pop();
                }
            }
        }
        Ok(())
    }

    /// The corners that the last query climbed through, from the start to the exit.
    fn corners(&self) -> Result<Vec<Node>, OutOfMemory> {
        let descent = |end: usize| {
            std::iter::successors(self.found.1, move |&node| {
                Some(self.parents[node as usize][end]).filter(|&parent| parent != END)
            })
        };
        let mut corners = memory::with_capacity(32)?;
        descent(0).try_for_each(|node| memory::push(&mut corners, node))?;
        corners.reverse();
        descent(1).skip(1).try_for_each(|node| memory::push(&mut corners, node))?;
        Ok(corners)
    }
}

/// A corner whose distances are final, and its edges.
struct Climb<'a, const TRACES: bool> {
    node: Node,
    here: [FixedLength; 2],
    edges: &'a [Edge],
}

impl<const TRACES: bool> Climb<'_, TRACES> {
    /// Carries the distances from these `ends` along the edges.
    #[inline(always)]
    fn carry(
        &self,
        ends: Range<usize>,
        lengths: &mut [[FixedLength; 2]],
        parents: &mut [[Node; 2]],
        waiting: &mut NodeSet,
    ) {
        // If the way round by a higher corner is shorter, no shortest route climbs through this one.
        if self.edges.len() >= LEAST_TO_STALL {
            let mut above = [FAR; 2];
            for edge in self.edges {
                for end in ends.clone() {
                    above[end] = above[end].min(lengths[edge.to as usize][end] + edge.length);
                }
            }
            if ends.clone().all(|end| above[end] < self.here[end]) {
                return;
            }
        }
        for edge in self.edges {
            let known = &mut lengths[edge.to as usize];
            if known[ends.start] == FAR {
                waiting.insert(edge.to);
            }
            for end in ends.clone() {
                let length = self.here[end] + edge.length;
                if TRACES {
                    let parent = &mut parents[edge.to as usize][end];
                    *parent = select_unpredictable(length < known[end], self.node, *parent);
                }
                known[end] = length.min(known[end]);
            }
        }
    }
}

/// Adds the steps from the start to a point that it was joined to with no corner between.
fn push_sightline(
    steps: &mut Vec<Step>,
    map: &JumpMap,
    ends @ [start, to]: [Point; 2],
) -> Result<(), OutOfMemory> {
    let from = Segments::in_sight(map, ends).expect("the start was joined to it");
    map.moves.push_segment(steps, from - start, false)?;
    map.moves.push_segment(steps, to - from, false)
}

/// A set of nodes, from which the lowest is taken.
#[derive(Debug)]
struct NodeSet {
    nodes: Vec<u64>,
    /// A bit for each word of `nodes` that is not empty.
    groups: Vec<u64>,
}

impl NodeSet {
    fn new(nodes: usize) -> Result<Self, OutOfMemory> {
        let words = |bits: usize| memory::filled(0, nodes.div_ceil(bits));
        Ok(Self { nodes: words(64)?, groups: words(64 * 64)? })
    }

    #[inline(always)]
    fn insert(&mut self, node: Node) {
        let word = node as usize / 64;
        self.nodes[word] |= 1 << (node % 64);
        self.groups[word / 64] |= 1 << (word % 64);
    }

    /// `group` is where to begin looking, and moves up.
    #[inline(always)]
    fn take_lowest(&mut self, group: &mut usize) -> Option<Node> {
        while *self.groups.get(*group)? == 0 {
            *group += 1;
        }
        let word = 64 * *group + self.groups[*group].trailing_zeros() as usize;
        let nodes = self.nodes[word];
        self.nodes[word] = nodes & (nodes - 1);
        self.groups[*group] &= !(u64::from(self.nodes[word] == 0) << (word % 64));
        Some(64 * word as Node + nodes.trailing_zeros())
    }
}
