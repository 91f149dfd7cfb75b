//! Every engine, and every switch between them, against the plain Dijkstra.

mod dice;
mod edits;
mod sources;

use std::collections::BTreeMap;

use bfs_core::dijkstra;
use maze_grid::{
    Cell, CostRule, CostValues, Costs, Grid, Maze, Movement, Neighbours, Region, Shape, Spacing,
    Step, Terrain,
};
use solve_runtime::{Abort, Control};

use self::dice::Dice;
use crate::effort::Attempted;
use crate::flat::{Compass, JumpMap};
use crate::index::{Index, Indexed};
use crate::landmarks::Landmarks;
use crate::planner::{Planner, Upcoming};
use crate::searcher::{MOST_VISITS, Searcher};
use crate::{Found, Navigator, Query, Question};

fn route(
    searcher: &mut Searcher,
    map: Indexed,
    [from, to]: [&Region; 2],
    path: bool,
) -> Option<Found> {
    let (query, question) =
        (Query::new(from.clone(), to.clone()), Question { path, ..Question::LENGTH });
    searcher.answer(map, (&query, None), question, MOST_VISITS, &Control::new()).unwrap().found
}

fn cells(shape: Shape) -> impl Iterator<Item = Cell> {
    let row = move |first| (0..shape.columns()).map(move |column| Cell { column, ..first });
    shape.row_starts().flat_map(row)
}

/// Scattered rock, rooms with doors, a maze with loops, slanting walls, or round blobs.
fn some_map(dice: &mut Dice, [levels, rows, columns]: [usize; 3]) -> Grid {
    let shape = Shape::new(levels as u64, rows as u64, columns as u64).unwrap();
    let (kind, percent, room) = (dice.below(5), dice.pick(&[2, 10, 25, 40, 55]), 3 + dice.below(9));
    let blobs: Vec<_> = (0..1 + rows * columns / 150)
        .map(|_| {
            (dice.cell(shape), [0; 2].map(|_| dice.below(9) as i64 - 4), 2 + dice.below(9) as i64)
        })
        .collect();
    let mut grid = Grid::solid(shape).unwrap();
    for cell in cells(shape) {
        let mut offsets = blobs.iter().map(|&(centre, slope, size)| {
            (
                cell.row as i64 - centre.row as i64,
                cell.column as i64 - centre.column as i64,
                slope,
                size,
            )
        });
        let is_rock = match kind {
            0 => dice.below(100) < percent,
            1 => (cell.row % room == 0 || cell.column % room == 0) && dice.below(room) > 0,
            2 => cell.row % 2 + cell.column % 2 > usize::from(dice.below(100) < 60),
            3 => offsets.any(|(y, x, [a, b], size)| {
                (a * x + b * y).abs() < 2 + size && (b * x - a * y).abs() < 5 * size && a | b != 0
            }),
            _ => offsets.any(|(y, x, _, size)| 2 * (x * x + y * y) < size * size),
        };
        grid.set_floor(cell, !is_rock);
    }
    grid
}

fn movement(neighbours: Neighbours) -> Movement {
    Movement { neighbours, ..Movement::default() }
}

fn places(grid: &Grid) -> Vec<Cell> {
    cells(grid.shape()).filter(|&c| grid.is_floor(c) && grid.place_of(c).is_some()).collect()
}

fn truth(terrain: Terrain, starts: &Region) -> BTreeMap<Cell, f64> {
    let steps: Vec<Step> = terrain.movement.steps(terrain.grid.shape()).collect();
    let moves = |&cell: &Cell| -> Vec<_> {
        steps
            .iter()
            .filter(|&&s| terrain.allows(cell, s))
            .map(|&s| (s.from_cell(cell), terrain.price(cell, s)))
            .collect()
    };
    dijkstra::distances(starts.cells().filter(|&cell| terrain.grid.is_floor(cell)), moves)
}

