//! A* for any terrain, to a box of cells or to all that lies within a limit.
//!
//! It keeps a page of distances for each tile of the grid that it enters, so a query costs what it
//! searches, in time and in memory. A visit first finds the moves that shorten a way, with no branch
//! that depends on the maze, and then makes just those.

use bfs_core::bitwise::set_bits;
use maze_grid::tiling::{Spot, Tiling};
use maze_grid::{Bounds, Cell, CostRule, CostValues, OutOfMemory, Path, Step, Terrain};
use solve_runtime::cpu::vectorized;
use solve_runtime::memory::{self, Pages};
use solve_runtime::{Abort, Control};

use crate::effort::{Attempted, Work};
use crate::landmarks::Bearings;
use crate::lower_bound::{LowerBound, greatest};
use crate::radix_heap::RadixHeap;

/// Keys leave out this many bits, so that rounding does not tell equal lengths apart.
const NOISE_BITS: u32 = 16;
/// A way must be shorter by this share of its last step to count as shorter.
const TOLERANCE: f64 = 1e-10;
const CELLS_PER_REPORT: u64 = 1 << 10;
/// The mark of a start, to which no move led.
const NO_MOVE: u8 = u8::MAX;

/// The number of a cell's bit in the whole grid.
type GridBit = u64;

#[derive(Debug)]
struct Successor {
    step: Step,
    /// The moves whose cells must be floor, this one's included, as a bit for each.
    needs: u32,
    length: f64,
    /// What it adds, wrapping, to a cell's number in file order.
    stride: usize,
}

#[derive(Debug)]
struct TilePage {
    lengths: [f64; 64],
    /// The move that led to each cell.
    marks: [u8; 64],
    reached: u64,
    queued: u64,
    tile: usize,
    first: Cell,
}

/// Where a search is heading, and when it stops short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target<'a> {
    /// Without exits, the search covers all that lies within the limit.
    pub(crate) exits: Option<Bounds>,
    /// Estimates for a single exit, if there are landmarks.
    pub(crate) bearings: Option<&'a Bearings<'a>>,
    /// Cells further than this are not entered.
    pub(crate) limit: f64,
    /// The search gives up after visiting this many cells.
    pub(crate) most_visits: u64,
}

/// The memory of a search, which the next one on the same terrain uses again.
#[derive(Debug)]
pub(crate) struct AStar {
    moves: Vec<Successor>,
    /// For each bit of a tile, what each move adds to a [`GridBit`], wrapping.
    hops: Vec<GridBit>,
    lower_bound: LowerBound,
    reached: Reached,
    visited: u64,
}

/// The cells that a search has come to.
#[derive(Debug)]
struct Reached {
    /// For each tile, the number of its page.
    directory: Pages<u32>,
    /// The first stands for every tile that has none, and no cell of it is reached.
    pages: Vec<TilePage>,
    queue: RadixHeap,
}

impl AStar {
    /// Whether sums stay far from the ends of the range of floats.
    pub(crate) fn suits(terrain: Terrain) -> bool {
        let range = terrain.costs.and_then(|(costs, _)| costs.range());
        !terrain.movement.any_angle
            && range.is_none_or(|(least, most)| most < 1e200 && (least == 0.0 || least > 1e-200))
    }

    pub(crate) fn new(terrain: Terrain) -> Result<Self, OutOfMemory> {
        let Terrain { grid, movement, .. } = terrain;
        let steps: Vec<Step> = movement.steps(grid.shape()).collect();
        let successor = |&step: &Step| {
            let needs = steps.iter().map(|&part| u32::from(movement.needs(step, part)));
            let needs = needs.rfold(0, |later, bit| later << 1 | bit);
            let stride = grid.shape().stride(step);
            Successor { step, needs, length: movement.length(step), stride }
        };
        let mut hops = Vec::with_capacity(64 * steps.len());
        for bit in 0..64 {
            let along = [0, 1, 2].map(|axis| hops_along(grid.tiling(), bit, axis));
            hops.extend(steps.iter().map(|step| {
                let parts = along.iter().zip(step.offsets()).map(|(it, by)| it[(by + 1) as usize]);
                parts.fold(0, GridBit::wrapping_add)
            }));
        }
        let (directory, queue) = (Pages::new(grid.tiles().len())?, RadixHeap::default());
        Ok(Self {
            moves: steps.iter().map(successor).collect(),
            hops,
            lower_bound: LowerBound::new(terrain),
            reached: Reached { directory, pages: vec![TilePage::new(0, Cell::default())], queue },
            visited: 0,
        })
    }

