//! Following the moves that lie on shortest routes: a flow field, and the route of fewest turns.
//!
//! A move is *tight* if its price is just what the distances of its two ends differ by. Any chain
//! of tight moves is a shortest route. Over zero costs such chains may run in circles.

use maze_grid::{Bounds, Cell, Path, Pitch, Region, Step, Terrain};
use solve_runtime::Control;
use solve_runtime::memory::{self, Pages};

use crate::error::SearchError;
use crate::field::Measured;

/// Sums of the same prices in another order differ by less than this share.
pub(crate) const ROUNDING: f64 = 1e-12;

/// In a place's mark, the bits from here on hold the number of the first step whose ray came to it.
const FIRST_STEP: u32 = 26;

/// The moves between places, for distances from some sources or, if reversed, to them.
struct Slope<'a> {
    terrain: Terrain<'a>,
    is_reversed: bool,
    /// The steps, of which the straight ones come first.
    steps: Vec<Step>,
}

impl<'a> Slope<'a> {
    fn new(terrain: Terrain<'a>, is_reversed: bool) -> Self {
        let mut steps: Vec<Step> = terrain.movement.steps(terrain.grid.shape()).collect();
        steps.sort_by_key(|step| step.axes());
        Self { terrain, is_reversed, steps }
    }

    /// The place next to `cell` along `step`, which may be outside the grid.
    #[inline]
    fn next(&self, cell: Cell, step: Step) -> Cell {
        let next = step.from_cell(cell);
        if self.terrain.grid.pitch() == Pitch::Cells { next } else { step.from_cell(next) }
    }

    /// Whether `step` leads tightly from a cell at `distance` to the next, which is at `nearer`.
    #[inline]
    fn is_tight(&self, cell: Cell, step: Step, distance: f64, nearer: f64) -> bool {
        let (terrain, next) = (&self.terrain, self.next(cell, step));
        let cost =
            if self.is_reversed { terrain.cost(cell, next) } else { terrain.cost(next, cell) };
        let length = terrain.movement.length(step) * terrain.grid.pitch().steps() as f64;
        nearer + length * cost <= distance * (1.0 + ROUNDING)
            && terrain.movement.is_clear(terrain.grid, cell, step)
    }

    /// The place's number in file order.
    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let (place, places) = (self.terrain.grid.place_of(cell)?, self.terrain.grid.places());
        places.contains(place).then(|| places.index(place))
    }
}

/// For each place in file order, the first step of a shortest route to `exits`. There is none at an
/// exit, or where no exit lies within `limit`.
pub(crate) fn flow(
    terrain: Terrain,
    exits: &Region,
    limit: Option<f64>,
    control: &Control,
) -> Result<Vec<Option<Step>>, SearchError> {
    let (grid, slope) = (terrain.grid, Slope::new(terrain, true));
    let cells = || Bounds::of(grid.places()).cells().map(|place| grid.cell_at(place));
    let mut distances = memory::with_capacity(grid.places().cells() as usize)?;
    let measured = Measured::new(terrain, exits, true, limit, control)?;
    cells().for_each(|cell| distances.push(measured.at(grid, cell).unwrap_or(f64::INFINITY)));
    drop(measured);

    let (mut flow, mut is_led) =
        (memory::filled(None, distances.len())?, memory::filled(false, distances.len())?);
    let exits = exits.boxes_within(grid.shape()).flat_map(Bounds::cells);
    exits.filter_map(|exit| slope.index(exit)).for_each(|exit| is_led[exit] = true);
    // The first tight step from a cell to a neighbour that `accepts`, given its index.
    let lead = |cell: Cell, index: usize, accepts: &dyn Fn(usize) -> bool| {
        slope.steps.iter().copied().find(|&step| {
            let next = slope
                .index(slope.next(cell, step))
                .filter(|&next| distances[next] <= distances[index]);
            next.is_some_and(|next| {
                accepts(next) && slope.is_tight(cell, step, distances[index], distances[next])
            })
        })
    };
    let (mut waiting, mut found) = (Vec::new(), Vec::new());
    for (index, cell) in cells().enumerate().filter(|&(index, _)| distances[index].is_finite()) {
        control.advance(8)?;
        if !is_led[index] {
            flow[index] = lead(cell, index, &|next| distances[next] < distances[index]);
            is_led[index] = flow[index].is_some();
        }
        if !is_led[index] {
            memory::push(&mut waiting, (cell, index))?;
        }
    }
    // Over level ground a step leads only to a cell that has its way already, so none is a circle.
    while !waiting.is_empty() {
        for (cell, index) in waiting.drain(..).filter(|&(_, index)| flow[index].is_none()) {
            control.advance(32)?;
            if let Some(step) = lead(cell, index, &|next| is_led[next]) {
                memory::push(&mut found, (cell, index, step))?;
            }
        }
        for (cell, index, step) in found.drain(..) {
            if flow[index].replace(step).is_none() {
                is_led[index] = true;
                let around = slope.steps.iter().map(|&step| slope.next(cell, step));
                let around = around.filter_map(|next| Some((next, slope.index(next)?)));
                let mut unled =
                    around.filter(|&(_, next)| !is_led[next] && distances[next].is_finite());
                unled.try_for_each(|next| memory::push(&mut waiting, next))?;
            }
        }
    }
    Ok(flow)
}

