//! Mazes under a header: Dungeon Master's `L R C`, and the flat forms of CSES and AtCoder.

mod clean;
mod header;
mod rows;

use maze_grid::Maze;
use solve_input::{Diagnostic, Place, Source};

use self::header::{Header, is_row_next};
use super::draft::Draft;
use super::sheet::{Sheet, empty_field};
use super::style::{HeaderKind, RowStyle, leading_numbers};
use super::titles;
use super::values::Values;
use crate::{Case, Options};

/// A file of mazes, each under a header of the same kind.
pub(super) struct Dungeons {
    kind: HeaderKind,
    rows: RowStyle,
    is_first: bool,
}

impl Dungeons {
    pub(super) fn new(kind: HeaderKind, rows: RowStyle) -> Self {
        Self { kind, rows, is_first: true }
    }

    /// Whether `window` holds the next maze's header, its rows, and the start of the header after.
    pub(super) fn has_arrived(&self, window: &[u8]) -> bool {
        let is_header = |byte: &u8| byte.is_ascii_digit() || byte.is_ascii_whitespace();
        let rows = &window[window.iter().take_while(|byte| is_header(byte)).count()..];
        // The search runs from the back, where in a long file it soon succeeds.
        self.rows == RowStyle::Characters
            && matches!(rows.first(), Some(b'#' | b'.' | b'S' | b'E' | b'A' | b'B'))
            && rows
                .rchunks(256)
                .any(|chunk| chunk.iter().fold(false, |found, byte| found | byte.is_ascii_digit()))
    }

    /// Reads the next maze into `maze`, if it is small, has arrived, and is as a judge writes it.
    #[inline]
    pub(super) fn read_if_clean(
        &self,
        source: &mut Source,
        options: &Options,
        maze: &mut Maze,
    ) -> Option<()> {
        let is_plain = self.rows == RowStyle::Characters
            && self.kind != HeaderKind::FlatWithEnds
            && options.legend().is_plain()
            && options.from.is_empty()
            && options.to.is_empty()
            && !options.costs;
        if !is_plain || self.is_first || source.has_remarks() {
            return None;
        }
        clean::whole::maze(source, self.kind.axes(), maze)
    }

    pub(super) fn next(
        &mut self,
        source: &mut Source,
        values: &mut Values,
        options: &Options,
    ) -> Result<Option<Case>, Diagnostic> {
        match source.skip_whitespace()? {
            Some('0'..='9') => {}
            _ if titles::skip(source, options)?.is_none() => return Ok(None),
            _ => drop(source.skip_spaces()?),
        }
        let is_first = std::mem::take(&mut self.is_first);
        let Some(header) = Header::read(source, self.kind)? else {
            if is_first {
                header::refuse_rows_after_zeros(source)?;
            }
            return refuse_rest(source, options).map(|()| None);
        };
        let (mut draft, first_gap) = match self.rows {
            RowStyle::Characters => rows::read(source, &header, values, options)?,
            rows => read_table(source, rows, &header, values, options)?,
        };
        if has_extra_row(source, self.rows, &header, options)? {
            return Err(header.extra_row(source));
        }
        header.check_gap(first_gap)?;
        if let Some(ends) = header.ends {
            header::mark_ends(&mut draft, ends, source, options)?;
        }
        draft.into_case(source, options).map(Some)
    }
}

/// Reads rows of numbers or fields. Also returns the number of rows above the first blank line.
fn read_table(
    source: &mut Source,
    rows: RowStyle,
    header: &Header,
    values: &mut Values,
    options: &Options,
) -> Result<(Draft, Option<usize>), Diagnostic> {
    let (mut sheet, mut first_gap, mut last_line) = (Sheet::default(), None, header.last_line);
    let columns = header.shape.columns();
    let mut blank = None;
    while (sheet.height() as u64) < header.all_rows() {
        if source.peek()?.is_none() {
            return Err(header.cut_off(source, sheet.height(), last_line));
        }
        let start = source.place();
        let length = values.read_row(source, rows, &mut sheet, options)?.chars().count() as u64;
        match sheet.column() {
            0 => first_gap = first_gap.or(Some(sheet.height()).filter(|&rows| rows > 0)),
            found if found == columns => {
                blank = blank
                    .or((sheet.written().len() < columns).then_some(Place::whole_line(start.line)));
                last_line = start.line;
                sheet.end_row(sheet.height() as u64)?;
            }
            found => {
                let end = Place::new(start.line, start.column + length);
                return Err(header.wrong_length(source, end, found as u64, sheet.height()));
            }
        }
    }
    if let Some(place) = sheet
        .traits
        .inner_blank
        .or(blank)
        .filter(|_| sheet.traits.has_floor_numbers && !options.costs)
    {
        return Err(empty_field(source, place));
    }
    let draft = sheet.draft(&sheet.whole(columns), header.shape.levels(), &header.anchor)?;
    Ok((Draft { axes: header.kind.axes(), ..draft }, first_gap))
}

/// The next character that is not a space, unless it would have to be waited for.
fn next_if_sent(source: &mut Source) -> Result<Option<char>, Diagnostic> {
    if source.is_more_sent()? { source.skip_whitespace() } else { Ok(None) }
}

/// Refuses anything but words and more zeros after the zeros, such as the mazes of a second file.
fn refuse_rest(source: &mut Source, options: &Options) -> Result<(), Diagnostic> {
    while next_if_sent(source)?.is_some()
        && source.has_line()
        && let Some(line) = source.peek_line(0)?
    {
        if line.text.chars().all(|next| "0 \t,;".contains(next)) {
            source.skip_line()?;
        } else if !titles::pass(source, &line, options)? {
            let cause = "the zeros above end the input, but here is more";
            let help = "if more mazes follow, remove the zeros; if not, remove the rest";
            return Err(source.error(source.place().wide(u64::MAX), cause).with_help(help));
        }
    }
    Ok(())
}

/// Whether another row follows a full maze, whose answer would then be wrong. On a pipe only a row
/// that has begun to arrive counts; a later one is refused where a header should be.
fn has_extra_row(
    source: &mut Source,
    rows: RowStyle,
    header: &Header,
    options: &Options,
) -> Result<bool, Diagnostic> {
    let (Some(next), legend) = (next_if_sent(source)?, options.legend()) else { return Ok(false) };
    if rows == RowStyle::Characters {
        return Ok(legend.is_cell(next) && is_row_next(source, legend)?);
    }
    let Some(line) = source.peek_line(0)? else { return Ok(false) };
    let (numbers, rest) = leading_numbers(&line.text);
    let is_header = numbers.len() == header.kind.axes() && rest.is_empty();
    Ok(!is_header
        && !legend.is_title(&line.text)
        && rows.width(&line.text) == header.shape.columns())
}
