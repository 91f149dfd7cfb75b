//! Many starts at once.

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use solve_api::maze::{self, Cell, Region};

use super::ends::{self, End};
use crate::failure::{Outcome, push};

/// Starts that each get a number: a cell in each row, or a list of ends.
#[derive(FromPyObject)]
pub(super) enum Numbered<'py> {
    Cells(PyReadonlyArray2<'py, i64>),
    Ends(Vec<End>),
}

impl Numbered<'_> {
    /// The cells of each start, and `maze` with all of them as its start and with no exit. If there
    /// is none, the maze keeps its own.
    pub(super) fn place(self, maze: &maze::Maze) -> Outcome<(Vec<Region>, maze::Maze)> {
        let (mut each, mut all) = (Vec::new(), Region::new());
        let mut add = |start: Region| {
            all.try_add_region(&start)?;
            push(&mut each, start)
        };
        match self {
            Self::Cells(array) => {
                ends::cells(maze, "starts", &array, false)?.try_for_each(|cell| add(cell?.into()))
            }
            Self::Ends(ends) => ends.into_iter().enumerate().try_for_each(|(number, end)| {
                add(end.region(maze, &format!("starts[{number}]"), false)?)
            }),
        }?;
        let start = (!each.is_empty()).then_some(End::Region(all));
        Ok((each, End::both(maze, (start, Some(End::Region(Region::new()))))?))
    }
}

/// The cell in each row of the argument `name`.
pub(super) fn listed(
    maze: &maze::Maze,
    name: &str,
    array: &PyReadonlyArray2<i64>,
) -> Outcome<Vec<Cell>> {
    let mut cells = Vec::new();
    ends::cells(maze, name, array, false)?.try_for_each(|cell| push(&mut cells, cell?))?;
    Ok(cells)
}
