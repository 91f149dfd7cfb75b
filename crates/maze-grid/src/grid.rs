//! Floor and rock, one bit a cell.

use solve_runtime::memory::Pages;

use crate::tiling::{self, Spot, Tiling};
use crate::{Bounds, Cell, OutOfMemory, Shape};

/// What a move is counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pitch {
    /// Every cell is a place to stand.
    #[default]
    Cells,
    /// Walls are thin, as in `+--+` art: the places to stand are the cells whose
    /// row and column are odd, and a move passes through the doorway between two.
    Rooms,
}

impl Pitch {
    /// The number of cells that one move covers.
    pub const fn steps(self) -> usize {
        match self {
            Self::Cells => 1,
            Self::Rooms => 2,
        }
    }
}

/// Which cells of a box are floor.
#[derive(Clone, Debug)]
pub struct Grid {
    shape: Shape,
    tiling: Tiling,
    pitch: Pitch,
    tiles: Pages<u64>,
}

impl Grid {
    /// A grid of nothing but rock. It takes memory only as floor is added.
    #[inline]
    pub fn solid(shape: Shape) -> Result<Self, OutOfMemory> {
        let tiling = Tiling::new(shape);
        Ok(Self { shape, tiling, pitch: Pitch::Cells, tiles: Pages::new(tiling.tiles())? })
    }

