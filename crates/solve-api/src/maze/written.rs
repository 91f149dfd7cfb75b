//! A path as text: letters, with commas between diagonal moves, or the coordinates of its places
//! or its bends.

use std::fmt;
use std::sync::OnceLock;

use maze_grid::{Cell, Notation, Path, Step};
use serde::{Serialize, Serializer};
use solve_input::{Setting, quote};

use super::lines::{WrittenPoint, read_points};
use super::{Coordinates, Maze};
use crate::Error;

/// A path in a notation. It serializes as a string, or as an array of places.
#[derive(Clone, Copy, Debug)]
pub struct Written<'a> {
    maze: &'a Maze,
    path: &'a Path,
    notation: Notation,
}

/// Moves as someone wrote them.
pub(super) struct GivenMoves {
    /// The place where they begin, if they say.
    pub(super) start: Option<Cell>,
    /// Repeats are kept as counts, so any count is cheap.
    runs: Vec<(Step, u64)>,
}

impl Maze {
    /// `path` as text. Fails if the notation cannot write every move of this maze.
    pub fn written<'a>(&'a self, path: &'a Path, notation: Notation) -> Result<Written<'a>, Error> {
        self.admit(notation).map(|()| Written { maze: self, path, notation })
    }

    pub(super) fn admit(&self, notation: Notation) -> Result<(), Error> {
        if notation == Notation::Udlr && self.rules.movement.any_angle {
            let [udlr, any_angle] =
                [Setting::new("notation").with("udlr"), Setting::new("any-angle")];
            return Err(Error::bad_option(format_args!(
                "with {any_angle} a path is a list of points, which {udlr} cannot write"
            )));
        } else if notation == Notation::Udlr && self.grid().shape().levels() > 1 {
            let udlr = Setting::new("notation").with("udlr");
            return Err(Error::bad_option(format_args!(
                "this maze has several levels, and {udlr} is for flat mazes; use compass"
            )));
        }
        Ok(())
    }

    /// Reads what [`Written`] writes, in either case and with repeat counts.
    pub(super) fn read_moves(&self, notation: Notation, text: &str) -> Result<GivenMoves, String> {
        if notation == Notation::Cells {
            return self.read_places(text);
        }
        let letters = |text: &str| notation.parse(text).map_err(|error| error.to_string());
        let straight = letters(text)?.into_iter().map(|(way, count)| (way.into(), count)).collect();
        let words = || text.split([',', ' ', '\t']).filter(|word| !word.is_empty());
        let as_one_move = |word: &str| {
            let (mut offsets, mut count) = ([0; 3], 1);
            for (way, repeats) in letters(word).ok()? {
                let is_new = offsets[way.axis()] == 0 && count == 1;
                offsets[way.axis()] = is_new.then_some(if way.is_forward() { 1 } else { -1 })?;
                count = repeats;
            }
            Some((Step::new(offsets)?, count))
        };
        let combined = words().map(|word| as_one_move(word).ok_or(word));
        let runs = match self.has_diagonals().then(|| combined.collect()) {
            Some(Ok(runs)) => runs,
            Some(Err(word)) if words().count() > 1 => {
                return Err(format!("{} is not one move", quote(word)));
            }
            _ => straight,
        };
        Ok(GivenMoves { start: None, runs })
    }

    fn read_cells_at_points(&self, text: &str) -> Result<Vec<[usize; 3]>, String> {
        let (points, _) = read_points(&self.model, text, |word| word.parse().ok())?;
        let cell =
            |[_, x, y]: [f64; 3]| self.cell_at(x, y).or(Err(format!("{x},{y} is off the map")));
        points.into_iter().map(|point| cell(point).map(Cell::coordinates)).collect()
    }

    fn read_places(&self, text: &str) -> Result<GivenMoves, String> {
        let (points, axes) = match self.model.world() {
            Some(_) => (self.read_cells_at_points(text)?, 2),
            None => read_points(&self.model, text, |word| word.parse().ok())?,
        };
        let places = || points.iter().copied().map(Cell::from);
        let step = |(from, to): (Cell, Cell)| {
            let [here, there] = [from, to].map(|place| match self.model.world() {
                Some(_) => Coordinates::of(&self.model, place),
                None => Coordinates::new(place, axes),
            });
            let step = Step::between(from, to).map(|step| (step, 1));
            step.ok_or_else(|| format!("{there} is not next to {here}"))
        };
        let runs = places().zip(places().skip(1)).map(step).collect::<Result<_, _>>()?;
        Ok(GivenMoves { start: places().next(), runs })
    }
}

impl GivenMoves {
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        self.runs.iter().flat_map(|&(step, count)| (0..count).map(move |_| step))
    }
}

/// The letters of one step, in the compass if the notation has none.
pub(super) fn letters(notation: Notation, step: Step) -> impl Iterator<Item = char> {
    step.directions().filter_map(move |way| notation.letter(way).or(Notation::Compass.letter(way)))
}

impl Written<'_> {
    fn bends(&self) -> Option<impl Iterator<Item = WrittenPoint>> {
        let points = self.path.line()?.points().iter();
        Some(points.map(|&position| WrittenPoint::of(&self.maze.model, position)))
    }

    fn places(&self) -> impl Iterator<Item = Coordinates> + '_ {
        let places = self.path.cells().filter_map(|cell| self.maze.grid().place_of(cell));
        places.map(|place| Coordinates::of(&self.maze.model, place))
    }
}

fn write_spaced(
    f: &mut fmt::Formatter<'_>,
    mut items: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    let mut gap = "";
    items.try_for_each(|item| write!(f, "{}{item}", std::mem::replace(&mut gap, " ")))
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(bends) = self.bends() {
            return write_spaced(f, bends);
        } else if self.notation == Notation::Cells {
            return write_spaced(f, self.places());
        }
        // A path may have billions of moves, and the formatter is slow to call for each.
        const CHUNK: usize = 512;
        let (words, has_commas) = (words(self.notation), self.maze.has_diagonals());
        let (mut text, mut first) = ([0; 4 * CHUNK], usize::from(has_commas));
        for steps in self.path.steps().chunks(CHUNK) {
            let mut length = 0;
            if has_commas {
                for step in steps {
                    let (word, size) = words[step.index()];
                    text[length..length + 4].copy_from_slice(&word);
                    length += usize::from(size);
                }
            } else {
                text.iter_mut().zip(steps).for_each(|(to, step)| *to = words[step.index()].0[1]);
                length = steps.len();
            }
            let letters = str::from_utf8(&text[std::mem::take(&mut first)..length]);
            f.write_str(letters.expect("moves are written in ASCII"))?;
        }
        Ok(())
    }
}

/// A comma and the letters of a step, and how many bytes that is.
type Word = ([u8; 4], u8);

/// The word for each [`Step::index`].
fn words(notation: Notation) -> &'static [Word; 64] {
    static WORDS: [OnceLock<[Word; 64]>; Notation::NAMES.len()] = [const { OnceLock::new() }; _];
    WORDS[notation as usize].get_or_init(|| {
        let mut words = [([b','; 4], 1); 64];
        for step in Step::all() {
            let (word, size) = &mut words[step.index()];
            word[1..].iter_mut().zip(letters(notation, step)).for_each(|(to, it)| *to = it as u8);
            *size += step.axes() as u8;
        }
        words
    })
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.bends(), self.notation) {
            (Some(bends), _) => serializer.collect_seq(bends),
            (_, Notation::Cells) => serializer.collect_seq(self.places()),
            _ => serializer.collect_str(self),
        }
    }
}
