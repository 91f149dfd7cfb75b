//! A maze, and what can be asked of it.

pub(crate) mod ends;
mod handle;
mod make;
mod queries;
mod sources;
mod way;

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, PoisonError};

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray2, PyReadwriteArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyTuple};
use solve_api::maze::{
    self, Answer, Edit, Extras, FieldArray, FieldFormat, GeoJson, Notation, Query, Question,
};
use solve_api::{Control, Error, OutOfMemory};

use self::ends::{End, Ends, Part, Region, plain_cell};
pub(crate) use self::handle::Maze;
use self::sources::{Numbered, listed};
use self::way::{Cells, GivenRoute, PyWay, Way, rows};
use crate::arguments::{Judged, Source, choice, judged};
use crate::call::{Span, Threads, call, call_often};
use crate::failure::{Failure, Outcome};
use crate::figure::Figure;

#[derive(FromPyObject)]
enum FieldOut {
    Moves(Py<PyArray1<i32>>),
    Lengths(Py<PyArray1<f32>>),
}

impl FieldOut {
    fn fill(&self, maze: &maze::Maze, field: &maze::Field, control: &Control) -> Outcome<()> {
        Python::attach(|py| {
            let fill =
                |array: FieldArray| Ok(py.detach(|| maze.fill_field(field, array, control))?);
            match self {
                Self::Moves(out) => {
                    fill(FieldArray::Moves(out.bind(py).readwrite().as_slice_mut()?))
                }
                Self::Lengths(out) => {
                    fill(FieldArray::Lengths(out.bind(py).readwrite().as_slice_mut()?))
                }
            }
        })
    }
}

/// Whether a path is wanted, whether it is to have the fewest turns, and the limit.
type Wanted = (bool, bool, Option<f64>);

fn question((path, fewest_turns, limit): Wanted) -> Question {
    Question { path, fewest_turns, limit, ..Question::LENGTH }
}

/// Answers one of many queries.
fn ask(
    py: Python,
    maze: Arc<maze::Maze>,
    query: Query,
    question: Question,
    threads: Threads,
) -> Outcome<Option<Way>> {
    let cells = maze.grid().shape().cells();
    let answer = call_often(py, cells, threads, move |control| {
        maze.solve_query(&query, question, control).map(|answer| Way::of(&maze, &answer))
    });
    answer?
}

#[pymethods]
impl Maze {
    #[staticmethod]
    fn from_array(
        py: Python,
        pieces: [Py<PyIterator>; 2],
        layout: make::Layout,
        wall: Option<&str>,
        has_costs: bool,
    ) -> Outcome<Self> {
        make::from_array(py, pieces, layout, wall, has_costs).map(Self::from)
    }

    #[staticmethod]
    fn read(
        py: Python,
        sources: Vec<Source>,
        reading: make::Reading,
    ) -> Outcome<(Vec<Self>, Option<String>)> {
        let (mazes, lack) = make::read(py, sources, &reading)?;
        Ok((mazes.into_iter().map(Self::from).collect(), lack))
    }

    #[staticmethod]
    fn generate(py: Python, sides: Vec<u64>, kind: &str, seed: u64) -> Outcome<Self> {
        make::generate(py, &sides, kind, seed).map(Self::from)
    }

    #[staticmethod]
    fn unpack(py: Python, packed: &[u8]) -> Outcome<Self> {
        Ok(py.detach(|| maze::Maze::unpack(packed))?.into())
    }

    fn pack<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyBytes>> {
        make::pack(py, &self.maze())
    }

    fn with_rules(&self, moves: make::Moves, cost_rule: Option<&str>) -> Outcome<Self> {
        let rules = moves.rules(cost_rule)?;
        Ok(Self::new(maze::Maze::clone(&self.maze()).with_rules(&rules)?, rules))
    }

    fn is_scenario(&self, queries: Source) -> Outcome<bool> {
        Ok(self.maze().read_queries(queries.input(), &Control::new())?.is_scenario())
    }

    fn transform(&self) -> Outcome<[f64; 6]> {
        Ok(self.maze().georeference()?.transform)
    }

    fn cell_at(&self, x: f64, y: f64) -> Outcome<(usize, usize)> {
        Ok(self.maze().cell_at(x, y).map(|cell| (cell.row, cell.column))?)
    }

