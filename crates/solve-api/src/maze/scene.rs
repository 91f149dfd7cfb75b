//! All that a drawing of a maze shows.

use std::io::Write;

use maze_grid::{Cell, GridBuilder, Notation, Path, Pitch, Region, Shape};
use solve_render::{FieldMap, MazeFigure, Terminal, TooLarge, Wave};

use super::{Answer, Catchments, Field, Maze, Question};
use crate::drawing::{MazeScene, Shown, Slice};
use crate::{Control, Error, Figure, ImageFormat, Length};

/// What a drawing shows beside the maze and its answer.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Extras<'a> {
    /// The maze's field, which a still picture shows as a colour map: of a volume, the middle level.
    pub field: Option<&'a Field>,
    /// The nearest start of each place of that field, which gives the colour map its hues.
    pub nearest: Option<&'a Catchments>,
    /// Someone's moves, which are drawn as far as they can be made.
    pub moves: Option<(&'a str, Notation)>,
}

impl Maze {
    /// For a caller that draws a flat `path` itself: the rows and columns of a line through the same
    /// corridors, up to `clearance` cells from rock. There is none if they leave no choice.
    pub fn midline(
        &self,
        path: &Path,
        clearance: f32,
        control: &Control,
    ) -> Result<Option<Vec<[f32; 2]>>, Error> {
        let ease = || solve_render::midline(self.grid(), path, clearance, control);
        Ok(control.run(crate::Task::Drawing, ease)?)
    }

    /// The maze with its path, or with what can be reached if there is none. `answer` must be
    /// this maze's; if it lacks the path, that is searched for now.
    pub fn figure(
        &self,
        answer: &Answer,
        extras: Extras,
        control: &Control,
    ) -> Result<Figure, Error> {
        let path = match (&answer.path, answer.length) {
            (None, Length::Impossible) => None,
            (None, _) => self.solve(Question::PATH, control)?.path,
            (path, _) => path.clone(),
        };
        let finding = match path {
            Some(path) => Shown::Path(path, answer.length),
            None => Shown::Trapped(control.run(crate::Task::Searching, || {
                self.new_navigator().reachable(self.starts(), answer.limit, control)
            })?),
        };
        Ok(Figure::from(MazeScene {
            maze: self.clone(),
            finding,
            closest: answer.closest.as_ref().map(|closest| closest.cell),
            attempt: extras.moves.and_then(|(text, notation)| self.attempt(text, notation, answer)),
            field: extras
                .field
                .map(|field| Slice::of(self, field, extras.nearest, control))
                .transpose()?,
        }))
    }

    /// What was taken for walls, with a scale to read the ends from.
    pub(super) fn figure_of_walls(self) -> Figure {
        let (closest, attempt, field) = Default::default();
        Figure::from(MazeScene { maze: self, finding: Shown::Walls, closest, attempt, field })
    }

    fn attempt(&self, text: &str, notation: Notation, answer: &Answer) -> Option<(Path, String)> {
        let (path, fault) = self.try_path(notation, text)?;
        let fault = fault.or_else(|| {
            let verdict = self.key(answer, notation).ok()?.judge(text);
            verdict.reason().map(|reason| reason.cause().to_owned())
        })?;
        Some((path, fault))
    }
}

