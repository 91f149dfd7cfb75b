//! Every search of this crate, checked against the plain BFS on a plain array.

use std::collections::HashMap;

use bfs_core::plain;
use maze_grid::{
    Cell, CostRule, Direction, Grid, GridBuilder, Maze, Movement, Path, Region, Shape, Step,
};
use maze_search::{Field, Navigator, Query, Question, SearchResult};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use solve_runtime::Control;

type Place = [usize; 3];

#[derive(Debug)]
struct Model {
    sides: Place,
    floor: Vec<bool>,
}

impl Model {
    fn scattered(sides: Place, rock_percent: u32, random: &mut TestRng) -> Self {
        let cells = 0..sides.iter().product();
        Self { sides, floor: cells.map(|_| random.next_u32() % 100 >= rock_percent).collect() }
    }

    /// A spanning tree on the even cells, with a few more doors to make loops.
    fn corridors(sides: Place, doors: usize, random: &mut TestRng) -> Self {
        let mut model = Self::scattered(sides, 100, random);
        let mut trail = vec![[0; 3]];
        model.open([0; 3]);
        while let Some(&here) = trail.last() {
            let far = around(here, 2).filter(|&p| model.holds(p) && !model.is_floor(p));
            let far: Vec<Place> = far.collect();
            if far.is_empty() {
                trail.pop();
                continue;
            }
            let there = far[random.next_u32() as usize % far.len()];
            model.open(there);
            model.open([0, 1, 2].map(|axis| (here[axis] + there[axis]) / 2));
            trail.push(there);
        }
        for _ in 0..doors {
            model.open(model.anywhere(random));
        }
        model
    }

    /// The same maze behind a wall on some sides, with some of its floor made rock.
    fn shifted_and_cut(&self, by: Place, cuts: usize, random: &mut TestRng) -> Self {
        let sides = [0, 1, 2].map(|axis| self.sides[axis] + by[axis]);
        let mut model = Self::scattered(sides, 100, random);
        for place in self.places().filter(|&place| self.is_floor(place)) {
            model.open([0, 1, 2].map(|axis| place[axis] + by[axis]));
        }
        for _ in 0..cuts {
            let index = model.index(model.anywhere(random));
            model.floor[index] = false;
        }
        model
    }

    fn index(&self, [level, row, column]: Place) -> usize {
        (level * self.sides[1] + row) * self.sides[2] + column
    }

    fn open(&mut self, place: Place) {
        let index = self.index(place);
        self.floor[index] = true;
    }

    fn holds(&self, place: Place) -> bool {
        (0..3).all(|axis| place[axis] < self.sides[axis])
    }

    fn is_floor(&self, place: Place) -> bool {
        self.holds(place) && self.floor[self.index(place)]
    }

    fn anywhere(&self, random: &mut TestRng) -> Place {
        self.sides.map(|side| random.next_u32() as usize % side)
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let [levels, rows, columns] = self.sides;
        (0..levels * rows * columns)
            .map(move |i| [i / columns / rows, i / columns % rows, i % columns])
    }

    fn grid(&self) -> Grid {
        let [levels, rows, columns] = self.sides.map(|side| side as u64);
        let mut builder = GridBuilder::new(Shape::new(levels, rows, columns).unwrap());
        for row in self.floor.chunks(self.sides[2]) {
            builder.push_row_with(|column| row[column]).unwrap();
        }
        builder.finish().unwrap()
    }

    fn distances(&self, starts: &Region) -> HashMap<Place, u64> {
        let starts = starts.cells().map(Cell::coordinates).filter(|&p| self.is_floor(p));
        plain::distances(starts, |&here| around(here, 1).filter(|&p| self.is_floor(p)))
    }

    /// Mostly a floor cell, sometimes several cells or a box that may stick out.
    fn some_region(&self, random: &mut TestRng) -> Region {
        let kind = random.next_u32() % 8;
        let mut cell = || {
            let tries = (0..9).map(|_| self.anywhere(random)).collect::<Vec<_>>();
            Cell::from(tries.iter().copied().find(|&p| self.is_floor(p)).unwrap_or(tries[0]))
        };
        match kind {
            0 => [cell(), cell(), cell()].into_iter().collect(),
            1 => {
                let (first, mut region) = (cell(), Region::new());
                region.add_box(first, Cell::new(first.level + 1, first.row + 9, first.column + 4));
                region
            }
            _ => Region::from(cell()),
        }
    }

