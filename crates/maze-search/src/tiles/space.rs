//! A tiled grid as a space for the bitwise search.

use bfs_core::bitwise::{Block, Patch, Space};
use maze_grid::{Direction, Grid};

use super::shift::Shift;

/// A grid in which `FREE` directions cost nothing and `PAID` ones cost a level.
/// The counts are constants so that every loop over them unrolls.
pub(crate) struct Tiles<'a, const FREE: usize, const PAID: usize> {
    floor: &'a [u64],
    free: [Shift; FREE],
    paid: [Shift; PAID],
}

impl<'a, const FREE: usize, const PAID: usize> Tiles<'a, FREE, PAID> {
    #[inline(always)]
    pub(crate) fn new(grid: &'a Grid, free: [Direction; FREE], paid: [Direction; PAID]) -> Self {
        let tiling = grid.tiling();
        Self {
            floor: grid.tiles(),
            free: Shift::each(tiling, free),
            paid: Shift::each(tiling, paid),
        }
    }

    #[inline(always)]
    fn paid_within(&self, cells: u64) -> u64 {
        self.paid.iter().fold(0, |landed: u64, step| landed | step.within(cells))
    }
}

impl<'a, const AXES: usize> Tiles<'a, AXES, AXES> {
    /// On each of the last `AXES` axes, the direction in `toward` is free and its opposite paid.
    pub(crate) fn free_toward(grid: &'a Grid, toward: [Direction; 3]) -> Self {
        let free: [Direction; AXES] = std::array::from_fn(|axis| toward[3 - AXES + axis]);
        Self::new(grid, free, free.map(Direction::opposite))
    }
}

impl<const FREE: usize, const PAID: usize> Space for Tiles<'_, FREE, PAID> {
    #[inline(always)]
    fn states(&self) -> &[u64] {
        self.floor
    }

    #[inline(always)]
    fn flood(&self, mut reached: u64, floor: u64) -> u64 {
        // With the masks joined beforehand, a step is three operations that wait for each other.
        let landings = self.free.map(|step| step.within(u64::MAX) & floor);
        loop {
            let before: u64 = reached;
            for (step, landing) in self.free.iter().zip(landings) {
                reached |= step.rotated(reached) & landing;
            }
            if reached == before {
                return reached;
            }
        }
    }

    #[inline(always)]
    fn free_moves(&self, from: Patch, mut to: impl FnMut(Patch)) {
        for step in &self.free {
            to(step.across(from));
        }
    }

    #[inline(always)]
    fn paid_moves(&self, from: Patch, mut to: impl FnMut(Patch)) {
        to(Patch { states: self.paid_within(from.states), ..from });
        for step in &self.paid {
            to(step.across(from));
        }
    }

    #[inline(always)]
    fn paid_arrivals(&self, tile: Block, reached: impl Fn(Block) -> u64) -> u64 {
        let crossing = self.paid.iter().filter(|step| step.crosses_tiles());
        crossing.fold(self.paid_within(reached(tile)), |landed: u64, step| {
            let block: Block = step.behind(tile);
            landed | step.across(Patch { states: reached(block), block }).states
        })
    }
}

/// The four directions within a level.
pub(crate) const FLAT: [Direction; 4] =
    [Direction::North, Direction::South, Direction::West, Direction::East];
