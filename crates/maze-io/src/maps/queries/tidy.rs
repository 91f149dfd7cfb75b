//! A quick reading of lines as programs write them, since reading can cost more than searching.
//!
//! It takes only what the full readers would read the same way, and leaves them all else.

use maze_grid::{Cell, Grid, Region};

/// The query between two cells of floor on the first line, and that line's length with its end.
pub(super) fn query(window: &[u8], grid: &Grid, is_scenario: bool) -> Option<([Region; 2], usize)> {
    let length = memchr::memchr(b'\n', window)?;
    let line = window[..length].strip_suffix(b"\r").unwrap_or(&window[..length]);
    let places = grid.places();
    let ends =
        if is_scenario { scenario(line, places.sides()) } else { pair(line, places.levels()) };
    let ([from, to], is_end) = (ends?, |it| places.contains(it) && grid.is_floor(grid.cell_at(it)));
    (is_end(from) && is_end(to))
        .then(|| ([grid.cell_at(from).into(), grid.cell_at(to).into()], length + 1))
}

/// Takes a number off the end of `text`.
#[inline(always)]
fn last_number(text: &mut &[u8]) -> Option<usize> {
    let (mut number, mut unit) = (0, 1);
    while let [rest @ .., digit @ b'0'..=b'9'] = *text {
        if unit > 100_000_000 {
            return None;
        }
        (number, unit, *text) = (number + unit * usize::from(digit - b'0'), unit * 10, rest);
    }
    (unit > 1).then_some(number)
}

/// `bucket map width height x y x y length`, with one tab or space between fields.
fn scenario(line: &[u8], sides: [usize; 3]) -> Option<[Cell; 2]> {
    let is_gap = |byte: &u8| matches!(byte, b'\t' | b' ');
    let is_plain = line.iter().fold(true, |all, byte| all & matches!(byte, b'\t' | b' '..=b'~'));
    if !(is_plain && line.first()?.is_ascii_digit() && !is_gap(line.last()?)) {
        return None;
    }
    let (mut rest, mut numbers) = (&line[..line.iter().rposition(is_gap)?], [0; 6]);
    for number in numbers.iter_mut().rev() {
        *number = last_number(&mut rest)?;
        rest = rest.split_last().filter(|(last, _)| is_gap(last))?.1;
    }
    let [width, height, x0, y0, x1, y1] = numbers;
    (sides == [1, height, width] && rest.trim_ascii_end().iter().any(is_gap))
        .then_some([Cell::new(0, y0, x0), Cell::new(0, y1, x1)])
}

/// `0,0 4,5`, or the same with only commas, spaces or tabs; in a volume, with six numbers.
fn pair(mut line: &[u8], levels: usize) -> Option<[Cell; 2]> {
    let axes = if levels == 1 { 2 } else { 3 };
    let (mut ends, mut gaps) = ([[0; 3]; 2], [0; 5]);
    for index in (0..2 * axes).rev() {
        ends[index / axes][3 - axes + index % axes] = last_number(&mut line)?;
        if index > 0 {
            (gaps[index - 1], line) = line.split_last().map(|(&gap, rest)| (gap, rest))?;
        }
    }
    let (within, between) = (gaps[0], gaps[axes - 1]);
    let is_even = (0..2 * axes - 1).all(|index| index == axes - 1 || gaps[index] == within);
    let is_known = matches!((within, between), (b',', b',') | (b',' | b' ' | b'\t', b' ' | b'\t'));
    (line.is_empty() && is_even && is_known).then_some(ends.map(Cell::from))
}

#[cfg(test)]
mod tests {
    use maze_grid::{Maze, Shape};

    use super::*;

    #[test]
    fn a_line_with_any_byte_changed_is_read_as_the_full_reader_reads_it_or_left_to_it() {
        let lines = [
            (1, true, "0\ta.map\t12\t11\t1\t2\t10\t4\t5.5"),
            (1, true, "3 a 12 11 1 2 3 4 0"),
            (1, false, "1,2 10,4"),
            (1, false, "1,2,3,4"),
            (1, false, "1 2 3 4"),
            (3, false, "1,2,3 2,10,4"),
            (3, false, "1\t2\t3\t2\t1\t4"),
        ];
        for (levels, is_scenario, line) in lines {
            let shape = Shape::new(levels, 11, 12).unwrap();
            let mut land = Grid::solid(shape).unwrap();
            for first in shape.row_starts() {
                (1..12).for_each(|column| land.set_floor(Cell { column, ..first }, true));
            }
            let maze = Maze::new(land.clone(), Region::new(), Region::new());
            let read = |line: &str| query(format!("{line}\r\n").as_bytes(), &land, is_scenario);
            assert_eq!(read(line).map(|(_, length)| length), Some(line.len() + 2));
            let full = |line: &str, maze| match is_scenario {
                true => super::super::scenario(line, maze),
                false => super::super::pair(line, maze, false),
            };
            for (at, put) in (0..line.len()).flat_map(|at| {
                ["", "0", "9", " ", "\t", ",", "-", ":", ".", "#", "a"].map(|put| (at, put))
            }) {
                for rest in [&line[at..], &line[at + 1..]] {
                    let line = format!("{}{put}{rest}", &line[..at]);
                    if let Some((quick, _)) = read(&line) {
                        assert_eq!(full(&line, &maze).ok(), Some(quick), "{line}");
                    }
                }
            }
        }
    }
}
