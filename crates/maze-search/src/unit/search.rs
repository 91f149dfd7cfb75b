//! The shortest way between two regions, by whichever of the unit searches suits them.

use bfs_core::bitwise::{Encounter, Wave};
use maze_grid::{Grid, Region};
use solve_runtime::{Abort, Control};

use super::charge::Charge;
use super::{nearest, sealed, small, trace, waves};
use crate::corridors::{self, Lattice};
use crate::tiles::StraightSteps;

/// Setting up to search corridors costs about as much as this many visits.
const LEAST_VISITS: usize = 16;

/// The memory for searches of one grid, so that each costs only as much as it visits.
#[derive(Debug, Default)]
pub(crate) struct UnitSearch {
    /// The waves from the starts and from the exits.
    waves: Option<Box<[Wave; 2]>>,
    /// The rooms, if this is a maze of corridors. That is found out when it is needed.
    lattice: Option<Option<Box<Lattice>>>,
    /// A flood that finds a way is wasted, so only one is tried.
    has_flooded: bool,
    last_engine: Engine,
    /// The work of the last search, in visits to tiles. It does not depend on the threads.
    pub(crate) visits: usize,
}

#[derive(Clone, Copy, Debug, Default)]
enum Engine {
    OneWave {
        cells_reached: u64,
    },
    #[default]
    Waves,
    Corridors,
}

impl UnitSearch {
    /// A shortest way from the first of `ends` to the second. It depends on nothing but them.
    #[inline]
    pub(crate) fn walk(
        &mut self,
        grid: &Grid,
        ends: [&Region; 2],
        wants_path: bool,
        control: &Control,
    ) -> Result<Option<StraightSteps>, Abort> {
        if grid.tiles().len() <= small::MOST_TILES {
            let (way, cells_reached) = small::walk(grid, ends, wants_path, control)?;
            self.note_one_wave(cells_reached);
            return Ok(way);
        }
        // A wave from thousands of exits would not repay its cost.
        if ends[1].is_packed()
            && let Some(start) = ends[0].single().filter(|&start| grid.is_floor(start))
            && self.lattice.get_or_insert_with(|| corridors::lattice(grid)).is_none()
        {
            let (nearest, cells_reached) = nearest::exit(grid, start, ends[1], control)?;
            let way = match nearest {
                Some((_, exit)) if wants_path => {
                    self.by_two_waves(grid, [ends[0], &exit.into()], true, control)?
                }
                _ => nearest.map(|(steps, _)| StraightSteps::of_length(steps)),
            };
            self.note_one_wave(cells_reached);
            return Ok(way);
        }
        self.by_two_waves(grid, ends, wants_path, control)
    }

    /// Counts the cells that the last search looked at, in one pass over the grid.
    pub(crate) fn visited(&self, grid: &Grid) -> u64 {
        let count = |cells: u64| u64::from(cells.count_ones());
        match (self.last_engine, self.waves.as_deref()) {
            (Engine::OneWave { cells_reached }, _) => cells_reached,
            (Engine::Corridors, _) => grid.tiles().iter().copied().map(count).sum(),
            (Engine::Waves, Some([one, other])) => {
                one.seen().iter().zip(other.seen()).map(|(a, b)| count(a | b)).sum()
            }
            (Engine::Waves, None) => 0,
        }
    }

    /// Forgets what was found out about the floor, which has changed.
    pub(crate) fn forget_floor(&mut self) {
        (self.lattice, self.has_flooded) = (None, false);
    }

    #[inline]
    fn note_one_wave(&mut self, cells_reached: u64) {
        self.last_engine = Engine::OneWave { cells_reached };
        self.visits = cells_reached as usize / 8;
    }

    fn by_two_waves(
        &mut self,
        grid: &Grid,
        ends: [&Region; 2],
        wants_path: bool,
        control: &Control,
    ) -> Result<Option<StraightSteps>, Abort> {
        let (tiles, charge) = (grid.tiles().len(), Charge::choose(grid, ends));
        (self.last_engine, self.visits) = (Engine::Waves, 0);
        let waves = match &mut self.waves {
            Some(waves) => waves,
            unmade => unmade.insert(Box::new([Wave::new(tiles)?, Wave::new(tiles)?])),
        };
        let (mut going, mut enclosed) = (Ok(()), None);
        let give_up = |visits: usize| {
            going =
                control.advance(8 * (2 * visits - std::mem::replace(&mut self.visits, 2 * visits)));
            if visits >= tiles / 8
                && !std::mem::replace(&mut self.has_flooded, true)
                && sealed::suits(grid)
            {
                match sealed::enclosed_cells(grid, ends, control) {
                    Ok(cells) => enclosed = cells,
                    // It only saves time, so it is done without.
                    Err(Abort::Memory(_)) => {}
                    Err(stopped) => going = Err(stopped),
                }
            }
            // Listing doors looks at the whole grid, so the waves first get a share of that time.
            going.is_err()
                || enclosed.is_some()
                || visits >= LEAST_VISITS.max(tiles / 64)
                    && self.lattice.get_or_insert_with(|| corridors::lattice(grid)).is_some()
        };
        let verdict = waves::search(grid, waves, ends, charge, wants_path, give_up)?;
        going?;
        let is_trapped = matches!(verdict, Encounter::Decided(None)) || enclosed.is_some();
        if is_trapped && self.has_flooded && sealed::suits(grid) {
            // Which search gets the flood may depend on the threads, and the count must not.
            self.visits = self.visits.min(tiles / 8 * 2);
        }
        if let Some(cells_reached) = enclosed {
            self.last_engine = Engine::OneWave { cells_reached };
            return Ok(None);
        }
        match (verdict, &self.lattice) {
            (Encounter::Decided(Some(meeting)), _) if wants_path => {
                trace::way(grid, charge, waves, meeting, control).map(Some)
            }
            (Encounter::Decided(meeting), _) => Ok(meeting.map(|meeting| {
                StraightSteps::of_length(charge.steps(meeting.levels.iter().sum()))
            })),
            (Encounter::Undecided, Some(Some(lattice))) => {
                (self.waves, self.last_engine) = (None, Engine::Corridors);
                self.visits += 4 * tiles;
                corridors::solve(grid, lattice, ends, wants_path, control)
            }
            (Encounter::Undecided, _) => unreachable!("the waves give way only to corridors"),
        }
    }
}

#[cfg(test)]
mod tests {
    use maze_grid::{Generator, Kind, Shape};

    use super::*;

    #[test]
    fn a_long_search_of_a_walled_volume_ends_with_the_flood() {
        let maze = Generator::new(1)
            .maze(Shape::new(70, 70, 70).unwrap(), Kind::Trapped, &Default::default())
            .unwrap();
        let (mut search, control) = (UnitSearch::default(), &Control::new());
        let ends = [maze.starts(), maze.exits()];
        assert!(search.walk(maze.grid(), ends, false, control).unwrap().is_none());
        let reached = crate::unit::reach::flood(maze.grid(), maze.starts(), control).unwrap();
        assert_eq!(search.visited(maze.grid()), reached.count_places());
    }
}
