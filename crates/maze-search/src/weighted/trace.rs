//! Reading a path back from the distances.
//!
//! There are no parent pointers. A move is *tight* if its price is just what its two ends'
//! distances differ by, and any chain of tight moves from a start is a shortest path. At any
//! angle, every move that leads down the field counts as tight, and a [`Descent`] picks among them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use maze_grid::{Cell, Path, Step};
use solve_runtime::memory::{self, Pages};
use solve_runtime::{Abort, Control};

use super::distances::{Distances, Strides};
use super::eikonal::descent::Descent;
use super::ends::EndCells;
use super::prices::Prices;

/// Looking at one cell takes about as long as sweeping this many.
const WORK_PER_CELL: usize = 16;

/// The lengths of steps that change no, one, two and three coordinates, in whole numbers so that
/// equal routes tie exactly.
const STEP_LENGTHS: [u64; 4] = [0, 70, 99, 121];

pub(super) struct Tracer<'a> {
    prices: &'a Prices<'a>,
    distances: &'a Distances,
    starts: &'a EndCells,
    control: &'a Control,
    /// The steps that may be taken, the straight ones first.
    steps: Vec<Step>,
    /// For the cells of plateaus, one more than the index of the step that leads on from each.
    onward: Option<Pages<u8>>,
    /// The steps so far, from the last to the first.
    path: Vec<Step>,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(
        prices: &'a Prices,
        distances: &'a Distances,
        starts: &'a EndCells,
        control: &'a Control,
    ) -> Self {
        let terrain = prices.terrain;
        let mut steps: Vec<Step> = terrain.movement.steps(terrain.grid.shape()).collect();
        steps.sort_by_key(|&step| length(step));
        Self { prices, distances, starts, control, steps, onward: None, path: Vec::new() }
    }

    /// A shortest path to `end`, which must have been reached.
    pub(super) fn path_to(mut self, end: Cell) -> Result<Path, Abort> {
        let (mut here, mut point) = (end, Descent::default());
        while !self.starts.contains(here) {
            self.control.advance(WORK_PER_CELL)?;
            let descent = match self.prices.terrain.movement.any_angle {
                true => point
                    .leave(self.prices, self.distances, here)
                    .map(|step| (step.opposite().from_cell(here), step)),
                false => self.descent(here),
            };
            here = match descent {
                Some((before, step)) => memory::push(&mut self.path, step).map(|()| before)?,
                None => self.cross_plateau(here)?,
            };
        }
        self.path.reverse();
        Ok(Path::new(here, self.path))
    }

    /// Where `step` into `cell` comes from, and the distance there, if the move is tight.
    #[inline(always)]
    fn tight(&self, step: Step, cell: Cell, distance: f64) -> Option<(Cell, f64)> {
        let (terrain, before) = (&self.prices.terrain, step.opposite().from_cell(cell));
        let earlier = terrain.grid.shape().contains(before).then(|| self.distances.get(before))?;
        let is_tight = earlier <= distance
            && (terrain.movement.any_angle
                || earlier + self.prices.price(before, step) == distance)
            && self.prices.is_clear(before, step);
        is_tight.then_some((before, earlier))
    }

    /// A tight move into `cell` from a nearer one. Going straight on is tried first.
    fn descent(&self, cell: Cell) -> Option<(Cell, Step)> {
        let distance = self.distances.get(cell);
        for &step in self.path.last().into_iter().chain(&self.steps) {
            if let Some((before, earlier)) = self.tight(step, cell, distance)
                && earlier < distance
            {
                return Some((before, step));
            }
        }
        None
    }

    /// Goes back over moves that add nothing, to a start or a cell with a descent. Such moves
    /// lead in circles, so this is a search: A* towards the starts, by the steps' own lengths.
    fn cross_plateau(&mut self, entrance: Cell) -> Result<Cell, Abort> {
        let shape = self.prices.terrain.grid.shape();
        let index = |cell: Cell| Strides::dense(shape).index(cell);
        // No other plateau on the path has this distance, so old marks are never met again.
        let mut onward =
            self.onward.take().map_or_else(|| Pages::new(shape.cells() as usize), Ok)?;
        let distance = self.distances.get(entrance);
        let (mut waiting, mut here, mut walked) = (BinaryHeap::new(), entrance, 0);
        onward[index(entrance)] = u8::MAX;
        while !self.starts.contains(here) && self.descent(here).is_none() {
            self.control.advance(WORK_PER_CELL * self.steps.len())?;
            for (&step, mark) in self.steps.iter().zip(1_u8..) {
                if let Some((before, _)) = self.tight(step, here, distance)
                    && onward[index(before)] == 0
                {
                    let walked = walked + length(step);
                    // Of routes that promise the same, the one that has come farthest goes first.
                    let promise = Reverse(walked + self.remoteness(before));
                    memory::enqueue(&mut waiting, (promise, walked, before, mark))?;
                }
            }
            loop {
                let mark;
                (_, walked, here, mark) =
                    waiting.pop().expect("a distance is the sum of some path");
                if onward[index(here)] == 0 {
                    onward[index(here)] = mark;
                    break;
                }
            }
        }
        let (first, mut cell) = (self.path.len(), here);
        while cell != entrance {
            let step = self.steps[usize::from(onward[index(cell)]) - 1];
            memory::push(&mut self.path, step)?;
            cell = step.from_cell(cell);
        }
        self.path[first..].reverse();
        self.onward = Some(onward);
        Ok(here)
    }

    /// The least length of the steps from `cell` to the box that holds the starts.
    fn remoteness(&self, cell: Cell) -> u64 {
        let mut gaps = self.starts.bounds.gaps(cell.into()).map(|gap| gap as u64);
        gaps.sort_unstable();
        let ([least, middle, most], [_, one, two, three]) = (gaps, STEP_LENGTHS);
        match self.prices.terrain.movement.neighbours.axes_at_once() {
            1 => (least + middle + most) * one,
            _ => least * three + (middle - least) * two + (most - middle) * one,
        }
    }
}

fn length(step: Step) -> u64 {
    STEP_LENGTHS[step.axes()]
}
