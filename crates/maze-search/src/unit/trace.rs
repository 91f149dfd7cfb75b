//! Reading a route back from the waves.
//!
//! There are no parent pointers. A neighbour's level differs from a cell's by at most
//! one, so its low bits say whether it comes before the cell on a shortest route.

use bfs_core::bitwise::{Level, Meeting, Patch, Wave};
use maze_grid::tiling::Spot;
use maze_grid::{Cell, Direction, Grid, Step};

use super::charge::Charge;
use crate::tiles::{STEPS_PER_REPORT, Shift, StraightSteps};
use solve_runtime::{Abort, Control};

/// The route through `meeting`, from the first wave's sources to the second's.
pub(crate) fn way(
    grid: &Grid,
    charge: Charge,
    waves: &[Wave; 2],
    meeting: Meeting,
    control: &Control,
) -> Result<StraightSteps, Abort> {
    StraightSteps::from_halves(charge.steps(meeting.levels.iter().sum()), |side, moves| {
        let cost = |back: Direction| charge.cost(if side == 0 { back.opposite() } else { back });
        let (wave, from) = (&waves[side], (meeting.state, meeting.levels[side]));
        let plane = |bit: usize| wave.level_plane(bit);
        match charge.level_bits() {
            1 => walk_back(grid, (wave.seen(), [plane(0)]), cost, from, moves, control),
            _ => walk_back(grid, (wave.seen(), [plane(0), plane(1)]), cost, from, moves, control),
        }
    })
}

/// Walks from a cell at a known level to a source of a wave, and returns that source. Each of
/// `planes` has a bit of the level of each cell that was `seen`. `cost` says what the wave paid for
/// the step that a direction undoes.
#[inline]
pub(super) fn walk_back<const BITS: usize>(
    grid: &Grid,
    (seen, planes): (&[u64], [&[u64]; BITS]),
    cost: impl Fn(Direction) -> Level,
    (mut here, mut level): (Patch, Level),
    moves: &mut Vec<Step>,
    control: &Control,
) -> Result<Cell, Abort> {
    let (shifts, costs) = (Shift::each(grid.tiling(), Direction::ALL), Direction::ALL.map(cost));
    let is_at = |cell: Patch, level: Level| {
        let tile = (cell.block as usize).min(seen.len() - 1);
        let wrong = (0..BITS).map(|bit| planes[bit][tile] ^ (level >> bit & 1).wrapping_neg());
        wrong.fold(cell.states & seen[tile], |cells: u64, wrong| cells & !wrong) != 0
    };
    'walk: loop {
        for way in if grid.shape().levels() == 1 { 2 } else { 0 }..Direction::ALL.len() {
            let before = shifts[way].of_one(here);
            if level >= costs[way] && is_at(before, level - costs[way]) {
                (here, level) = (before, level - costs[way]);
                moves.push(Direction::ALL[way].into());
                if moves.len().is_multiple_of(STEPS_PER_REPORT) {
                    control.advance(STEPS_PER_REPORT)?;
                }
                continue 'walk;
            }
        }
        let spot = Spot { tile: here.block as usize, bit: here.states.trailing_zeros() };
        return Ok(grid.tiling().cell(spot));
    }
}
