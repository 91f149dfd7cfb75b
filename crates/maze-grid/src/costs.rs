//! What it costs to cross each cell.

mod values;

use solve_runtime::memory::Pages;

pub use self::values::CostValues;
use self::values::{Cost, with_values};
use crate::{Cell, Grid, OutOfMemory, Shape};

/// How the costs of its two cells make the cost of a move, which its length then multiplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostRule {
    /// That of the cell that is entered.
    Enter,
    /// The mean of both.
    Mean,
}

/// A cost for each cell of a grid. Those of floor are finite and not negative.
#[derive(Debug, PartialEq)]
pub struct Costs {
    shape: Shape,
    values: CostValues,
    range: Option<(f64, f64)>,
    /// Once the maze has been edited, the cells whose value is a cost. Before, they are the floor.
    known: Option<Grid>,
}

/// Why numbers are not costs.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CostError {
    /// A floor cell's is below zero.
    #[error("a cost cannot be negative")]
    Negative {
        /// The first such cell.
        cell: Cell,
        /// Its cost.
        value: f64,
    },
    /// Memory was refused.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl Costs {
    /// Takes a value for each cell of `grid`, and turns floor into rock where that is infinite or
    /// NaN. Values under rock may be anything.
    ///
    /// # Panics
    /// If there are not as many values as cells.
    pub fn new(grid: &mut Grid, mut values: CostValues) -> Result<Self, CostError> {
        let shape = grid.shape();
        let range = with_values!(&mut values, values => survey(grid, values))?;
        Ok(Self { shape, values, range, known: None })
    }

    /// The cost of a floor cell.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> f64 {
        let index = self.index(cell);
        with_values!(&self.values, values => values[index].widen())
    }

    /// Fills `costs` with the numbers of `first` and the cells after it. Those under rock may be
    /// anything.
    #[inline(always)]
    pub fn read(&self, first: Cell, costs: &mut [f64]) {
        with_values!(&self.values, values => {
            costs.iter_mut().zip(&values[self.index(first)..]).for_each(|(to, it)| *to = it.widen())
        });
    }

    /// The least and the greatest cost that any floor cell has, or had before an edit.
    pub fn range(&self) -> Option<(f64, f64)> {
        self.range
    }

    /// The numbers as they are stored. Those under rock may be anything.
    pub fn values(&self) -> &CostValues {
        &self.values
    }

    /// After an edit, a grid whose floor is the cells that have a cost, though they may be rock.
    pub fn known(&self) -> Option<&Grid> {
        self.known.as_ref()
    }

    /// The same costs, in which the floor of `known` is the cells that have a cost.
    #[must_use]
    pub fn with_known(self, known: Option<Grid>) -> Self {
        Self { known, ..self }
    }

    /// A cost of 1 for every cell, rock included.
    pub(crate) fn ones(shape: Shape) -> Result<Self, OutOfMemory> {
        let (mut ones, mut known) = (Pages::new(shape.cells() as usize)?, Grid::solid(shape)?);
        ones.fill(1);
        known.invert();
        Ok(Self {
            shape,
            values: CostValues::U8(ones),
            range: Some((1.0, 1.0)),
            known: Some(known),
        })
    }

    pub(crate) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let known = self.known.as_ref().map(Grid::try_clone).transpose()?;
        Ok(Self { values: self.values.try_clone()?, known, ..*self })
    }

    /// Gets all the memory that an edit of `grid` needs to [`set`](Self::set) this cost.
    pub(crate) fn make_room(&mut self, grid: &Grid, cost: f64) -> Result<(), OutOfMemory> {
        if self.known.is_none() {
            self.known = Some(grid.try_clone()?);
        }
        self.values.make_room(cost)
    }

    /// Gives a cell a cost for which [room was made](Self::make_room).
    pub(crate) fn set(&mut self, cell: Cell, cost: f64) {
        let index = self.index(cell);
        with_values!(&mut self.values, values => values[index] = Cost::narrow(cost));
        self.known.iter_mut().for_each(|known| known.set_floor(cell, true));
        let (least, most) = self.range.unwrap_or((cost, cost));
        self.range = Some((least.min(cost), most.max(cost)));
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        assert!(self.shape.contains(cell), "the cell is outside the grid");
        self.shape.index(cell)
    }
}

/// Makes rock of what cannot be crossed, and finds the range of the rest.
fn survey<T: Cost>(grid: &mut Grid, values: &mut [T]) -> Result<Option<(f64, f64)>, CostError> {
    let shape = grid.shape();
    assert_eq!(values.len() as u64, shape.cells(), "there must be a value for each cell");
    let (mut floor, mut range) = (grid.row_buffer()?, None);
    let mut include = |least: T, most: T| {
        let (least, most) = (least.widen(), most.widen());
        let (low, high) = range.unwrap_or((least, most));
        range = Some((least.min(low), most.max(high)));
    };
    for (first, row) in shape.row_starts().zip(values.chunks_mut(shape.columns())) {
        grid.read_row(first.level, first.row, &mut floor);
        for (index, (&word, run)) in floor.iter().zip(row.chunks_mut(64)).enumerate() {
            let is_all_floor = word.count_ones() as usize == run.len();
            if let Some((least, most)) = is_all_floor.then(|| T::ordinary_range(run)).flatten() {
                include(least, most);
                continue;
            }
            for (bit, stored) in run.iter_mut().enumerate().filter(|(bit, _)| word >> bit & 1 == 1)
            {
                let (cell, value) = (Cell { column: 64 * index + bit, ..first }, stored.widen());
                if value < 0.0 {
                    return Err(CostError::Negative { cell, value });
                } else if !value.is_finite() {
                    grid.set_floor(cell, false);
                    continue;
                } else if value == 0.0 {
                    // Without its sign, so that costs are ordered as their bits are.
                    *stored = T::zeroed();
                }
                include(*stored, *stored);
            }
        }
    }
    Ok(range)
}
