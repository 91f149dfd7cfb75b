//! A* over the corners of a [`VisibilityGraph`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::{iter, mem};

use maze_grid::{Cell, Grid, Path, Polyline, Region};
use solve_runtime::memory::{self, OutOfMemory};
use solve_runtime::{Abort, Control, cpu};

use super::graph::{CornerSide, Sightline, Sightlines, VisibilityGraph, WORK_PER_ROW};
use super::outline::{HalfPoint, Ruler};
use super::sight::{SightScanner, Viewer};
use crate::effort::Work;
use crate::flat::{Corner, Point};
use crate::hierarchy::{Hierarchy, UpwardSearch};
use crate::query::{Found, Question};

const WORK_PER_CORNER: Work = 80;

/// A corner's number, or past the corners a start's, and past the starts an exit's.
type Stop = u32;

/// What a search knows of a corner.
#[derive(Clone, Copy, Debug)]
struct CornerLabel {
    /// The length of the best line to it so far.
    length: f64,
    parent: Stop,
    /// The side by which that line leaves, until its edges have been tried.
    onward: Option<bool>,
    /// Whether an exit has seen it.
    sees_exit: bool,
}

const UNREACHED: CornerLabel =
    CornerLabel { length: f64::INFINITY, parent: 0, onward: None, sees_exit: false };

/// The shortest line so far.
#[derive(Clone, Copy, Debug, Default)]
struct Best {
    length: f64,
    /// Its last stop before its exit, and that exit, unless `length` is only the limit.
    end: Option<(Stop, HalfPoint)>,
}

/// Finds shortest lines, and keeps its memory for the next search on the same graph.
#[derive(Debug, Default)]
pub(crate) struct LineSearch {
    labels: Vec<CornerLabel>,
    /// The nearest exit that sees each corner, where its label says that one does.
    last_legs: Vec<HalfPoint>,
    touched: Vec<Stop>,
    /// A priority in the high half, which is a length rounded down, and a stop in the low half.
    queue: BinaryHeap<Reverse<u64>>,
    starts: Vec<HalfPoint>,
    exits: Vec<HalfPoint>,
    scanner: SightScanner,
    found: Vec<Sightline>,
    exit_box: [HalfPoint; 2],
    best: Best,
    /// The start, the corners and the exit of the best line, if a path is wanted.
    stops: Vec<HalfPoint>,
    work: Work,
}

impl LineSearch {
    /// Finds the shortest line from a start to an exit. A `hierarchy` of the graph serves a query
    /// between two cells.
    pub(crate) fn route(
        &mut self,
        (grid, graph): (&Grid, &VisibilityGraph),
        hierarchy: Option<(&Hierarchy, &mut UpwardSearch)>,
        [starts, exits]: [&Region; 2],
        question: Question,
        control: &Control,
    ) -> Result<Option<Found>, Abort> {
        self.reset(graph)?;
        // The margin keeps rounding from hiding a line whose length is just the limit.
        let limit = question.limit.map_or(f64::INFINITY, |limit| (limit * (1.0 + 1e-9)).next_up());
        self.best = Best { length: limit, end: None };
        list_rim(grid, starts, exits, &mut self.starts, control)?;
        list_rim(grid, exits, starts, &mut self.exits, control)?;
        let (Some(start_box), Some(exit_box)) = (box_around(&self.starts), box_around(&self.exits))
        else {
            return Ok(None);
        };
        self.exit_box = exit_box;
        self.stops.clear();
        match hierarchy.filter(|_| self.starts.len() + self.exits.len() == 2) {
            Some(hierarchy) => self.climb(graph, hierarchy, question.path)?,
            None => self.search(graph, start_box, question.path, control)?,
        }
        if self.best.end.is_none() {
            return Ok(None);
        }
        let path = question.path.then(|| Path::along(self.line()?, grid)).transpose()?;
        Ok(Some(Found { length: self.best.length, path }))
    }

    /// How many corners and ends the last query reached.
    pub(crate) fn visited(&self) -> u64 {
        (self.touched.len() + self.starts.len()) as u64
    }

    /// What the last query cost, were all edges known. So it does not depend on other threads.
    pub(crate) fn work(&self) -> Work {
        self.work + WORK_PER_CORNER * self.touched.len() as Work
    }

