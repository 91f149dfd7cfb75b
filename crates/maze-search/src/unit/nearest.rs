//! The nearest of thousands of exits to one start.
//!
//! A wave from so many exits costs more than all the rest of the search. So the start's wave runs
//! alone and counts detours, as for a field. Each exit that it finds is a bound, and it does not
//! move on from tiles that are too far off to beat the best.

use bfs_core::bitwise::{Block, Patch, Space, Wave};
use maze_grid::tiling::{Spot, Tiling};
use maze_grid::{Cell, Grid, Region};
use solve_runtime::memory::Pages;

use super::charge::Beeline;
use crate::tiles::Tiles;
use crate::tiles::{add_sources, cells, for_each_patch};
use solve_runtime::{Abort, Control};

/// The visits between two looks for exits.
const BURST: usize = 1 << 11;

/// The fewest steps to an exit and that exit, if there is a way; and the number of cells reached.
type Outcome = (Option<(u64, Cell)>, u64);

/// Finds an exit that no other is nearer to `start` than.
pub(crate) fn exit(
    grid: &Grid,
    start: Cell,
    exits: &Region,
    control: &Control,
) -> Result<Outcome, Abort> {
    let mut exit_tiles = Pages::<u64>::new(grid.tiles().len())?;
    let tiles: &mut [u64] = &mut exit_tiles;
    for_each_patch(grid, exits, |patch| {
        tiles[patch.block as usize] |= patch.states;
        Ok(())
    })?;
    let line = Beeline::to_furthest_corner(grid.shape(), start);
    match grid.shape().levels() {
        1 => search::<2>(grid, line, &exit_tiles, control),
        _ => search::<3>(grid, line, &exit_tiles, control),
    }
}

fn search<const AXES: usize>(
    grid: &Grid,
    line: Beeline,
    exits: &[u64],
    control: &Control,
) -> Result<Outcome, Abort> {
    let tiling = grid.tiling();
    let signs = line.toward().map(|way| if way.is_forward() { 1 } else { -1 });
    let along = |cell: Cell| {
        signs[0] * cell.level as i64 + signs[1] * cell.row as i64 + signs[2] * cell.column as i64
    };
    // A cell's distance is twice its level plus this.
    let gain = |cell: Cell| along(cell) - along(line.from);
    let least_in_tile =
        cells(tiling, Patch { states: u64::MAX, block: 0 }).map(along).fold(0, i64::min);
    let space = Tiles::<AXES, AXES>::free_toward(grid, line.toward());

    let mut wave = Wave::new(exits.len())?;
    add_sources(&mut wave, grid, &line.from.into())?;
    let (mut best, mut level_in_hand, mut reached) = (None, 0, 0);
    while !wave.is_spent() {
        match best.map(|(best, _)| best - 2 * level_in_hand - least_in_tile) {
            None => wave.advance(&space, BURST)?,
            Some(horizon) => {
                let is_near = |corner| gain(corner) < horizon;
                wave.advance(&Bounded { space: &space, tiling, is_near }, BURST)?;
            }
        }
        for (level, patches) in wave.visited() {
            level_in_hand = level as i64;
            for &Patch { states, block } in patches {
                reached += u64::from(states.count_ones());
                let states = states & exits[block as usize];
                let least =
                    || gain(tiling.cell(Spot { tile: block as usize, bit: 0 })) + least_in_tile;
                if states != 0 && best.is_none_or(|(best, _)| least() + 2 * level_in_hand < best) {
                    let found = cells(tiling, Patch { states, block });
                    best =
                        found.map(|exit| (gain(exit) + 2 * level_in_hand, exit)).chain(best).min();
                }
            }
        }
        control.advance(8 * BURST)?;
    }
    Ok((best.map(|(steps, exit)| (steps.cast_unsigned(), exit)), reached))
}

/// A space with moves only from the tiles whose first cell `is_near`.
struct Bounded<'a, S, F> {
    space: &'a S,
    tiling: &'a Tiling,
    is_near: F,
}

impl<S: Space, F: Fn(Cell) -> bool + Sync> Bounded<'_, S, F> {
    #[inline(always)]
    fn if_near(&self, patch: Patch) -> Patch {
        let corner = self.tiling.cell(Spot { tile: patch.block as usize, bit: 0 });
        Patch { states: if (self.is_near)(corner) { patch.states } else { 0 }, ..patch }
    }
}

impl<S: Space, F: Fn(Cell) -> bool + Sync> Space for Bounded<'_, S, F> {
    #[inline(always)]
    fn states(&self) -> &[u64] {
        self.space.states()
    }

    #[inline(always)]
    fn flood(&self, reached: u64, floor: u64) -> u64 {
        self.space.flood(reached, floor)
    }

    #[inline(always)]
    fn free_moves(&self, from: Patch, to: impl FnMut(Patch)) {
        self.space.free_moves(self.if_near(from), to);
    }

    #[inline(always)]
    fn paid_moves(&self, from: Patch, to: impl FnMut(Patch)) {
        self.space.paid_moves(self.if_near(from), to);
    }

    #[inline(always)]
    fn paid_arrivals(&self, tile: Block, reached: impl Fn(Block) -> u64) -> u64 {
        self.space.paid_arrivals(tile, reached)
    }
}
