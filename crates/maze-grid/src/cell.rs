//! Places in a grid and the six steps between them.

use std::fmt;

/// A place in a grid, counted from 0. Cells are ordered as a file lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The level; 0 in a flat maze.
    pub level: usize,
    /// The row within the level.
    pub row: usize,
    /// The column within the row.
    pub column: usize,
}

impl Cell {
    /// The cell at these coordinates.
    pub const fn new(level: usize, row: usize, column: usize) -> Self {
        Self { level, row, column }
    }

    /// Level, row and column, in that order.
    pub const fn coordinates(self) -> [usize; 3] {
        [self.level, self.row, self.column]
    }

    /// The number of steps to `other` if there were no rock.
    #[inline]
    pub fn manhattan(self, other: Self) -> u64 {
        let steps = |axis: usize| self.coordinates()[axis].abs_diff(other.coordinates()[axis]);
        (0..3).map(|axis| steps(axis) as u64).sum()
    }

    /// The next cell in `direction`. Below 0 it wraps, and so lies outside every grid.
    pub(crate) fn step(self, direction: Direction) -> Self {
        let mut coordinates: [usize; 3] = self.coordinates();
        let along: &mut usize = &mut coordinates[direction.axis()];
        *along = along.wrapping_add_signed(if direction.is_forward() { 1 } else { -1 });
        Self::from(coordinates)
    }
}

impl From<[usize; 3]> for Cell {
    #[inline]
    fn from([level, row, column]: [usize; 3]) -> Self {
        Self { level, row, column }
    }
}

/// Writes `LEVEL,ROW,COLUMN`.
impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{},{}", self.level, self.row, self.column)
    }
}

/// A step to one of a cell's six neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the previous level.
    Up,
    /// To the next level.
    Down,
    /// To the previous row.
    North,
    /// To the next row.
    South,
    /// To the previous column.
    West,
    /// To the next column.
    East,
}

impl Direction {
    /// All six, axis by axis, each backward and then forward.
    pub const ALL: [Self; 6] =
        [Self::Up, Self::Down, Self::North, Self::South, Self::West, Self::East];

    /// The step that undoes this one.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Which of [`Cell::coordinates`] the step changes.
    pub const fn axis(self) -> usize {
        self as usize / 2
    }

    /// Whether the step increases that coordinate.
    pub const fn is_forward(self) -> bool {
        self as usize % 2 == 1
    }
}