    /// Searches from the floor of `starts`, and finds the exit at which a shortest route ends.
    pub(crate) fn search(
        &mut self,
        terrain: Terrain,
        starts: Bounds,
        aim: Target,
        control: &Control,
    ) -> Result<Attempted<Cell>, Abort> {
        let Reached { directory, pages, queue } = &mut self.reached;
        pages.drain(1..).for_each(|page| directory[page.tile] = 0);
        queue.reset(0);
        self.visited = 0;
        self.lower_bound.set_least_cost(terrain);
        let tiling = terrain.grid.tiling();
        for start in starts.cells().filter(|&cell| terrain.grid.is_floor(cell)) {
            let Spot { tile, bit } = tiling.spot(start);
            let bit = 64 * tile as GridBit + GridBit::from(bit);
            self.reached.add(tiling, (start, bit), NO_MOVE, 0.0, 0.0)?;
        }
        match terrain.costs.map(|(costs, _)| costs.values()) {
            None => self.run(terrain, aim, |_| 1.0, control),
            Some(CostValues::U8(costs)) => self.run(terrain, aim, cost_in(costs), control),
            Some(CostValues::U16(costs)) => self.run(terrain, aim, cost_in(costs), control),
            Some(CostValues::F32(costs)) => self.run(terrain, aim, cost_in(costs), control),
            Some(CostValues::F64(costs)) => self.run(terrain, aim, cost_in(costs), control),
        }
    }

    /// The route to a cell that the last search reached.
    pub(crate) fn path(&self, terrain: Terrain, mut cell: Cell) -> Result<Path, OutOfMemory> {
        let (directory, pages) = (&self.reached.directory[..], &self.reached.pages);
        let mut steps = memory::with_capacity(64)?;
        loop {
            let Spot { tile, bit } = terrain.grid.tiling().spot(cell);
            let mark = pages[directory[tile] as usize].marks[bit as usize];
            let Some(&Successor { step, .. }) = self.moves.get(usize::from(mark)) else {
                steps.reverse();
                return Ok(Path::new(cell, steps));
            };
            memory::push(&mut steps, step)?;
            cell = step.opposite().from_cell(cell);
        }
    }

    /// The cells that the last search reached, with their distances, in no useful order.
    pub(crate) fn cells(&self, tiling: &Tiling) -> Result<Vec<(Cell, f64)>, OutOfMemory> {
        let pages = &self.reached.pages;
        let mut cells =
            memory::with_capacity(pages.iter().map(|it| it.reached.count_ones() as usize).sum())?;
        for page in pages {
            let bits = set_bits(page.reached).map(|bit| bit as usize);
            cells.extend(bits.map(|bit| (cell_in(tiling, page.first, bit), page.lengths[bit])));
        }
        Ok(cells)
    }

    /// How many cells the last search visited.
    pub(crate) fn visited(&self) -> u64 {
        self.visited
    }

    /// The work that the last search took.
    pub(crate) fn work(&self) -> Work {
        self.visited * (30 + 3 * self.moves.len() as Work)
    }

    /// Runs the search, with `cost_at` giving the cost of the cell that has a number in file order.
    fn run(
        &mut self,
        terrain: Terrain,
        aim: Target,
        cost_at: impl Fn(usize) -> f64,
        control: &Control,
    ) -> Result<Attempted<Cell>, Abort> {
        vectorized(
            #[inline(always)]
            move || {
                while let Some(item) = self.reached.queue.pop_below(u64::MAX)? {
                    let (page, bit) = (&mut self.reached.pages[item as usize / 64], item % 64);
                    if page.queued >> bit & 1 == 0 {
                        continue;
                    }
                    page.queued ^= 1 << bit;
                    let cell = cell_in(terrain.grid.tiling(), page.first, bit as usize);
                    let here = (cell, 64 * page.tile as GridBit + GridBit::from(bit));
                    let length = page.lengths[bit as usize];
                    self.visited += 1;
                    if aim.exits.is_some_and(|exits| exits.contains(cell)) {
                        return Ok(Attempted::Found(cell));
                    } else if self.visited > aim.most_visits {
                        return Ok(Attempted::GivenUp);
                    } else if self.visited.is_multiple_of(CELLS_PER_REPORT) {
                        control.advance(8 * CELLS_PER_REPORT as usize)?;
                    }
                    self.expand(&terrain, here, length, &aim, &cost_at)?;
                }
                Ok(Attempted::Trapped)
            },
        )
    }

