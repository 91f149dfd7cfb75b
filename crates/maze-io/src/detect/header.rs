//! Whether the numbers at the top are a header, or the first row of a matrix.

use solve_input::{Diagnostic, PeekedLine, Place, Source};

use crate::Options;
use crate::text::style::{HeaderKind, RowStyle, is_number, leading_numbers};

/// The kind of header and the style of the rows below it, if `first` starts a header.
pub(super) fn headed(
    source: &mut Source,
    first: &PeekedLine,
    options: &Options,
) -> Result<Option<(HeaderKind, RowStyle)>, Diagnostic> {
    let (legend, row_kind) = (options.legend(), |line: &str| RowStyle::of(line, options));
    let (top, rest): (Vec<u64>, &str) = leading_numbers(&first.text);
    let header = HeaderKind::with_numbers;
    let has_empty_field =
        first.text.trim_end_matches([',', ';', ' ']).split([',', ';']).any(str::is_empty);
    let is_row = has_empty_field || options.has_numbers() && has_comma_in_a_field(&first.text);
    if top.is_empty() || top.len() > 6 || is_row {
        return Ok(None);
    } else if !rest.is_empty() {
        // A file flattened onto one line, or a header with a slip in it.
        let is_header: bool = !first.text.contains([',', ';', '\t'])
            && !top.contains(&0)
            && !options.costs
            && (rest.contains('#')
                || !options.has_numbers()
                    && (!rest.split(' ').all(is_number)
                        || source
                            .line_below(first)?
                            .is_some_and(|it| row_kind(&it.text) == RowStyle::Characters)));
        let header: HeaderKind = header(top.len())
            .filter(|_| rest.starts_with(|next| legend.is_cell(next)))
            .unwrap_or(if top.len() == 1 && !rest.contains(' ') {
                HeaderKind::Flat
            } else {
                HeaderKind::Levels
            });
        return Ok(is_header.then_some((header, RowStyle::Characters)));
    }

    let second: Option<PeekedLine> = source.line_below(first)?;
    if let (&[count], Some(second)) = (&top[..], &second)
        && let (sides, "") = leading_numbers(&second.text)
        && (sides.len() == 3 || sides.len() == 2 && count > 1)
    {
        let error = source
            .error(Place::whole_line(source.line()), "this number stands alone above the header");
        return Err(error.with_help("if it is the number of mazes, remove it: they need no count"));
    }
    let mut count: usize = top.len();
    let mut below: Option<PeekedLine> = second.clone();
    while let Some(line) = below.filter(|_| count <= 6) {
        let (numbers, rest): (Vec<u64>, &str) = leading_numbers(&line.text);
        count += numbers.len();
        if rest.is_empty() {
            let may_go_on: bool = count <= 6 && !options.has_numbers();
            below = if may_go_on { source.line_below(&line)? } else { None };
        } else if numbers.is_empty() && legend.is_title(rest) {
            below = source.line_below(&line)?;
        } else if row_kind(rest) == RowStyle::Characters
            && (numbers.is_empty() || rest.contains('#'))
        {
            let is_matrix: bool = options.has_numbers()
                && !rest.contains(['#', '.'])
                && top.len() == RowStyle::Fields(' ').width(rest);
            let header: HeaderKind =
                header(count).or(header(top.len())).unwrap_or(HeaderKind::Levels);
            // A first row of nothing but markers does not show whether digits follow.
            let may_be_digits: bool =
                options.has_numbers() && !rest.trim().contains(['#', '.', ' ']);
            let rows: RowStyle =
                if may_be_digits { RowStyle::Digits } else { RowStyle::Characters };
            return Ok((!is_matrix).then_some((header, rows)));
        } else {
            break;
        }
    }

    // What follows is numbers or fields, so only a difference in width shows a header.
    let Some(header) = header(top.len()).filter(|&header| header != HeaderKind::FlatWithEnds)
    else {
        return Ok(None);
    };
    if let Some(second) = &second {
        let rows: RowStyle = row_kind(&second.text);
        let (found, claimed): (usize, u64) = (rows.width(&second.text), top[top.len() - 1]);
        let differs: bool = found != top.len() || rows != row_kind(&first.text);
        let fits: bool = found as u64 == claimed || second.next.is_none() && claimed > found as u64;
        // With no wall given, numbers above cells can only be a header.
        let is_cells: bool =
            !options.has_numbers() && !second.text.contains(|next: char| next.is_ascii_digit());
        if is_cells || differs && fits && !top.contains(&0) {
            return Ok(Some((header, rows)));
        }
    }
    // With no wall given, it cannot be read as a matrix, so the likelier fault is named.
    let has_no_rows: bool = match second {
        None => true,
        Some(second) => {
            top.iter().any(|&side| side > 1)
                && (leading_numbers(&second.text).0 == [0, 0, 0]
                    || second.text.contains(|next| legend.is_cell(next)))
                && matches!(row_kind(&second.text), RowStyle::Fields(' ') | RowStyle::Digits)
        }
    };
    Ok((has_no_rows && !options.has_numbers()).then_some((header, RowStyle::Characters)))
}

/// Whether a comma joins digits while something else parts the numbers, as in `1,5;2`.
fn has_comma_in_a_field(line: &str) -> bool {
    let gaps =
        || line.trim_end_matches([',', ';', ' ', '\t']).split(|it: char| it.is_ascii_digit());
    gaps().any(|gap| gap == ",") && gaps().skip(1).any(|gap| !gap.is_empty() && !gap.contains(','))
}