#[track_caller]
fn check(terrain: Terrain, ends: [&Region; 2], truth: &BTreeMap<Cell, f64>, found: Option<Found>) {
    let least = ends[1].cells().filter_map(|exit| truth.get(&exit).copied()).reduce(f64::min);
    let is_near = |length: f64| least.is_some_and(|least| (length - least).abs() <= 1e-9 * least);
    let Some(Found { length, path }) = found else {
        return assert_eq!(least, None, "{ends:?}");
    };
    assert!(is_near(length), "{length} is not {least:?}, for {ends:?}");
    if let Some(path) = path {
        assert!(ends[0].contains(path.start()) && ends[1].contains(path.end()), "{ends:?}");
        assert!(is_near(terrain.length(&path)), "{path:?}, for {ends:?}");
    }
}

/// Asks from a few cells to every cell, before and after each part of the index is built. So ends
/// lie on all corners and in all components.
fn check_every_stage(terrain: Terrain, dice: &mut Dice, starts: usize, stride: usize) {
    let places = places(terrain.grid);
    let starts = (0..starts.min(places.len())).map(|_| Region::from(dice.pick(&places)));
    let starts: Vec<_> = starts.map(|start| (truth(terrain, &start), start)).collect();
    let wants_path = dice.below(4) > 0;
    let (index, control) = (Index::new(terrain), &Control::new());
    let map = Indexed { terrain, index: &index };
    let (mut planner, mut searcher) = (Planner::default(), Searcher::default());
    let mut ask = |stride: usize| {
        let mut lengths = Vec::new();
        for (truth, start) in &starts {
            for exit in places.iter().step_by(stride).map(|&exit| Region::from(exit)) {
                for ends @ [_, to] in [[start, &exit], [&exit, start]] {
                    let found = route(&mut searcher, map, ends, wants_path);
                    assert!(found.iter().all(|found| found.path.is_some() == wants_path));
                    lengths.push(found.as_ref().map(|found| found.length));
                    let length = exit.single().and_then(|exit| truth.get(&exit));
                    let truth = length.map(|&length| (to.single().unwrap(), length));
                    let truth = truth.into_iter().collect();
                    check(terrain, ends, &truth, found);
                    if let Some(hierarchy) = index.hierarchy.get() {
                        // A searcher would not climb for ends that are near each other.
                        let cells = ends.map(|end| end.single().unwrap());
                        let found = match searcher.climb(
                            (map.jump_map().unwrap(), index.segments.get().unwrap(), hierarchy),
                            index.flat.unwrap().1,
                            cells,
                            wants_path,
                        ) {
                            Ok(Attempted::Found(found)) => Some(found),
                            _ => None,
                        };
                        check(terrain, ends, &truth, found);
                    }
                }
            }
        }
        lengths
    };
    let searched = ask(stride);
    if terrain.movement.neighbours == Neighbours::Faces {
        map.jump_map();
        assert!(ask(stride) == searched, "lengths must not change by a bit");
    }
    planner.contract(map, |_| u64::MAX, control).unwrap();
    assert!(index.hierarchy.get().is_some());
    assert!(ask(stride) == searched, "lengths must not change by a bit");
    planner.find_components(map, control).unwrap();
    ask(5 * stride);
}

#[test]
fn flat_maps_get_shortest_paths_from_every_engine() {
    for seed in 0..100 {
        let dice = &mut Dice::new(seed);
        let sides = [1, dice.pick(&[1, 2, 7, 13, 24]), dice.pick(&[1, 3, 11, 20, 62, 63, 65])];
        let grid = some_map(dice, if seed % 3 == 0 { [1, sides[2], sides[1]] } else { sides });
        let mut movement =
            movement([Neighbours::Faces, Neighbours::Corners][usize::from(seed % 4 > 0)]);
        if seed % 7 == 0 {
            movement.spacing = Spacing::new([3.0, 0.7, 0.7]).unwrap();
        }
        check_every_stage(Terrain::new(&grid, movement, None), dice, 3, 1);
    }
}

#[test]
fn maps_that_are_contracted_in_strips_get_shortest_paths() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        let grid = some_map(dice, [1, 130, 150]);
        let movement = movement([Neighbours::Faces, Neighbours::Corners][seed as usize % 2]);
        check_every_stage(Terrain::new(&grid, movement, None), dice, 1, 97);
    }
}

