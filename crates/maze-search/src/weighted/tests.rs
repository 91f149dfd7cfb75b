//! The search, with and without vector instructions, checked against the plain Dijkstra.

mod any_angle;
mod model;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use maze_grid::{Cell, CostRule, Generator, Kind, Region, Shape, Terrain};
use solve_runtime::Control;

use super::search::{BlockSearch, Extent, Request};
use super::simd::Portable;
use crate::error::SearchError;
use crate::query::Found;
use model::{Flags, Model, below, on, rng, scattered, some_region};

const KING: Flags =
    Flags { axes: 3, cut_corners: true, spacing: [1.0; 3], unit_moves: false, rule: None };

#[track_caller]
fn assert_near(found: Option<f64>, expected: Option<f64>, model: &Model) {
    let is_near = found.zip(expected).is_some_and(|(a, b)| (a - b).abs() <= 1e-12 * b);
    assert!(
        is_near || found == expected,
        "{found:?} for {expected:?}: {:?} {:?}",
        model.sides,
        model.flags
    );
}

fn field(terrain: Terrain, starts: &Region, control: &Control) -> Result<BlockSearch, SearchError> {
    let mut search = BlockSearch::default();
    search.search(terrain, Request::new(starts), control).map(|()| search)
}

fn route(
    terrain: Terrain,
    starts: &Region,
    exits: &Region,
    control: &Control,
) -> Result<(Option<Found>, BlockSearch), SearchError> {
    let mut search = BlockSearch::default();
    search.search(
        terrain,
        Request { extent: Extent::Nearest(exits), ..Request::new(starts) },
        control,
    )?;
    Ok((search.route(terrain, exits, true, control)?, search))
}

#[test]
fn a_route_that_is_found_in_halves_is_a_shortest_one() {
    let (random, mut met) = (&mut rng(41), 0);
    for round in 0..40 {
        let rule = Some([CostRule::Enter, CostRule::Mean][round % 2]);
        let flags = Flags { axes: 1 + round % 3, cut_corners: round % 4 == 0, rule, ..KING };
        let sides = [1, 1 + below(70, random), 30 + below(70, random)];
        let model = scattered(sides, flags, round, below(30, random), random);
        let (built, starts) = (model.build(), some_region(sides, random));
        let (terrain, expected) = (model.terrain(&built), model.distances(&starts, false));
        let farthest = expected.iter().max_by(|a, b| a.1.total_cmp(b.1).then(a.0.cmp(b.0)));
        let farthest = farthest.map(|(&place, _)| Cell::from(place).into());
        for exits in [some_region(sides, random)].into_iter().chain(farthest) {
            let known = exits.cells().filter_map(|exit| expected.get(&exit.coordinates()).copied());
            let least = known.reduce(f64::min);
            let (found, visited) =
                BlockSearch::route_in_halves(terrain, [&starts, &exits], &on(1)).unwrap();
            assert_near(found.as_ref().map(|found| found.length), least, &model);
            if let Some(path) = found.and_then(|found| found.path) {
                assert!(starts.contains(path.start()) && exits.contains(path.end()));
                assert_near(Some(model.replay(&path)), least, &model);
                met += usize::from(visited > terrain.grid.shape().cells());
            }
        }
    }
    assert!(met > 12, "only {met} routes needed more than one search");
}

/// Puts `request` with every kind of extent, all to one search so that its memory is reused.
fn assert_solves(model: &Model, request: Request, all_exits: &[Region], control: &Control) {
    let (built, mut expected) = (model.build(), model.distances(request.starts, request.reversed));
    expected.retain(|_, distance| *distance <= request.limit);
    let (terrain, mut search) = (model.terrain(&built), BlockSearch::default());
    let [plain, best] = [true, false].map(|is_portable| {
        let run = |search: &mut BlockSearch, extent| match is_portable {
            true => search
                .search_with(Portable, terrain, Request { extent, ..request }, control)
                .unwrap(),
            false => search.search(terrain, Request { extent, ..request }, control).unwrap(),
        };
        let checked_route = |search: &BlockSearch, exits: &Region| {
            let known = exits.cells().filter_map(|exit| expected.get(&exit.coordinates()).copied());
            let (least, found) =
                (known.reduce(f64::min), search.route(terrain, exits, true, control).unwrap());
            assert_near(found.as_ref().map(|found| found.length), least, model);
            if let Some(path) = found.as_ref().and_then(|found| found.path.as_ref()) {
                let [from, to] = if request.reversed {
                    [exits, request.starts]
                } else {
                    [request.starts, exits]
                };
                assert!(from.contains(path.start()) && to.contains(path.end()));
                assert_near(Some(model.replay(path)), least, model);
            }
            found
        };
        let found = Vec::from_iter(all_exits.iter().map(|exits| {
            run(&mut search, Extent::Nearest(exits));
            checked_route(&search, exits)
        }));

        run(&mut search, Extent::Everywhere);
        assert!(all_exits.iter().map(|exits| checked_route(&search, exits)).eq(found.clone()));
        let (reachable, mut row) =
            (search.reached_grid(control).unwrap(), vec![0.0; model.sides[2]]);
        for first in built.0.shape().row_starts() {
            let (west, east) = row.split_at_mut(first.row % model.sides[2]);
            search.read_as(first, west, f32::INFINITY, |far| far as f32);
            search.read_as(Cell { column: west.len(), ..first }, east, f32::INFINITY, |far| {
                far as f32
            });
            for (cell, &read) in (0..).map(|column| Cell { column, ..first }).zip(&row) {
                let distance = search.distance(cell);
                assert_near(distance, expected.get(&cell.coordinates()).copied(), model);
                assert_eq!(read, distance.unwrap_or(f64::INFINITY) as f32);
                assert_eq!(reachable.is_floor(cell), distance.is_some());
            }
        }
        assert_eq!([search.reached(), search.cells().count() as u64], [expected.len() as u64; 2]);
        let far = search.farthest();
        assert_near(Some(far), Some(expected.values().copied().fold(0.0, f64::max)), model);
        assert_eq!(search.misfit(terrain, 1e-38..=1e38), None);
        assert_eq!(search.misfit(terrain, 0.0..=far * 0.99), (far > 0.0).then_some(far));
        found
    });
    assert_eq!(plain, best);
}

