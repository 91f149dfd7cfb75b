//! An answer as one line of text, or as a JSON object.

use std::fmt;

use maze_grid::Notation;
use serde::Serialize;
use solve_input::plural;

use super::{Answer, Coordinates, Crossing, Maze, Written};
use crate::length::{Decimal, Rough, rounded};
use crate::{Error, Length};

/// The status of a maze that has a field and no exit.
const FIELD_ALONE: &str = "field";

/// An answer in words. `Display` gives the judge's line, and `Serialize` an object.
#[derive(Clone, Debug, Serialize)]
pub struct Summary<'a> {
    #[serde(skip)]
    found: Length,
    status: &'static str,
    moves: Option<u64>,
    /// Here and for the path, `Some(None)` means that it was asked for and there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<Option<serde_json::Number>>,
    /// It is false for an estimate, and otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Option<Written<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Coordinates>,
    #[serde(flatten)]
    closest: Option<Gap>,
    #[serde(flatten)]
    crossing: Option<Crossing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reached: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
struct Gap {
    closest: Coordinates,
    gap: u64,
}

impl Maze {
    /// Puts an answer into words, with its path if there is a notation for it.
    #[inline]
    pub fn summary<'a>(
        &'a self,
        answer: &'a Answer,
        notation: Option<Notation>,
    ) -> Result<Summary<'a>, Error> {
        let to_closest = answer.closest.as_ref().and_then(|closest| closest.way.path.as_ref());
        let path = answer.path.as_ref().or(to_closest);
        let write = |notation: Notation| {
            self.admit(notation)?;
            path.map(|path| self.written(path, notation)).transpose()
        };
        let has_letters = notation.is_some_and(|notation| notation != Notation::Cells);
        let unclear = path.filter(|path| {
            has_letters && path.line().is_none() && self.starts().single().is_none()
        });
        Ok(Summary {
            found: answer.length,
            status: answer.length.status(),
            moves: answer.length.moves().or(answer.path.as_ref().map(|path| path.moves() as u64)),
            length: None,
            exact: (matches!(answer.length, Length::Estimated(_))
                || self.rules.movement.any_angle && self.exits().is_empty())
            .then_some(false),
            unit: self.unit(),
            path: notation.map(write).transpose()?,
            start: unclear.map(|path| self.coordinates(path.start())),
            closest: answer
                .closest
                .as_ref()
                .map(|c| Gap { closest: self.coordinates(c.cell), gap: c.gap }),
            crossing: answer.crossing,
            reached: None,
            limit: answer.limit.filter(|limit| limit.is_finite()),
        })
    }
}

impl Summary<'_> {
    /// Where the path begins, if there was a choice and its notation does not say. Nor does the
    /// line of text.
    pub fn start(&self) -> Option<Coordinates> {
        self.start
    }

    /// Adds the key `length`, for a reader who cannot tell that from `moves`.
    #[must_use]
    pub fn with_length(self) -> Self {
        let length = match self.found {
            Length::Measured(length) | Length::Estimated(length) => {
                serde_json::Number::from_f64(rounded(length))
            }
            other => other.moves().map(Into::into),
        };
        Self { length: Some(length), ..self }
    }

    /// Adds the key `reached`: how many places a field reaches.
    #[must_use]
    pub fn with_reached(self, reached: u64) -> Self {
        Self { reached: self.crossing.is_none().then_some(reached), ..self }
    }

    /// For a maze without an exit: says that a field was written, which reaches so many places.
    #[must_use]
    pub fn of_field_alone(self, reached: u64) -> Self {
        Self { status: FIELD_ALONE, reached: Some(reached), ..self }
    }
}

/// Writing the parts by themselves is faster than `write!`, which counts among very many answers.
fn write_escape(f: &mut fmt::Formatter<'_>, length: impl fmt::Display) -> fmt::Result {
    f.write_str("Escaped in ")?;
    length.fmt(f)?;
    f.write_str(" minute(s).")
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(reached) = self.reached.filter(|_| self.status == FIELD_ALONE) {
            return write!(f, "Wrote a field that reaches {}.", plural(reached, "cell"));
        }
        match self.found {
            Length::Exactly(moves) => write_escape(f, moves)?,
            Length::Measured(length) => write_escape(f, Decimal(length))?,
            Length::Estimated(length) => write_escape(f, format_args!("about {}", Rough(length)))?,
            _ => f.write_str("Trapped!")?,
        }
        if let Some(limit) = self.limit.filter(|_| self.found == Length::Impossible) {
            write!(f, " No exit within {}.", Decimal(limit))?;
        }
        if let Some(Gap { closest, gap }) = &self.closest {
            write!(f, " Closest: {closest} ({gap} from an exit)")?;
        }
        if let Some(Some(path)) = &self.path {
            f.write_str(" ").and_then(|()| path.fmt(f))?;
        }
        if let Some(Crossing { tortuosity, reached, floor }) = self.crossing {
            tortuosity
                .iter()
                .try_for_each(|tortuosity| write!(f, " Tortuosity {tortuosity:.4};"))?;
            write!(
                f,
                " {:.1}% of the floor reached",
                100.0 * reached as f64 / floor.max(1) as f64
            )?;
        }
        Ok(())
    }
}
