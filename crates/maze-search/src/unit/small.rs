//! Grids of a few tiles, where setting up two waves would take longer than the search.
//!
//! All that has been reached takes a step at once, in every tile. There is no queue, and nothing is
//! allocated but the path.

use bfs_core::bitwise::{Block, Level, Patch, Space};
use maze_grid::tiling::Spot;
use maze_grid::{Direction, Grid, Region};
use solve_runtime::cpu::vectorized;
use solve_runtime::{Abort, Control, memory};

use super::trace::walk_back;
use crate::tiles::{FLAT, StraightSteps, Tiles, for_each_patch};

/// With more tiles than this, a step is wasted on too many that the wave is not in.
pub(crate) const MOST_TILES: usize = 17;

/// A shortest way between the ends, if there is one, and the number of cells reached.
#[inline]
pub(crate) fn walk(
    grid: &Grid,
    ends: [&Region; 2],
    wants_path: bool,
    control: &Control,
) -> Result<(Option<StraightSteps>, u64), Abort> {
    // A path is read against the wave, so for one the wave sets out from the exits.
    let ends = if wants_path { [ends[1], ends[0]] } else { ends };
    // A constant number of tiles lets the compiler keep the smallest grids in registers.
    match grid.tiles().len() {
        ..=3 => walk_among::<3>(grid, ends, wants_path, control),
        4..=5 => walk_among::<5>(grid, ends, wants_path, control),
        _ => walk_among::<MOST_TILES>(grid, ends, wants_path, control),
    }
}

/// Does as [`walk`] in a grid of at most `N` tiles, the last of which is solid rock.
fn walk_among<const N: usize>(
    grid: &Grid,
    ends: [&Region; 2],
    wants_path: bool,
    control: &Control,
) -> Result<(Option<StraightSteps>, u64), Abort> {
    vectorized(
        #[inline(always)]
        move || {
            let (mut wave, mut goals) = (SmallWave { seen: [0; N], planes: [[0; N]; 2] }, [0; N]);
            for (cells, region) in [&mut wave.seen, &mut goals].into_iter().zip(ends) {
                if let Some(cell) = region.single().filter(|&cell| grid.is_place(cell)) {
                    let Spot { tile, bit } = grid.tiling().spot(cell);
                    cells[tile] = 1 << bit;
                    continue;
                }
                for_each_patch(grid, region, |patch| {
                    cells[patch.block as usize] |= patch.states;
                    Ok(())
                })?;
            }
            let steps = match grid.shape().levels() {
                1 => wave.spread(&Tiles::new(grid, [], FLAT), &goals, wants_path),
                _ => wave.spread(&Tiles::new(grid, [], Direction::ALL), &goals, wants_path),
            };
            let reached = wave.seen.iter().map(|cells| u64::from(cells.count_ones())).sum();
            let way = match steps {
                Some(steps) if wants_path => Some(wave.way(grid, &goals, steps, control)?),
                _ => steps.map(StraightSteps::of_length),
            };
            Ok((way, reached))
        },
    )
}

struct SmallWave<const N: usize> {
    seen: [u64; N],
    /// The two lowest bits of each cell's level, if a path is wanted.
    planes: [[u64; N]; 2],
}

impl<const N: usize> SmallWave<N> {
    /// Takes steps until one reaches a goal, and returns their number.
    #[inline(always)]
    fn spread(&mut self, space: &impl Space, goals: &[u64; N], wants_path: bool) -> Option<Level> {
        let floor = space.states();
        let tiles = if N < MOST_TILES { N - 1 } else { floor.len().min(N) - 1 };
        let mut before = [0; N];
        for steps in 0.. {
            let (mut found, mut any_new) = (0, 0);
            for tile in 0..tiles {
                let new = self.seen[tile] ^ std::mem::replace(&mut before[tile], self.seen[tile]);
                (found, any_new) = (found | new & goals[tile], any_new | new);
                for (bit, plane) in self.planes.iter_mut().enumerate().filter(|_| wants_path) {
                    plane[tile] |= new & Level::wrapping_neg(steps >> bit & 1);
                }
            }
            if (found != 0) | (any_new == 0) {
                return (found != 0).then_some(steps);
            }
            let before_in = |tile: Block| before[(tile as usize).min(N - 1)];
            for tile in 0..tiles {
                let arrivals = space.paid_arrivals(tile as Block, before_in);
                self.seen[tile] |= arrivals & floor[tile.min(floor.len() - 1)];
            }
        }
        None
    }

    /// The way back from the first goal that the wave has reached, in so many `steps`.
    fn way(
        &self,
        grid: &Grid,
        goals: &[u64; N],
        steps: Level,
        control: &Control,
    ) -> Result<StraightSteps, Abort> {
        let mut met = (0..).zip(self.seen.iter().zip(goals).map(|(seen, goals)| seen & goals));
        let (block, cells) = met.find(|&(_, cells)| cells != 0).expect("a goal was met");
        let goal = Patch { states: 1 << cells.trailing_zeros(), block };
        let (levels, mut moves) = (
            (&self.seen[..], [&self.planes[0][..], &self.planes[1]]),
            memory::with_capacity(steps as usize)?,
        );
        walk_back(grid, levels, |_| 1, (goal, steps), &mut moves, control)?;
        let start = grid.tiling().cell(Spot { tile: block as usize, bit: cells.trailing_zeros() });
        Ok(StraightSteps { steps, start, moves })
    }
}