    fn unit(&self) -> Option<String> {
        self.maze().unit().map(str::to_owned)
    }

    fn write_field(
        &self,
        py: Python,
        ends: Ends,
        path: PathBuf,
        limit: Option<f64>,
        threads: Threads,
    ) -> Outcome<()> {
        let maze = End::both(&self.maze(), ends)?;
        let format = FieldFormat::of_path(&path)
            .ok_or_else(|| Failure::value("path must end in .npy or .tif"))?;
        call(py, Span::Long, threads, move |control| {
            let field = maze.field(limit, control)?;
            let file = File::create(path).map_err(Error::from)?;
            Ok(maze.write_field(&field, format, file, control)?)
        })
    }

    fn geojson(&self, routes: Vec<Option<GivenRoute>>) -> Outcome<Vec<u8>> {
        let (maze, mut collection, mut text) = (self.maze(), GeoJson::default(), Vec::new());
        for route in routes {
            let route = route.map(|route| route.through(&maze)).transpose()?;
            collection.add(&maze, route.as_ref().map(|(_, answer)| answer))?;
        }
        collection.write(&mut text)?;
        Ok(text)
    }

    fn sides(&self) -> Vec<usize> {
        self.maze().sides()
    }

    fn grid_sides(&self) -> [usize; 3] {
        self.maze().grid().shape().sides()
    }

    fn counts_moves(&self) -> bool {
        self.maze().counts_moves()
    }

    fn has_costs(&self) -> bool {
        self.maze().has_costs()
    }

    fn fill_floor(&self, py: Python, mut floor: PyReadwriteArray1<bool>) -> Outcome<()> {
        let floor = floor.as_slice_mut()?;
        let maze = self.maze();
        Ok(py.detach(|| maze.fill_floor(floor))?)
    }

    fn has_ends(&self) -> (bool, bool) {
        (!self.maze().starts().is_empty(), !self.maze().exits().is_empty())
    }

