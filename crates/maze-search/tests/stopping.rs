//! Long searches report their progress, and stop when told to.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use maze_grid::{Cell, CostRule, Generator, Kind, Maze, Movement, Shape};
use maze_search::{Navigator, Query, Question, SearchError};
use solve_runtime::{Abort, Control};

fn maze(kind: Kind) -> (Maze, Navigator) {
    let shape = Shape::new(1, 2001, 2001).unwrap();
    let maze = Generator::new(1).maze(shape, kind, &Control::new()).unwrap();
    (maze.clone(), Navigator::new(maze, Movement::default(), CostRule::Enter))
}

/// Stops `search` at its first report, and at some later ones.
fn assert_stops<T>(search: impl Fn(&Control) -> Result<T, SearchError>) {
    let stop_at = |last: u64| {
        let (stop, reports) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicU64::new(0)));
        let (flag, count) = (Arc::clone(&stop), Arc::clone(&reports));
        let control = (Control::new().with_stop_flag(stop)).with_progress(move |_| {
            _ = flag.fetch_or(count.fetch_add(1, Relaxed) >= last, Relaxed)
        });
        (search(&control).err(), reports.load(Relaxed))
    };
    let (error, reports) = stop_at(u64::MAX);
    assert!(error.is_none() && reports > 0);
    for quarter in 0..3 {
        assert_eq!(stop_at(reports * quarter / 4).0, Some(Abort::Stopped.into()));
    }
}

#[test]
fn a_stopped_navigator_gives_the_right_length_afterwards() {
    for (maze, navigator) in [Kind::Rubble, Kind::PerfectMaze, Kind::LongestRoute].map(maze) {
        let (ends, control) = ([maze.starts(), maze.exits()], &Control::new());
        let expected =
            Navigator::route_once(navigator.terrain(), ends, Question::LENGTH, control).unwrap();
        assert_stops(|control| {
            Navigator::route_once(navigator.terrain(), ends, Question::LENGTH, control)
        });
        let query = Query::new(ends[0].clone(), ends[1].clone());
        assert_stops(|control| navigator.route(&query, Question::PATH, control));
        assert_eq!(navigator.route(&query, Question::LENGTH, control), Ok(expected));
    }
}

#[test]
fn every_search_of_all_that_can_be_reached_can_be_stopped() {
    let (maze, navigator) = maze(Kind::Open);
    assert_stops(|control| navigator.field(maze.starts(), None, control));
    assert_stops(|control| navigator.spread(maze.starts(), control, |_, _| {}));
    assert_stops(|control| navigator.reachable(maze.starts(), None, control));
    assert_stops(|control| navigator.within(maze.starts(), 900.0, control));
}

#[test]
fn a_field_of_corridors_and_a_search_for_many_exits_can_be_stopped() {
    let (corridors, navigator) = maze(Kind::PerfectMaze);
    assert_stops(|control| navigator.field(corridors.starts(), None, control));

    let (open, navigator) = maze(Kind::Open);
    let exits = (0..20_000).map(|at| Cell::new(0, 1000 + at / 1000, at % 1000 * 2)).collect();
    assert_stops(|control| {
        Navigator::route_once(
            navigator.terrain(),
            [open.starts(), &exits],
            Question::LENGTH,
            control,
        )
    });
}
