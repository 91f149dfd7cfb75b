//! Setting up a search of the blocks, and reading what it found.

mod halves;

use std::ops::RangeInclusive;

use maze_grid::{Bounds, Cell, Grid, GridBuilder, Path, Region, Terrain};
use solve_runtime::memory::OutOfMemory;
use solve_runtime::{Abort, Control};

use super::blocks::Blocks;
use super::claims::Claims;
use super::distances::Distances;
use super::eikonal::seed::{self, Seeded};
use super::eikonal::{self, descent};
use super::ends::EndCells;
use super::kernel::Gain;
use super::moves;
use super::prices::Prices;
use super::queue::BlockQueue;
use super::schedule::Schedule;
use super::simd::{Portable, Simd};
use super::trace::Tracer;
use super::workers::{Counts, Workers};
use crate::error::SearchError;
use crate::query::Found;

/// What a [`BlockSearch`] is to measure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    /// The cells whose distance is 0.
    pub(crate) starts: &'a Region,
    /// Which distances are wanted.
    pub(crate) extent: Extent<'a>,
    /// The search looks no further than this, and cells beyond count as unreached.
    pub(crate) limit: f64,
    /// Whether the distances are those of travelling to `starts`, and not from them.
    pub(crate) reversed: bool,
}

/// The cells whose distances a search must get right. Those of others may come out too great.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Extent<'a> {
    /// Every cell.
    Everywhere,
    /// The nearest of these cells.
    Nearest(&'a Region),
}

impl<'a> Request<'a> {
    /// Asks for the distance from `starts` to every cell.
    pub(crate) fn new(starts: &'a Region) -> Self {
        Self { starts, extent: Extent::Everywhere, limit: f64::INFINITY, reversed: false }
    }
}

/// The distances that the latest search found, in memory that the next one reuses.
///
/// A search takes time in proportion to the cells that it and the one before it reach. Methods
/// that take a terrain must be given the one that was searched.
#[derive(Default)]
pub(crate) struct BlockSearch(Option<Wavefront>);

/// A search of one shape of grid.
struct Wavefront {
    blocks: Blocks,
    distances: Distances,
    queue: BlockQueue,
    starts: Option<EndCells>,
    /// The request's limit, which is finite so that no unreached cell is within it.
    limit: f64,
    reversed: bool,
    counts: Counts,
}

