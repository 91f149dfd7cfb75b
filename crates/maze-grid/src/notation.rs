//! Moves as letters.

use crate::{Direction, OutOfMemory};

/// Which letter stands for which step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `N`, `S`, `W` and `E` within a level; `U` and `D` between levels.
    #[default]
    Compass,
    /// `U`, `D`, `L` and `R` within a level, as on a screen. It cannot change level.
    Udlr,
    /// The coordinates of each place, the start included. It has no letters.
    Cells,
}

/// Why a text is not a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MovesError {
    /// A character is no letter of the notation, or a count follows no letter.
    #[error("{character:?} (character {position}) is not a move")]
    NotAMove {
        /// The character.
        character: char,
        /// Where it is, counted from 1.
        position: usize,
    },
    /// The moves do not fit in memory.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl Notation {
    /// Every notation, with the name that people give it.
    pub const NAMES: &[(Self, &str)] =
        &[(Self::Compass, "compass"), (Self::Udlr, "udlr"), (Self::Cells, "cells")];

    /// The letter for a step, if the notation has one.
    #[inline]
    pub fn letter(self, direction: Direction) -> Option<char> {
        let letters: &[u8; 6] = match self {
            Self::Compass => b"UDNSWE",
            Self::Udlr => b"  UDLR",
            Self::Cells => b"      ",
        };
        Some(char::from(letters[direction as usize])).filter(|&letter| letter != ' ')
    }

    /// Reads letters in either case, each with an optional repeat count (`E3`).
    /// Spaces and commas between moves are skipped. Repeats are kept as counts, so any count is cheap.
    pub fn parse(self, text: &str) -> Result<Vec<(Direction, u64)>, MovesError> {
        let mut runs = Vec::new();
        let mut characters = text.chars().zip(1..).peekable();
        while let Some((character, position)) = characters.next() {
            if character.is_whitespace() || character == ',' {
                continue;
            }
            let letter: Option<char> = Some(character.to_ascii_uppercase());
            let direction: Direction = (Direction::ALL.into_iter())
                .find(|&direction| self.letter(direction) == letter)
                .ok_or(MovesError::NotAMove { character, position })?;
            let mut count: Option<u64> = None;
            while let Some(digit) = characters.peek().and_then(|(next, _)| next.to_digit(10)) {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit.into()));
                characters.next();
            }
            solve_runtime::memory::push(&mut runs, (direction, count.unwrap_or(1)))?;
        }
        Ok(runs)
    }
}