/// Of the routes between `ends` that are as short as `length`, one that turns least often.
///
/// Rays run back from the exits along tight moves. Those of each round start from the cells that
/// the round before came to, so a cell's round is its fewest straight runs to an exit.
pub(crate) fn fewest_turns(
    terrain: Terrain,
    [starts, exits]: [&Region; 2],
    length: f64,
    control: &Control,
) -> Result<Option<Path>, SearchError> {
    let (grid, slope) = (terrain.grid, Slope::new(terrain, false));
    let distances = Measured::new(terrain, starts, false, Some(length * (1.0 + 1e-9)), control)?;
    let reached = |cell: Cell| Some((cell, distances.at(grid, cell)?, slope.index(cell)?));
    let exits = || exits.boxes_within(grid.shape()).flat_map(Bounds::cells).filter_map(reached);
    let least = exits().map(|exit| exit.1).fold(f64::INFINITY, f64::min);
    let mut frontier = memory::collect(exits().filter(|exit| exit.1 <= least * (1.0 + ROUNDING)))?;

    // For each place: its round, a bit for each step whose ray has passed, and the first of those.
    let mut marks = Pages::<[u32; 2]>::new(grid.places().cells() as usize)?;
    frontier.iter().for_each(|&(_, _, index)| marks[index][0] = 1);
    let mut round = 1;
    let start = loop {
        let start =
            frontier.iter().find(|&&(cell, distance, _)| distance == 0.0 && starts.contains(cell));
        if let Some(&(start, ..)) = start {
            break start;
        } else if frontier.is_empty() {
            return Ok(None);
        }
        round += 1;
        for (origin, distance, _) in std::mem::take(&mut frontier) {
            for (&step, number) in slope.steps.iter().zip(0..) {
                let (mut cell, mut distance) = (origin, distance);
                while let Some(next @ (_, nearer, index)) = reached(slope.next(cell, step))
                    && let [its_round, rays] = marks[index]
                    && (its_round == 0 || its_round == round && rays >> number & 1 == 0)
                    && slope.is_tight(cell, step, distance, nearer)
                {
                    if its_round == 0 {
                        memory::push(&mut frontier, next)?;
                        marks[index] = [round, number << FIRST_STEP];
                    }
                    marks[index][1] |= 1 << number;
                    (cell, distance) = (next.0, nearer);
                }
                control.advance(8)?;
            }
        }
    };
    let mark = |cell: Cell| slope.index(cell).map_or([0; 2], |index| marks[index]);
    let (mut steps, mut cell) = (Vec::new(), start);
    for round in (2..=round).rev() {
        let step = slope.steps[(mark(cell)[1] >> FIRST_STEP) as usize].opposite();
        while mark(cell)[0] == round {
            memory::push(&mut steps, step)?;
            cell = slope.next(cell, step);
        }
    }
    Ok(Some(Path::of_moves(start, steps, grid.pitch())))
}