    fn search(
        &mut self,
        graph: &VisibilityGraph,
        start_box: [HalfPoint; 2],
        wants_path: bool,
        control: &Control,
    ) -> Result<(), Abort> {
        // An end is scanned only once a line through it could be the shortest.
        for end in 0..self.starts.len() + self.exits.len() {
            let other_box = if end < self.starts.len() { self.exit_box } else { start_box };
            let stop = (self.labels.len() + end) as Stop;
            self.enqueue(graph.ruler.gap(self.point(graph, stop), other_box), stop)?;
        }
        cpu::vectorized(
            #[inline(always)]
            || self.run(graph, control),
        )?;
        if let Some((last, exit)) = self.best.end.filter(|_| wants_path) {
            let parent = |&stop: &Stop| self.labels.get(stop as usize).map(|label| label.parent);
            let earlier = iter::successors(Some(last), parent).map(|stop| self.point(graph, stop));
            self.stops = memory::collect(iter::once(exit).chain(earlier))?;
            self.stops.reverse();
        }
        Ok(())
    }

    /// Joins the only start and the only exit to the corners that they see, and climbs from those.
    fn climb(
        &mut self,
        graph: &VisibilityGraph,
        (hierarchy, upward): (&Hierarchy, &mut UpwardSearch),
        wants_path: bool,
    ) -> Result<(), OutOfMemory> {
        let (ends, ruler, mut found) =
            ([self.starts[0], self.exits[0]], graph.ruler, mem::take(&mut self.found));
        let start = self.labels.len() as Stop;
        self.scan_end(graph, (start, true), ends[0], &mut found)?;
        memory::push(&mut self.stops, ends[0])?;
        if self.best.end.is_none() {
            upward.begin(wants_path)?;
            for (end, at) in ends.into_iter().enumerate() {
                if end == 1 {
                    self.scan_end(graph, (start + 1, false), at, &mut found)?;
                }
                for line in &found {
                    let length = ruler.ticks(ruler.length(line.at - at));
                    upward.join(hierarchy, line.to.corner() as Corner, end, length);
                }
            }
            let length =
                upward.finish(hierarchy, wants_path).map(|ticks| ticks as f64 * ruler.tick);
            self.work += upward.work();
            if let Some(length) = length.filter(|&length| length < self.best.length) {
                self.best = Best { length, end: Some((start, ends[1])) };
                if wants_path {
                    upward.unpack(hierarchy, |Point { x, y }| {
                        memory::push(&mut self.stops, HalfPoint { y, x })
                    })?;
                }
            }
        }
        self.found = found;
        memory::push(&mut self.stops, ends[1])
    }

    /// The line through the stops, without those at which it goes straight on.
    fn line(&mut self) -> Result<Polyline, OutOfMemory> {
        let (stops, mut kept) = (&mut self.stops, 0);
        stops.dedup();
        for index in 0..stops.len() {
            let is_straight = matches!(stops[..kept], [.., before, last] if (last - before).cross(stops[index] - last) == 0);
            kept += usize::from(!is_straight);
            stops[kept - 1] = stops[index];
        }
        let in_cells = |half: i32| f64::from(half - 1) / 2.0;
        let points =
            memory::collect(stops[..kept].iter().map(|at| [0.0, in_cells(at.y), in_cells(at.x)]))?;
        Ok(Polyline::new(points).expect("a line has a start"))
    }

    fn reset(&mut self, graph: &VisibilityGraph) -> Result<(), OutOfMemory> {
        self.touched.drain(..).for_each(|corner| self.labels[corner as usize] = UNREACHED);
        let corners = graph.outline.corners.len();
        if self.labels.len() != corners {
            self.last_legs = memory::filled(HalfPoint::default(), corners)?;
            self.touched = memory::with_capacity(corners)?;
            self.labels = memory::filled(UNREACHED, corners)?;
        }
        self.queue.clear();
        self.work = 0;
        Ok(())
    }

