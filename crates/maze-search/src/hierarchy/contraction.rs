//! Building a hierarchy, in rounds that can be left and taken up again.

use maze_grid::OutOfMemory;
use solve_runtime::memory;
use solve_runtime::threads;
use solve_runtime::{Abort, Control};

use super::graph::{CornerGraph, Edge, Graph, Node};
use super::ranked::Hierarchy;
use super::strip::{Standing, Strip};
use crate::effort::Work;
use crate::flat::{Corner, Point};

/// The highest priority that the first round takes out. Each round goes half as far again.
const FIRST_LIMIT: u32 = 10;
const WORK_PER_SEGMENT: Work = 40;

/// A guess at what a graph will cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    pub(crate) to_contract: Work,
    pub(crate) to_climb: Work,
}

impl Forecast {
    /// The forecast for a graph that has yet to be found, from a guess at its size.
    pub(crate) fn unbegun(corners: usize, edges: usize) -> Self {
        let forecast = Self::new(corners, edges);
        Self {
            to_contract: forecast.to_contract + 2 * WORK_PER_SEGMENT * edges as Work,
            ..forecast
        }
    }

    /// Chains and trees cost little. Beyond them, the work grows as in a lattice: with the degree,
    /// and with the number of edges to the power 1.5.
    fn new(nodes: usize, edges: usize) -> Self {
        let branching = (edges as f64 / nodes.max(1) as f64 - 2.5).max(0.0);
        let shortcuts = edges as f64 * (edges as f64).sqrt() * branching / 12.0;
        let to_contract = 100 * nodes as Work + shortcuts as Work;
        Self { to_contract, to_climb: (2.0 * shortcuts.sqrt()) as Work }
    }
}

/// A hierarchy that is being built.
#[derive(Debug)]
pub(crate) struct Contraction {
    /// Where each corner is.
    points: Vec<Point>,
    /// What is still to be contracted.
    rest: Graph,
    standings: Vec<Standing>,
    /// The corners that were taken out, in that order, and their edges, which lead to corners.
    taken: Vec<Corner>,
    upward: Graph,
    rounds: u32,
    limit: u32,
    most_strips: usize,
    most_edges: usize,
    work: Work,
}

impl Contraction {
    /// `None` if the corners alone have over `most_edges` edges.
    pub(crate) fn new(
        map: &impl CornerGraph,
        most_edges: usize,
        control: &Control,
    ) -> Result<Option<Self>, Abort> {
        let graph = Graph::of_corners(map, most_edges, control)?;
        let Some(rest) = graph else { return Ok(None) };
        let corners = rest.nodes();
        let standings = (0..corners as Corner).map(|corner| Standing { corner, depth: 0 });
        Ok(Some(Self {
            points: memory::collect((0..corners as Corner).map(|corner| map.point(corner)))?,
            standings: memory::collect(standings)?,
            taken: memory::with_capacity(corners)?,
            upward: Graph::with_capacity(corners, rest.edges.len())?,
            rounds: 0,
            limit: FIRST_LIMIT,
            most_strips: 64,
            most_edges,
            work: rest.edges.len() as Work * WORK_PER_SEGMENT,
            rest,
        }))
    }

    pub(crate) fn is_done(&self) -> bool {
        self.rest.nodes() == 0
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.rest.edges.len() + self.upward.edges.len() > self.most_edges
    }

    /// The work done so far.
    pub(crate) fn work(&self) -> Work {
        self.work
    }

    /// What is left to do.
    pub(crate) fn forecast(&self) -> Forecast {
        // Until the first round, many edges are listed more than once.
        let repeats = if self.rounds == 0 { 3 } else { 1 };
        Forecast::new(self.rest.nodes(), self.rest.edges.len() / repeats)
    }

    /// Takes out the nodes of low priority, in strips side by side.
    pub(crate) fn round(&mut self, control: &Control) -> Result<(), Abort> {
        let nodes = self.rest.nodes();
        let spare = self.most_edges.saturating_sub(self.rest.edges.len() + self.upward.edges.len());
        let contract = |ends: &[Node]| {
            let mut strip = Strip::new(&self.rest, &self.standings, ends[0]..ends[1])?;
            let own = self.rest.edges_before(ends[1]) - self.rest.edges_before(ends[0]);
            let share = spare as u64 * u64::from(ends[1] - ends[0]) / nodes as u64;
            strip.contract(self.limit, 3 * own + share as usize, control)?;
            Ok(strip)
        };
        let strips = 1 << (nodes.isqrt() / 24).clamp(1, self.most_strips).ilog2();
        let borders = borders(nodes, strips, self.rounds);
        let contracted: Result<Vec<Strip>, Abort> = match borders[..] {
            [_, _] => borders.windows(2).map(contract).collect(),
            _ => threads::map(borders.windows(2), contract).into_iter().collect(),
        };
        self.gather(&contracted?)?;
        // Long edges can put most nodes on a border.
        if self.rest.nodes() > nodes - nodes / 4 {
            self.most_strips = strips.div_ceil(2);
        }
        self.rounds += 1;
        self.limit = self.limit.saturating_add(self.limit / 2).min(u32::MAX - 2);
        control.check()
    }

    /// Makes one graph again of what the strips have left.
    fn gather(&mut self, strips: &[Strip]) -> Result<(), OutOfMemory> {
        let left = || strips.iter().flat_map(|s| s.left.iter().map(move |&node| (s, node)));
        let mut renamed = memory::filled(0, self.rest.nodes())?;
        let mut edges = 0;
        self.standings.clear();
        for (strip, node) in left() {
            renamed[node as usize] = self.standings.len() as Node;
            self.standings.push(strip.standing(node));
            edges += strip.edges_of(node).len();
        }
        self.rest.clear();
        memory::reserve(&mut self.rest.edges, edges)?;
        for (strip, node) in left() {
            let edges = strip.edges_of(node).iter();
            self.rest.push(edges.map(|edge| Edge { to: renamed[edge.to as usize], ..*edge }))?;
        }
        for strip in strips {
            self.taken.extend_from_slice(&strip.taken);
            self.upward.append(&strip.upward)?;
            self.work += strip.work;
        }
        Ok(())
    }

    /// Numbers the corners in the order in which they were taken out. All must have been.
    pub(crate) fn finish(self) -> Result<Hierarchy, OutOfMemory> {
        let Self { points, taken, mut upward, .. } = self;
        let mut ranks = memory::filled(0, taken.len())?;
        for (rank, &corner) in taken.iter().enumerate() {
            ranks[corner as usize] = rank as Node;
        }
        for edge in &mut upward.edges {
            edge.to = ranks[edge.to as usize];
            edge.via = edge.shortcut().map_or(edge.via, |corner| ranks[corner as usize]);
        }
        let points = memory::collect(taken.iter().map(|&corner| points[corner as usize]));
        Ok(Hierarchy { points: points?, ranks, upward })
    }
}

/// Where the strips begin and end. They depend on the graph alone, never on the threads, and every
/// other round shifts them by half, so that no node stays on a border.
fn borders(nodes: usize, strips: usize, round: u32) -> Vec<Node> {
    let shift = usize::from(strips > 1 && round % 2 == 1);
    let inner = (1..strips + shift).map(|strip| nodes * (2 * strip - shift) / (2 * strips));
    [0].into_iter().chain(inner).chain([nodes]).map(|node| node as Node).collect()
}
