//! The 26 steps from a cell to those that touch it.

use std::fmt;

use crate::{Cell, Direction};

/// A step to a cell that shares a face, an edge or a corner. It takes one byte.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(
    /// Two bits for each axis, which hold its offset plus one.
    u8,
);

/// The steps of [`Direction::ALL`].
const STRAIGHT: [u8; 6] = [0b00_01_01, 0b10_01_01, 0b01_00_01, 0b01_10_01, 0b01_01_00, 0b01_01_10];

impl Step {
    /// How much more capacity than it fills [`Step::append`] uses.
    pub const SPARE_ROOM: usize = 32;

    /// The step that adds these to the level, row and column. Each must be -1, 0 or 1, and not
    /// all 0.
    #[inline]
    pub const fn new(offsets: [i8; 3]) -> Option<Self> {
        match offsets {
            [0, 0, 0] => None,
            [level @ -1..=1, row @ -1..=1, column @ -1..=1] => {
                Some(Self(((level + 1) << 4 | (row + 1) << 2 | (column + 1)) as u8))
            }
            _ => None,
        }
    }

    /// The step from one cell to another, if they touch.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let (from, to) = (from.coordinates(), to.coordinates());
        let offset = |axis: usize| (to[axis] as i128 - from[axis] as i128).clamp(-2, 2) as i8;
        Self::new([0, 1, 2].map(offset))
    }

    /// All 26, in the order in which a file lists the cells that they lead to.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).filter_map(|index: i8| Self::new([index / 9 - 1, index / 3 % 3 - 1, index % 3 - 1]))
    }

    /// What the step adds to the level, row and column.
    #[inline]
    pub const fn offsets(self) -> [i8; 3] {
        let bits = self.0 as i8;
        [(bits >> 4) - 1, (bits >> 2 & 3) - 1, (bits & 3) - 1]
    }

    /// The step that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self(0b10_10_10 - self.0)
    }

    /// A number below 64 that no other step has, for a table with an entry for each step.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % 64
    }

    /// How many coordinates the step changes.
    #[inline]
    pub const fn axes(self) -> usize {
        let [level, row, column] = self.offsets();
        (level & 1) as usize + (row & 1) as usize + (column & 1) as usize
    }

    /// The one, two or three directions that the step combines, from the level's to the column's.
    pub fn directions(self) -> impl Iterator<Item = Direction> {
        let moved = (0..3).zip(self.offsets()).filter(|&(_, offset)| offset != 0);
        moved.map(|(axis, offset): (usize, i8)| Direction::ALL[2 * axis + usize::from(offset > 0)])
    }

    /// Its direction, unless it is diagonal.
    #[inline]
    pub fn straight(self) -> Option<Direction> {
        const DIRECTIONS: [Option<Direction>; 64] = {
            let (mut table, mut index) = ([None; 64], 0);
            while index < 6 {
                table[STRAIGHT[index] as usize] = Some(Direction::ALL[index]);
                index += 1;
            }
            table
        };
        DIRECTIONS[self.index()]
    }

    /// Adds `count` of these steps to `steps`. Most runs are short, and one store of a fixed size
    /// writes those faster than a call that fills any length.
    #[inline(always)]
    pub fn append(self, count: usize, steps: &mut Vec<Self>) {
        let length = steps.len() + count;
        steps.extend_from_slice(&[self; Self::SPARE_ROOM]);
        steps.resize(length, self);
    }

    /// Where the step leads. Below 0 it wraps, and so lies outside every grid.
    #[inline(always)]
    pub fn from_cell(self, cell: Cell) -> Cell {
        self.repeated(cell, 1)
    }

    /// Where `count` of these steps in a row lead from `cell`.
    #[inline(always)]
    pub fn repeated(self, cell: Cell, count: usize) -> Cell {
        let [level, row, column] = self.offsets();
        let moved = |at: usize, by: i8| at.wrapping_add_signed(isize::from(by) * count as isize);
        Cell::new(moved(cell.level, level), moved(cell.row, row), moved(cell.column, column))
    }
}

impl From<Direction> for Step {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self(STRAIGHT[direction as usize])
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Step{:?}", self.offsets())
    }
}
