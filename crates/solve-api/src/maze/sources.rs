//! Many starts at once: which is nearest to each place, and how far each is from many exits.

use std::io::Write;

use maze_grid::{Cell, Region};
use maze_io::{FieldFormat, Selection};
use maze_search::{Catchments, Field, Query, Question};
use solve_runtime::memory;

use super::Maze;
use super::search::check_limit;
use crate::{Control, Error, Task};

impl Maze {
    /// The cells of each of the starts that the maze was read with, as [`nearest`](Self::nearest)
    /// takes them.
    pub fn regions(&self, from: &[Selection]) -> Result<Vec<Region>, Error> {
        let region = |start: &Selection| match self.model.world() {
            Some(_) => self.region(&start.in_cells(&self.model)?),
            None => self.region(start),
        };
        from.iter().map(region).collect()
    }

    /// Finds which start is nearest to each place of this maze's `field`. Of two that are as near,
    /// the earlier counts. At any angle the result is an estimate, as the field is.
    ///
    /// `starts` are numbered from 0, and together must be the maze's own. If there are none, the
    /// maze's own count as one.
    pub fn nearest(
        &self,
        field: &Field,
        starts: &[Region],
        control: &Control,
    ) -> Result<Catchments, Error> {
        let starts = if starts.is_empty() { std::slice::from_ref(self.starts()) } else { starts };
        control.run(Task::Searching, || Ok(Catchments::new(field, starts, control)?))
    }

    /// Puts the number of the nearest start in an array that has an entry for each place, in
    /// row-major order. A place that is not reached gets -1.
    pub fn fill_nearest(
        &self,
        nearest: &Catchments,
        array: &mut [i32],
        control: &Control,
    ) -> Result<(), Error> {
        self.fill_rows(array, |first, row| nearest.read(first, row), control)
    }

    /// Writes a file of what [`fill_nearest`](Self::fill_nearest) gives.
    pub fn write_nearest(
        &self,
        nearest: &Catchments,
        format: FieldFormat,
        out: impl Write + Send,
        control: &Control,
    ) -> Result<(), Error> {
        self.write_array(format, out, |first, row| nearest.read(first, row), control)
    }

    /// The distance from each of `starts` to each of `exits`, a row for each start. It is infinite
    /// where there is no route within `limit`.
    pub fn matrix(
        &self,
        [starts, exits]: [&[Cell]; 2],
        limit: Option<f64>,
        control: &Control,
    ) -> Result<Vec<f64>, Error> {
        check_limit(limit)?;
        self.confirm_walls()?;
        if !self.terrain().has_exact_lines() {
            let measure = || Ok(self.navigator().matrix([starts, exits], limit, control)?);
            return control.run(Task::Searching, measure);
        }
        // A field at any angle is an estimate, but here each pair has an exact answer.
        let mut table = memory::with_capacity(starts.len().saturating_mul(exits.len()))?;
        let pairs =
            starts.iter().flat_map(|&from| exits.iter().map(move |&to| Query::new(from, to)));
        self.solve_queries(pairs, Question { limit, ..Question::LENGTH }, control, |solved| {
            table.push(solved.answer.length.value().unwrap_or(f64::INFINITY));
            Ok::<_, Error>(())
        })?;
        Ok(table)
    }
}