#[test]
fn a_maze_of_rooms_gets_shortest_paths() {
    for seed in 0..20 {
        let dice = &mut Dice::new(seed);
        let mut grid = some_map(dice, [1, 21, 31]).in_rooms();
        let is_rim = |cell: &Cell| cell.row.is_multiple_of(20) || cell.column.is_multiple_of(30);
        cells(grid.shape()).filter(is_rim).for_each(|cell| grid.set_floor(cell, false));
        check_every_stage(Terrain::new(&grid, Movement::default(), None), dice, 2, 1);
    }
}

#[test]
fn any_terrain_gets_shortest_paths_between_cells_and_regions() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let sides = dice.pick(&[[1, 30, 41], [6, 9, 10], [9, 1, 20], [70, 2, 1], [2, 17, 5]]);
        let mut grid = some_map(dice, sides);
        let mut movement =
            movement(dice.pick(&[Neighbours::Faces, Neighbours::Edges, Neighbours::Corners]));
        (movement.cut_corners, movement.unit_moves) = (dice.below(2) == 0, dice.below(5) == 0);
        movement.spacing =
            Spacing::new([0; 3].map(|_| dice.pick(&[1.0, 1.0, 1.0, 0.3, 2.5]))).unwrap();
        let values =
            dice.pick(&[&[1.0, 2.0, 9.0][..], &[0.0, 0.0, 0.1], &[0.1], &[1e-9, 1.0, 1e9]]);
        let values: Vec<f64> = cells(grid.shape()).map(|_| dice.pick(values)).collect();
        let mut stored = CostValues::zeros(values.len()).unwrap();
        stored.write(0, &values).unwrap();
        let costs = Costs::new(&mut grid, stored).unwrap();
        let rule = dice.pick(&[None, None, Some(CostRule::Enter), Some(CostRule::Mean)]);
        let terrain = Terrain::new(&grid, movement, rule.map(|rule| (&costs, rule)));

        let region = |dice: &mut Dice| {
            let mut region = Region::from(dice.cell(grid.shape()));
            match dice.below(6) {
                0 => region.add(dice.cell(grid.shape())),
                1 => {
                    region = Region::new();
                    region.add_box(dice.cell(grid.shape()), dice.cell(grid.shape()));
                }
                _ => {}
            }
            region
        };
        let starts = region(dice);
        let truth = truth(terrain, &starts);
        let (index, control) = (Index::new(terrain), &Control::new());
        let map = Indexed { terrain, index: &index };
        let (mut planner, mut searcher) = (Planner::default(), Searcher::default());
        for query in 0..24 {
            if query == 6 && Landmarks::price(terrain).is_some() {
                index.landmarks.set(Landmarks::new(terrain, &starts, control).unwrap()).unwrap();
            } else if query == 12 {
                planner.find_components(map, control).unwrap();
                planner.contract(map, |_| u64::MAX, control).unwrap();
            }
            let exits = region(dice);
            let found = route(&mut searcher, map, [&starts, &exits], true);
            if let Some(components) = index.components.get().filter(|_| !truth.is_empty()) {
                assert_eq!(components.connect(&starts, &exits), Ok(found.is_some()), "seed {seed}");
            }
            check(terrain, [&starts, &exits], &truth, found);
        }
    }
}

/// Runs queries as a caller would, and says after how many the hierarchy and the components were there.
fn plan(terrain: Terrain, queries: &[[Cell; 2]], most: usize) -> [Option<usize>; 2] {
    let (index, control) = (Index::new(terrain), &Control::new());
    let map = Indexed { terrain, index: &index };
    let (mut planner, mut searcher) = (Planner::default(), Searcher::default());
    let (mut done, mut built) = (0, [None; 2]);
    while done < queries.len() {
        planner.review(map, Upcoming::default(), control).unwrap();
        built[0] = built[0].or(index.hierarchy.get().map(|_| done));
        built[1] = built[1].or(index.components.get().map(|_| done));
        let batch = planner.batch(map).min(most).min(queries.len() - done);
        planner.hand_out(batch);
        for &[start, exit] in &queries[done..done + batch] {
            route(&mut searcher, map, [&start.into(), &exit.into()], true);
        }
        planner.record(std::mem::take(&mut searcher.effort));
        done += batch;
    }
    built
}