impl BlockSearch {
    /// Measures the distances that `request` asks for.
    pub(crate) fn search(
        &mut self,
        terrain: Terrain,
        request: Request,
        control: &Control,
    ) -> Result<(), SearchError> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = solve_runtime::cpu::avx2() {
            return self.search_with(avx2, terrain, request, control);
        }
        self.search_with(Portable, terrain, request, control)
    }

    pub(super) fn search_with(
        &mut self,
        simd: impl Simd,
        terrain: Terrain,
        request: Request,
        control: &Control,
    ) -> Result<(), SearchError> {
        let (prices, shape) = (&Prices::new(terrain, request.reversed), terrain.grid.shape());
        let wave = Wavefront::reusing(self.0.take(), Blocks::new(terrain))?;
        let wave = self.0.insert(wave);
        (wave.limit, wave.reversed) = (request.limit.min(f64::MAX), request.reversed);
        wave.set_out(terrain.grid, request.starts, control)?;
        let any_angle = terrain.movement.any_angle;
        let seeded = if any_angle { wave.seed(prices, request.starts, control)? } else { None };

        let new_kernel = &|| {
            if any_angle {
                eikonal::kernel(simd, prices, seeded.as_ref())
            } else {
                moves::kernel(simd, prices)
            }
        };
        let workers =
            Workers { blocks: wave.blocks, new_kernel, exits: None, guide: None, control };
        match request.extent {
            Extent::Everywhere => {
                wave.spread(&workers)?;
                if prices.has_lowered_costs() {
                    prices.check(self.farthest())?;
                }
            }
            Extent::Nearest(exits) => {
                if let Some(exits) = &EndCells::new(exits, shape)? {
                    // An estimate needs the whole wave, and not just the cells along the way.
                    let guide = Some(prices).filter(|_| !any_angle);
                    let guided = Workers { exits: Some(exits), guide, ..workers };
                    wave.spread(&guided)?;
                }
            }
        }
        Ok(())
    }

    /// The distance of `cell`, if it was reached.
    #[inline]
    pub(crate) fn distance(&self, cell: Cell) -> Option<f64> {
        let wave = self.0.as_ref().filter(|wave| wave.blocks.shape.contains(cell))?;
        Some(wave.distances.get(cell)).filter(|&distance| distance <= wave.limit)
    }

    /// The cells that were reached, with their distances, in no useful order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, f64)> {
        let touched = self.0.iter().flat_map(Wavefront::touched).flat_map(Bounds::cells);
        touched.filter_map(|cell| Some((cell, self.distance(cell)?)))
    }

    /// Fills `values` from the distances of the cell `first` and the ones after it in its row.
    ///
    /// # Panics
    /// If they are not all within the grid that was searched.
    #[inline(always)]
    pub(crate) fn read_as<T: Copy>(
        &self,
        first: Cell,
        values: &mut [T],
        unreached: T,
        convert: impl Fn(f64) -> T,
    ) {
        let &Wavefront { ref distances, limit, .. } = self.0.as_ref().expect("a search was made");
        let shape = distances.shape();
        assert!(shape.contains(first) && values.len() <= shape.columns() - first.column);
        distances.read(first, values, |far| if far <= limit { convert(far) } else { unreached });
    }

    /// How many cells were reached.
    pub(crate) fn reached(&self) -> u64 {
        match &self.0 {
            Some(wave) if wave.limit == f64::MAX => wave.counts.reached,
            _ => self.cells().count() as u64,
        }
    }

    /// About how many cells the search looked at. The count does not depend on the threads.
    pub(crate) fn visited(&self) -> u64 {
        self.0.as_ref().map_or(0, |Wavefront { blocks, queue, .. }| {
            let cells = u128::from(blocks.shape.cells());
            (cells * queue.touched.len() as u128 / blocks.len() as u128) as u64
        })
    }

    /// How many visits to blocks the search made.
    #[cfg(test)]
    pub(super) fn visits(&self) -> u64 {
        self.0.as_ref().map_or(0, |wave| wave.counts.visits)
    }

    /// The greatest distance of any cell that was reached, or 0 if there is none.
    pub(crate) fn farthest(&self) -> f64 {
        self.0.as_ref().map_or(0.0, |wave| wave.extremes()[1])
    }

    /// A distance other than 0 that lies outside `range`, if there is one.
    pub(crate) fn misfit(&self, terrain: Terrain, range: RangeInclusive<f64>) -> Option<f64> {
        let wave = self.0.as_ref()?;
        let [cheapest, dearest] = Prices::new(terrain, wave.reversed).move_prices();
        // The prices mostly tell without a look at the distances.
        if range.contains(&cheapest) && range.contains(&(dearest * wave.counts.reached as f64)) {
            return None;
        }
        let [least, most] = wave.extremes();
        [most, least].into_iter().find(|distance| most > 0.0 && !range.contains(distance))
    }

    /// The way between the starts and the nearest of `ends`; of several as near, the first in the
    /// file. The path of a reversed search begins at that end.
    pub(crate) fn route(
        &self,
        terrain: Terrain,
        ends: &Region,
        wants_path: bool,
        control: &Control,
    ) -> Result<Option<Found>, SearchError> {
        let Some(Wavefront { distances, starts: Some(starts), reversed, .. }) = &self.0 else {
            return Ok(None);
        };
        let ends = ends.boxes_within(distances.shape()).flat_map(Bounds::cells);
        let nearest = ends.filter_map(|end| Some((self.distance(end)?.to_bits(), end))).min();
        let Some((distance, end)) = nearest else { return Ok(None) };
        let prices = Prices::new(terrain, *reversed);
        let length = f64::from_bits(distance);
        prices.check(length)?;
        let any_angle = terrain.movement.any_angle;
        if any_angle && !wants_path {
            return Ok(Some(Found { length, path: None }));
        }
        let mut path = Tracer::new(&prices, distances, starts, control).path_to(end)?;
        if any_angle {
            path = Path::along(
                descent::straightened(&prices, distances, &path, control)?,
                terrain.grid,
            )?;
        }
        let path = if *reversed { path.reversed() } else { path };
        // A distance is rounded at every move, and the sum along a path is not.
        let length = if any_angle { length } else { terrain.length(&path) };
        Ok(Some(Found { length, path: wants_path.then_some(path) }))
    }

    /// A grid whose floor is the cells that were reached.
    ///
    /// # Panics
    /// If no search was made.
    pub(crate) fn reached_grid(&self, control: &Control) -> Result<Grid, Abort> {
        let shape = self.0.as_ref().expect("a search was made").blocks.shape;
        let mut reached = GridBuilder::new(shape);
        for first in shape.row_starts() {
            control.advance(shape.columns())?;
            reached.push_row_with(|column| self.distance(Cell { column, ..first }).is_some())?;
        }
        Ok(reached.finish()?)
    }
}

