//! Maze after maze of a text, each checked against the words around it.

use maze_grid::Maze;
use solve_input::{Diagnostic, Source};

use super::headed::Dungeons;
use super::headerless::BareRows;
use super::style::TextLayout;
use super::values::Values;
use super::{arrays, art, remarks, titles};
use crate::{Case, Options};

/// The mazes of a text whose layout is known.
pub(crate) struct TextMazes {
    parser: LayoutReader,
    values: Values,
}

enum LayoutReader {
    Headed(Dungeons),
    Bare(Box<BareRows>),
    Art,
    Arrays,
}

impl TextMazes {
    pub(crate) fn new(layout: TextLayout) -> Self {
        let parser = match layout {
            TextLayout::Headed(header, rows) => LayoutReader::Headed(Dungeons::new(header, rows)),
            TextLayout::Bare(rows, first_row) => {
                LayoutReader::Bare(Box::new(BareRows::new(rows, first_row)))
            }
            TextLayout::Art => LayoutReader::Art,
            TextLayout::Arrays => LayoutReader::Arrays,
        };
        Self { parser, values: Values::default() }
    }

    /// Whether `window` is sure to hold all of the next maze.
    pub(crate) fn has_arrived(&self, window: &[u8]) -> bool {
        matches!(&self.parser, LayoutReader::Headed(dungeons) if dungeons.has_arrived(window))
    }

    /// Reads the next maze into `maze`, if it is small, has arrived, and is as a judge writes it.
    #[inline]
    pub(crate) fn read_if_clean(
        &self,
        source: &mut Source,
        options: &Options,
        maze: &mut Maze,
    ) -> Option<()> {
        let LayoutReader::Headed(dungeons) = &self.parser else { return None };
        dungeons.read_if_clean(source, options, maze)
    }

    pub(crate) fn next(
        &mut self,
        source: &mut Source,
        options: &Options,
    ) -> Result<Option<Case>, Diagnostic> {
        let values = &mut self.values;
        let mut case = match &mut self.parser {
            LayoutReader::Headed(dungeons) => dungeons.next(source, values, options),
            LayoutReader::Bare(blocks) => blocks.next(source, values, options),
            LayoutReader::Art => art::next(source, options),
            LayoutReader::Arrays => arrays::next(source, values, options),
        }?;
        values.check(source, options)?;
        match (values.unmatched_wall(source, options), &mut case) {
            // One slice need not cut any wall.
            (error, Some(slice)) if options.stack => slice.unmatched_wall = error,
            (Some(error), Some(_)) => return Err(error),
            _ => {}
        }
        // Words belong to the maze below them, or to the last maze if none follows.
        let end = match &self.parser {
            _ if case.is_none() => u64::MAX,
            LayoutReader::Bare(blocks) if let Some(line) = blocks.line_ahead() => line,
            _ => {
                let line = source.line() + u64::from(source.place().column > 1);
                if titles::end_the_input(source, options)? { u64::MAX } else { line }
            }
        };
        for remark in source.take_remarks(end) {
            remarks::check(&remark, case.as_mut(), options)?;
        }
        Ok(case)
    }
}
