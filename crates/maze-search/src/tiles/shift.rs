//! One step in one direction, for 64 cells at once.
//!
//! In a tile four cells wide, a step east shifts three columns by one bit, and sends
//! the fourth to the first column of the next tile:
//!
//! ```text
//!  this tile        this tile   next tile
//!   a b c d    ->    . a b c     d . . .
//! ```

use bfs_core::bitwise::{Block, Patch};
use maze_grid::Direction;
use maze_grid::tiling::Tiling;

/// Added to any tile's index, this gives one that is past the last tile.
const OUT_OF_GRID: Block = 1 << 31;

/// The masks and shifts of one direction. Shifts are rotations to the left, so that
/// forward and backward steps are the same code.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shift {
    /// The cells that stay in their tile.
    inner: u64,
    inner_shift: u32,
    face_shift: u32,
    /// What to add, wrapping, to a tile's index.
    stride: Block,
}

impl Shift {
    /// A step in each of `directions`. Where they are constants, this takes few instructions.
    #[inline(always)]
    pub(crate) fn each<const N: usize>(tiling: &Tiling, directions: [Direction; N]) -> [Self; N] {
        let mut shifts = [Self::default(); N];
        for (shift, direction) in shifts.iter_mut().zip(directions) {
            *shift = Self::new(tiling, direction);
        }
        shifts
    }

    #[inline(always)]
    pub(crate) fn new(tiling: &Tiling, direction: Direction) -> Self {
        Self::by(tiling, direction, 1)
    }

    /// A step of one or two `cells`. One of two may wrap around the grid, unless the cell that it
    /// passes is floor.
    #[inline(always)]
    pub(crate) fn by(tiling: &Tiling, direction: Direction, cells: usize) -> Self {
        let axis = direction.axis();
        let side = 1 << tiling.log_sides[axis];
        let cells = cells.min(side);
        let signed = |value: u32| if direction.is_forward() { value } else { value.wrapping_neg() };
        let shift = |cells: usize| signed((cells as u32) << tiling.log_bit_strides()[axis]);
        let face = if direction.is_forward() { side - cells } else { 0 };
        Self {
            inner: !tiling.layers(axis, face, face + cells - 1),
            inner_shift: shift(cells),
            face_shift: shift(side - cells).wrapping_neg(),
            // An axis of a single tile has no padding to stop a step off its end.
            stride: match tiling.counts[axis] {
                1 => OUT_OF_GRID,
                _ => signed(tiling.tile_strides()[axis] as Block),
            },
        }
    }

    /// Where those of `cells` land that stay in their tile.
    #[inline(always)]
    pub(crate) fn within(&self, cells: u64) -> u64 {
        self.rotated(cells & self.inner)
    }

    /// The same, but cells that leave the tile land where no step within it does.
    #[inline(always)]
    pub(crate) fn rotated(&self, cells: u64) -> u64 {
        cells.rotate_left(self.inner_shift)
    }

    /// Where the others land.
    #[inline(always)]
    pub(crate) fn across(&self, from: Patch) -> Patch {
        let states: u64 = (from.states & !self.inner).rotate_left(self.face_shift);
        Patch { states, block: from.block.wrapping_add(self.stride) }
    }

    /// Where a single cell lands.
    #[inline(always)]
    pub(crate) fn of_one(&self, cell: Patch) -> Patch {
        let (states, across): (u64, Patch) = (self.within(cell.states), self.across(cell));
        let block: Block = std::hint::select_unpredictable(states != 0, cell.block, across.block);
        Patch { states: states | across.states, block }
    }

    /// Whether the grid has more than one tile along the step's axis.
    #[inline(always)]
    pub(crate) fn crosses_tiles(&self) -> bool {
        self.stride != OUT_OF_GRID
    }

    /// The tile from which this step crosses into `tile`.
    #[inline(always)]
    pub(crate) fn behind(&self, tile: Block) -> Block {
        tile.wrapping_sub(self.stride)
    }
}
