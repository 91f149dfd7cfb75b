//! The moves that a maze allows, and what they cost.

use std::sync::Arc;

use maze_grid::{
    Body, Cell, CellSize, CostRule, Movement, Neighbours, Pitch, Region, Spacing, Terrain,
};
use solve_input::{Diagnostic, ErrorKind, Setting, plural};

use super::state::{Fitted, Maze};
use crate::Error;

/// How a maze is crossed. The default counts moves to 4 or 6 neighbours.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The cells that one move can reach. Without it, moves cross faces, except that a maze is
    /// gone [`across`](Self::across) at any angle.
    pub neighbours: Option<Neighbours>,
    /// A route may run in any direction. Its length is exact on a flat map without costs. In a
    /// volume, with costs and in a field, it is an estimate.
    pub any_angle: bool,
    /// A diagonal move needs only its two ends to be floor, and not all of its bounding box.
    pub cut_corners: bool,
    /// A cell's size along each of the maze's axes. A move's length is the straight distance
    /// between centres.
    pub spacing: Option<Vec<f64>>,
    /// Every move has length 1.
    pub unit_moves: bool,
    /// In a maze with costs, what multiplies a move's length.
    pub cost_rule: CostRule,
    /// The traveller is a ball of this radius, in the units of the spacing. Only cells whose centre
    /// is further than that from the centre of every rock cell count as floor.
    pub radius: Option<f64>,
    /// Cross from the first face to the last along this axis, in place of the maze's own ends,
    /// and measure the [`Crossing`](super::Crossing).
    pub across: Option<usize>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            neighbours: None,
            any_angle: false,
            cut_corners: false,
            spacing: None,
            unit_moves: false,
            cost_rule: CostRule::Enter,
            radius: None,
            across: None,
        }
    }
}

impl Maze {
    /// The same maze under other rules.
    pub fn with_rules(mut self, rules: &Rules) -> Result<Self, Error> {
        let (neighbours, any_angle) =
            (rules.neighbours.unwrap_or_default(), self.goes_at_any_angle(rules)?);
        let has_diagonals = neighbours != Neighbours::Faces;
        if has_diagonals && self.grid().pitch() == Pitch::Rooms {
            return Err(Error::bad_option(format_args!(
                "a maze of rooms and thin walls has no diagonal moves; leave out {}",
                Setting::new("neighbours")
            )));
        } else if rules.unit_moves && rules.spacing.is_some() {
            let [unit, spacing] = ["unit-moves", "spacing"].map(Setting::new);
            return Err(Error::bad_option(format_args!(
                "{unit} makes every move 1 long, so {spacing} would do nothing; give one of them"
            )));
        }
        let Rules { cut_corners, unit_moves, .. } = *rules;
        let mut movement =
            Movement { neighbours, cut_corners, unit_moves, any_angle, ..Movement::default() };
        let sizes = match (&rules.spacing, self.model.cell_size().filter(|_| !rules.unit_moves)) {
            (Some(given), _) => Some(&given[..]),
            (None, Some(CellSize::Uniform { sizes, .. })) => Some(&sizes[3 - self.model.axes()..]),
            (None, Some(CellSize::Unusable { cause, remedy })) => {
                let help =
                    format!("give a cell's size with {}, or {remedy}", Setting::new("spacing"));
                let error = Diagnostic::new(cause.as_str()).with_kind(ErrorKind::MissingOption);
                return Err(error.with_help(help).into());
            }
            (None, None) => None,
        };
        if let Some(sizes) = sizes {
            movement.spacing = self.spacing(sizes)?;
        }
        let has_lengths = !rules.unit_moves && (has_diagonals || any_angle || sizes.is_some());
        self.fit_body(rules.radius.map(|radius| Body { radius, spacing: movement.spacing }))?;
        let across = rules.across.map(|axis| self.crossed_axis(axis)).transpose()?;
        if let Some(axis) = across {
            let last = self.grid().places().sides()[axis] - 1;
            self.model = self.model.with_ends(self.face(axis, 0), self.face(axis, last));
        }
        self.navigator = Default::default();
        self.rules = Fitted { movement, cost_rule: rules.cost_rule, has_lengths, across };
        Ok(self)
    }

    /// Whether a route's length is its number of moves.
    #[inline]
    pub fn counts_moves(&self) -> bool {
        !self.rules.has_lengths && !self.has_costs()
    }

    /// Whether the cells have costs.
    #[inline]
    pub fn has_costs(&self) -> bool {
        self.model.costs().is_some()
    }