    fn assert_leads(&self, route: &Path, starts: &Region, exits: &Region) {
        let mut here = route.start().coordinates();
        assert!(starts.contains(route.start()) && self.is_floor(here));
        for step in route.steps() {
            match step.straight().unwrap() {
                Direction::Up => here[0] -= 1,
                Direction::Down => here[0] += 1,
                Direction::North => here[1] -= 1,
                Direction::South => here[1] += 1,
                Direction::West => here[2] -= 1,
                Direction::East => here[2] += 1,
            }
            assert!(self.is_floor(here));
        }
        assert!(exits.contains(here.into()));
    }

    fn assert_solves(&self, grid: &Grid, control: &Control, starts: &Region, exits: &[Region]) {
        let (distances, navigator) = (self.distances(starts), navigator(grid));
        for exits in exits {
            let expected =
                exits.cells().filter_map(|c| distances.get(&c.coordinates())).min().copied();
            let query = Query::new(starts.clone(), exits.clone());
            for question in [Question::LENGTH, Question::PATH] {
                let once =
                    Navigator::route_once(navigator.terrain(), [starts, exits], question, control);
                for result in [once, navigator.route(&query, question, control)] {
                    let found = result.unwrap().found;
                    assert_eq!(found.as_ref().map(|it| it.length as u64), expected, "{query:?}");
                    if let Some(found) = found.filter(|_| question.path) {
                        let path = found.path.unwrap();
                        assert_eq!(Some(path.steps().len() as u64), expected);
                        self.assert_leads(&path, starts, exits);
                    }
                }
            }
        }
    }

    fn assert_solves_some(&self, random: &mut TestRng) {
        let grid = self.grid();
        let exits: Vec<Region> = (0..12).map(|_| self.some_region(random)).collect();
        self.assert_solves(&grid, &Control::new(), &self.some_region(random), &exits);
    }
}

fn around(place: Place, by: isize) -> impl Iterator<Item = Place> {
    (0..6).map(move |way| {
        let mut next = place;
        next[way / 2] = next[way / 2].wrapping_add_signed(if way % 2 == 0 { by } else { -by });
        next
    })
}

/// Reads each row in runs that start both on and off the edges of tiles.
fn values(field: &Field, shape: Shape) -> Vec<i32> {
    let [_, rows, columns] = shape.sides();
    let mut values = vec![0; shape.cells() as usize];
    for (index, row) in values.chunks_mut(columns).enumerate() {
        for (run, column) in row.chunks_mut(22).zip((0..).step_by(22)) {
            field.read_moves(Cell::new(index / rows, index % rows, column), run);
        }
    }
    values
}

fn navigator(grid: &Grid) -> Navigator {
    let maze = Maze::new(grid.clone(), Region::new(), Region::new());
    Navigator::new(maze, Movement::default(), CostRule::Enter)
}

fn ask(grid: &Grid, ends: [&Region; 2], question: Question) -> SearchResult {
    Navigator::route_once(navigator(grid).terrain(), ends, question, &Control::new()).unwrap()
}

fn field(grid: &Grid, starts: &Region) -> Field {
    navigator(grid).field(starts, None, &Control::new()).unwrap()
}

fn on_threads(threads: usize) -> Control {
    Control::new().with_threads(threads.try_into().unwrap())
}

fn rng(seed: u64) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed.to_le_bytes(); 4].concat())
}

