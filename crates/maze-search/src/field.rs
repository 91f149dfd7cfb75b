//! Every place's distance from the starts.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use maze_grid::{
    Bounds, Cell, CostRule, Grid, Maze, Movement, OutOfMemory, Pitch, Region, Terrain,
};
use solve_runtime::Control;

use crate::error::SearchError;
use crate::lower_bound::unit_step;
use crate::query::Found;
use crate::unit::MoveCounts;
use crate::weighted::{BlockSearch, Request};

/// The distance of each place of a maze from the nearest start. It keeps the maze as it was.
#[derive(Debug)]
pub struct Field {
    pub(crate) maze: Maze,
    pub(crate) movement: Movement,
    pub(crate) cost_rule: CostRule,
    pub(crate) distances: Measured,
}

/// Distances, as the engine that measured them keeps them. Methods take the terrain measured.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "either kind holds an array for the whole grid")]
pub(crate) enum Measured {
    Moves {
        counts: MoveCounts,
        /// The length of a move from place to place.
        length: f64,
        is_reversed: bool,
    },
    Lengths(Box<BlockSearch>),
}

impl Field {
    /// The distance of the place at `cell`, if it can be reached.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.distances.at(self.maze.grid(), cell)
    }

    /// How many places can be reached.
    pub fn reached(&self) -> u64 {
        let grid = self.maze.grid();
        match &self.distances {
            Measured::Moves { counts, .. } => counts.reached(),
            Measured::Lengths(search) if grid.pitch() == Pitch::Cells => search.reached(),
            Measured::Lengths(search) => {
                search.cells().filter(|&(cell, _)| grid.is_place(cell)).count() as u64
            }
        }
    }

    /// The greatest distance of any place that can be reached, or 0 if there is none.
    pub fn farthest(&self) -> f64 {
        match &self.distances {
            Measured::Lengths(search) => search.farthest(),
            Measured::Moves { .. } => {
                let cells = Bounds::of(self.maze.grid().shape()).cells();
                cells.filter_map(|cell| self.distance(cell)).fold(0.0, f64::max)
            }
        }
    }

    /// A distance other than 0 that lies outside `range`, if there is one.
    pub fn misfit(&self, range: RangeInclusive<f64>) -> Option<f64> {
        match &self.distances {
            Measured::Lengths(search) => search.misfit(self.terrain(), range),
            Measured::Moves { counts, length, .. } => {
                let most = length * counts.reached().min(i32::MAX as u64) as f64;
                let is_sure = range.contains(length) && range.contains(&most);
                let farthest = (!is_sure).then(|| self.farthest()).filter(|&most| most > 0.0)?;
                [farthest, *length].into_iter().find(|distance| !range.contains(distance))
            }
        }
    }

    /// The shortest way from a start to the nearest of `exits`, if one can be reached.
    pub fn route(
        &self,
        exits: &Region,
        wants_path: bool,
        control: &Control,
    ) -> Result<Option<Found>, SearchError> {
        self.distances.route(self.terrain(), exits, wants_path, control)
    }

    /// Fills `moves` with the distances of the place `first` and those after it in its row, for a
    /// maze in which every move has length 1. A place that cannot be reached gets -1.
    ///
    /// # Panics
    /// If they are not all within the grid's [`places`](Grid::places).
    pub fn read_moves(&self, first: Cell, moves: &mut [i32]) {
        let grid = self.grid_holding(first, moves.len());
        match &self.distances {
            Measured::Moves { counts, .. } => counts.read(grid, first, moves),
            Measured::Lengths(search) => search.read_as(first, moves, -1, |far| far as i32),
        }
    }

    /// Does as [`read_moves`](Self::read_moves) for any maze, with infinity where unreached.
    pub fn read_lengths(&self, first: Cell, lengths: &mut [f32]) {
        self.read_as(first, lengths, f32::INFINITY, |length| length as f32);
    }

    /// Does as [`read_lengths`](Self::read_lengths) for any type of value.
    #[inline(always)]
    pub(crate) fn read_as<T: Copy>(
        &self,
        first: Cell,
        values: &mut [T],
        unreached: T,
        convert: impl Fn(f64) -> T,
    ) {
        const RUN: usize = 256;
        let grid = self.grid_holding(first, values.len());
        let place = |column: usize| Cell { column: first.column + column, ..first };
        match &self.distances {
            Measured::Moves { counts, length, .. } => {
                for (values, column) in values.chunks_mut(RUN).zip((0..).step_by(RUN)) {
                    let moves = &mut [0; RUN][..values.len()];
                    counts.read(grid, place(column), moves);
                    for (to, &mut moves) in values.iter_mut().zip(moves) {
                        *to =
                            if moves < 0 { unreached } else { convert(f64::from(moves) * length) };
                    }
                }
            }
            Measured::Lengths(search) if grid.pitch() == Pitch::Cells => {
                search.read_as(first, values, unreached, convert)
            }
            Measured::Lengths(search) => {
                for (column, value) in values.iter_mut().enumerate() {
                    *value =
                        search.distance(grid.cell_at(place(column))).map_or(unreached, &convert);
                }
            }
        }
    }

    fn grid_holding(&self, first: Cell, count: usize) -> &Grid {
        let places = self.maze.grid().places();
        assert!(places.contains(first) && count <= places.columns() - first.column);
        self.maze.grid()
    }

    fn terrain(&self) -> Terrain<'_> {
        Terrain::of(&self.maze, self.movement, self.cost_rule)
    }
}