    #[inline(always)]
    fn point(&self, graph: &VisibilityGraph, stop: Stop) -> HalfPoint {
        match (stop as usize).checked_sub(self.labels.len()) {
            None => graph.outline.corners[stop as usize].at,
            Some(end) => {
                *self.starts.get(end).unwrap_or_else(|| &self.exits[end - self.starts.len()])
            }
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, priority: f64, stop: Stop) -> Result<(), OutOfMemory> {
        if priority < self.best.length {
            let key = priority.to_bits() >> 32 << 32 | u64::from(stop);
            memory::enqueue(&mut self.queue, Reverse(key))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, graph: &VisibilityGraph, control: &Control) -> Result<(), Abort> {
        let mut found = mem::take(&mut self.found);
        while let Some(Reverse(key)) = self.queue.pop() {
            if f64::from_bits(key >> 32 << 32) >= self.best.length {
                break;
            }
            let (stop, at) = (key as Stop, self.point(graph, key as Stop));
            match (stop as usize).checked_sub(self.labels.len()) {
                None => self.visit_corner(graph, stop, at, &mut found)?,
                Some(_) if graph.ruler.gap(at, self.exit_box) >= self.best.length => {}
                Some(end) => {
                    self.visit_end(graph, (stop, end < self.starts.len()), at, &mut found)?
                }
            }
            control.advance(8 + 2 * mem::take(&mut self.scanner.work))?;
        }
        self.found = found;
        Ok(())
    }

    #[inline(always)]
    fn visit_corner(
        &mut self,
        graph: &VisibilityGraph,
        corner: Stop,
        at: HalfPoint,
        found: &mut Vec<Sightline>,
    ) -> Result<(), OutOfMemory> {
        let label = &mut self.labels[corner as usize];
        let (Some(onward), CornerLabel { length, parent, .. }) = (label.onward.take(), *label)
        else {
            return Ok(());
        };
        let side = CornerSide(2 * corner + u32::from(onward));
        let (arrival, bend) = (at - self.point(graph, parent), side.bend(&graph.outline));
        for &line in graph.edges(side, &mut self.scanner, found)? {
            if arrival.cross(line.at - at) * bend < 0 {
                break;
            }
            self.work += 4;
            self.relax(graph, (corner, at, length), line)?;
        }
        Ok(())
    }

    /// Tries a line from a stop, which is at `at` and `length` from the start.
    #[inline(always)]
    fn relax(
        &mut self,
        graph: &VisibilityGraph,
        (parent, at, length): (Stop, HalfPoint, f64),
        line: Sightline,
    ) -> Result<(), OutOfMemory> {
        let (corner, length) = (line.to.corner(), length + graph.ruler.length(line.at - at));
        if length >= self.labels[corner].length {
            return Ok(());
        }
        let label = self.touch(corner);
        *label = CornerLabel { length, parent, onward: Some(line.to.0 & 1 == 1), ..*label };
        if label.sees_exit {
            self.finish_at(graph.ruler, corner, line.at);
        }
        if graph.is_dead_end(at, line) {
            return Ok(());
        }
        self.enqueue(length + graph.ruler.gap(line.at, self.exit_box), corner as Stop)
    }

    #[inline(always)]
    fn touch(&mut self, corner: usize) -> &mut CornerLabel {
        let label = &mut self.labels[corner];
        if label.length == f64::INFINITY && !label.sees_exit {
            self.touched.push(corner as Stop);
        }
        label
    }

    /// Tries the line that runs from a corner to the exit that sees it.
    fn finish_at(&mut self, ruler: Ruler, corner: usize, at: HalfPoint) {
        let exit = self.last_legs[corner];
        let length = self.labels[corner].length + ruler.length(exit - at);
        if length < self.best.length {
            self.best = Best { length, end: Some((corner as Stop, exit)) };
        }
    }

    /// Lists in `found` the corners that an end sees. From a start, it also tries the exits in sight.
    #[inline(never)]
    fn scan_end(
        &mut self,
        graph: &VisibilityGraph,
        (stop, is_start): (Stop, bool),
        at: HalfPoint,
        found: &mut Vec<Sightline>,
    ) -> Result<(), OutOfMemory> {
        let mut view = EndView {
            lines: Sightlines::new(&graph.outline, at, found),
            exits: if is_start { &self.exits } else { &[] },
            eye: (stop, at),
            ruler: graph.ruler,
            reach: graph.ruler.reach(self.best.length),
            best: &mut self.best,
        };
        let before = self.scanner.work;
        cpu::vectorized(
            #[inline(always)]
            || self.scanner.all_round(&graph.outline, at, self.exit_box[1].y >= at.y, &mut view),
        )?;
        self.work += WORK_PER_ROW * (self.scanner.work - before) as Work;
        view.lines.outcome
    }

    #[inline(always)]
    fn visit_end(
        &mut self,
        graph: &VisibilityGraph,
        (stop, is_start): (Stop, bool),
        at: HalfPoint,
        found: &mut Vec<Sightline>,
    ) -> Result<(), OutOfMemory> {
        self.scan_end(graph, (stop, is_start), at, found)?;
        for &line in found.iter() {
            let corner = line.to.corner();
            let leg = |exit: HalfPoint| graph.ruler.length(exit - line.at);
            if is_start {
                self.relax(graph, (stop, at, 0.0), line)?;
            } else if !self.labels[corner].sees_exit || leg(at) < leg(self.last_legs[corner]) {
                (self.touch(corner).sees_exit, self.last_legs[corner]) = (true, at);
                self.finish_at(graph.ruler, corner, line.at);
            }
        }
        Ok(())
    }
}

/// What a start or an exit sees: corners, and for a start also exits.
struct EndView<'a> {
    lines: Sightlines<'a>,
    /// In file order.
    exits: &'a [HalfPoint],
    eye: (Stop, HalfPoint),
    ruler: Ruler,
    reach: i32,
    best: &'a mut Best,
}

impl Viewer for EndView<'_> {
    #[inline(always)]
    fn corner(&mut self, corner: u32) {
        self.lines.corner(corner);
    }