#[test]
fn lengths_paths_and_fields_are_those_of_the_plain_search_under_every_rule() {
    // At and around the edges of blocks and tiles.
    const SIDES: [usize; 14] = [1, 2, 3, 5, 7, 8, 9, 14, 15, 16, 17, 31, 32, 67];
    let random = &mut rng(11);
    for (round, flags) in
        Flags::all().into_iter().enumerate().map(|(index, flags)| (index / 3 + index, flags))
    {
        for case in (0..10).filter(|case| (case + round) % 3 == 0) {
            let sides =
                std::iter::repeat_with(|| [(); 3].map(|()| SIDES[below(SIDES.len(), random)]))
                    .map(|[levels, rows, columns]| {
                        [if case < 5 { 1 } else { levels }, rows, columns]
                    })
                    .find(|sides| sides.iter().product::<usize>() < 4500)
                    .unwrap();
            let rock = [0, 10, 25, if flags.cut_corners { 55 } else { 35 }][below(4, random)];
            let model = scattered(sides, flags, case, rock, random);
            let exits = [(); 4].map(|()| some_region(sides, random));
            let starts = &some_region(sides, random);
            let limit = [f64::INFINITY, f64::INFINITY, 7.0001, 40.0001][below(4, random)];
            let request =
                Request { limit, reversed: below(3, random) == 0, ..Request::new(starts) };
            assert_solves(&model, request, &exits, &Control::new());
        }
    }
}

#[test]
fn wide_waves_are_right_and_give_the_same_path_on_any_number_of_threads() {
    let random = &mut rng(3);
    for (kind, sides) in (0..).zip([[43, 44, 45], [1, 260, 256], [30, 50, 40]]) {
        let rule = [None, Some(CostRule::Enter), Some(CostRule::Mean)][kind % 3];
        let model =
            scattered(sides, Flags { rule, cut_corners: kind < 2, ..KING }, kind, 15, random);
        let (mut starts, mut exits) = (Region::new(), Region::new());
        starts.add_box(sides.map(|side| side / 2).into(), sides.map(|side| side / 2 + 1).into());
        exits.add_box(Cell::default(), Cell::new(1, 2, 2));
        assert_solves(&model, Request::new(&starts), std::slice::from_ref(&exits), &on(3));
        let built = model.build();
        let [alone, two, five] = [1, 2, 5].map(|threads| {
            let (found, search) =
                route(model.terrain(&built), &starts, &exits, &on(threads)).unwrap();
            (found.unwrap(), search.visits(), search.visited())
        });
        assert!(alone == two && alone == five);
    }
}

#[test]
fn a_route_of_over_a_million_moves_keeps_its_precision() {
    let maze = Generator::new(1)
        .maze(Shape::new(1, 1500, 1500).unwrap(), Kind::LongestRoute, &Default::default())
        .unwrap();
    let movement = Flags { spacing: [1.0, 0.1, 0.7], cut_corners: false, ..KING }.movement();
    let terrain = Terrain::new(maze.grid(), movement, None);
    let control = &Control::new();
    let found = route(terrain, maze.starts(), maze.exits(), control).unwrap().0.unwrap();
    let steps = found.path.as_ref().unwrap().steps();
    let along = |axis: usize| steps.iter().filter(|step| step.offsets()[axis] != 0).count() as f64;
    let exact = 0.1 * along(1) + 0.7 * along(2);
    assert!(steps.len() > 1_000_000);
    assert!((found.length - exact).abs() < 1e-14 * exact, "{} for {exact}", found.length);
    let farthest = field(terrain, maze.starts(), control).unwrap().farthest();
    assert!((farthest - exact).abs() < 1e-9 * exact, "{farthest} for {exact}");
}

