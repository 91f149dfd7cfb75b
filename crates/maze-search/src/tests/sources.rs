//! The nearest start and the matrix, against the plain Dijkstra from each start by itself.

use super::*;
use crate::Catchments;

/// A maze under any rules but any angle. Few values of cost make many ties.
fn some_navigator(dice: &mut Dice) -> Navigator {
    let sides =
        dice.pick(&[[1, 19, 23], [1, 3, 256], [1, 5, 301], [5, 6, 7], [9, 1, 12], [30, 2, 1]]);
    some_navigator_of(dice, sides)
}

fn some_navigator_of(dice: &mut Dice, sides: [usize; 3]) -> Navigator {
    let mut grid = some_map(dice, sides);
    let mut movement =
        movement(dice.pick(&[Neighbours::Faces, Neighbours::Edges, Neighbours::Corners]));
    (movement.cut_corners, movement.unit_moves) = (dice.below(2) == 0, dice.below(5) == 0);
    if dice.below(3) == 0 {
        movement.spacing = Spacing::new([0; 3].map(|_| dice.pick(&[1.0, 0.3, 2.5]))).unwrap();
    }
    let mut costs = None;
    if sides[0] == 1 && dice.below(5) == 0 {
        (grid, movement.neighbours) = (grid.in_rooms(), Neighbours::Faces);
        let is_rim = |it: &Cell| {
            it.row.is_multiple_of(sides[1] - 1) || it.column.is_multiple_of(sides[2] - 1)
        };
        cells(grid.shape()).filter(is_rim).for_each(|cell| grid.set_floor(cell, false));
    } else if dice.below(3) > 0 {
        let values =
            dice.pick(&[&[1.0, 2.0, 9.0][..], &[0.0, 1.0, 1.0], &[0.1], &[0.01, 1.0, 300.0]]);
        let values: Vec<f64> = cells(grid.shape()).map(|_| dice.pick(values)).collect();
        let mut stored = CostValues::zeros(values.len()).unwrap();
        stored.write(0, &values).unwrap();
        costs = Some(Costs::new(&mut grid, stored).unwrap());
    }
    let maze = Maze::new(grid, Region::new(), Region::new()).with_costs(costs);
    Navigator::new(maze, movement, dice.pick(&[CostRule::Enter, CostRule::Mean]))
}

fn some_places(dice: &mut Dice, grid: &Grid) -> Vec<Cell> {
    let places = places(grid);
    (0..places.len().min(1 + dice.below(7))).map(|_| dice.pick(&places)).collect()
}

fn nearest(
    navigator: &Navigator,
    starts: &[Cell],
    limit: Option<f64>,
) -> impl Fn(Cell) -> i32 + use<> {
    let control = &Control::new();
    let field = navigator.field(&starts.iter().copied().collect(), limit, control).unwrap();
    let starts: Vec<Region> = starts.iter().map(|&start| start.into()).collect();
    let found = Catchments::new(&field, &starts, control).unwrap();
    move |place| {
        let mut number = [0];
        found.read(place, &mut number);
        number[0]
    }
}

#[test]
fn each_place_gets_the_first_of_its_nearest_starts() {
    for seed in 0..250 {
        let dice = &mut Dice::new(seed);
        let (navigator, limit) = (some_navigator(dice), dice.pick(&[None, None, Some(7.123)]));
        let terrain = navigator.terrain();
        let starts = some_places(dice, terrain.grid);
        let truths: Vec<_> = starts.iter().map(|&start| truth(terrain, &start.into())).collect();
        let number_at = nearest(&navigator, &starts, limit);
        for place in cells(terrain.grid.places()) {
            let distances = truths.iter().map(|it| it.get(&terrain.grid.cell_at(place)).copied());
            let least = distances.clone().flatten().reduce(f64::min);
            let least = least.filter(|&least| limit.is_none_or(|limit| least <= limit));
            let is_least = |far: Option<f64>| {
                far.zip(least).is_some_and(|(far, least)| far <= least * (1.0 + 1e-11))
            };
            let expected = distances.into_iter().position(is_least).map_or(-1, |it| it as i32);
            assert_eq!(number_at(place), expected, "seed {seed}, at {place}");
        }
    }
}

#[test]
fn floods_that_run_side_by_side_break_ties_as_one_thread_does() {
    for seed in 0..24 {
        let dice = &mut Dice::new(seed);
        let sides = dice.pick(&[[1, 261, 257], [41, 41, 41]]);
        let navigator = some_navigator_of(dice, sides);
        let (grid, count) = (navigator.terrain().grid, dice.pick(&[2, 32, 33, 300]));
        let places = places(grid);
        let starts: Vec<Cell> = (0..count).map(|_| dice.pick(&places)).collect();
        let field =
            navigator.field(&starts.iter().copied().collect(), None, &Control::new()).unwrap();
        let starts: Vec<Region> = starts.iter().map(|&start| start.into()).collect();
        let [alone, shared] = [1, 4].map(|threads| {
            let control = &Control::new().with_threads(threads.try_into().unwrap());
            let found = control.enter(|| Catchments::new(&field, &starts, control)).unwrap();
            let mut numbers = vec![0; grid.places().cells() as usize];
            cells(grid.places())
                .zip(numbers.chunks_mut(1))
                .for_each(|(place, to)| found.read(place, to));
            numbers
        });
        assert!(alone == shared, "seed {seed}");
    }
}

#[test]
fn at_any_angle_the_starts_share_an_open_map_as_straight_lines_would() {
    let mut grid = Grid::solid(Shape::new(1, 300, 290).unwrap()).unwrap();
    grid.invert();
    let (dice, shape) = (&mut Dice::new(1), grid.shape());
    let mut starts: Vec<Cell> = (0..30).map(|_| dice.cell(shape)).collect();
    starts.push(Cell { row: starts[0].row ^ 1, ..starts[0] });
    let maze = Maze::new(grid, Region::new(), Region::new());
    let navigator =
        Navigator::new(maze, Movement { any_angle: true, ..Movement::default() }, CostRule::Enter);
    let number_at = nearest(&navigator, &starts, None);
    assert!(starts.iter().zip(0..).all(|(&start, number)| number_at(start) == number));
    for cell in cells(shape) {
        let far = |start: &Cell| {
            (start.row.abs_diff(cell.row) as f64).hypot(start.column.abs_diff(cell.column) as f64)
        };
        let least = starts.iter().map(far).fold(f64::MAX, f64::min);
        assert!(far(&starts[number_at(cell) as usize]) < least + 2.0, "{cell}");
    }
}

#[test]
fn a_matrix_holds_every_distance_whichever_side_is_shorter() {
    for seed in 0..150 {
        let dice = &mut Dice::new(seed);
        let (navigator, limit) = (some_navigator(dice), dice.pick(&[None, None, Some(7.123)]));
        let terrain = navigator.terrain();
        let [starts, exits] = [(); 2].map(|()| some_places(dice, terrain.grid));
        let table = navigator.matrix([&starts, &exits], limit, &Control::new()).unwrap();
        assert_eq!(table.len(), starts.len() * exits.len());
        for (&start, row) in starts.iter().zip(table.chunks(exits.len().max(1))) {
            let truth = truth(terrain, &start.into());
            for (exit, &found) in exits.iter().zip(row) {
                match truth.get(exit).filter(|&&far| limit.is_none_or(|limit| far <= limit)) {
                    Some(far) => assert!((found - far).abs() <= 1e-9 * far, "seed {seed}"),
                    None => assert_eq!(found, f64::INFINITY, "seed {seed}"),
                }
            }
        }
    }
}