    #[inline(always)]
    fn cells(&mut self, row: i32, columns: impl FnOnce() -> Range<i32>) {
        let (y, (stop, eye)) = (2 * row + 1, self.eye);
        let (Some(first), Some(last)) = (self.exits.first(), self.exits.last()) else { return };
        if !(first.y..=last.y).contains(&y) {
            return;
        }
        let columns = columns();
        let seen = HalfPoint { y, x: 2 * columns.start }..HalfPoint { y, x: 2 * columns.end };
        let nearest = HalfPoint { y, x: eye.x }.max(seen.start).min(seen.end);
        let next = self.exits.partition_point(|&exit| exit < nearest);
        for &exit in self.exits[next.saturating_sub(1)..].iter().take(2) {
            let length = self.ruler.length(exit - eye);
            if seen.contains(&exit) && length < self.best.length {
                *self.best = Best { length, end: Some((stop, exit)) };
                self.reach = self.ruler.reach(length);
            }
        }
    }

    #[inline(always)]
    fn reach(&self) -> i32 {
        self.reach
    }
}

/// Lists the floor cells of `region` in file order, but for those that are ringed by others and are
/// not in `other`. A line from one of those would pass a cell of the ring, which is a better end.
fn list_rim(
    grid: &Grid,
    region: &Region,
    other: &Region,
    rim: &mut Vec<HalfPoint>,
    control: &Control,
) -> Result<(), Abort> {
    let is_end = |cell: Cell| grid.is_floor(cell) && region.contains(cell);
    let is_ringed = |Cell { row, column, .. }| {
        (0..9).all(|i| {
            is_end(Cell::new(0, (row + i / 3).wrapping_sub(1), (column + i % 3).wrapping_sub(1)))
        })
    };
    rim.clear();
    for cell in region.cells() {
        control.advance(8)?;
        if grid.is_floor(cell) && (!is_ringed(cell) || other.contains(cell)) {
            memory::push(rim, HalfPoint::centre_of(cell))?;
        }
    }
    rim.sort_unstable();
    rim.dedup();
    Ok(())
}

fn box_around(points: &[HalfPoint]) -> Option<[HalfPoint; 2]> {
    let columns = points.iter().map(|point| point.x);
    Some([
        HalfPoint { y: points.first()?.y, x: columns.clone().min()? },
        HalfPoint { y: points.last()?.y, x: columns.max()? },
    ])
}
