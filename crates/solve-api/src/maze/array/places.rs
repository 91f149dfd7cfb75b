//! Ends and paths as arrays of coordinates.

use std::array;

use maze_grid::{Cell, Path, Pitch, Region, Step, Zone};
use solve_runtime::memory;

use crate::maze::{Answer, Maze};
use crate::{Error, Length};

impl Maze {
    /// The cell that a [`Selection`](crate::maze::Selection) of these indices names, without the
    /// detour through text. It may be on a game map's water.
    pub fn cell(&self, indices: &[i64]) -> Result<Cell, Error> {
        let is_open = |cell: &Cell| self.is_open(*cell);
        let found = self.place(indices).map(|place| self.grid().cell_at(place)).filter(is_open);
        found.map(Ok).unwrap_or_else(|| {
            let text = indices.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
            let cell = self.region(&text.parse()?)?.single();
            cell.ok_or_else(|| Error::bad_option(format_args!("{text} is not one cell")))
        })
    }

    /// Does as [`cell`](Self::cell), but the cell may be rock.
    pub fn cell_or_rock(&self, indices: &[i64]) -> Result<Cell, Error> {
        self.place(indices)
            .map_or_else(|| self.cell(indices), |place| Ok(self.grid().cell_at(place)))
    }

    /// The places that are floor in `mask`, which has a cell for each place of this maze.
    pub fn region_under(&self, mask: &Self) -> Result<Region, Error> {
        let places = Region::from_mask(mask.grid())?;
        if self.grid().pitch() == Pitch::Cells {
            return Ok(places);
        }
        let mut rooms = Region::new();
        places.cells().try_for_each(|place| rooms.try_add(self.grid().cell_at(place)))?;
        Ok(rooms)
    }

    /// The coordinates of the places to stand among `cells`, one after another.
    pub fn coordinates_of(&self, cells: impl Iterator<Item = Cell>) -> Result<Vec<i64>, Error> {
        let places =
            cells.filter(|&cell| self.is_open(cell)).filter_map(|it| self.grid().place_of(it));
        let mut all = memory::with_capacity(places.size_hint().1.unwrap_or(0).min(1 << 12) * 3)?;
        for place in places {
            memory::reserve(&mut all, 3)?;
            all.extend(place.coordinates()[3 - self.axes()..].iter().map(|&along| along as i64));
        }
        Ok(all)
    }

    /// The coordinates of each place of `path`, one after another.
    pub fn coordinates_along(&self, path: &Path) -> Result<Vec<i64>, Error> {
        fn along<const AXES: usize>(start: Cell, steps: &[Step]) -> Result<Vec<i64>, Error> {
            let mut here: [i64; AXES] =
                array::from_fn(|it| start.coordinates()[3 - AXES + it] as i64);
            let mut all = memory::with_capacity(steps.len() + 1)?;
            all.push(here);
            all.extend(steps.iter().map(|step| {
                here = array::from_fn(|it| here[it] + i64::from(step.offsets()[3 - AXES + it]));
                here
            }));
            Ok(all.into_flattened())
        }
        let start = self.grid().place_of(path.start()).unwrap_or_default();
        if self.axes() == 2 {
            along::<2>(start, path.steps())
        } else {
            along::<3>(start, path.steps())
        }
    }

    /// The reverse of [`coordinates_of`](Self::coordinates_of) for a path of this `length`: the
    /// answer that it is, and the maze with its two ends. A path at any angle also has the `points`
    /// of its line, with a number for each axis.
    pub fn along(
        &self,
        coordinates: &[i64],
        points: Option<&[f64]>,
        length: f64,
    ) -> Result<(Self, Answer), Error> {
        let broken = || Error::bad_option("the cells are not a route through this maze");
        let mut places = coordinates.chunks(self.model.axes()).map(|indices| self.place(indices));
        let first = places.next().flatten().ok_or_else(broken)?;
        let (grid, mut steps, mut last) = (self.grid(), Vec::new(), first);
        for place in places {
            let place = place.ok_or_else(broken)?;
            let step = Step::between(last, place).ok_or_else(broken)?;
            (0..grid.pitch().steps()).try_for_each(|_| memory::push(&mut steps, step))?;
            last = place;
        }
        let [start, exit] = [first, last].map(|place| grid.cell_at(place));
        let position = |point: &[f64]| {
            [0, 1, 2].map(|axis| (axis + point.len()).checked_sub(3).map_or(0.0, |at| point[at]))
        };
        let path =
            match points.map(|points| points.chunks(self.model.axes()).map(position).collect()) {
                Some(points) => {
                    Path::along(maze_grid::Polyline::new(points).ok_or_else(broken)?, grid)?
                }
                None => Path::new(start, steps).counted_in(grid.pitch()),
            };
        let length: Length = self.length_of(length);
        Ok((self.with_ends(start.into(), exit.into()), Answer::new(length, Some(path))))
    }

    /// Whether a person may put an end on `cell`.
    fn is_open(&self, cell: Cell) -> bool {
        matches!(self.model.zone_at(cell), Some(Zone::Land | Zone::Water))
            || self.model_for_given_ends().grid().is_floor(cell)
    }

    /// `None` outside the maze. A negative index counts from the end.
    fn place(&self, indices: &[i64]) -> Option<Cell> {
        let (places, mut place) = (self.grid().places(), [0; 3]);
        let first = match indices.len() {
            3 => 0,
            2 if places.levels() == 1 => 1,
            _ => return None,
        };
        for (axis, &index) in (first..).zip(indices) {
            let wrap = if index < 0 { places.sides()[axis] as i64 } else { 0 };
            place[axis] = usize::try_from(index + wrap).ok()?;
        }
        Some(Cell::from(place)).filter(|&place| places.contains(place))
    }
}