/// Walls with a gap at alternate ends. The last wall has none.
fn switchbacks() -> Grid {
    let mut grid = Grid::solid(Shape::new(1, 201, 100).unwrap()).unwrap();
    let is_gap = |cell: Cell| cell.column == cell.row / 2 % 2 * 99 && cell.row < 199;
    cells(grid.shape()).for_each(|cell| grid.set_floor(cell, cell.row % 2 == 0 || is_gap(cell)));
    grid
}

#[test]
fn an_index_is_built_only_when_it_repays_and_at_the_same_query_however_they_come() {
    let grid = switchbacks();
    let query = |row| [[Cell::new(0, 0, 5), Cell::new(0, row, 9)]; 300];
    for neighbours in [Neighbours::Faces, Neighbours::Corners] {
        let terrain = Terrain::new(&grid, movement(neighbours), None);
        assert_eq!(plan(terrain, &query(0), 500), [None, None]);
        assert_eq!(plan(terrain, &query(198)[..3], 500), [None, None]);
        assert!(matches!(plan(terrain, &query(200), 1), [None, Some(_)]));
        let built = plan(terrain, &query(198), 1);
        assert!(matches!(built, [Some(_), None]));
        assert_eq!(plan(terrain, &query(198), 500), built);
    }
}

#[test]
fn building_can_be_stopped() {
    let grid = switchbacks();
    let terrain = Terrain::new(&grid, Movement::default(), None);
    let (index, stopped) = (Index::new(terrain), Control::new());
    let (mut planner, map) = (Planner::default(), Indexed { terrain, index: &index });
    stopped.stop();
    assert_eq!(planner.contract(map, |_| u64::MAX, &stopped), Err(Abort::Stopped));
}

#[test]
fn a_patched_jump_map_equals_a_new_one() {
    for seed in 0..60 {
        let (dice, moves) =
            (&mut Dice::new(seed), [Compass::Four, Compass::Eight][seed as usize % 2]);
        let sides = [1, dice.pick(&[1, 5, 30, 70]), dice.pick(&[1, 9, 62, 130])];
        let mut grid = some_map(dice, sides);
        let mut patched = JumpMap::new(&grid, moves).unwrap();
        for _ in 0..20 {
            let first = dice.cell(grid.shape());
            let last =
                Cell::new(0, first.row + dice.below(3), first.column + dice.pick(&[0, 0, 70]));
            let changed = maze_grid::Bounds { first, last }.clipped(grid.shape()).unwrap();
            changed.cells().for_each(|cell| grid.set_floor(cell, dice.below(2) == 0));
            patched.patch(&grid, changed);
            assert!(patched == JumpMap::new(&grid, moves).unwrap(), "seed {seed}");
        }
    }
}

#[test]
fn a_long_thin_map_is_searched_by_jumps() {
    for (rows, columns) in [(3, 40_000), (40_000, 3)] {
        let mut grid = Grid::solid(Shape::new(1, rows, columns).unwrap()).unwrap();
        grid.invert();
        let (start, exit) =
            (Cell::new(0, 1, 1), Cell::new(0, rows as usize - 2, columns as usize - 2));
        grid.set_floor(Cell::new(0, rows as usize / 2, columns as usize / 2), false);
        let maze = Maze::new(grid, Region::new(), Region::new());
        let navigator = Navigator::new(maze, movement(Neighbours::Corners), CostRule::Enter);
        let question = Question { visited: true, ..Question::LENGTH };
        let result = navigator.route(&Query::new(start, exit), question, &Control::new()).unwrap();
        assert!((result.found.unwrap().length - (39_995.0 + 8_f64.sqrt())).abs() < 1e-6);
        assert!(result.visited < 100, "{}", result.visited);
    }
}