    #[inline(always)]
    fn expand(
        &mut self,
        terrain: &Terrain,
        (cell, bit): (Cell, GridBit),
        length: f64,
        aim: &Target,
        cost_at: &impl Fn(usize) -> f64,
    ) -> Result<(), OutOfMemory> {
        let (tiles, moves) = (terrain.grid.tiles(), &self.moves[..]);
        let hops = &self.hops[bit as usize % 64 * moves.len()..][..moves.len()];
        let index = terrain.grid.shape().index(cell);
        let (left, share) = match terrain.costs {
            Some((_, CostRule::Mean)) => (0.5 * cost_at(index), 0.5),
            _ => (0.0, 1.0),
        };
        let price =
            |it: &Successor| it.length * (left + share * cost_at(index.wrapping_add(it.stride)));

        let (directory, pages) = (&self.reached.directory[..tiles.len()], &self.reached.pages[..]);
        let (mut floor, mut shorter) = (0, 0);
        for (successor, hop) in moves.iter().zip(hops).rev() {
            // The last tile is solid rock.
            let next = bit.wrapping_add(*hop);
            let tile = (next / 64).min(tiles.len() as GridBit - 1) as usize;
            let known = pages[directory[tile] as usize].lengths[next as usize % 64];
            floor = floor << 1 | (tiles[tile] >> (next % 64)) as u32 & 1;
            shorter =
                shorter << 1 | u32::from(length + price(successor) * (1.0 + TOLERANCE) < known);
        }

        for way in set_bits((floor & shorter).into()).map(|way| way as usize) {
            let successor = &moves[way];
            let length = length + price(successor);
            if successor.needs & !floor != 0 || length > aim.limit {
                continue;
            }
            let (next, mut rest) = (successor.step.from_cell(cell), 0.0);
            if let Some(exits) = aim.exits {
                let mut bounds = self.lower_bound.forms(exits.gaps(next.into()));
                if let Some(bearings) = aim.bearings {
                    let index = index.wrapping_add(successor.stride);
                    bearings.raise(&mut bounds, index, cost_at(index));
                    for onward in moves.iter().take(4) {
                        bearings.fetch(index.wrapping_add(onward.stride));
                    }
                }
                rest = greatest(bounds);
            }
            let next = (next, bit.wrapping_add(hops[way]));
            self.reached.add(terrain.grid.tiling(), next, way as u8, length, rest)?;
        }
        Ok(())
    }
}

impl Reached {
    /// Queues a cell that a move has reached by a way of this `length`, with at least `rest` to go.
    #[inline(always)]
    fn add(
        &mut self,
        tiling: &Tiling,
        (cell, bit): (Cell, GridBit),
        by: u8,
        length: f64,
        rest: f64,
    ) -> Result<(), OutOfMemory> {
        let (tile, bit) = ((bit / 64) as usize, bit as usize % 64);
        let number = match self.directory[tile] {
            0 => self.add_page(tiling, tile, cell)?,
            number => number,
        };
        let page = &mut self.pages[number as usize];
        (page.lengths[bit], page.marks[bit]) = (length, by);
        (page.reached, page.queued) = (page.reached | 1 << bit, page.queued | 1 << bit);
        self.queue.push((length + rest).to_bits() >> NOISE_BITS, 64 * number + bit as u32)
    }

    #[cold]
    fn add_page(&mut self, tiling: &Tiling, tile: usize, cell: Cell) -> Result<u32, OutOfMemory> {
        let sides = tiling.log_sides;
        let first = |axis: usize| cell.coordinates()[axis] >> sides[axis] << sides[axis];
        memory::push(
            &mut self.pages,
            TilePage::new(tile, Cell::new(first(0), first(1), first(2))),
        )?;
        self.directory[tile] = self.pages.len() as u32 - 1;
        Ok(self.directory[tile])
    }
}

impl TilePage {
    #[inline(always)]
    fn new(tile: usize, first: Cell) -> Self {
        Self { lengths: [f64::INFINITY; 64], marks: [0; 64], reached: 0, queued: 0, tile, first }
    }
}

/// The cost of the cell that has a number in file order. Outside the grid it is any number.
#[inline(always)]
fn cost_in<T: Copy + Into<f64>>(costs: &[T]) -> impl Fn(usize) -> f64 {
    assert!(!costs.is_empty());
    move |index| costs[index.min(costs.len() - 1)].into()
}

/// What a step back, no step and a step on along `axis` add to the [`GridBit`] of this `bit` of a
/// tile. A step off the grid lands on its padding, or past its last tile.
fn hops_along(tiling: &Tiling, bit: usize, axis: usize) -> [GridBit; 3] {
    let (log_stride, last) = (tiling.log_bit_strides()[axis], (1 << tiling.log_sides[axis]) - 1);
    let across = match tiling.counts[axis] {
        // Each axis has its own size, so that no two such steps undo each other.
        1 => 1 << (56 + 2 * axis),
        _ => 64 * tiling.tile_strides()[axis] as GridBit - ((last as GridBit) << log_stride),
    };
    let hop = |face: usize| if bit >> log_stride & last == face { across } else { 1 << log_stride };
    [hop(0).wrapping_neg(), 0, hop(last)]
}

/// The cell at this bit of the tile that begins at `first`.
#[inline(always)]
fn cell_in(tiling: &Tiling, first: Cell, bit: usize) -> Cell {
    let strides = tiling.log_bit_strides();
    let within = |axis: usize| bit >> strides[axis] & ((1 << tiling.log_sides[axis]) - 1);
    Cell::new(first.level + within(0), first.row + within(1), first.column + within(2))
}
