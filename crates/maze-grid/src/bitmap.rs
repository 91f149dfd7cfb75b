//! Cells at one bit each, in file order with no padding, in a box that can grow.

use std::iter;
use std::ops::Range;

use crate::tiling::{Tiling, deal_word};
use crate::{Bounds, Cell, Grid, OutOfMemory, Shape};

/// A set of cells within a shape.
#[derive(Debug, PartialEq, Eq)]
pub struct Bitmap {
    shape: Shape,
    words: Vec<u64>,
}

impl Bitmap {
    /// No cells.
    pub fn new(shape: Shape) -> Result<Self, OutOfMemory> {
        Ok(Self { shape, words: solve_runtime::memory::filled(0, words_for(shape))? })
    }

    /// The floor of `grid`.
    pub fn of_floor(grid: &Grid) -> Result<Self, OutOfMemory> {
        let mut bitmap = Self::new(grid.shape())?;
        bitmap.add_floor(grid, Cell::default())?;
        Ok(bitmap)
    }

    /// Adds the floor of `grid`, with its first cell at `origin`. All of it must lie inside.
    pub fn add_floor(&mut self, grid: &Grid, origin: Cell) -> Result<(), OutOfMemory> {
        let mut floor = grid.row_buffer()?;
        for first in grid.shape().row_starts() {
            grid.read_row(first.level, first.row, &mut floor);
            let start = self.index(origin) + self.index(first);
            for (&word, offset) in floor.iter().zip((0..).step_by(64)) {
                self.add_word(start + offset, word);
            }
        }
        Ok(())
    }

    /// A grid of this shape whose floor is the cells that lie inside it.
    pub(crate) fn to_grid(&self, shape: Shape) -> Result<Grid, OutOfMemory> {
        let mut grid = Grid::solid(shape)?;
        let tiles = grid.tiles_mut();
        self.for_each_tile(shape, |tile, cells| {
            tiles[tile] = cells;
            Ok(())
        })?;
        Ok(grid)
    }

    /// Hands over the cells that lie inside a grid of this shape, with the index of their tile.
    pub(crate) fn for_each_tile(
        &self,
        shape: Shape,
        mut visit: impl FnMut(usize, u64) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let tiling = Tiling::new(shape);
        let [depth, height, width] = tiling.log_sides.map(|log| 1_usize << log);
        let mut tiles = solve_runtime::memory::filled(0, tiling.counts[2])?;
        for band in 0..tiling.counts[0] * tiling.counts[1] {
            let (level, row) = (band / tiling.counts[1] * depth, band % tiling.counts[1] * height);
            let rows =
                (0..depth * height).map(|i| Cell::new(level + i / height, row + i % height, 0));
            for first in rows.filter(|&it| shape.contains(it) && self.shape.contains(it)) {
                let (bit, groups) = (tiling.spot(first).bit, tiles.chunks_mut(64 / width));
                for ((word, group), at) in self.row(first).zip(groups).zip((0..).step_by(64)) {
                    let cells = word & low_bits(shape.columns().saturating_sub(at));
                    if cells != 0 {
                        deal_word(cells, group, width, bit);
                    }
                }
            }
            for (cells, tile) in tiles.iter_mut().zip(band * tiling.counts[2]..) {
                if *cells != 0 {
                    visit(tile, std::mem::take(cells))?;
                }
            }
        }
        Ok(())
    }

    /// A copy, unless its memory is refused.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            shape: self.shape,
            words: solve_runtime::memory::collect(self.words.iter().copied())?,
        })
    }

    /// The box that the cells lie in.
    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How many cells [`Bitmap::grow`] would have to write.
    pub(crate) fn cost_to_grow(&self, shape: Shape) -> u64 {
        shape.cells() - if self.is_start_of(shape) { self.shape.cells() } else { 0 }
    }

    /// Whether every cell has the same index in the larger `shape`.
    fn is_start_of(&self, shape: Shape) -> bool {
        let [levels, rows, columns] = self.shape.sides();
        (columns == shape.columns() || levels * rows == 1) && (rows == shape.rows() || levels == 1)
    }

    /// Takes on a shape that is nowhere smaller.
    pub(crate) fn grow(&mut self, shape: Shape) -> Result<(), OutOfMemory> {
        if self.is_start_of(shape) {
            let more = words_for(shape) - self.words.len();
            solve_runtime::memory::reserve(&mut self.words, more)?;
            self.words.resize(words_for(shape), 0);
            self.shape = shape;
            return Ok(());
        }
        let mut grown = Self::new(shape)?;
        for first in self.shape.row_starts() {
            let start = grown.index(first);
            for (word, offset) in self.row(first).zip((0..).step_by(64)) {
                grown.add_word(start + offset, word);
            }
        }
        *self = grown;
        Ok(())
    }

    /// Adds a part of one row, which must be inside.
    pub fn add_run(&mut self, Bounds { first, last }: Bounds) {
        let Range { start, end } = self.index(first)..self.index(last) + 1;
        for index in (start..end).step_by(64) {
            self.add_word(index, low_bits(end - index));
        }
    }

    /// Adds cells of one row, which must be inside: bit 0 is `first`.
    #[inline]
    pub(crate) fn add_bits(&mut self, first: Cell, cells: u64) {
        self.add_word(self.index(first), cells);
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && self.word_at(self.index(cell)) & 1 == 1
    }

    /// The longest runs of cells within rows, in file order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Bounds> + '_ {
        let [_, rows, columns] = self.shape.sides();
        let mut next = 0;
        iter::from_fn(move || {
            let start = self.find(true, next..self.shape.cells() as usize)?;
            let first = Cell::new(start / columns / rows, start / columns % rows, start % columns);
            let row_end = start - first.column + columns;
            next = self.find(false, start..row_end).unwrap_or(row_end);
            let last = Cell { column: first.column + (next - start - 1), ..first };
            Some(Bounds { first, last })
        })
    }

    fn find(&self, wanted: bool, within: Range<usize>) -> Option<usize> {
        let flip = if wanted { 0 } else { u64::MAX };
        let found = within.clone().step_by(64).find_map(|index| {
            let word = self.word_at(index) ^ flip;
            (word != 0).then(|| index + word.trailing_zeros() as usize)
        });
        found.filter(|index| within.contains(index))
    }

    fn row(&self, first: Cell) -> impl Iterator<Item = u64> {
        let (start, columns) = (self.index(first), self.shape.columns());
        (0..columns).step_by(64).map(move |at| self.word_at(start + at) & low_bits(columns - at))
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        self.shape.index(cell)
    }

    /// The 64 cells from the one that comes at `index` in the file.
    #[inline]
    pub fn word_at(&self, index: usize) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(self.words[index / 64 + next]));
        ((high << 64 | low) >> (index % 64)) as u64
    }

    #[inline]
    fn add_word(&mut self, index: usize, word: u64) {
        let shifted = u128::from(word) << (index % 64);
        self.words[index / 64] |= shifted as u64;
        self.words[index / 64 + 1] |= (shifted >> 64) as u64;
    }
}

