//! Cells named by their coordinates.

use std::fmt;
use std::str::FromStr;

use maze_grid::{Cell, Grid, Maze, Pitch, Region, Shape};
use solve_input::{Diagnostic, bad_option, plural, quote};

use super::world::{self, WORLD};

/// A cell or a box of cells: `LEVEL,ROW,COLUMN` or `ROW,COLUMN`, from 0.
///
/// As in NumPy, `-1` is the last index, `:` a whole axis, and `2:5` the indices 2, 3 and 4.
/// With [`Options::world`](crate::Options::world) it is a point, `X,Y`.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection(Vec<AxisChoice>, MayBeRock);

type MayBeRock = bool;

#[derive(Clone, Copy, Debug, PartialEq)]
enum AxisChoice {
    /// A number that is not written as a whole one, and so can only be a coordinate of a point.
    Real(f64),
    One(i64),
    Slice(Option<i64>, Option<i64>),
}

impl AxisChoice {
    /// The first and last index on an axis of this length, if there are any.
    fn on(self, length: usize) -> Option<(usize, usize)> {
        let length = length as i64;
        let absolute = |index: i64| if index < 0 { index + length } else { index };
        let (start, end): (i64, i64) = match self {
            Self::Real(_) => return None,
            Self::One(index) => (absolute(index), absolute(index).saturating_add(1)),
            Self::Slice(start, end) => {
                (start.map_or(0, absolute).max(0), end.map_or(length, absolute).min(length))
            }
        };
        (0 <= start && start < end && end <= length).then(|| (start as usize, end as usize - 1))
    }
}

impl Selection {
    /// The cells that this names in `grid`. A single cell on a wall is an error.
    pub fn region(&self, grid: &Grid) -> Result<Region, Diagnostic> {
        if let Some(AxisChoice::Real(real)) =
            self.0.iter().find(|it| matches!(it, AxisChoice::Real(_)))
        {
            let help = format!("{}; for a map's own x,y, give {WORLD}", self.convention());
            return Err(
                bad_option(format!("{self} holds {real:?}, which is not an index")).with_help(help)
            );
        }
        let places: Shape = grid.places();
        let indices: [AxisChoice; 3] = match self.0[..] {
            [level, row, column] => [level, row, column],
            [row, column] if places.levels() == 1 => [AxisChoice::One(0), row, column],
            _ => {
                let levels: usize = places.levels();
                let cause = format!("{self} has no level, but the maze has {levels} levels");
                return Err(bad_option(cause).with_help("write LEVEL,ROW,COLUMN"));
            }
        };
        let (mut first, mut last): ([usize; 3], [usize; 3]) = ([0; 3], [0; 3]);
        for (axis, noun) in ["level", "row", "column"].into_iter().enumerate() {
            let length: usize = places.sides()[axis];
            (first[axis], last[axis]) = indices[axis].on(length).ok_or_else(|| {
                let count: String = plural(length as u64, noun);
                let unit: &str = if grid.pitch() == Pitch::Rooms { " of rooms" } else { "" };
                bad_option(format!("{self} is outside the maze, which has {count}{unit}"))
                    .with_help(self.convention())
            })?;
        }
        let mut region = Region::new();
        region.add_box(grid.cell_at(Cell::from(first)), grid.cell_at(Cell::from(last)));
        // A face of solid rock is a fair question, whose answer is that there is no way.
        if !self.1 && self.is_one_cell() && region.single().is_some_and(|cell| !grid.is_floor(cell))
        {
            return Err(bad_option(format!("{self} is a wall")).with_help(self.convention()));
        }
        Ok(region)
    }

    /// The cell that holds this selection, taken as a point in the coordinates of `maze`.
    pub fn in_cells(&self, maze: &Maze) -> Result<Self, Diagnostic> {
        let coordinates = self.0.iter().map(|index| match *index {
            AxisChoice::Real(real) => Some(real),
            AxisChoice::One(whole) => Some(whole as f64),
            AxisChoice::Slice(..) => None,
        });
        let [Some(x), Some(y)] = coordinates.collect::<Vec<_>>()[..] else {
            return Err(bad_option(format!("{self} is no point; with {WORLD}, write X,Y")));
        };
        let cell = if self.1 { world::cell_at } else { world::end_at }(maze, [x, y])?;
        Ok(Self([cell.row, cell.column].map(|index| AxisChoice::One(index as i64)).into(), self.1))
    }

    /// The same selection, which may be a single cell on a wall if `may_be_rock`.
    #[must_use]
    pub fn or_rock(self, may_be_rock: bool) -> Self {
        Self(self.0, may_be_rock)
    }

    pub(crate) fn has_level(&self) -> bool {
        self.0.len() == 3
    }

    fn is_one_cell(&self) -> bool {
        self.0.iter().all(|index| matches!(index, AxisChoice::One(_)))
    }

    fn convention(&self) -> String {
        let order: &str = if self.has_level() { "LEVEL,ROW,COLUMN" } else { "ROW,COLUMN" };
        format!("the order is {order}, counted from 0; -1 is the last")
    }
}

impl FromStr for Selection {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        const FORM: &str = "write ROW,COLUMN or LEVEL,ROW,COLUMN, such as 0,-1 or 0,:,:";
        let number = |text: &str| {
            let not_index = |_| bad_option(format!("{} is not an index; {FORM}", quote(text)));
            text.trim().parse::<i64>().map_err(not_index)
        };
        let bound = |text: &str| (!text.trim().is_empty()).then(|| number(text)).transpose();
        let index = |text: &str| match text.split_once(':') {
            Some((start, end)) => Ok(AxisChoice::Slice(bound(start)?, bound(end)?)),
            None => number(text).map(AxisChoice::One).or_else(|error| {
                text.trim()
                    .parse()
                    .ok()
                    .filter(|real: &f64| real.is_finite())
                    .map(AxisChoice::Real)
                    .ok_or(error)
            }),
        };
        let inner: &str = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        match inner.split(',').count() {
            2 | 3 => inner
                .split(',')
                .map(index)
                .collect::<Result<_, _>>()
                .map(|indices| Self(indices, false)),
            count => {
                Err(bad_option(format!("found {}; {FORM}", plural(count as u64, "coordinate"))))
            }
        }
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = |bound: Option<i64>| bound.map(|index| index.to_string()).unwrap_or_default();
        let parts = self.0.iter().map(|index| match *index {
            AxisChoice::Real(real) => format!("{real:?}"),
            AxisChoice::One(index) => index.to_string(),
            AxisChoice::Slice(start, end) => format!("{}:{}", bound(start), bound(end)),
        });
        formatter.write_str(&parts.collect::<Vec<String>>().join(","))
    }
}