    /// A copy. Unlike [`Clone::clone`], it does not abort if the memory is refused.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(self.with_tiles(self.tiles.try_clone()?))
    }

    /// The size in cells.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether `cell` can be walked on. All is rock outside the grid.
    #[inline(always)]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && {
            let Spot { tile, bit } = self.tiling.spot(cell);
            self.tiles[tile] >> bit & 1 == 1
        }
    }

    /// Whether all the cells of a box are floor. It looks at a tile at a time.
    pub fn is_all_floor(&self, bounds: Bounds) -> bool {
        let tiles = self.tiles();
        self.shape.contains(bounds.last)
            && (self.tiling)
                .try_for_each_tile(bounds, |tile, cells| {
                    (cells & !tiles[tile] == 0).then_some(()).ok_or(())
                })
                .is_ok()
    }

    /// Makes `cell` floor or rock. The posts between rooms stay rock.
    ///
    /// # Panics
    /// If `cell` is outside the grid.
    #[inline]
    pub fn set_floor(&mut self, cell: Cell, floor: bool) {
        assert!(self.shape.contains(cell), "{cell} is outside the grid");
        let post: bool = self.pitch == Pitch::Rooms && (cell.row | cell.column).is_multiple_of(2);
        let Spot { tile, bit } = self.tiling.spot(cell);
        self.tiles[tile] = self.tiles[tile] & !(1 << bit) | u64::from(floor && !post) << bit;
    }

    /// Swaps floor and rock, in a grid whose places are cells.
    pub fn invert(&mut self) {
        let (tiling, sides) = (*self.tiling(), self.shape().sides());
        // The cells of the tile at `index` along `axis` that are not padding.
        let inside = |axis: usize, index: usize| {
            let side = 1 << tiling.log_sides[axis];
            match sides[axis].saturating_sub(index * side).min(side) {
                0 => 0,
                layers => tiling.layers(axis, 0, layers - 1),
            }
        };
        let [levels, rows, columns] = tiling.counts;
        let lines = (0..levels).flat_map(|level| (0..rows).map(move |row| (level, row)));
        for (tiles, (level, row)) in self.tiles_mut().chunks_exact_mut(columns).zip(lines) {
            let line = inside(0, level) & inside(1, row);
            for (column, tile) in tiles.iter_mut().enumerate() {
                *tile ^= line & inside(2, column);
            }
        }
    }

    /// Replaces `floor` with one row: column `c` is bit `c % 64` of word `c / 64`.
    ///
    /// # Panics
    /// If the row is outside the grid.
    pub fn read_row(&self, level: usize, row: usize, floor: &mut Vec<u64>) {
        let first = Cell::new(level, row, 0);
        assert!(self.shape.contains(first), "{first} is outside the grid");
        let Spot { tile, bit } = self.tiling.spot(first);
        let width: usize = 1 << self.tiling.log_sides[2];
        let tiles: &[u64] = &self.tiles[tile..][..self.shape.columns().div_ceil(width)];
        floor.clear();
        floor.extend(tiles.chunks(64 / width).map(|group: &[u64]| {
            let parts = group.iter().map(|tile| tile >> bit & u64::MAX >> (64 - width));
            parts.enumerate().fold(0, |word: u64, (index, part)| word | part << (index * width))
        }));
    }

    /// A vector that [`Grid::read_row`] will not have to grow.
    pub fn row_buffer(&self) -> Result<Vec<u64>, OutOfMemory> {
        solve_runtime::memory::with_capacity(self.shape.columns().div_ceil(64))
    }

    /// Adds floor to one row, given as by [`Grid::read_row`].
    pub(crate) fn add_row(&mut self, level: usize, row: usize, floor: &[u64]) {
        let Spot { tile, bit } = self.tiling.spot(Cell::new(level, row, 0));
        let width: usize = 1 << self.tiling.log_sides[2];
        let mut left: usize = self.shape.columns();
        let tiles: &mut [u64] = &mut self.tiles[tile..][..left.div_ceil(width)];
        for (group, &word) in tiles.chunks_mut(64 / width).zip(floor) {
            let cells: u64 = word & u64::MAX >> 64_usize.saturating_sub(left);
            left = left.saturating_sub(64);
            tiling::deal_word(cells, group, width, bit);
        }
    }

    /// Counts this flat grid in rooms from now on, and makes the posts between them rock.
    ///
    /// # Panics
    /// If the grid has several levels.
    #[must_use]
    pub fn in_rooms(mut self) -> Self {
        assert_eq!(self.shape.levels(), 1, "only a flat grid has rooms");
        self.pitch = Pitch::Rooms;
        for row in (0..self.shape.rows()).step_by(2) {
            for column in (0..self.shape.columns()).step_by(2) {
                self.set_floor(Cell::new(0, row, column), false);
            }
        }
        self
    }

    /// What a move is counted in.
    #[inline]
    pub fn pitch(&self) -> Pitch {
        self.pitch
    }

    /// The size as a person counts it: in cells, or in rooms.
    #[inline]
    pub fn places(&self) -> Shape {
        match self.pitch {
            Pitch::Cells => self.shape,
            Pitch::Rooms => self.shape.rooms(),
        }
    }

    /// The cell that a person means by `place`, one of [`Grid::places`].
    #[inline]
    pub fn cell_at(&self, place: Cell) -> Cell {
        let centre = |index: usize| index.saturating_mul(2).saturating_add(1);
        match self.pitch {
            Pitch::Cells => place,
            Pitch::Rooms => Cell::new(place.level, centre(place.row), centre(place.column)),
        }
    }

    /// The reverse of [`Grid::cell_at`]; `None` for the walls and doorways between rooms.
    #[inline]
    pub fn place_of(&self, cell: Cell) -> Option<Cell> {
        match self.pitch {
            Pitch::Cells => Some(cell),
            Pitch::Rooms => ((cell.row & cell.column) % 2 == 1)
                .then(|| Cell::new(cell.level, cell.row / 2, cell.column / 2)),
        }
    }

    /// Whether `cell` is a place to stand: floor, and no doorway between rooms.
    #[inline(always)]
    pub fn is_place(&self, cell: Cell) -> bool {
        self.is_floor(cell) && self.place_of(cell).is_some()
    }

    /// The number of places to stand.
    pub fn count_places(&self) -> u64 {
        let places = self.places_in_tile();
        self.tiles.iter().map(|floor| u64::from((floor & places).count_ones())).sum()
    }

    /// The cells of any tile that are places to stand if they are floor.
    #[inline]
    pub fn places_in_tile(&self) -> u64 {
        match self.pitch {
            Pitch::Cells => u64::MAX,
            Pitch::Rooms => self.tiling.odd_layers(1) & self.tiling.odd_layers(2),
        }
    }

    /// How the grid is cut into tiles.
    #[inline]
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// The floor of each tile, a bit for each cell.
    #[inline]
    pub fn tiles(&self) -> &[u64] {
        &self.tiles
    }

    /// The tiles, to be written. The caller must leave the padding rock.
    #[inline]
    pub fn tiles_mut(&mut self) -> &mut [u64] {
        &mut self.tiles
    }

    /// A grid like this one whose floor is `tiles`, a part of this one's floor.
    pub fn with_tiles(&self, tiles: Pages<u64>) -> Self {
        Self { tiles, ..*self }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.pitch, self.tiles()) == (other.shape, other.pitch, other.tiles())
    }
}

impl Eq for Grid {}