    /// Whether the lengths of its routes are estimates, and not proven least.
    pub fn is_estimated(&self) -> bool {
        self.rules.movement.any_angle
            && (self.rules.across.is_some() || !self.terrain().has_exact_lines())
    }

    /// Whether a move may change more than one coordinate.
    #[inline]
    pub fn has_diagonals(&self) -> bool {
        self.rules.movement.neighbours != Neighbours::Faces
    }

    #[inline]
    pub(super) fn terrain(&self) -> Terrain<'_> {
        Terrain::of(&self.model, self.rules.movement, self.rules.cost_rule)
    }

    /// Leaves only the floor where `body` fits, or gives back all of it.
    pub(super) fn fit_body(&mut self, body: Option<Body>) -> Result<(), Error> {
        if let Some(unfitted) = self.unfitted.take() {
            self.origin.iter_mut().try_for_each(|named| named.fit(None))?;
            self.model = unfitted.0.with_ends(self.starts().clone(), self.exits().clone());
        }
        let (Some(body), radius) = (body, Setting::new("radius")) else { return Ok(()) };
        if !(0.0..f64::INFINITY).contains(&body.radius) {
            let cause =
                format_args!("{radius} must be zero or more, and finite, not {}", body.radius);
            return Err(Error::bad_option(cause));
        } else if self.grid().pitch() == Pitch::Rooms {
            let cause =
                format_args!("a maze of rooms and thin walls has no widths; leave out {radius}");
            return Err(Error::bad_option(cause));
        }
        let fitted = body.fit(&self.model)?;
        self.origin.iter_mut().try_for_each(|named| named.fit(Some(body)))?;
        self.unfitted = Some(Arc::new((std::mem::replace(&mut self.model, fitted), body)));
        Ok(())
    }

    fn goes_at_any_angle(&self, rules: &Rules) -> Result<bool, Error> {
        let of_steps = [
            ("neighbours", rules.neighbours.is_some()),
            ("cut-corners", rules.cut_corners),
            ("unit-moves", rules.unit_moves),
        ];
        let of_steps = of_steps.into_iter().find_map(|(name, is_given)| is_given.then_some(name));
        let (any_angle, has_rooms) =
            (Setting::new("any-angle"), self.grid().pitch() == Pitch::Rooms);
        match of_steps.map(Setting::new) {
            _ if !rules.any_angle => Ok(rules.across.is_some() && of_steps.is_none() && !has_rooms),
            Some(other) => Err(Error::bad_option(format_args!(
                "{any_angle} takes no steps from cell to cell, so {other} does not apply; give one of them"
            ))),
            None if has_rooms => Err(Error::bad_option(format_args!(
                "a maze of rooms and thin walls is walked from room to room; leave out {any_angle}"
            ))),
            None => Ok(true),
        }
    }

    fn spacing(&self, sizes: &[f64]) -> Result<Spacing, Error> {
        let spacing = Setting::new("spacing");
        let sizes = match *sizes {
            [level, row, column] if self.model.axes() == 3 => [level, row, column],
            [row, column] if self.grid().shape().levels() == 1 => [1.0, row, column],
            _ => {
                let (given, axes) = (plural(sizes.len() as u64, "size"), self.model.axes());
                let order = if axes == 3 { "level, row and column" } else { "row and column" };
                return Err(Error::bad_option(format_args!(
                    "{spacing} has {given}, but the maze has {axes} axes: {order}"
                )));
            }
        };
        Spacing::new(sizes).ok_or_else(|| {
            let (least, most) = Spacing::RANGE.into_inner();
            Error::bad_option(format_args!(
                "each size in {spacing} must be above zero, from {least:e} to {most:e}"
            ))
        })
    }

    fn crossed_axis(&self, axis: usize) -> Result<usize, Error> {
        let across = Setting::new("across").with(axis);
        match self.sides().get(axis) {
            Some(2..) => Ok(axis + 3 - self.model.axes()),
            Some(_) => Err(Error::bad_option(format_args!(
                "{across} has nothing to cross: along that axis the maze is 1 cell thick"
            ))),
            None => Err(Error::bad_option(format_args!(
                "{across} names no axis: this maze has 0 to {}",
                self.model.axes() - 1
            ))),
        }
    }

    fn face(&self, axis: usize, index: usize) -> Region {
        let (mut first, mut last) = ([0; 3], self.grid().places().sides().map(|side| side - 1));
        (first[axis], last[axis]) = (index, index);
        let mut face = Region::new();
        face.add_box(self.grid().cell_at(Cell::from(first)), self.grid().cell_at(Cell::from(last)));
        face
    }
}
