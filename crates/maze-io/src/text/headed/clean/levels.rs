//! The loop that reads a narrow maze in one pass.

use std::hint::select_unpredictable;

use maze_grid::tiling::{Spot, deal};
use maze_grid::{Cell, Grid};

use super::band::line_end;
use crate::text::classes::{Classes, Finder, RUN};

/// What all the levels of a maze held, and the text after them.
pub(super) struct NarrowMaze<'a> {
    pub(super) ends: [Cell; 2],
    pub(super) rest: &'a [u8],
    pub(super) lines: u64,
}

/// Reads every row into `grid`. No branch depends on where the letters are.
#[inline(always)]
pub(super) fn levels<'a>(
    grid: &mut Grid,
    text: &'a [u8],
    finder: impl Finder,
) -> Option<NarrowMaze<'a>> {
    // Constant lengths let the compiler unroll the usual widths.
    match (grid.tiling().log_sides[2], grid.shape().columns()) {
        (2, 5..=8) => rows(grid, text, (4, 2), finder),
        (2, 29..) => rows(grid, text, (4, 8), finder),
        (3, 9..=16) => rows(grid, text, (8, 2), finder),
        (3, 25..) => rows(grid, text, (8, 4), finder),
        (log_width, columns) => {
            rows(grid, text, (1 << log_width, columns.div_ceil(1 << log_width)), finder)
        }
    }
}

/// Does as [`levels`] where a row lies in so many tiles of this width.
#[inline(always)]
fn rows<'a>(
    grid: &mut Grid,
    mut text: &'a [u8],
    (width, crossed): (u32, usize),
    finder: impl Finder,
) -> Option<NarrowMaze<'a>> {
    let ([levels, rows, columns], tiling) = (grid.shape().sides(), *grid.tiling());
    let (in_row, in_level) = (u32::MAX >> (RUN - columns), (width << tiling.log_sides[1]) - 1);
    let (stride, tiles) = (columns + line_end(text, columns), grid.tiles_mut());
    let ending = (*text.get(columns).filter(|_| stride > columns)?, text[stride - 1]);
    // The first rows that hold anything but `#` and `.`: the level, the row and those columns.
    let (mut lettered, mut count) = ([(text, 0, 0, 0); 4], 0);
    let (mut strays, mut lines, mut gaps) = (0, 0, 0);
    for level in 0..levels {
        let Spot { mut tile, bit: first_bit } = tiling.spot(Cell::new(level, 0, 0));
        let mut bit = 0;
        for row in 0..rows {
            let line = text.first_chunk::<{ RUN + 2 }>()?;
            let Classes { dots, hashes } = finder.classes(line.first_chunk()?);
            let others = in_row & !(dots | hashes);
            lettered[count.min(3)] = (text, level as u16, row as u16, others);
            count += usize::from(others != 0);
            strays |= (line[columns] ^ ending.0) | (line[stride - 1] ^ ending.1);
            deal((in_row & !hashes).into(), &mut tiles[tile..][..crossed], width, first_bit + bit);
            (text, bit) = (&text[stride..], (bit + width) & in_level);
            tile += if bit == 0 { tiling.counts[2] } else { 0 };
        }
        lines += rows as u64;
        gaps += usize::from(level + 1 < levels && line_end(text, 0) > 0);
        while let length @ 1.. = line_end(text, 0) {
            (text, lines) = (&text[length..], lines + 1);
        }
    }
    // The two letters are the first of the first such row, and the last of the last.
    let (first, last) = (lettered[0], lettered[usize::from(count > 1)]);
    let letters = first.3.count_ones() + if count > 1 { last.3.count_ones() } else { 0 };
    // Empty lines after only some of the levels may show a header in another order.
    if !(gaps == 0 || gaps + 1 == levels)
        || strays != 0
        || !(1..=2).contains(&count)
        || letters != 2
    {
        return None;
    }
    let letter = |(line, level, row, _): (&[u8], u16, u16, u32), column: u32| {
        (line[column as usize], Cell::new(level.into(), row.into(), column as usize))
    };
    let (one, other) = (letter(first, first.3.trailing_zeros()), letter(last, last.3.ilog2()));
    let (start, exit) = select_unpredictable(one.0 == b'S', (one, other), (other, one));
    ((start.0, exit.0) == (b'S', b'E')).then_some(NarrowMaze {
        ends: [start.1, exit.1],
        rest: text,
        lines,
    })
}