/// Sides at and around every tile width and word edge, in every order.
fn sides() -> impl Strategy<Value = Place> {
    let side = || {
        prop::sample::select(
            &[1, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 129][..],
        )
    };
    [side(), side(), side()].prop_filter("small enough", |s| s.iter().product::<usize>() < 9000)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(2251), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn routes_through_scattered_rock_are_shortest(sides in sides(), rock in 0..70u32, seed: u64) {
        let random = &mut rng(seed);
        Model::scattered(sides, rock, random).assert_solves_some(random);
    }

    #[test]
    fn routes_through_corridors_are_shortest(sides in sides(), doors in 0..40usize, seed: u64) {
        let random = &mut rng(seed);
        Model::corridors(sides, doors, random).assert_solves_some(random);
    }

    #[test]
    fn routes_and_fields_in_a_lattice_of_rooms_are_shortest(
        sides in sides(), by in [0..2usize, 0..2, 0..2], loops in 0..30usize, cuts in 0..9usize, seed: u64
    ) {
        let random = &mut rng(seed);
        let mut model = Model::corridors(sides, 0, random);
        for _ in 0..loops {
            let place = model.anywhere(random);
            if place.iter().filter(|&along| along % 2 == 1).count() == 1 {
                model.open(place);
            }
        }
        let model = model.shifted_and_cut(by, cuts, random);
        model.assert_solves_some(random);

        let (grid, starts) = (model.grid(), model.some_region(random));
        let (expected, field) = (model.distances(&starts), field(&grid, &starts));
        let in_order = model.places().map(|p| expected.get(&p).map_or(-1, |&d| d as i32));
        assert_eq!(values(&field, grid.places()), in_order.collect::<Vec<_>>());
        assert_eq!(field.reached(), expected.len() as u64);
    }

    #[test]
    fn what_can_be_reached_is_what_the_plain_search_reaches(sides in sides(), rock in 0..75u32, seed: u64) {
        let random = &mut rng(seed);
        let model = Model::scattered(sides, rock, random);
        let (grid, starts, exits) = (model.grid(), model.some_region(random), model.some_region(random));
        let expected = model.distances(&starts);

        let in_order: Vec<i32> = model.places().map(|p| expected.get(&p).map_or(-1, |&d| d as i32)).collect();
        assert_eq!(values(&field(&grid, &starts), grid.places()), in_order);

        assert_eq!(field(&grid, &starts).reached(), expected.len() as u64);

        let reached = navigator(&grid).reachable(&starts, None, &Control::new()).unwrap();
        assert!(model.places().all(|p| reached.is_floor(p.into()) == expected.contains_key(&p)));

        let mut visits = Vec::new();
        navigator(&grid).spread(&starts, &Control::new(), |distance, cell| visits.push((cell.coordinates(), distance as u64))).unwrap();
        assert!(visits.is_sorted_by_key(|visit| visit.1) && visits.len() == expected.len());
        assert_eq!(HashMap::from_iter(visits), expected);

        let mut inside: Vec<Cell> = exits.cells().filter(|c| model.holds(c.coordinates())).collect();
        if inside.iter().any(|c| model.is_floor(c.coordinates())) {
            inside.retain(|c| model.is_floor(c.coordinates()));
        }
        let gap = |cell: Cell| inside.iter().map(|exit| exit.manhattan(cell)).min().unwrap();
        let nearest = expected.iter().map(|(&p, &moves)| (gap(p.into()), moves)).min().filter(|it| it.0 > 0);
        let found = ask(&grid, [&starts, &exits], Question { closest: true, ..Question::PATH }).closest;
        assert_eq!(found.as_ref().map(|it| (it.gap, it.way.length as u64)), nearest);
        if let Some(found) = found {
            assert_eq!(gap(found.cell), found.gap);
            model.assert_leads(&found.way.path.unwrap(), &starts, &found.cell.into());
        }
    }
}

#[test]
fn long_searches_are_shortest_and_the_same_on_one_thread_and_on_two() {
    let random = &mut rng(7);
    for mut model in [
        Model::scattered([70, 70, 70], 64, random),
        Model::scattered([1, 700, 700], 37, random),
        Model::corridors([61, 61, 61], 0, random),
        Model::corridors([1, 601, 601], 300, random),
    ] {
        let (first, last) = ([0; 3], model.sides.map(|side| side - 1));
        let near = |a: Place, b: Place| Cell::from(a).manhattan(b.into()) < 12;
        let corners: Vec<Place> =
            model.places().filter(|&p| near(p, first) || near(p, last)).collect();
        corners.into_iter().for_each(|place| model.open(place));
        let (grid, start) = (model.grid(), Region::from(Cell::from(first)));
        let mut exits: Vec<Region> = (0..8).map(|_| model.some_region(random)).collect();
        exits.extend([last, [0, 20, 20], [0, 0, 30]].map(|place| Region::from(Cell::from(place))));
        model.assert_solves(&grid, &Control::new(), &start, &exits);

        let distances = model.distances(&start);
        let expected = model.places().map(|place| distances.get(&place).map_or(-1, |&d| d as i32));
        assert!(expected.eq(values(&field(&grid, &start), grid.places())));

        let [alone, shared] = [1, 2].map(|threads| {
            let pool = on_threads(threads);
            pool.enter(|| {
                Navigator::route_once(
                    navigator(&grid).terrain(),
                    [&start, &exits[8]],
                    Question::PATH,
                    &pool,
                )
            })
            .unwrap()
            .found
            .unwrap()
        });
        assert_eq!(alone, shared);
    }
}