    fn own_end<'py>(&self, py: Python<'py>, is_exit: bool) -> Outcome<Cells<'py>> {
        let maze = self.maze();
        let end = if is_exit { maze.exits() } else { maze.starts() };
        Ok(rows(&maze, maze.coordinates_of(end.cells())?).into_pyarray(py))
    }

    fn cells<'py>(&self, py: Python<'py>, end: End) -> Outcome<Cells<'py>> {
        let maze = self.maze();
        let region = end.region(&maze, "cells", true)?;
        Ok(rows(&maze, maze.coordinates_of(region.cells())?).into_pyarray(py))
    }

    fn region(
        &self,
        py: Python,
        name: &str,
        parts: Vec<Part>,
        may_be_rock: bool,
    ) -> Outcome<Region> {
        Region::new(py, &self.maze(), name, &parts, may_be_rock)
    }

    fn copy(&self) -> Self {
        Self::new(maze::Maze::clone(&self.maze()), self.rules.clone())
    }

    fn set(&self, cells: End, floor: Option<bool>, cost: Option<f64>) -> Outcome<()> {
        let cells = cells.region(&self.maze(), "cells", true)?;
        let mut current = self.current.write().unwrap_or_else(PoisonError::into_inner);
        Ok(Arc::make_mut(&mut current).set(&cells, Edit { floor, cost })?)
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        ends: Ends,
        wanted: Wanted,
        threads: Threads,
    ) -> Outcome<PyWay<'py>> {
        let (maze, question) = (self.maze(), question(wanted));
        let way = if let Some(query) = End::query(&maze, &ends) {
            ask(py, maze, query, question, threads)?
        } else {
            let maze = End::both(&maze, ends)?;
            call(py, self.span(), threads, move |control| {
                Way::of(&maze, &maze.solve(question, control)?)
            })?
        };
        Ok(Way::to_python(way, py))
    }

    /// Does as `route` for two cells that are tuples of ints, and gives `False` for other tuples.
    fn route_between<'py>(
        &self,
        start: &Bound<'py, PyTuple>,
        exit: &Bound<'py, PyTuple>,
        wants_path: bool,
        threads: Threads,
    ) -> Outcome<Bound<'py, PyAny>> {
        let (py, maze) = (start.py(), self.maze());
        let Some((start, exit)) = plain_cell(&maze, start).zip(plain_cell(&maze, exit)) else {
            return Ok(false.into_bound_py_any(py)?);
        };
        let way =
            ask(py, maze, Query::new(start, exit), question((wants_path, false, None)), threads)?;
        Ok(Way::to_python(way, py).into_bound_py_any(py)?)
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        queries: queries::Given,
        limit: Option<f64>,
        threads: Threads,
    ) -> Outcome<Bound<'py, PyArray1<f64>>> {
        let length = |_: &_, answer: &Answer| Ok(answer.length.value().unwrap_or(f64::INFINITY));
        let lengths = queries.answer(py, self, question((false, false, limit)), threads, length)?;
        Ok(PyArray1::from_vec(py, lengths))
    }

    fn routes<'py>(
        &self,
        py: Python<'py>,
        queries: queries::Given,
        wanted: Wanted,
        threads: Threads,
    ) -> Outcome<Vec<PyWay<'py>>> {
        let ways = queries.answer(py, self, question(wanted), threads, Way::of)?;
        Ok(ways.into_iter().map(|way| Way::to_python(way, py)).collect())
    }

    fn within<'py>(
        &self,
        py: Python<'py>,
        start: Option<End>,
        limit: f64,
        threads: Threads,
    ) -> Outcome<(Cells<'py>, Bound<'py, PyArray1<f64>>)> {
        let maze = self.maze();
        let starts = start.map_or_else(
            || Ok(maze.starts().clone()),
            |start| start.region(&maze, "start", false),
        )?;
        let (cells, distances) =
            call_often(py, maze.grid().shape().cells(), threads, move |control| {
                let found = maze.within(&starts, limit, control)?;
                let cells = rows(&maze, maze.coordinates_of(found.iter().map(|&(cell, _)| cell))?);
                // The distances take the memory of the pairs.
                Ok((cells, found.into_iter().map(|(_, distance)| distance).collect::<Vec<_>>()))
            })?;
        Ok((cells.into_pyarray(py), distances.into_pyarray(py)))
    }

    fn fill_field(
        &self,
        py: Python,
        ends: Ends,
        out: FieldOut,
        limit: Option<f64>,
        threads: Threads,
    ) -> Outcome<()> {
        let maze = End::both(&self.maze(), ends)?;
        call(py, self.span(), threads, move |control| {
            out.fill(&maze, &maze.field(limit, control)?, control)
        })
    }

    fn fill_nearest(
        &self,
        py: Python,
        starts: Numbered,
        out: (Py<PyArray1<i32>>, FieldOut),
        limit: Option<f64>,
        threads: Threads,
    ) -> Outcome<()> {
        let ((starts, maze), (numbers, distances)) = (starts.place(&self.maze())?, out);
        call(py, self.span(), threads, move |control| {
            let field = maze.field(limit, control)?;
            distances.fill(&maze, &field, control)?;
            let nearest = maze.nearest(&field, &starts, control)?;
            Python::attach(|py| {
                let mut numbers = numbers.bind(py).readwrite();
                let numbers = numbers.as_slice_mut()?;
                Ok(py.detach(|| maze.fill_nearest(&nearest, numbers, control))?)
            })
        })
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray2<i64>,
        exits: PyReadonlyArray2<i64>,
        limit: Option<f64>,
        threads: Threads,
    ) -> Outcome<Bound<'py, PyArray1<f64>>> {
        let maze = self.maze();
        let (starts, exits) = (listed(&maze, "starts", &starts)?, listed(&maze, "exits", &exits)?);
        let table = call(py, Span::Long, threads, move |control| {
            Ok(maze.matrix([&starts, &exits], limit, control)?)
        })?;
        Ok(table.into_pyarray(py))
    }

    fn flow<'py>(
        &self,
        py: Python<'py>,
        exit: Option<End>,
        limit: Option<f64>,
        threads: Threads,
    ) -> Outcome<Bound<'py, PyArray1<i8>>> {
        let maze = self.maze();
        let exits = exit
            .map_or_else(|| Ok(maze.exits().clone()), |exit| exit.region(&maze, "exit", false))?;
        // On a game map, a start at the exit picks the zone that the exit is in.
        let maze = maze.with_ends(exits.clone(), exits);
        let offsets = call(py, self.span(), threads, move |control| {
            let (steps, axes, mut all) = (maze.flow(limit, control)?, maze.axes(), Vec::new());
            let count = steps.len() * axes;
            all.try_reserve_exact(count).map_err(|_| OutOfMemory::for_array::<i8>(count))?;
            for step in steps {
                all.extend(step.map_or([0; 3], maze::Step::offsets).into_iter().skip(3 - axes));
            }
            Ok(all)
        })?;
        Ok(offsets.into_pyarray(py))
    }

    fn across<'py>(
        &self,
        py: Python<'py>,
        axis: usize,
        wants_path: bool,
        threads: Threads,
    ) -> Outcome<(PyWay<'py>, Option<f64>, u64, u64)> {
        let mut rules = self.rules.clone();
        rules.across = Some(axis);
        let maze = maze::Maze::clone(&self.maze()).with_rules(&rules)?;
        let question = if wants_path { Question::PATH } else { Question::LENGTH };
        let (way, crossing) = call(py, self.span(), threads, move |control| {
            let answer = maze.solve(question, control)?;
            Ok((Way::of(&maze, &answer)?, answer.crossing.expect("the rules ask for a crossing")))
        })?;
        Ok((Way::to_python(way, py), crossing.tortuosity, crossing.reached, crossing.floor))
    }

    fn closest<'py>(
        &self,
        py: Python<'py>,
        ends: Ends,
        threads: Threads,
    ) -> Outcome<Option<(u64, PyWay<'py>)>> {
        let (maze, (start, exit)) = (self.maze(), ends);
        let exit =
            exit.map(|exit| exit.region(&maze, "exit", true).map(End::Region)).transpose()?;
        let maze = End::both(&maze, (start, exit))?;
        let found = call(py, self.span(), threads, move |control| {
            let closest =
                maze.solve(Question { closest: true, ..Question::PATH }, control)?.closest;
            let way = |found: &maze::Found| Way::new(&maze, found.length, found.path.as_ref());
            closest.map(|closest| Ok((closest.gap, way(&closest.way)?))).transpose()
        })?;
        Ok(found.map(|(gap, way)| (gap, Way::to_python(Some(way), py))))
    }

    fn check(&self, py: Python, ends: Ends, answer: String, notation: &str) -> Outcome<Judged> {
        let maze = End::both(&self.maze(), ends)?;
        let notation = choice("notation", notation, Notation::NAMES)?;
        call(py, self.span(), Threads::default(), move |control| {
            let truth = maze.solve(Question::LENGTH, control)?;
            Ok(judged(&maze.key(&truth, notation)?.judge(&answer)))
        })
    }

    fn figure(
        &self,
        py: Python,
        ends: Ends,
        has_field: bool,
        moves: Option<String>,
        notation: &str,
    ) -> Outcome<Figure> {
        let maze = End::both(&self.maze(), ends)?;
        let notation = choice("notation", notation, Notation::NAMES)?;
        call(py, self.span(), Threads::default(), move |control| {
            let mut question = Question::PATH;
            question.closest = true;
            let answer = maze.solve(question, control)?;
            let field = has_field.then(|| maze.field(None, control)).transpose()?;
            let mut extras = Extras::default();
            extras.field = field.as_ref();
            extras.moves = moves.as_deref().map(|moves| (moves, notation));
            Ok(maze.figure(&answer, extras, control)?.into())
        })
    }

    fn figure_of_nearest(&self, py: Python, starts: Numbered) -> Outcome<Figure> {
        let (starts, maze) = starts.place(&self.maze())?;
        call(py, self.span(), Threads::default(), move |control| {
            let field = maze.field(None, control)?;
            let (nearest, mut extras) =
                (maze.nearest(&field, &starts, control)?, Extras::default());
            (extras.field, extras.nearest) = (Some(&field), Some(&nearest));
            Ok(maze.figure(&maze.solve(Question::PATH, control)?, extras, control)?.into())
        })
    }

    fn figure_along(&self, py: Python, route: GivenRoute) -> Outcome<Figure> {
        let (maze, answer) = route.through(&self.maze())?;
        call(py, Span::Brief, Threads::default(), move |control| {
            Ok(maze.figure(&answer, Extras::default(), control)?.into())
        })
    }

    fn write_path(&self, route: GivenRoute, notation: &str) -> Outcome<String> {
        let notation = choice("notation", notation, Notation::NAMES)?;
        let (maze, answer) = route.through(&self.maze())?;
        let path = answer.path.expect("the answer was made of a path");
        Ok(maze.written(&path, notation)?.to_string())
    }
}
