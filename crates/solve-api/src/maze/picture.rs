//! What is particular to a maze in a picture: finding its ends, and checking its answers.

use std::sync::Arc;

use maze_grid::{Body, CostRule, Grid, Movement, OutOfMemory, Region, Shape, Terrain};
use maze_io::SourcePicture;
use maze_search::{Navigator, Query, Question};
use solve_input::Diagnostic;

use super::state::NamedPicture;
use super::{Answer, Maze};
use crate::{Control, Error, Length, Task};

/// The name in messages of a picture that came from no input.
pub(super) const UNNAMED: &str = "picture";

impl NamedPicture {
    pub(super) fn new(input: Arc<str>, origin: SourcePicture) -> Box<Self> {
        let unfenced = origin.is_fenced_for_found_ends().then(|| origin.walls());
        Box::new(Self { input, origin, body: None, unfenced })
    }

    pub(super) fn with_given_ends(&self) -> Self {
        Self {
            body: self.body,
            ..*Self::new(Arc::clone(&self.input), self.origin.with_given_ends())
        }
    }

    /// Makes every reading of the picture hold only the floor where `body` fits.
    pub(super) fn fit(&mut self, body: Option<Body>) -> Result<(), OutOfMemory> {
        if let Some(unfenced) = &mut self.unfenced {
            let walls = self.origin.walls();
            *unfenced = body.map_or_else(|| Ok(walls.clone()), |body| body.fit(&walls))?;
        }
        self.body = body;
        Ok(())
    }

    fn confirm(&self, ends: [&Region; 2], answer: &Answer, control: &Control) -> Result<(), Error> {
        if ends.iter().any(|end| end.is_empty()) {
            return Ok(());
        }
        let route = |grid: &Arc<Grid>| {
            let model = maze_grid::Maze::new(Arc::clone(grid), Region::new(), Region::new());
            let model = self.body.map_or_else(|| Ok(model.clone()), |body| body.fit(&model))?;
            let terrain = Terrain::of(&model, Movement::default(), CostRule::Enter);
            let found = Navigator::route_once(terrain, ends, Question::PATH, control)?.found;
            Ok::<_, Error>(found.and_then(|found| found.path))
        };
        let is_trapped = answer.length == Length::Impossible && answer.limit.is_none();
        let refusal = control
            .run(Task::Searching, || self.origin.refusal(ends, is_trapped, control, route))?;
        refusal.map_or(Ok(()), |cause| Err(self.refuse(cause)))
    }

    /// An error that carries a drawing of the walls.
    pub(super) fn refuse(&self, cause: Diagnostic) -> Error {
        let walls = Maze::new(self.origin.walls()).figure_of_walls();
        Error::within(&self.input, cause).shown_by(walls)
    }
}

impl Maze {
    /// The walls in a picture of so many rows and columns, whose pixels are red, green, blue and
    /// alpha, row by row. It has no ends until [`find_ends`](Self::find_ends) gives it some.
    ///
    /// ```
    /// use solve_api::maze::{Maze, Question};
    /// use solve_api::{Control, Length};
    ///
    /// let pixel = |letter| if letter == b'#' { [0, 0, 0, 255] } else { [255; 4] };
    /// let rgba: Vec<u8> = ["#.###", "#...#", "###.#"].concat().bytes().flat_map(pixel).collect();
    /// let control = Control::new();
    /// let maze = Maze::from_pixels(&rgba, [3, 5], &control)?.find_ends([None, None], &control)?;
    /// assert_eq!(maze.solve(Question::LENGTH, &control)?.length, Length::Exactly(4));
    /// # Ok::<(), solve_api::Error>(())
    /// ```
    pub fn from_pixels(
        rgba: &[u8],
        [rows, columns]: [usize; 2],
        control: &Control,
    ) -> Result<Self, Error> {
        let shape = Shape::new(1, rows as u64, columns as u64).map_err(Error::bad_option)?;
        let origin =
            control.run(Task::Reading, || SourcePicture::from_rgba(rgba, shape, control))?;
        let walls = Self::new(origin.walls());
        Ok(Self { origin: Some(NamedPicture::new(UNNAMED.into(), origin)), ..walls })
    }

    /// The maze between the `given` start and exit. One that is `None` is looked for in the picture
    /// that the maze came from; any other maze keeps its own.
    pub fn find_ends(&self, given: [Option<Region>; 2], control: &Control) -> Result<Self, Error> {
        let Some(named) = &self.origin else {
            let model = self.model.with_given_ends(given);
            return Ok(Self { model, ..self.with_ends(Region::new(), Region::new()) });
        };
        let given = given.each_ref().map(Option::as_ref);
        let placed = control.run(Task::Reading, || named.origin.place_ends(given, control));
        let (model, origin) = placed.map_err(|cause| named.refuse(cause))?;
        let origin = Some(NamedPicture::new(Arc::clone(&named.input), origin));
        let mut maze =
            Self { model, origin, unfitted: None, ..self.with_ends(Region::new(), Region::new()) };
        maze.fit_body(named.body)?;
        Ok(maze)
    }

    /// The model on which ends that the caller gives lie. In a picture whose own ends were found,
    /// it has more floor than the maze's own.
    #[inline]
    pub(super) fn model_for_given_ends(&self) -> &maze_grid::Maze {
        self.origin.as_ref().and_then(|named| named.unfenced.as_ref()).unwrap_or(&self.model)
    }

    /// That model before it was fitted to a traveller with a radius, and the traveller.
    pub(super) fn unfitted_for_given_ends(&self) -> Option<Arc<(maze_grid::Maze, Body)>> {
        match self.origin.as_deref() {
            Some(NamedPicture { origin, body: Some(body), unfenced: Some(_), .. }) => {
                Some(Arc::new((origin.walls(), *body)))
            }
            _ => self.unfitted.clone(),
        }
    }

    /// Refuses to measure every place of a picture whose walls are in doubt anywhere.
    pub(super) fn confirm_walls(&self) -> Result<(), Error> {
        let refusal = |named: &NamedPicture| Some(named.refuse(named.origin.refusal_of_field()?));
        self.origin.as_deref().and_then(refusal).map_or(Ok(()), Err)
    }

    /// Refuses an answer that depends on how the maze's picture is read. It is the answer to
    /// `query`, or else between the maze's own ends.
    #[inline]
    pub(super) fn confirm(
        &self,
        query: Option<&Query>,
        answer: &Answer,
        control: &Control,
    ) -> Result<(), Error> {
        match (&self.origin, query) {
            (None, _) => Ok(()),
            (Some(named), None) => named.confirm(self.ends(), answer, control),
            (Some(named), Some(Query { from, to, .. })) => {
                named.with_given_ends().confirm([from, to], answer, control)
            }
        }
    }
}
