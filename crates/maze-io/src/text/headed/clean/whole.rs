//! A small maze that has arrived whole, as a judge writes it.
//!
//! In a file of thousands, preparing for errors that never come takes longer than reading the rows.
//! Nothing is consumed here until the maze is known to need no message.

use maze_grid::{Maze, Shape};
use solve_input::Source;

use super::band::line_end;
use super::instructions::Instructions;
use super::levels::NarrowMaze;
use crate::text::classes::RUN;

/// A larger maze gains nothing, and may have to be read again.
const MOST_CELLS: u64 = 1 << 15;

/// Reads a header of this many `axes`, clean rows of at most one run with one `S` and one `E`, and
/// the empty lines up to the next header, into `maze`. If the window begins with anything else, it
/// gives `None`, and leaves `maze` in any state.
#[inline]
pub(crate) fn maze(source: &mut Source, axes: usize, maze: &mut Maze) -> Option<()> {
    let mut text = source.window();
    let shape = header(&mut text, axes)?;
    if shape.columns() > RUN || shape.cells() > MOST_CELLS.min(text.len() as u64) {
        return None;
    }
    let mut taken = (0, 0);
    maze.remake(shape, axes, |grid| {
        let NarrowMaze { ends, rest, lines } = Instructions::best().levels(grid, text)?;
        taken = (source.window().len() - rest.len(), 1 + lines);
        rest.first().is_some_and(u8::is_ascii_digit).then_some(ends)
    })?;
    source.consume(taken.0, taken.1);
    Some(())
}

/// Takes a line of small numbers with one space between them.
#[inline]
fn header(text: &mut &[u8], axes: usize) -> Option<Shape> {
    let mut sides = [1; 3];
    for (axis, side) in sides.iter_mut().enumerate().skip(3 - axes) {
        *side = 0;
        while let [digit @ b'0'..=b'9', rest @ ..] = *text
            && *side <= MOST_CELLS
        {
            (*side, *text) = (*side * 10 + u64::from(digit - b'0'), rest);
        }
        let gap = if axis < 2 { text.starts_with(b" ").into() } else { line_end(text, 0) };
        *text = text.get(gap..).filter(|_| gap > 0)?;
    }
    Shape::new(sides[0], sides[1], sides[2]).ok()
}
