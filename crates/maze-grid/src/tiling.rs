//! Where each cell's bit is kept.
//!
//! A grid is cut into boxes of 64 cells, each one `u64`: 4x4x4 in a volume, 8x8
//! when flat, longer where an axis is thin. Tiles, and bits within a tile, are in
//! file order.
//!
//! Where a row or a level spans several tiles, at least one layer of rock pads it.
//! A step off the grid's side therefore needs no test: it lands on the padding of
//! the row or level before.

use crate::{Bounds, Cell, Shape};

/// Multiplying by entry `i` repeats a pattern of `2^i` bits throughout a word.
const REPEAT: [u64; 7] = [
    u64::MAX,
    0x5555_5555_5555_5555,
    0x1111_1111_1111_1111,
    0x0101_0101_0101_0101,
    0x0001_0001_0001_0001,
    0x0000_0001_0000_0001,
    1,
];

/// The position of a cell's bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// The index of the word.
    pub tile: usize,
    /// The index of the bit in it.
    pub bit: u32,
}

/// How a grid of some shape is cut into tiles. Arrays go level, row, column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// The base-2 logarithm of a tile's sides.
    pub log_sides: [u32; 3],
    /// The number of tiles along each axis.
    pub counts: [usize; 3],
}

impl Tiling {
    /// Picks the most cube-like tile that is no thicker than the grid needs.
    #[inline]
    pub fn new(shape: Shape) -> Self {
        let sides: [usize; 3] = shape.sides();
        // Each axis in turn, from the last, doubles while it needs to; the columns take what is left.
        let (mut log_sides, mut left) = ([0; 3], u64::BITS.ilog2());
        for round in 0..u64::BITS.ilog2() {
            for axis in (0..3).rev() {
                let doubles = u32::from(left > 0 && 1 << round < sides[axis]);
                (log_sides[axis], left) = (log_sides[axis] + doubles, left - doubles);
            }
            if left == 0 {
                break;
            }
        }
        log_sides[2] += left;
        let count = |axis: usize| {
            let side = 1 << log_sides[axis];
            let padding = usize::from(axis > 0 && sides[axis] > side);
            (sides[axis] + padding + side - 1) >> log_sides[axis]
        };
        let counts = [count(0), count(1), count(2)];
        Self { log_sides, counts }
    }

    /// The number of tiles, with one of solid rock at the end that stands for all
    /// that is above or below the grid.
    #[inline]
    pub fn tiles(&self) -> usize {
        self.counts.iter().product::<usize>() + 1
    }

    /// How far apart, in words, neighbouring tiles are along each axis.
    #[inline]
    pub fn tile_strides(&self) -> [usize; 3] {
        [self.counts[1] * self.counts[2], self.counts[2], 1]
    }

    /// The base-2 logarithm of how far apart, in bits, neighbouring cells of a tile are.
    #[inline]
    pub fn log_bit_strides(&self) -> [u32; 3] {
        [self.log_sides[1] + self.log_sides[2], self.log_sides[2], 0]
    }

    /// Where `cell` is kept.
    #[inline(always)]
    pub fn spot(&self, Cell { level, row, column }: Cell) -> Spot {
        let ([_, rows, columns], [deep, high, wide]) = (self.counts, self.log_sides);
        let within = |along: usize, log_side: u32| along as u32 & !(u32::MAX << log_side);
        Spot {
            tile: ((level >> deep) * rows + (row >> high)) * columns + (column >> wide),
            bit: (within(level, deep) << high | within(row, high)) << wide | within(column, wide),
        }
    }

    /// Visits each tile that a box within the grid touches, with the cells of the box in that tile.
    #[inline(always)]
    pub fn try_for_each_tile<E>(
        &self,
        Bounds { first, last }: Bounds,
        mut visit: impl FnMut(usize, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let spans = |axis: usize| {
            let (first, last) = (first.coordinates()[axis], last.coordinates()[axis]);
            let log_side = self.log_sides[axis];
            (first >> log_side..(last >> log_side) + 1).map(move |tile| {
                let (origin, end) = (tile << log_side, (1 << log_side) - 1);
                (tile, self.layers(axis, first.saturating_sub(origin), (last - origin).min(end)))
            })
        };
        for (level, in_levels) in spans(0) {
            for (row, in_rows) in spans(1) {
                for (column, in_columns) in spans(2) {
                    let tile = (level * self.counts[1] + row) * self.counts[2] + column;
                    visit(tile, in_levels & in_rows & in_columns)?;
                }
            }
        }
        Ok(())
    }

    /// The cell kept at `spot`.
    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        let row_of_tiles: usize = spot.tile / self.counts[2];
        let tile: [usize; 3] = [
            row_of_tiles / self.counts[1],
            row_of_tiles % self.counts[1],
            spot.tile % self.counts[2],
        ];
        // An array's `map` is not inlined here, which slows a search among many exits.
        let along = |axis: usize| {
            let within: u32 = spot.bit >> self.log_bit_strides()[axis];
            tile[axis] << self.log_sides[axis] | within as usize & ((1 << self.log_sides[axis]) - 1)
        };
        Cell::new(along(0), along(1), along(2))
    }

    /// The cells of a tile whose coordinate along `axis` is from `first` to `last`.
    #[inline(always)]
    pub fn layers(&self, axis: usize, first: usize, last: usize) -> u64 {
        let log_stride = self.log_bit_strides()[axis];
        let run = ((last - first + 1) as u32) << log_stride;
        let cells = u64::MAX >> (u64::BITS - run) << ((first as u32) << log_stride);
        cells * REPEAT[(log_stride + self.log_sides[axis]) as usize]
    }

    /// The cells of a tile whose coordinate along `axis` is odd.
    pub fn odd_layers(&self, axis: usize) -> u64 {
        let layers = (1..1 << self.log_sides[axis]).step_by(2);
        layers.fold(0, |cells, layer| cells | self.layers(axis, layer, layer))
    }
}

/// Deals a run of cells out to the tiles that it crosses, `width` cells to each,
/// starting at bit `offset` of the tile. `tiles` holds at most `64 / width` words.
#[inline(always)]
pub fn deal(cells: u64, tiles: &mut [u64], width: u32, offset: u32) {
    let one_row: u64 = u64::MAX >> (u64::BITS - width);
    for (index, tile) in tiles.iter_mut().enumerate() {
        *tile |= (cells >> (index as u32 * width) & one_row) << offset;
    }
}

/// [`deal`], for up to 64 cells and a width that is not a constant.
#[inline(always)]
pub(crate) fn deal_word(cells: u64, tiles: &mut [u64], width: usize, offset: u32) {
    // Constant lengths let the compiler unroll the two usual widths.
    match (width, tiles.len()) {
        (4, 16) => deal(cells, &mut tiles[..16], 4, offset),
        (8, 8) => deal(cells, &mut tiles[..8], 8, offset),
        _ => deal(cells, tiles, width as u32, offset),
    }
}