#[test]
fn a_huge_cost_is_refused_only_if_it_must_be_paid() {
    let flags = Flags { rule: Some(CostRule::Mean), ..KING };
    let model =
        Model { sides: [1, 2, 3], costs: vec![1.0, f64::MAX, 1.0, 1.0, 1.0, f64::MAX], flags };
    let (built, at) = (model.build(), |row, column| Region::from(Cell::new(0, row, column)));
    let to = |exit: Region| route(model.terrain(&built), &at(0, 0), &exit, &on(1));
    assert_eq!(to(at(0, 2)).unwrap().0.unwrap().length, 8_f64.sqrt());
    assert_eq!(to(at(1, 2)).err(), Some(SearchError::TooLong));
    assert_eq!(field(model.terrain(&built), &at(0, 0), &on(1)).err(), Some(SearchError::TooLong));
}

#[test]
fn a_near_exit_in_a_large_grid_is_found_by_searching_only_nearby() {
    let maze = Generator::new(1)
        .maze(Shape::new(1, 3000, 3000).unwrap(), Kind::Open, &Default::default())
        .unwrap();
    let [start, exit] = [1500, 1540].map(|at| Region::from(Cell::new(0, at, at)));
    let terrain = Terrain::new(maze.grid(), KING.movement(), None);
    let (found, mut search) = route(terrain, &start, &exit, &on(1)).unwrap();
    assert!((found.unwrap().length - 40.0 * 2_f64.sqrt()).abs() < 1e-12);
    assert!(search.visited() < 20_000);
    search.search(terrain, Request { limit: 40.0, ..Request::new(&start) }, &on(1)).unwrap();
    let along = [1540, 1541].map(|column| search.distance(Cell::new(0, 1500, column)));
    assert_eq!(along, [Some(40.0), None]);
    assert!(search.visited() < 20_000);
}

#[test]
fn a_tiny_distance_among_ordinary_ones_does_not_fit_a_float32() {
    let flags = Flags { rule: Some(CostRule::Enter), ..KING };
    for (costs, misfit) in
        [([1.0, 1e-50, 1.0], Some(1e-50)), ([1.0, 1.0, 1e-50], None), ([1.0, 0.0, 1.0], None)]
    {
        let model = Model { sides: [1, 1, 3], costs: costs.into(), flags };
        let built = model.build();
        let search = field(model.terrain(&built), &Cell::default().into(), &on(1)).unwrap();
        assert_eq!(search.misfit(model.terrain(&built), 1e-38..=1e38), misfit);
    }
}

#[test]
fn a_snake_with_dear_walls_takes_visits_in_proportion_to_its_cells() {
    let flags = Flags { axes: 1, rule: Some(CostRule::Enter), ..KING };
    let [small, large] = [400, 1600].map(|side| {
        let model = Model::snake(side, 1e6, flags);
        let built = model.build();
        field(model.terrain(&built), &Cell::default().into(), &on(2)).unwrap().visits()
    });
    assert!(large < 18 * small && large < 1600 * 1600 / 20, "{small}, then {large}");
}

#[test]
fn a_route_over_zero_costs_does_not_wander() {
    let random = &mut rng(5);
    for axes in [1, 2].repeat(20) {
        let flags = Flags { axes, rule: Some(CostRule::Enter), ..KING };
        let free =
            Model::new([1, 30, 40], flags, || if below(4, random) == 0 { f64::NAN } else { 0.0 });
        let [start, exit] = [(); 2].map(|()| Cell::new(0, below(30, random), below(40, random)));
        let (built, start) = (free.build(), &Region::from(start));
        let (found, _) = route(free.terrain(&built), start, &exit.into(), &on(1)).unwrap();
        let plain = Model { flags: Flags { rule: None, ..flags }, ..free };
        let least = plain.distances(start, false).get(&exit.coordinates()).copied();
        assert_near(found.map(|found| plain.replay(&found.path.unwrap())), least, &plain);
    }
}

#[test]
fn a_search_stops_when_told_to_alone_or_on_several_threads() {
    let maze = Generator::new(1)
        .maze(Shape::new(150, 150, 150).unwrap(), Kind::Rubble, &Default::default())
        .unwrap();
    for last in [0, 1, 9] {
        let (reports, control) = (AtomicU64::new(0), on(3));
        let stopper = control.clone();
        let control = control.with_progress(move |_| {
            if reports.fetch_add(1, Relaxed) == last {
                stopper.stop();
            }
        });
        let terrain = Terrain::new(maze.grid(), KING.movement(), None);
        assert_eq!(
            field(terrain, maze.starts(), &control).err(),
            Some(solve_runtime::Abort::Stopped.into())
        );
    }
}
