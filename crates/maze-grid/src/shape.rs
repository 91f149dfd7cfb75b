//! The size of a grid.

use std::fmt;

use crate::{Cell, Direction, Step};

/// How many levels, rows and columns a grid has. No side is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape([usize; 3]);

/// Why three numbers are not the size of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    /// A side is 0.
    #[error("a dimension is 0")]
    Empty,
    /// There are more than [`Shape::MAX_CELLS`] cells.
    #[error("a maze may have at most 2^{} ({}) cells", Shape::MAX_CELLS.ilog2(), Shape::MAX_CELLS)]
    TooLarge,
}

impl Shape {
    /// The most cells that a grid may have. Where `usize` has 32 bits, it must count them with
    /// their padding.
    pub const MAX_CELLS: u64 = if usize::BITS < 64 { 1 << 30 } else { 1 << 34 };

    /// Checks the sides against the limits.
    #[inline]
    pub fn new(levels: u64, rows: u64, columns: u64) -> Result<Self, ShapeError> {
        let cells: u64 = levels.saturating_mul(rows).saturating_mul(columns);
        if cells == 0 {
            Err(ShapeError::Empty)
        } else if cells > Self::MAX_CELLS {
            Err(ShapeError::TooLarge)
        } else {
            Ok(Self([levels as usize, rows as usize, columns as usize]))
        }
    }

    /// The number of levels; 1 for a flat maze.
    pub const fn levels(self) -> usize {
        self.0[0]
    }

    /// The number of rows in a level.
    pub const fn rows(self) -> usize {
        self.0[1]
    }

    /// The number of cells in a row.
    pub const fn columns(self) -> usize {
        self.0[2]
    }

    /// Levels, rows and columns, in that order.
    pub const fn sides(self) -> [usize; 3] {
        self.0
    }

    /// The number of cells.
    pub const fn cells(self) -> u64 {
        (self.levels() * self.rows() * self.columns()) as u64
    }

    /// Whether `cell` is inside.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.level < self.levels() && cell.row < self.rows() && cell.column < self.columns()
    }

    /// The number of a cell that is inside, counted in file order.
    #[inline(always)]
    pub const fn index(self, cell: Cell) -> usize {
        (cell.level * self.rows() + cell.row) * self.columns() + cell.column
    }

    /// What `step` adds, wrapping, to the [`index`](Self::index) of a cell.
    #[inline]
    pub fn stride(self, step: Step) -> usize {
        let add = |sum: isize, (by, side): (i8, usize)| sum * side as isize + isize::from(by);
        step.offsets().into_iter().zip(self.0).fold(0, add).cast_unsigned()
    }

    /// The cell next to `cell` in `direction`, unless that is outside.
    pub fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        Some(cell.step(direction)).filter(|&next| self.contains(next))
    }

    /// The first cell of each row, in file order.
    pub fn row_starts(self) -> impl Iterator<Item = Cell> {
        (0..self.levels())
            .flat_map(move |level| (0..self.rows()).map(move |row| Cell::new(level, row, 0)))
    }

    /// The rooms of a grid of this shape in which walls take up the even rows and columns.
    pub(crate) fn rooms(self) -> Self {
        Self([self.levels(), (self.rows() / 2).max(1), (self.columns() / 2).max(1)])
    }
}

/// Writes `LEVELSxROWSxCOLUMNS`.
impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}x{}", self.levels(), self.rows(), self.columns())
    }
}
