use std::io::{Seek, Write};

use bfs_core::plain;
use maze_grid::{Cell, Region, Shape};
use maze_search::{Navigator, Question};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Sides at and around every tile width, vector width and word edge, and cells to fill them.
fn mazes() -> impl Strategy<Value = ([usize; 3], Vec<u8>)> {
    let side =
        || prop::sample::select(&[1, 1, 2, 3, 4, 5, 8, 9, 17, 31, 32, 33, 63, 64, 65, 129][..]);
    let sides = [side(), side(), side()]
        .prop_filter("small", |s| (2..5000).contains(&(s[0] * s[1] * s[2])));
    (sides, 0..6u8).prop_flat_map(|(sides, rock)| {
        let count: usize = sides.iter().product();
        let cells = prop::collection::vec(
            (0..9u8).prop_map(move |n| if n < rock { b'#' } else { b'.' }),
            count,
        );
        (cells, 0..count, 1..count).prop_map(move |(mut cells, start, gap)| {
            (cells[start], cells[(start + gap) % count]) = (b'S', b'E');
            (sides, cells)
        })
    })
}

fn lines([_, rows, columns]: [usize; 3], cells: &[u8]) -> Vec<Vec<u8>> {
    let levels = cells.chunks(rows * columns);
    levels.flat_map(|level| level.chunks(columns).map(<[u8]>::to_vec).chain([vec![]])).collect()
}

/// Reads from a real file, which is what lets the work be split.
fn read(sides: [usize; 3], text: &[u8], instructions: Instructions) -> (GridBuilder, Markers, u64) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).unwrap();
    file.rewind().unwrap();
    let source = &mut Source::from_file(file);
    let [levels, rows, columns] = sides.map(|side| side as u64);
    let mut builder = GridBuilder::new(Shape::new(levels, rows, columns).unwrap());
    let mut markers = Markers::default();
    super::read(CleanRows::new(source, &mut builder, &mut markers, instructions)).unwrap();
    (builder, markers, source.line())
}

fn cell_at([_, rows, columns]: [usize; 3], index: usize) -> Cell {
    Cell::new(index / columns / rows, index / columns % rows, index % columns)
}

