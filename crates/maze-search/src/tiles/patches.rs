//! Cells and regions as patches, and back.

use bfs_core::bitwise::{Block, Patch, Wave};
use maze_grid::tiling::{Spot, Tiling};
use maze_grid::{Cell, Grid, OutOfMemory, Region};

/// Adds every place to stand in `region` to the wave's sources.
pub(crate) fn add_sources(
    wave: &mut Wave,
    grid: &Grid,
    region: &Region,
) -> Result<(), OutOfMemory> {
    for_each_patch(grid, region, |patch| wave.add_sources(patch))
}

/// Hands over the places to stand in `region`. Patches may overlap, or be empty.
#[inline]
pub(crate) fn for_each_patch(
    grid: &Grid,
    region: &Region,
    mut visit: impl FnMut(Patch) -> Result<(), OutOfMemory>,
) -> Result<(), OutOfMemory> {
    let (tiling, floor, places) = (grid.tiling(), grid.tiles(), grid.places_in_tile());
    let mut visit = |tile: usize, cells: u64| {
        visit(Patch { states: cells & places & floor[tile], block: tile as Block })
    };
    // Tile by tile, so that a queue holds one patch for all of a tile's sources.
    region.for_each_packed_tile(grid.shape(), &mut visit)?;
    for bounds in region.listed().filter(|it| grid.shape().contains(it.first)) {
        if bounds.first == bounds.last {
            let Spot { tile, bit } = tiling.spot(bounds.first);
            visit(tile, 1 << bit)?;
        } else if let Some(inside) = bounds.clipped(grid.shape()) {
            tiling.try_for_each_tile(inside, &mut visit)?;
        }
    }
    Ok(())
}

/// The cells of a patch, in file order.
pub(crate) fn cells(tiling: &Tiling, patch: Patch) -> impl Iterator<Item = Cell> {
    let origin: Cell = tiling.cell(Spot { tile: patch.block as usize, bit: 0 });
    patch.bits().map(move |bit: u32| {
        let offset: Cell = tiling.cell(Spot { tile: 0, bit });
        Cell::new(
            origin.level + offset.level,
            origin.row + offset.row,
            origin.column + offset.column,
        )
    })
}