impl Wavefront {
    /// A search that has reached no cell, in the memory of `old` if that fits.
    fn reusing(old: Option<Self>, blocks: Blocks) -> Result<Self, OutOfMemory> {
        let (shape, counts) = (blocks.shape, Counts::default());
        let Some(mut wave) = old.filter(|old| old.blocks == blocks) else {
            let (distances, queue) = (Distances::new(shape)?, BlockQueue::new(blocks)?);
            return Ok(Self {
                blocks,
                distances,
                queue,
                starts: None,
                limit: 0.0,
                reversed: false,
                counts,
            });
        };
        if wave.queue.touched.len() > blocks.len() / 3 {
            wave.distances.stored().1.fill(0.0);
        } else {
            wave.queue.touched.iter().for_each(|&block| wave.distances.clear(blocks.bounds(block)));
        }
        wave.queue.clear();
        Ok(Self { counts, ..wave })
    }

    /// Gives the floor cells of `starts` their distance, and queues the blocks around them.
    fn set_out(&mut self, grid: &Grid, starts: &Region, control: &Control) -> Result<(), Abort> {
        self.starts = EndCells::new(starts, grid.shape())?;
        let gain = Gain { rows: self.blocks.all_rows(), ..Gain::default() };
        for bounds in starts.boxes_within(grid.shape()) {
            self.blocks.around(bounds).try_for_each(|block| self.queue.add(block, gain))?;
            for cell in bounds.cells() {
                control.advance(4)?;
                if grid.is_floor(cell) && self.distances.get(cell) != 0.0 {
                    self.counts.reached += 1;
                    self.distances.set(cell, 0.0);
                }
            }
        }
        Ok(())
    }

    /// Measures the cells round each lone start along straight lines.
    fn seed(
        &mut self,
        prices: &Prices,
        starts: &Region,
        control: &Control,
    ) -> Result<Option<Seeded>, Abort> {
        let (Some(ends), grid) = (&self.starts, prices.terrain.grid) else { return Ok(None) };
        let mut seeded = None;
        let gain = Gain { rows: self.blocks.all_rows(), ..Gain::default() };
        for start in starts.boxes_within(grid.shape()).flat_map(Bounds::cells) {
            control.advance(4)?;
            if grid.is_floor(start)
                && let Some(bounds) = seed::clearing(prices, ends, start)
            {
                control.advance(8 * bounds.count() as usize)?;
                self.blocks.around(bounds).try_for_each(|block| self.queue.add(block, gain))?;
                self.counts.reached += seed::measure(prices, start, bounds, &mut self.distances);
                Seeded::add(&mut seeded, grid, bounds)?;
            }
        }
        Ok(seeded)
    }

    /// Visits blocks until none is left that could matter.
    fn spread(&mut self, workers: &Workers) -> Result<(), Abort> {
        let claims = Claims::new(&mut self.distances, self.blocks);
        let schedule = Schedule::new(&mut self.queue, claims, self.limit)?;
        self.counts = workers.control.enter(|| workers.run(schedule, self.counts))?;
        Ok(())
    }

    /// Boxes that do not overlap, and hold every cell that has a distance.
    fn touched(&self) -> impl Iterator<Item = Bounds> {
        self.queue.touched.iter().map(|&block| self.blocks.own_part(block))
    }

    /// The least distance above 0, and the greatest.
    fn extremes(&self) -> [f64; 2] {
        let each = self.touched().map(|bounds| self.distances.extremes(bounds, self.limit));
        each.fold([f64::INFINITY, 0.0], |[a, b], [c, d]| [a.min(c), b.max(d)])
    }
}

impl std::fmt::Debug for BlockSearch {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("BlockSearch").finish_non_exhaustive()
    }
}