#[test]
fn large_corridor_mazes_are_solved_with_loops_without_them_and_when_cut() {
    let random = &mut rng(11);
    for sides in [[1, 521, 521], [65, 65, 65], [3, 3, 17_001], [8_501, 7, 3], [301, 1, 901]] {
        for (doors, cuts) in [(0, 0), (0, 6), (9, 0), (12, 6)] {
            let mut model = Model::corridors(sides, doors, random);
            for _ in 0..cuts {
                let index = model.index(model.anywhere(random).map(|along| along & !1));
                model.floor[index] = false;
            }
            let mut room =
                || Region::from(Cell::from(model.anywhere(random).map(|along| along & !1)));
            let (grid, start) = (model.grid(), room());
            let exits: Vec<Region> = (0..5).map(|_| room()).collect();
            let pool = on_threads(1 + doors % 4 + cuts);
            pool.enter(|| model.assert_solves(&grid, &pool, &start, &exits));
        }
    }
}

#[test]
fn thousands_of_scattered_starts_and_exits_count_like_a_few() {
    let random = &mut rng(5);
    for sides in [[1, 300, 301], [45, 46, 47]] {
        let model = Model::scattered(sides, 30, random);
        let mut band = |columns: std::ops::Range<usize>| -> Region {
            let places =
                model.places().filter(|place| columns.contains(&(place[2] * 10 / sides[2])));
            places.filter(|_| random.next_u32().is_multiple_of(4)).map(Cell::from).collect()
        };
        let (grid, starts, exits) = (model.grid(), band(0..3), band(7..10));
        assert!(starts.packed_as_grid(grid.shape()).unwrap().is_some());
        model.assert_solves(&grid, &Control::new(), &starts, &[exits]);
    }
}

#[test]
fn a_lone_start_finds_the_nearest_of_thousands_of_exits() {
    let random = &mut rng(6);
    for (sides, rock) in [([1, 420, 401], 10), ([1, 300, 301], 38), ([41, 42, 43], 55)] {
        let model = Model::scattered(sides, rock, random);
        let grid = model.grid();
        for _ in 0..4 {
            let start = Cell::from(model.anywhere(random));
            let beyond = |radius: usize| -> Region {
                let far =
                    model.places().map(Cell::from).filter(|c| c.manhattan(start) > radius as u64);
                far.filter(|cell| (cell.level + 3 * cell.row + cell.column) % 5 == 0).collect()
            };
            let exits = [0, sides[2] / 5, sides[2] / 2].map(beyond);
            assert!(exits.iter().all(Region::is_packed));
            model.assert_solves(&grid, &Control::new(), &start.into(), &exits);
        }
    }
}

#[test]
fn a_field_holds_distances_past_sixteen_bits() {
    let grid = Model::scattered([1, 1, 140_001], 0, &mut rng(0)).grid();
    let [first, middle] = [0, 70_000].map(|column| Cell::new(0, 0, column));
    let distances = values(&field(&grid, &middle.into()), grid.places());
    assert!(distances.into_iter().eq((-70_000..=70_000).map(i32::abs)));
    let distances = values(&field(&grid, &Region::from_iter([first, middle])), grid.places());
    assert!(distances.into_iter().eq((0..=140_000).map(|at: i32| at.min((at - 70_000).abs()))));
}

#[test]
fn rooms_are_counted_once_each_and_doorways_are_not_ends() {
    let art = ["#####", "#.#.#", "#.#.#", "#...#", "#####"].concat();
    let model = Model { sides: [1, 5, 5], floor: art.bytes().map(|cell| cell == b'.').collect() };
    let grid = model.grid().in_rooms();
    let (start, mut exits) = (Region::from(Cell::new(0, 1, 1)), Region::new());
    exits.add_box(Cell::new(0, 0, 2), Cell::new(0, 2, 4));

    let found = ask(&grid, [&start, &exits], Question::PATH).found.unwrap();
    let moves = [Direction::South, Direction::East, Direction::North].map(Step::from);
    assert_eq!((found.length, found.path.unwrap().steps()), (3.0, &moves[..]));
    assert_eq!(ask(&grid, [&start, &exits], Question::LENGTH).found.unwrap().length, 3.0);
    assert_eq!(values(&field(&grid, &start), grid.places()), [0, 3, 1, 2]);
}

#[test]
fn a_near_query_on_a_large_map_searches_only_nearby() {
    let mut model = Model::scattered([1, 1000, 1000], 0, &mut rng(0));
    model.floor[500 * 1000 + 501] = false;
    let grid = model.grid();
    let [start, exit] = [500, 502].map(|column| Region::from(Cell::new(0, 500, column)));
    let result = ask(&grid, [&start, &exit], Question { visited: true, ..Question::LENGTH });
    assert_eq!(result.found.unwrap().length, 4.0);
    assert!(result.visited < 1000);
}