impl Slice {
    fn of(
        whole: &Maze,
        field: &Field,
        nearest: Option<&Catchments>,
        control: &Control,
    ) -> Result<Self, Error> {
        let grid = whole.grid();
        let [levels, rows, columns] = grid.shape().sides();
        let level = levels / 2;
        // A doorway takes the colour of the room above it or to its left.
        let place = |index: usize| match grid.pitch() {
            Pitch::Cells => index,
            Pitch::Rooms => index.saturating_sub(1) | 1,
        };
        let distance = |Cell { row, column, .. }: Cell| {
            let room = Cell::new(level, place(row), place(column));
            field.distance(room).filter(|_| grid.is_floor(Cell::new(level, row, column)))
        };
        let shape = Shape::new(1, rows as u64, columns as u64).map_err(Error::bad_option)?;
        let number = |nearest: &Catchments, cell @ Cell { row, column, .. }: Cell| {
            let (room, mut number) = (Cell::new(level, place(row), place(column)), [-1]);
            nearest.read(distance(cell).and(grid.place_of(room))?, &mut number);
            number[0].try_into().ok()
        };
        let map = control.run(crate::Task::Drawing, || {
            let map = FieldMap::sample(shape, distance, control)?;
            nearest
                .into_iter()
                .try_fold(map, |map, it| map.shared_out(shape, |cell| number(it, cell), control))
        })?;
        let title = if nearest.is_some() { "The nearest start" } else { "Distance from the start" };
        let title = title.to_owned();
        if levels == 1 {
            return Ok(Self { maze: whole.model.clone(), map, title });
        }
        let (mut flat, mut floor) = (GridBuilder::new(shape), grid.row_buffer()?);
        for row in 0..rows {
            grid.read_row(level, row, &mut floor);
            flat.push_row(&floor)?;
        }
        let within = |region: &Region| {
            let mut part = Region::new();
            let mut boxes =
                region.boxes().filter(|it| (it.first.level..=it.last.level).contains(&level));
            let flatten = |cell: Cell| Cell { level: 0, ..cell };
            boxes
                .try_for_each(|it| part.try_add_box(flatten(it.first), flatten(it.last)))
                .map(|()| part)
        };
        let maze =
            maze_grid::Maze::new(flat.finish()?, within(whole.starts())?, within(whole.exits())?);
        Ok(Self { maze, map, title: format!("{title}, in level {level} of 0–{}", levels - 1) })
    }
}

impl MazeScene {
    pub(crate) fn text(&self, terminal: Terminal) -> Result<String, TooLarge> {
        self.figure().text(terminal)
    }

    pub(crate) fn write(
        &self,
        format: ImageFormat,
        out: &mut impl Write,
        control: &Control,
    ) -> Result<(), Error> {
        let still = || self.field.as_ref().map_or_else(|| self.figure(), |field| self.map(field));
        Ok(match format {
            ImageFormat::Svg => still().svg(out, control),
            ImageFormat::Png => still().png(out, control),
            ImageFormat::Gif => self.figure().gif(&self.wave(control)?, out, control),
        }?)
    }

    fn figure(&self) -> MazeFigure<'_> {
        let Maze { model, picture, .. } = &self.maze;
        let costs = model.costs();
        let figure = match &self.finding {
            Shown::Path(path, Length::Estimated(length)) => {
                MazeFigure::solved(model, path, Some(*length)).estimated()
            }
            Shown::Path(path, Length::Measured(length)) => {
                MazeFigure::solved(model, path, Some(*length))
            }
            Shown::Path(path, _) => MazeFigure::solved(model, path, None),
            Shown::Trapped(reachable) => MazeFigure::trapped(model, reachable),
            Shown::Walls => {
                MazeFigure::unsearched(model, "What was taken for walls, by row and column").ruled()
            }
        };
        let figure = self.closest.into_iter().fold(figure, MazeFigure::closest);
        let figure = costs.iter().fold(figure, |figure, costs| figure.shaded(costs));
        let figure = self.attempt.iter().fold(figure, |f, (path, fault)| f.attempt(path, fault));
        picture.iter().fold(figure, |figure, picture| figure.over(picture))
    }

    fn map<'a>(&'a self, Slice { maze, map, title }: &'a Slice) -> MazeFigure<'a> {
        match self.finding {
            Shown::Path(..) if self.maze.grid().shape().levels() == 1 => self.figure().mapped(map),
            _ => MazeFigure::unsearched(maze, title).mapped(map),
        }
    }

    fn wave(&self, control: &Control) -> Result<Wave, Error> {
        let (maze, grid) = (&self.maze, self.maze.grid());
        let mut wave = Wave::new(grid.shape())?;
        if !maze.counts_moves() {
            wave.measure_up_to(match self.finding {
                Shown::Path(_, Length::Measured(length) | Length::Estimated(length)) => length,
                _ => maze.new_navigator().field(maze.starts(), None, control)?.farthest(),
            });
        }
        let steps = grid.pitch().steps() as f64;
        maze.new_navigator().spread(maze.starts(), control, |distance, cell| {
            match maze.counts_moves() {
                true => wave.record((distance * steps) as u64, cell),
                false => wave.record_length(distance, cell),
            }
        })?;
        Ok(wave)
    }
}
