//! Sets of cells, for the two ends of a route.

mod store;

use std::sync::Arc;

use crate::bitmap::Bitmap;
use crate::{Bounds, Cell, Grid, OutOfMemory, Shape};
use store::Boxes;

/// A set of cells. A whole face of a volume is one entry, and scattered cells take at most about
/// a bit for each cell of the grid that they lie in. Clones share that memory.
///
/// A region may cover rock, doorways between rooms, or cells outside the grid.
/// Only its places to stand count as starts or exits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    earlier: Option<Arc<Boxes>>,
    /// Kept apart, so that a region of one box allocates nothing.
    latest: Option<Bounds>,
}

impl Region {
    /// The region of no cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cells that are floor in `mask`.
    pub fn from_mask(mask: &Grid) -> Result<Self, OutOfMemory> {
        let mut store = Boxes::of_floor(mask)?;
        let latest = store.listed.pop();
        Ok(Self { earlier: (store != Boxes::default()).then(|| Arc::new(store)), latest })
    }

    /// Adds one cell.
    ///
    /// # Panics
    /// If memory is refused; [`Region::try_add`] reports that.
    pub fn add(&mut self, cell: Cell) {
        self.try_add(cell).expect("a region needs memory");
    }

    /// Adds the box with these two opposite corners, both included.
    ///
    /// # Panics
    /// If memory is refused; [`Region::try_add_box`] reports that.
    pub fn add_box(&mut self, corner: Cell, opposite: Cell) {
        self.try_add_box(corner, opposite).expect("a region needs memory");
    }

    /// Adds one cell, unless memory is refused.
    #[inline]
    pub fn try_add(&mut self, cell: Cell) -> Result<(), OutOfMemory> {
        match &mut self.latest {
            Some(run)
                if run.is_run()
                    && (run.last.level, run.last.row) == (cell.level, cell.row)
                    && cell.column.checked_sub(1) == Some(run.last.column) =>
            {
                run.last = cell;
                Ok(())
            }
            _ => self.push(cell.into()),
        }
    }

    /// For each cell and word, adds the cells that are as far along its row as the word's set bits.
    #[inline]
    pub fn try_add_bits(
        &mut self,
        words: impl IntoIterator<Item = (Cell, u64)>,
    ) -> Result<(), OutOfMemory> {
        let mut store = self.earlier.as_mut().and_then(Arc::get_mut);
        for (first, cells) in words {
            if !store.as_mut().map_or(Ok(false), |store| store.add_packed(first, cells))? {
                let bits = 0..(u64::BITS - cells.leading_zeros()) as usize;
                for bit in bits.filter(|bit| cells >> bit & 1 == 1) {
                    self.try_add(Cell { column: first.column + bit, ..first })?;
                }
                store = self.earlier.as_mut().and_then(Arc::get_mut);
            }
        }
        Ok(())
    }

    /// Adds the box with these two opposite corners, both included, unless memory is refused.
    pub fn try_add_box(&mut self, corner: Cell, opposite: Cell) -> Result<(), OutOfMemory> {
        self.push(Bounds::between(corner, opposite))
    }

    /// Adds the cells of `other`.
    pub fn try_add_region(&mut self, other: &Self) -> Result<(), OutOfMemory> {
        if self.is_empty() {
            self.clone_from(other);
            return Ok(());
        }
        other.boxes().try_for_each(|bounds| self.push(bounds))
    }

    fn push(&mut self, bounds: Bounds) -> Result<(), OutOfMemory> {
        if let Some(latest) = self.latest {
            let earlier = self.earlier.get_or_insert_default();
            if Arc::strong_count(earlier) > 1 {
                *earlier = Arc::new(earlier.try_clone()?);
            }
            Arc::get_mut(earlier).expect("a shared store was just copied").add(latest)?;
        }
        self.latest = Some(bounds);
        Ok(())
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.latest.is_none() && self.earlier.is_none()
    }

    /// The only cell, if there is exactly one.
    #[inline(always)]
    pub fn single(&self) -> Option<Cell> {
        match (&self.earlier, &self.latest) {
            (None, Some(only)) => (only.first == only.last).then_some(only.first),
            _ => self.repeated_cell(),
        }
    }

    /// The cell that every box consists of, if there is one.
    #[cold]
    fn repeated_cell(&self) -> Option<Cell> {
        let cell = self.boxes().next()?.first;
        self.boxes().all(|bounds| bounds == cell.into()).then_some(cell)
    }

    /// Whether `cell` is in the region.
    pub fn contains(&self, cell: Cell) -> bool {
        self.packed().is_some_and(|bitmap| bitmap.contains(cell))
            || self.listed().any(|bounds| bounds.contains(cell))
    }

    /// The boxes that make up the region. They may overlap.
    pub fn boxes(&self) -> impl Iterator<Item = Bounds> + '_ {
        self.packed().into_iter().flat_map(Bitmap::runs).chain(self.listed())
    }

    #[inline]
    fn packed(&self) -> Option<&Bitmap> {
        self.earlier.as_ref()?.packed.as_ref()
    }

    /// Whether there are so many separate cells that they are kept as bits.
    #[inline]
    pub fn is_packed(&self) -> bool {
        self.packed().is_some()
    }

    /// The part that is kept as bits, if any, as the floor of a grid of this shape.
    #[inline]
    pub fn packed_as_grid(&self, shape: Shape) -> Result<Option<Grid>, OutOfMemory> {
        self.packed().map(|bitmap| bitmap.to_grid(shape)).transpose()
    }

    /// The same part, as the index and the cells of each tile that holds any.
    #[inline]
    pub fn for_each_packed_tile(
        &self,
        shape: Shape,
        visit: impl FnMut(usize, u64) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        self.packed().map_or(Ok(()), |bitmap| bitmap.for_each_tile(shape, visit))
    }

    /// The boxes that [`Region::packed_as_grid`] leaves out.
    #[inline]
    pub fn listed(&self) -> impl Iterator<Item = Bounds> + '_ {
        let earlier = self.earlier.as_ref().map_or(&[][..], |store| &store.listed);
        earlier.iter().copied().chain(self.latest)
    }

    /// The cells, box by box. One that is in two boxes comes twice.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.boxes().flat_map(Bounds::cells)
    }

    /// The parts of the [`boxes`](Self::boxes) that lie inside a grid of this shape.
    pub fn boxes_within(&self, shape: Shape) -> impl Iterator<Item = Bounds> + '_ {
        self.boxes().filter_map(move |bounds| bounds.clipped(shape))
    }
}

impl From<Cell> for Region {
    #[inline]
    fn from(cell: Cell) -> Self {
        Bounds::from(cell).into()
    }
}

impl From<Bounds> for Region {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self { earlier: None, latest: Some(bounds) }
    }
}

impl FromIterator<Cell> for Region {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut region = Self::new();
        cells.into_iter().for_each(|cell| region.add(cell));
        region
    }
}