impl Measured {
    /// Measures the distances from `ends`, or to them if `is_reversed`, as far as `limit`.
    pub(crate) fn new(
        terrain: Terrain,
        ends: &Region,
        is_reversed: bool,
        limit: Option<f64>,
        control: &Control,
    ) -> Result<Self, SearchError> {
        let grid = terrain.grid;
        if let Some(step) = unit_step(terrain) {
            // The quotient is rounded, so it may be one step off either way.
            let most = limit.map(|limit| {
                let near = (limit / step).min(1e15) as u64;
                (0..=near + 1).rev().find(|&steps| steps as f64 * step <= limit).unwrap_or(0)
            });
            let counts = MoveCounts::measure(grid, ends, most, control)?;
            let length = step * grid.pitch().steps() as f64;
            return Ok(Self::Moves { counts, length, is_reversed });
        }
        let (mut search, ends) = (BlockSearch::default(), places(grid, ends)?);
        let limit = limit.unwrap_or(f64::INFINITY);
        search.search(
            terrain,
            Request { limit, reversed: is_reversed, ..Request::new(&ends) },
            control,
        )?;
        Ok(Self::Lengths(Box::new(search)))
    }

    /// The distance of the place at `cell`, if it was reached.
    pub(crate) fn at(&self, grid: &Grid, cell: Cell) -> Option<f64> {
        match self {
            Self::Moves { counts, length, .. } => Some(f64::from(counts.at(grid, cell)?) * length),
            Self::Lengths(search) => {
                search.distance(cell).filter(|_| grid.place_of(cell).is_some())
            }
        }
    }

    /// The way between the measured ends and the nearest of `others`, in the order it is walked.
    pub(crate) fn route(
        &self,
        terrain: Terrain,
        others: &Region,
        wants_path: bool,
        control: &Control,
    ) -> Result<Option<Found>, SearchError> {
        let grid = terrain.grid;
        match self {
            Self::Lengths(search) => {
                let found = search.route(terrain, &*places(grid, others)?, wants_path, control)?;
                Ok(found.map(|found| in_moves(grid, found)))
            }
            Self::Moves { counts, length, is_reversed } => {
                let others = others.boxes_within(grid.shape()).flat_map(Bounds::cells);
                let nearest = others.filter_map(|cell| Some((counts.at(grid, cell)?, cell))).min();
                let Some((moves, end)) = nearest else { return Ok(None) };
                let back = wants_path.then(|| counts.path_back(grid, end, control)).transpose()?;
                let path = back.map(|back| if *is_reversed { back } else { back.reversed() });
                Ok(Some(Found { length: f64::from(moves) * length, path }))
            }
        }
    }
}

/// `region` without the doorways between rooms, which a search cell by cell would take for places.
pub(crate) fn places<'a>(grid: &Grid, region: &'a Region) -> Result<Cow<'a, Region>, OutOfMemory> {
    if grid.pitch() == Pitch::Cells {
        return Ok(Cow::Borrowed(region));
    }
    let (mut places, cells) =
        (Region::new(), region.boxes_within(grid.shape()).flat_map(Bounds::cells));
    cells
        .filter(|&cell| grid.place_of(cell).is_some())
        .try_for_each(|cell| places.try_add(cell))?;
    Ok(Cow::Owned(places))
}

/// A way that was found from cell to cell, with its path counted in moves from place to place.
#[inline]
pub(crate) fn in_moves(grid: &Grid, found: Found) -> Found {
    Found { path: found.path.map(|path| path.counted_in(grid.pitch())), ..found }
}
