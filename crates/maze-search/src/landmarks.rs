//! A better estimate for A*, from the distances to a few far-flung cells (Goldberg and Harrelson, 2005).
//!
//! No route from a cell to the exit is shorter than the difference of their distances from any
//! landmark. Unlike the straight line, that knows of walls and of dear ground.

use maze_grid::{Bounds, Cell, CostRule, Pitch, Region, Terrain};
use solve_runtime::Control;
use solve_runtime::cpu::prefetch;
use solve_runtime::memory::{self, Pages};

use crate::effort::{WORK_PER_BLOCK_CELL, Work};
use crate::error::SearchError;
use crate::lower_bound::{Forms, greater, least_cost, unit_step};
use crate::weighted::{BlockSearch, Request};

/// The distances of one cell fill a cache line.
const COUNT: usize = 8;
/// Each table then takes up to 128 MB.
const MOST_CELLS: u64 = 1 << 21;
/// Estimates are lowered by this share of the distances behind them, which covers their rounding.
const MARGIN: f64 = 1e-12;

/// A cell's distance for each landmark. It is 0 where there is no route, which bounds nothing.
type CellDistances = [f64; COUNT];

/// The tables have a row for each cell, in file order.
#[derive(Debug)]
pub(crate) struct Landmarks {
    from: Pages<CellDistances>,
    /// The distances to the landmarks, unless they follow from those from them.
    to: Option<Pages<CellDistances>>,
    /// If they do, they are less by this much of the cell's cost, and more by as much of the landmark's.
    lean: f64,
}

/// The estimates for one exit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearings<'a> {
    tables: [&'a [CellDistances]; 2],
    lean: f64,
    exit: [CellDistances; 2],
}

impl Landmarks {
    /// The work of measuring them, if A* serves `terrain` and they would fit.
    pub(crate) fn price(terrain: Terrain) -> Option<Work> {
        let (grid, cells) = (terrain.grid, terrain.grid.shape().cells());
        let is_stepped = !terrain.movement.any_angle && grid.pitch() == Pitch::Cells;
        let is_served = unit_step(terrain).is_none() && least_cost(terrain) > 0.0;
        (is_stepped && is_served && cells <= MOST_CELLS).then(|| {
            let fields = if lean(terrain).is_some() { COUNT } else { 2 * COUNT };
            WORK_PER_BLOCK_CELL * cells * (1 + fields as Work)
        })
    }

    /// Picks landmarks among what `seed` reaches, each as far as can be from those before it.
    pub(crate) fn new(
        terrain: Terrain,
        seed: &Region,
        control: &Control,
    ) -> Result<Self, SearchError> {
        let (shape, mut search) = (terrain.grid.shape(), BlockSearch::default());
        let (cells, lean) = (shape.cells() as usize, lean(terrain));
        let to = lean.is_none().then(|| Pages::new(cells)).transpose()?;
        let mut landmarks = Self { from: Pages::new(cells)?, to, lean: lean.unwrap_or(0.0) };
        let mut measure = |request: Request, distances: &mut [f64]| {
            search.search(terrain, request, control)?;
            for (first, row) in shape.row_starts().zip(distances.chunks_mut(shape.columns())) {
                search.read_as(first, row, 0.0, |distance| distance);
            }
            Ok::<_, SearchError>(())
        };
        // How far each cell is from the nearest landmark, or at first from the seed.
        let (mut remoteness, mut distances) =
            (memory::filled(0.0, cells)?, memory::filled(0.0, cells)?);
        measure(Request::new(seed), &mut remoteness)?;
        for landmark in 0..COUNT {
            let most = remoteness.iter().copied().fold(0.0, greater);
            let mut farthest = Bounds::of(shape).cells().zip(&remoteness);
            let Some((cell, _)) = farthest.find(|(_, far)| **far == most).filter(|_| most > 0.0)
            else {
                break;
            };
            let region = Region::from(cell);
            let tables = [(landmarks.to.as_deref_mut(), true), (Some(&mut *landmarks.from), false)];
            for (table, reversed) in tables {
                let Some(table) = table else { continue };
                measure(Request { reversed, ..Request::new(&region) }, &mut distances)?;
                table.iter_mut().zip(&distances).for_each(|(row, &far)| row[landmark] = far);
            }
            for (least, &far) in remoteness.iter_mut().zip(&distances) {
                *least = if landmark == 0 || far < *least { far } else { *least };
            }
        }
        Ok(landmarks)
    }

    /// The estimates for routes to `exit`.
    pub(crate) fn toward(&self, terrain: Terrain, exit: Cell) -> Bearings<'_> {
        let tables: [&[CellDistances]; 2] = [&self.from, self.to.as_ref().unwrap_or(&self.from)];
        let [from, to] = tables.map(|table| table[terrain.grid.shape().index(exit)]);
        let leaning = self.lean * terrain.cost(exit, exit);
        let exit = [from.map(|it| it * (1.0 - MARGIN)), to.map(|it| it * (1.0 + MARGIN) - leaning)];
        Bearings { tables, lean: self.lean, exit }
    }
}

impl Bearings<'_> {
    /// Raises `bounds` to lengths that no route to the exit undercuts, from the cell that has this
    /// number and this cost.
    #[inline(always)]
    pub(crate) fn raise(&self, bounds: &mut Forms, cell: usize, cost: f64) {
        let (from, to, leaning) = (&self.tables[0][cell], &self.tables[1][cell], self.lean * cost);
        for at in 0..COUNT {
            let bound = greater(self.exit[0][at] - from[at], to[at] - leaning - self.exit[1][at]);
            bounds[at] = greater(bounds[at], bound);
        }
    }

    /// Starts loading what [`raise`](Self::raise) needs for a cell, which may be outside the grid.
    #[inline(always)]
    pub(crate) fn fetch(&self, cell: usize) {
        self.tables.iter().for_each(|table| prefetch(table.as_ptr().wrapping_add(cell)));
    }
}

/// A route and its reverse pay for the same cells, but for their ends. If all steps are alike, they
/// then differ by this much of what the ends cost.
fn lean(Terrain { grid, movement, costs }: Terrain) -> Option<f64> {
    match costs {
        Some((_, CostRule::Enter)) if movement.unit_moves => Some(1.0),
        Some((_, CostRule::Enter)) => movement.unit(grid.shape()),
        _ => Some(0.0),
    }
}