fn plain_distance(sides: [usize; 3], cells: &[u8]) -> Option<u64> {
    let strides = [sides[1] * sides[2], sides[2], 1];
    let neighbours = |&index: &usize| {
        let steps = (0..3).flat_map(move |axis| {
            let along = index / strides[axis] % sides[axis];
            [
                (along > 0).then(|| index - strides[axis]),
                (along + 1 < sides[axis]).then(|| index + strides[axis]),
            ]
        });
        steps.flatten().filter(|&next| cells[next] != b'#')
    };
    plain::distance(cells.iter().position(|&cell| cell == b'S'), neighbours, |&index| {
        cells[index] == b'E'
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(532), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn with_and_without_vectors_the_engine_agrees_with_the_plain_search(
        (sides, cells) in mazes(), crlf: bool, extra_empty_line in any::<Option<prop::sample::Index>>()
    ) {
        let mut lines = lines(sides, &cells);
        if let Some(index) = extra_empty_line {
            lines.insert(index.index(lines.len()), vec![]);
        }
        let text = lines.join(if crlf { &b"\r\n"[..] } else { b"\n" });
        for instructions in [Instructions::best(), Instructions::default()] {
            let (builder, Markers { notable: letters, .. }, _) = read(sides, &text, instructions);
            assert_eq!(builder.rows_left(), 0);
            let grid = builder.finish().unwrap();
            assert!((0..cells.len()).all(|i| grid.is_floor(cell_at(sides, i)) == (cells[i] != b'#')));
            assert_eq!(letters.len(), 2);
            assert!(letters.iter().all(|it| lines[it.place.line as usize - 1][it.cell.column] == it.letter));
            let [start, exit] = [b'S', b'E'].map(|wanted| {
                Region::from_iter(letters.iter().filter(|it| it.letter == wanted).map(|it| it.cell))
            });
            let maze = maze_grid::Maze::new(grid, start, exit);
            let terrain = maze_grid::Terrain::new(maze.grid(), Default::default(), None);
            let result = Navigator::route_once(terrain, [maze.starts(), maze.exits()], Question::LENGTH, &Default::default());
            assert_eq!(result.unwrap().found.map(|it| it.length as u64), plain_distance(sides, &cells));
        }
    }

    #[test]
    fn a_narrow_maze_is_taken_whole_unless_a_byte_of_it_is_changed(
        (sides, cells) in mazes(), crlf: bool, at: prop::sample::Index,
        stray in prop::sample::select(&b" \n\rSEeG0\xa3"[..]),
    ) {
        let sides = [sides[0] * sides[2].div_ceil(32), sides[1], sides[2].min(32)];
        let mut cells = cells;
        cells.resize(sides.iter().product(), b'.');
        let rows = lines(sides, &cells).join(if crlf { &b"\r\n"[..] } else { b"\n" });
        let text = [&rows[..], &[b'0'; 40]].concat();
        let shape = Shape::new(sides[0] as u64, sides[1] as u64, sides[2] as u64).unwrap();
        for instructions in [Instructions::best(), Instructions::default()] {
            let mut grid = maze_grid::Grid::solid(shape).unwrap();
            let read = instructions.levels(&mut grid, &text).unwrap();
            assert!((0..cells.len()).all(|i| grid.is_floor(cell_at(sides, i)) == (cells[i] != b'#')));
            let cell_of = |letter| cell_at(sides, cells.iter().position(|&it| it == letter).unwrap());
            assert_eq!(read.ends, b"SE".map(cell_of));
            assert_eq!((read.rest.len(), read.lines), (40, (sides[0] * (sides[1] + 1) - 1) as u64));

            let (mut text, at) = (text.clone(), at.index(rows.len()));
            if !text[at].is_ascii_whitespace() && std::mem::replace(&mut text[at], stray) != stray {
                assert!(instructions.levels(&mut grid, &text).is_none());
            }
        }
    }

    #[test]
    fn thousands_of_letters_are_all_kept((sides, mut cells) in mazes(), period in 1..5usize) {
        for (index, cell) in cells.iter_mut().enumerate().step_by(period) {
            *cell = if index % 61 == 7 { b'S' } else { b'E' };
        }
        let text = lines(sides, &cells).join(&b'\n');
        let (_, markers, _) = read(sides, &text, Instructions::best());
        for (end, letter) in markers.ends.iter().zip(*b"SE") {
            let mut found: Vec<Cell> = end.cells().collect();
            found.sort_unstable();
            let expected = (0..cells.len()).filter(|&index| cells[index] == letter);
            assert!(expected.map(|index| cell_at(sides, index)).eq(found));
        }
    }

    #[test]
    fn reading_stops_at_the_row_with_a_stray_byte_and_stores_nothing_after_it(
        (sides, mut cells) in mazes(), at: prop::sample::Index, stray in prop::sample::select(&b" \t0o/\"\xa3\xae"[..])
    ) {
        let at = at.index(cells.len());
        cells[at] = stray;
        let text = lines(sides, &cells).join(&b'\n');
        let (row, level) = (at / sides[2], cell_at(sides, at).level);
        for instructions in [Instructions::best(), Instructions::default()] {
            let (builder, Markers { notable: letters, .. }, line) = read(sides, &text, instructions);
            assert_eq!((builder.rows_done(), line), (row, (row + level + 1) as u64));
            assert_eq!(letters.len(), cells[..row * sides[2]].iter().filter(|c| b"SE".contains(c)).count());
            let grid = builder.finish().unwrap();
            assert!((at..cells.len()).all(|index| !grid.is_floor(cell_at(sides, index))));
        }
    }
}
