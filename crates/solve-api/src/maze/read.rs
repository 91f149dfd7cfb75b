//! Mazes from bytes.

use std::sync::Arc;

use maze_grid::CellSize;
use maze_io::{Case, Stack};
use solve_input::{Diagnostic, PassedOver, Source};
use solve_runtime::Control as Pool;

use super::state::NamedPicture;
use super::{Coordinates, Maze, ReadOptions, Rules};
use crate::input::{Cases, Parser, Readings};
use crate::length::Decimal;
use crate::{Control, Error, Feed, Input};

/// The mazes of some inputs, in order, whatever their formats. It ends after the first error.
pub struct Reader {
    cases: Cases<maze_io::Reader>,
    pool: Pool,
    rules: Option<Rules>,
    /// Until the volume has been given out, if the inputs are its levels.
    stack: Option<Stack>,
    /// Whether a maze that lacks an end is given out all the same.
    keeps_refused: bool,
    refusal: Option<Error>,
}

impl Parser for maze_io::Reader {
    type Case = Case;
    type Options = ReadOptions;

    fn new(source: Source, options: ReadOptions) -> Self {
        Self::new(source, options)
    }

    #[inline]
    fn is_ready(&mut self) -> bool {
        Self::is_ready(self)
    }

    fn reading(&self) -> (&str, &PassedOver) {
        (self.format(), self.passed_over())
    }

    fn describe(case: &Case) -> String {
        let grid = case.maze.grid();
        let sides = grid.places().sides().map(|side| side.to_string());
        let mut text = sides[3 - case.maze.axes()..].join("x");
        for (word, end) in [("from", case.maze.starts()), ("to", case.maze.exits())] {
            let Some(cell) = end.cells().next() else { continue };
            let place = Coordinates::of(&case.maze, grid.place_of(cell).unwrap_or(cell));
            let others = if end.single().is_some() { "" } else { " and others" };
            text += &format!(" {word} {place}{others}");
        }
        if let Some(CellSize::Uniform { sizes, unit }) = case.maze.cell_size() {
            let sizes =
                sizes.map(|size| Decimal(size).to_string())[3 - case.maze.axes()..].join("x");
            text += format!("; cells of {sizes} {}", unit.as_deref().unwrap_or("")).trim_end();
        }
        text
    }
}

impl Reader {
    /// Opens and reads nothing until a maze is asked for.
    pub fn new(inputs: Vec<Input>, options: &ReadOptions, control: &Control) -> Self {
        let (stack, keeps_refused) =
            (options.stack.then(|| Stack::new(options)), options.keep_refused);
        let mut options = stack.as_ref().map_or_else(|| options.clone(), Stack::slice_options);
        options.keep_refused = (keeps_refused || options.keep_picture) && stack.is_none();
        options.has_several_inputs = inputs.len() > 1;
        let (cases, pool) = (Cases::new(inputs, options, control), control.clone());
        Self { cases, pool, rules: None, stack, keeps_refused, refusal: None }
    }

    /// The name of the input that the latest maze came from.
    pub fn input(&self) -> &str {
        self.cases.name()
    }

    /// What the inputs have been taken for.
    pub fn readings(&self) -> Readings {
        self.cases.readings()
    }

    /// With [`ReadOptions::keep_refused`], why the first maze that lacked an end did so.
    pub fn refusal(&self) -> Option<&Error> {
        self.refusal.as_ref()
    }

    /// Whether the next maze can be had without waiting on a pipe or a terminal.
    pub fn is_ready(&mut self) -> bool {
        self.pool.enter(|| self.cases.is_ready())
    }

    /// Puts each maze under these rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules: (rules != Rules::default()).then_some(rules), ..self }
    }

    fn read_levels(&mut self, mut stack: Stack) -> Result<Maze, Error> {
        while let Some(slice) = self.pool.enter(|| self.cases.next()).transpose()? {
            let input = Arc::clone(self.cases.name());
            stack.push(slice).map_err(|error| self.cases.end_with(Error::within(&input, error)))?;
        }
        let mut case = stack.finish()?;
        case.refusal.take_if(|_| !self.keeps_refused).map_or(Ok(()), Err)?;
        self.adopt(case)
    }

    fn adopt(&mut self, case: Case) -> Result<Maze, Error> {
        let Case { maze, picture, mut refusal, .. } = case;
        if let Some(kept) = refusal.take_if(|_| self.keeps_refused && picture.is_none()) {
            self.refusal.get_or_insert_with(|| Error::within(self.cases.name(), kept));
        }
        let origin = picture.map(|origin| NamedPicture::new(Arc::clone(self.cases.name()), origin));
        if let Some(refusal) = refusal {
            return Err(self.cases.end_with(match origin {
                Some(origin) => origin.refuse(refusal),
                None => Error::within(self.cases.name(), refusal),
            }));
        }
        let picture = origin.as_ref().and_then(|named| named.origin.png().cloned());
        self.put_under_rules(Maze { picture, origin, ..Maze::new(maze) })
    }

    #[inline]
    fn put_under_rules(&mut self, maze: Maze) -> Result<Maze, Error> {
        let fitted = match &self.rules {
            Some(rules) => maze.with_rules(rules),
            None if maze.model.cell_size().is_some() => maze.with_rules(&Rules::default()),
            None => return Ok(maze),
        };
        fitted.map_err(|error| self.cases.end_with(error.about(self.cases.name())))
    }
}

impl Iterator for Reader {
    type Item = Result<Maze, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(stack) = self.stack.take() {
            return Some(self.read_levels(stack));
        }
        let mut model = maze_grid::Maze::default();
        if self.cases.next_by(|parser| parser.read_if_clean(&mut model)).is_some() {
            return Some(self.put_under_rules(Maze::new(model)));
        }
        Some(self.pool.enter(|| self.cases.next())?.and_then(|case| self.adopt(case)))
    }
}

impl Feed<Maze> for Reader {
    #[inline]
    fn next_case(&mut self) -> Option<Result<Maze, Error>> {
        self.next()
    }

    #[inline]
    fn replace_case(&mut self, maze: &mut Maze) -> Option<Result<(), Error>> {
        // Mazes that one text gives under the default rules differ in nothing but their models.
        let is_alike = self.rules.is_none() && maze.navigator.0.get().is_none();
        if is_alike && self.cases.next_by(|parser| parser.read_if_clean(&mut maze.model)).is_some()
        {
            return Some(Ok(()));
        }
        Some(self.next()?.map(|next| *maze = next))
    }

    #[inline]
    fn is_ready(&mut self) -> bool {
        Self::is_ready(self)
    }
}

impl Maze {
    /// Reads an input that holds exactly one maze. A [`Reader`] takes any number.
    pub fn read(input: Input, options: &ReadOptions, control: &Control) -> Result<Self, Error> {
        let mut reader = Reader::new(vec![input], options, control);
        let cause = match (reader.next().transpose()?, reader.next().transpose()?) {
            (Some(maze), None) => return Ok(maze),
            (Some(_), Some(_)) => "the input holds more than one maze",
            (None, _) => "the input holds no maze",
        };
        Err(Error::within(reader.cases.name(), Diagnostic::new(cause)))
    }
}
