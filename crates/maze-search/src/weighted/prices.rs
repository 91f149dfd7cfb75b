//! A terrain's moves and their prices, in the form that the search works with.

use maze_grid::{Bounds, Cell, CostRule, Step, Terrain};

use crate::error::SearchError;

/// The length of a move, by the coordinates that it changes: bit 2 for the level, bit 1 for the
/// row and bit 0 for the column.
pub(super) type Lengths = [f64; 8];

#[derive(Clone, Copy, Debug)]
pub(super) struct Prices<'a> {
    pub(super) terrain: Terrain<'a>,
    /// Whether the search runs against the direction of travel.
    pub(super) reversed: bool,
    /// A length is infinite for a move that there is not, and halved where two costs are added.
    pub(super) lengths: Lengths,
    /// Dearer cells count as this dear, so that nothing overflows, whatever the spacing.
    pub(super) dearest: f64,
    /// The least that it can cost to change each set of coordinates by one, in any number of moves.
    cheapest: Lengths,
}

impl<'a> Prices<'a> {
    pub(super) fn new(terrain: Terrain<'a>, reversed: bool) -> Self {
        let movement = terrain.movement;
        let step = |axes: usize| Step::new([2, 1, 0].map(|bit| (axes >> bit & 1) as i8));
        let straight: Lengths =
            std::array::from_fn(|axes| step(axes).map_or(0.0, |step| movement.length(step)));
        let at_once = movement.neighbours.axes_at_once() as u32;
        let share = if matches!(terrain.costs, Some((_, CostRule::Mean))) { 0.5 } else { 1.0 };
        let lengths = std::array::from_fn(|axes| {
            if axes.count_ones() <= at_once { share * straight[axes] } else { f64::INFINITY }
        });
        // The eikonal equation squares the prices.
        let dearest = if movement.any_angle { 1e100 } else { 1e260 };
        let least_cost = terrain
            .costs
            .and_then(|(costs, _)| costs.range())
            .map_or(1.0, |(least, _)| least.min(dearest));
        let one_by_one = |axes: usize| [1, 2, 4].iter().map(|axis| straight[axes & axis]).sum();
        let cheapest = std::array::from_fn(|axes| {
            least_cost * if at_once == 1 { one_by_one(axes) } else { straight[axes] }
        });
        Self { terrain, reversed, lengths, dearest, cheapest }
    }

    /// The cost of a floor cell, as the kernels take it.
    #[inline(always)]
    pub(super) fn cost(&self, cell: Cell) -> f64 {
        let Some((costs, _)) = self.terrain.costs else { return 1.0 };
        costs.at(cell).min(self.dearest)
    }

    /// What a step of the search adds to a distance, rounded exactly as the kernel does.
    #[inline(always)]
    pub(super) fn price(&self, from: Cell, step: Step) -> f64 {
        let length = self.lengths[axes(step)];
        let Some((_, rule)) = self.terrain.costs else { return length };
        let entered = self.cost(step.from_cell(from));
        length
            * if rule == CostRule::Mean {
                self.cost(from) + entered
            } else if self.reversed {
                self.cost(from)
            } else {
                entered
            }
    }

    /// Whether the corners of a move between two floor cells allow it.
    #[inline]
    pub(super) fn is_clear(&self, from: Cell, step: Step) -> bool {
        let Terrain { grid, movement, .. } = &self.terrain;
        step.axes() == 1 || movement.cut_corners || movement.is_clear(grid, from, step)
    }

    /// No route between two boxes is shorter than this.
    #[inline]
    pub(super) fn at_least(&self, one: Bounds, other: Bounds) -> f64 {
        let [levels, rows, columns] = one.gaps(other);
        let mut gaps = [(levels, 4), (rows, 2), (columns, 1)];
        gaps.sort_unstable();
        // With no rock, it is best to move along all the axes at once that still have a gap.
        let [(least, first), (middle, _), (most, last)] = gaps;
        least as f64 * self.cheapest[7]
            + (middle - least) as f64 * self.cheapest[7 ^ first]
            + (most - middle) as f64 * self.cheapest[last]
    }

    /// No move adds less than the first of these, or more than the second.
    pub(super) fn move_prices(&self) -> [f64; 2] {
        let range = self.terrain.costs.and_then(|(costs, _)| costs.range());
        let (least, most) = range.map_or((1.0, 1.0), |(least, most)| (least, 2.0 * most));
        [
            least * self.lengths().fold(f64::INFINITY, f64::min),
            most * self.lengths().fold(0.0, f64::max),
        ]
    }

    fn lengths(&self) -> impl Iterator<Item = f64> {
        self.lengths.into_iter().skip(1).filter(|length| length.is_finite())
    }

    /// Whether any cell is dearer than [`Prices::dearest`].
    pub(super) fn has_lowered_costs(&self) -> bool {
        self.terrain
            .costs
            .and_then(|(costs, _)| costs.range())
            .is_some_and(|(_, most)| most > self.dearest)
    }

    /// Refuses a distance so large that a lowered cost may be part of it.
    pub(super) fn check(&self, distance: f64) -> Result<(), SearchError> {
        let shortest = self.lengths().fold(f64::INFINITY, f64::min);
        let is_sound = !self.has_lowered_costs() || distance < 0.25 * shortest * self.dearest;
        if is_sound { Ok(()) } else { Err(SearchError::TooLong) }
    }
}

/// The index of a step in [`Lengths`].
#[inline]
fn axes(step: Step) -> usize {
    step.offsets().iter().fold(0, |axes, &by| axes << 1 | usize::from(by != 0))
}