/// Scans of the bits by their index, which is their cell's place in file order.
impl Bitmap {
    /// The bits, 64 to a word. A spare word follows the last cell.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The same words, to be written.
    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Whether the bit at `index` is set.
    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// Sets or clears the bit at `index`.
    #[inline(always)]
    pub fn put(&mut self, index: usize, is_set: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_set) << (index % 64);
    }

    /// The 64 bits from `index` on, with zeros for those that lie outside.
    #[inline(always)]
    pub fn word_near(&self, index: isize) -> u64 {
        let at = |word: isize| u128::from(self.words.get(word as usize).copied().unwrap_or(0));
        ((at((index >> 6) + 1) << 64 | at(index >> 6)) >> (index & 63)) as u64
    }

    /// The index of the next set bit after `index`. There must be one.
    #[inline(always)]
    pub fn first_after(&self, index: usize) -> usize {
        let mut word = (index + 1) / 64;
        let mut bits = self.words[word] & u64::MAX << ((index + 1) % 64);
        while bits == 0 {
            word += 1;
            bits = self.words[word];
        }
        64 * word + bits.trailing_zeros() as usize
    }

    /// The index of the last set bit before `index`. There must be one.
    #[inline(always)]
    pub fn last_before(&self, index: usize) -> usize {
        let mut word = (index - 1) / 64;
        let mut bits = self.words[word] & u64::MAX >> (63 - (index - 1) % 64);
        while bits == 0 {
            word -= 1;
            bits = self.words[word];
        }
        64 * word + bits.ilog2() as usize
    }

    /// Visits the index of each set bit from `first` to `last`.
    #[inline(always)]
    pub fn visit_ones(&self, first: usize, last: usize, mut visit: impl FnMut(usize)) {
        let mut wanted = u64::MAX << (first % 64);
        for word in first / 64..last / 64 + 1 {
            let mut bits = self.words[word] & wanted;
            bits &= if word == last / 64 { u64::MAX >> (63 - last % 64) } else { u64::MAX };
            wanted = u64::MAX;
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    /// The indices of the set bits, in order.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        self.words.iter().enumerate().flat_map(|(word, &bits)| {
            let rests = iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
            let rests = rests.take_while(|&rest| rest != 0);
            rests.map(move |rest| 64 * word + rest.trailing_zeros() as usize)
        })
    }

    /// The flat bitmap whose rows are the columns of this flat one.
    pub fn transposed(&self) -> Result<Self, OutOfMemory> {
        self.strided(self.shape.columns())
    }

    /// The flat bitmap whose row `i` holds the bits `i`, `i + columns` and so on of this one.
    pub fn strided(&self, columns: usize) -> Result<Self, OutOfMemory> {
        let rows = (self.shape.cells() as usize).div_ceil(columns);
        let shape = Shape::new(1, columns as u64, rows as u64);
        let mut turned =
            Self::new(shape.or(Err(OutOfMemory::for_array::<u64>(self.words.len())))?)?;
        for top in (0..rows).step_by(64) {
            for left in (0..columns).step_by(64) {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(top..rows) {
                    *word = self.word_near((row * columns + left).cast_signed());
                }
                transpose(&mut block);
                for (word, column) in block.into_iter().zip(left..columns) {
                    turned.add_word(column * rows + top, word);
                }
            }
        }
        Ok(turned)
    }
}

/// Swaps the two quarters off the diagonal, then does so within each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for square in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}

/// With one to spare, so that 64 bits can be read from any cell.
fn words_for(shape: Shape) -> usize {
    shape.cells().div_ceil(64) as usize + 1
}

#[inline]
fn low_bits(count: usize) -> u64 {
    u64::MAX.unbounded_shr(64_usize.saturating_sub(count) as u32)
}
