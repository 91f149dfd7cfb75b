//! A grid with the rules that give each move a length.

use crate::cell::Cell;
use crate::costs::{CostRule, Costs};
use crate::grid::Grid;
use crate::maze::Maze;
use crate::movement::Movement;
use crate::path::Path;
use crate::step::Step;

/// All that decides which moves can be made, and what each adds to a route's length.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    /// The floor and the rock. Every cell counts as a place to stand, whatever the pitch.
    pub grid: &'a Grid,
    /// The steps that may be taken, and their lengths.
    pub movement: Movement,
    /// The costs that multiply those lengths, if there are any.
    pub costs: Option<(&'a Costs, CostRule)>,
}

impl<'a> Terrain<'a> {
    /// Puts `grid` under these rules. The costs must have been made for it.
    #[inline]
    pub fn new(grid: &'a Grid, movement: Movement, costs: Option<(&'a Costs, CostRule)>) -> Self {
        Self { grid, movement, costs }
    }

    /// The terrain of `maze`, where `movement` leads from place to place. In a maze of rooms a
    /// step from cell to cell is then half as long.
    #[inline]
    pub fn of(maze: &'a Maze, movement: Movement, cost_rule: CostRule) -> Self {
        let costs = maze.costs().map(|costs| (costs, cost_rule));
        Self::new(maze.grid(), movement.between_cells(maze.grid().pitch()), costs)
    }

    /// Whether routes run at any angle and can be found exactly, as on a flat map without costs.
    #[inline]
    pub fn has_exact_lines(&self) -> bool {
        self.movement.any_angle && self.costs.is_none() && self.grid.shape().levels() == 1
    }

    /// What `step` from the floor cell `from` adds to a route, if it can be made.
    #[inline(always)]
    pub fn price(&self, from: Cell, step: Step) -> f64 {
        self.movement.length(step) * self.cost(from, step.from_cell(from))
    }

    /// What multiplies the length of a move between these two floor cells.
    #[inline(always)]
    pub fn cost(&self, from: Cell, to: Cell) -> f64 {
        match self.costs {
            None => 1.0,
            Some((costs, CostRule::Enter)) => costs.at(to),
            Some((costs, CostRule::Mean)) => costs.at(from).midpoint(costs.at(to)),
        }
    }

    /// Whether `step` can be made from the floor cell `from`.
    pub fn allows(&self, from: Cell, step: Step) -> bool {
        self.movement.includes(step) && self.movement.is_clear(self.grid, from, step)
    }

    /// The length of a path whose steps can all be made. Rounding errors do not add up along it.
    pub fn length(&self, path: &Path) -> f64 {
        // Neumaier's summation: `lost` collects what each addition rounds away.
        let (mut sum, mut lost, mut here) = (0.0_f64, 0.0_f64, path.start());
        path.cell_steps().for_each(|step| {
            let price = self.price(here, step);
            let (next, is_less) = (sum + price, sum < price);
            lost += if is_less { (price - next) + sum } else { (sum - next) + price };
            (sum, here) = (next, step.from_cell(here));
        });
        if sum.is_finite() { sum + lost } else { sum }
    }
}
