//! Every place's distance from the starts, as an array or a file.

use std::io::{self, Write};

use maze_grid::{Cell, Step};
use maze_io::{FieldFormat, FieldValue};
use maze_search::Field;
use solve_runtime::threads;

use super::Maze;
use super::search::check_limit;
use crate::{Control, Error, ErrorKind, Task};

/// Where a field is to be put: an entry for each place, in row-major order.
#[derive(Debug)]
#[non_exhaustive]
pub enum FieldArray<'a> {
    /// For a maze that [counts moves](Maze::counts_moves). It gets -1 where unreached.
    Moves(&'a mut [i32]),
    /// For any other. It gets infinity where unreached.
    Lengths(&'a mut [f32]),
}

impl Maze {
    /// Measures the distance from the starts to every place, or to those within `limit`. The maze
    /// needs no exit.
    pub fn field(&self, limit: Option<f64>, control: &Control) -> Result<Field, Error> {
        check_limit(limit)?;
        self.confirm_walls()?;
        control.run(Task::Searching, || {
            Ok(self.new_navigator().field(self.starts(), limit, control)?)
        })
    }

    /// For each place in row-major order, the first step of a shortest route to the exits. There is
    /// none at an exit, or where no exit can be reached within `limit`. The maze needs no start.
    pub fn flow(&self, limit: Option<f64>, control: &Control) -> Result<Vec<Option<Step>>, Error> {
        self.refuse_any_angle("a flow field")?;
        check_limit(limit)?;
        self.confirm_walls()?;
        control
            .run(Task::Searching, || Ok(self.new_navigator().flow(self.exits(), limit, control)?))
    }

    /// Puts a field of this maze in an array of the right type and length.
    pub fn fill_field(
        &self,
        field: &Field,
        array: FieldArray,
        control: &Control,
    ) -> Result<(), Error> {
        self.refuse_what_cannot_be_held(field)?;
        match (array, self.counts_moves()) {
            (FieldArray::Moves(array), true) => {
                self.fill_rows(array, |first, row| field.read_moves(first, row), control)
            }
            (FieldArray::Lengths(array), false) => {
                self.fill_rows(array, |first, row| field.read_lengths(first, row), control)
            }
            _ => Err(Error::bad_option("the array is of the wrong type for this maze's field")),
        }
    }

    /// Writes a file of what [`fill_field`](Self::fill_field) gives, without holding that in memory.
    pub fn write_field(
        &self,
        field: &Field,
        format: FieldFormat,
        out: impl Write + Send,
        control: &Control,
    ) -> Result<(), Error> {
        self.refuse_what_cannot_be_held(field)?;
        match self.counts_moves() {
            true => {
                self.write_array(format, out, |first, row| field.read_moves(first, row), control)
            }
            false => {
                self.write_array(format, out, |first, row| field.read_lengths(first, row), control)
            }
        }
    }

    /// Writes an `i32` or an `f32` for each place, with `read` giving a part of a row at a time.
    pub(super) fn write_array<T: FieldValue>(
        &self,
        format: FieldFormat,
        out: impl Write + Send,
        read: impl FnMut(Cell, &mut [T]) + Send,
        control: &Control,
    ) -> Result<(), Error> {
        let (out, cell_size) =
            (Counted { out, control }, (self.rules.movement.spacing, self.unit()));
        control.run(Task::Writing, || {
            let written = maze_io::write_field(out, format, &self.model, cell_size, read);
            written.map_err(|error| control.check().map_or_else(Error::from, |()| error.into()))
        })
    }

    /// Fails if a distance is too large for the field's type, or so small that it would be 0.
    fn refuse_what_cannot_be_held(&self, field: &Field) -> Result<(), Error> {
        let (most, kind) = match self.counts_moves() {
            true => (i32::MAX.into(), "int32"),
            false => (f32::MAX.into(), "float32"),
        };
        let Some(misfit) = field.misfit(f32::MIN_POSITIVE.into()..=most) else { return Ok(()) };
        let fault = if misfit > most { "large" } else { "small" };
        let cause = format!("a distance of {misfit:.3e} is too {fault} for a field of {kind}");
        Err(Error::new(ErrorKind::Syntax, cause))
    }

    /// Fills an array that has an entry for each place, with `read` giving a row at a time.
    pub(super) fn fill_rows<T: Send>(
        &self,
        array: &mut [T],
        read: impl Fn(Cell, &mut [T]) + Sync,
        control: &Control,
    ) -> Result<(), Error> {
        /// Enough cells to be worth a thread, and few enough to be done in a millisecond.
        const BAND_CELLS: usize = 1 << 18;
        let places = self.grid().places();
        if array.len() as u64 != places.cells() {
            return Err(Error::bad_option(
                "the array is of the wrong length for this maze's field",
            ));
        }
        let [_, rows, columns] = places.sides();
        let band_rows = BAND_CELLS.div_ceil(columns);
        let fill_band = |(band, values): (usize, &mut [T])| {
            for (index, row) in (band * band_rows..).zip(values.chunks_mut(columns)) {
                read(Cell::new(index / rows, index % rows, 0), row);
            }
            Ok(control.advance(values.len())?)
        };
        control.run(Task::Writing, || match array.len() {
            ..=BAND_CELLS => fill_band((0, array)),
            _ => {
                threads::try_for_each(array.chunks_mut(band_rows * columns).enumerate(), fill_band)
            }
        })
    }
}

/// A writer that reports its bytes, and fails once the control is stopped.
struct Counted<'a, W> {
    out: W,
    control: &'a Control,
}

impl<W: Write> Write for Counted<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.control.advance(bytes.len())?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
