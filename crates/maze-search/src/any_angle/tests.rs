//! The exact search against a plain visibility graph, which tests every line against every rock.

use maze_grid::{Cell, CostRule, Grid, Maze, Movement, Region, Shape, Spacing, Terrain};
use oorandom::Rand64;
use solve_runtime::Control;

use crate::index::{Index, Indexed};
use crate::planner::Planner;
use crate::searcher::{MOST_VISITS, Searcher};
use crate::{Navigator, Query, Question};

/// Row and column in half cells, so that a cell's centre is odd.
type Spot = (i64, i64);

struct Plain {
    floor: Vec<Vec<bool>>,
    sizes: [f64; 2],
}

impl Plain {
    fn is_rock(&self, row: i64, column: i64) -> bool {
        self.floor.get(row as usize).and_then(|cells| cells.get(column as usize)) != Some(&true)
    }

    /// Each point where cells meet, from the top left of `low`'s cell to `high`, with whether rock lies north-west, north-east, south-west and
    /// south-east of it.
    fn lattice(&self, low: Spot, high: Spot) -> impl Iterator<Item = (Spot, [bool; 4])> + '_ {
        let around = |r, c| {
            [(r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)].map(|(r, c)| self.is_rock(r, c))
        };
        (low.0 / 2..=high.0 / 2).flat_map(move |r| {
            (low.1 / 2..=high.1 / 2).map(move |c| ((2 * r, 2 * c), around(r, c)))
        })
    }

    fn sees(&self, a: Spot, b: Spot) -> bool {
        let side = |p: Spot| ((b.0 - a.0) * (p.1 - a.1) - (b.1 - a.1) * (p.0 - a.0)).signum();
        let (low, high) = ((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)));
        let is_on = |p: Spot| {
            side(p) == 0 && (low.0..=high.0).contains(&p.0) && (low.1..=high.1).contains(&p.1)
        };
        self.lattice(low, high).all(|((y, x), [nw, ne, sw, se])| {
            let sides = [(y, x), (y + 2, x), (y, x + 2), (y + 2, x + 2)].map(side);
            let overlaps = low.0 < y + 2 && high.0 > y && low.1 < x + 2 && high.1 > x;
            let enters_rock = se && overlaps && sides.contains(&1) && sides.contains(&-1);
            let runs_between = ne && se && is_on((y, x + 1)) || sw && se && is_on((y + 1, x));
            let is_pinched = (nw && se && !ne && !sw || ne && sw && !nw && !se) && is_on((y, x));
            !(enters_rock || runs_between || is_pinched)
        })
    }

    fn length(&self, a: Spot, b: Spot) -> f64 {
        ((a.0 - b.0) as f64 * self.sizes[0]).hypot((a.1 - b.1) as f64 * self.sizes[1]) / 2.0
    }

    /// Bellman and Ford's search over the ends and every point that touches floor.
    fn shortest(&self, starts: &[Spot], exits: &[Spot]) -> Option<f64> {
        let far = (2 * self.floor.len() as i64, 2 * self.floor[0].len() as i64);
        let points = self
            .lattice((0, 0), far)
            .filter(|(_, rock)| rock.contains(&false) && rock.contains(&true));
        let nodes: Vec<Spot> =
            starts.iter().chain(exits).copied().chain(points.map(|it| it.0)).collect();
        let mut best = vec![f64::INFINITY; nodes.len()];
        best[..starts.len()].fill(0.0);
        let mut changed: std::collections::VecDeque<usize> = (0..starts.len()).collect();
        while let Some(from) = changed.pop_front() {
            for to in 0..nodes.len() {
                let length = best[from] + self.length(nodes[from], nodes[to]);
                if length < best[to] * (1.0 - 1e-13) && self.sees(nodes[from], nodes[to]) {
                    best[to] = length;
                    changed.push_back(to);
                }
            }
        }
        best[starts.len()..][..exits.len()]
            .iter()
            .copied()
            .reduce(f64::min)
            .filter(|it| it.is_finite())
    }

    fn centres(&self, region: &Region) -> Vec<Spot> {
        let cells = region.cells().map(|cell| (cell.row as i64, cell.column as i64));
        cells.filter(|&(r, c)| !self.is_rock(r, c)).map(|(r, c)| (2 * r + 1, 2 * c + 1)).collect()
    }

    fn grid(&self) -> Grid {
        let shape = Shape::new(1, self.floor.len() as u64, self.floor[0].len() as u64).unwrap();
        let mut grid = Grid::solid(shape).unwrap();
        for (row, cells) in self.floor.iter().enumerate() {
            for (column, &is_floor) in cells.iter().enumerate() {
                grid.set_floor(Cell::new(0, row, column), is_floor);
            }
        }
        grid
    }

    fn movement(&self) -> Movement {
        let spacing = Spacing::new([1.0, self.sizes[0], self.sizes[1]]).unwrap();
        Movement { any_angle: true, spacing, ..Movement::default() }
    }
}

fn random_map(random: &mut Rand64, rows: u64, columns: u64) -> Plain {
    let (rock, is_chequered) = (random.rand_range(5..40), random.rand_range(0..3) == 0);
    // On a chequer, rock touches only at corners, and many corners are in line.
    let mut is_floor =
        |r: u64, c: u64| is_chequered && (r + c) % 2 == 1 || random.rand_range(0..100) >= rock;
    let floor = (0..rows).map(|r| (0..columns).map(|c| is_floor(r, c)).collect()).collect();
    Plain {
        floor,
        sizes: [[1.0, 1.0], [1.0, 1.0], [2.5, 0.3], [1e-6, 7e-6]][random.rand_range(0..4) as usize],
    }
}

/// Mostly one floor cell, and at times a box or a rock cell.
fn random_end(random: &mut Rand64, grid: &Grid) -> Region {
    let ([_, rows, columns], is_box) = (grid.shape().sides(), random.rand_range(0..6) == 0);
    let mut index = |side: usize| random.rand_range(0..side as u64) as usize;
    let cells = [(); 4].map(|()| Cell::new(0, index(rows), index(columns)));
    let (mut region, first) = (Region::new(), cells.into_iter().find(|&it| grid.is_floor(it)));
    let first = first.unwrap_or(cells[0]);
    region.add_box(first, if is_box { cells[3] } else { first });
    region
}

fn is_close(one: Option<f64>, other: Option<f64>) -> bool {
    one.zip(other).map_or(one == other, |(one, other)| (one - other).abs() <= 1e-10 * other)
}

#[test]
fn lines_are_as_short_as_in_a_plain_visibility_graph_with_or_without_a_hierarchy() {
    let (mut random, control, mut bent) = (Rand64::new(24), Control::new(), 0);
    for round in 0..150 {
        // Some maps are wider than a word.
        let [rows, columns] = if round % 50 == 0 {
            [3, 70]
        } else {
            [1..11, 3..11].map(|sides| random.rand_range(sides))
        };
        let plain = random_map(&mut random, rows, columns);
        let grid = plain.grid();
        let terrain = Terrain::new(&grid, plain.movement(), None);
        let indexes = [Index::new(terrain), Index::new(terrain)];
        let maps = indexes.each_ref().map(|index| Indexed { terrain, index });
        Planner::default().contract(maps[1], |_| u64::MAX, &control).unwrap();
        assert!(indexes[1].hierarchy.get().is_some());
        let mut searchers = [Searcher::default(), Searcher::default()];
        for _ in 0..6 {
            let query = Query::new(random_end(&mut random, &grid), random_end(&mut random, &grid));
            let expected = plain.shortest(&plain.centres(&query.from), &plain.centres(&query.to));
            let context = format!("round {round}: {query:?} in {:?}", plain.floor);
            for (map, searcher) in maps.into_iter().zip(&mut searchers) {
                let mut ask = |question| {
                    searcher
                        .answer(map, (&query, None), question, MOST_VISITS, &control)
                        .unwrap()
                        .found
                };
                let found = ask(Question::PATH);
                assert!(
                    is_close(found.as_ref().map(|it| it.length), expected),
                    "{found:?}, not {expected:?}; {context}"
                );
                let Some(found) = found else { continue };
                let within =
                    |share: f64| Question { limit: Some(found.length * share), ..Question::LENGTH };
                assert_eq!(ask(within(1.0)).map(|it| it.length), Some(found.length), "{context}");
                assert!(found.length == 0.0 || ask(within(0.999)).is_none(), "{context}");

                let path = found.path.unwrap();
                assert!(
                    query.from.contains(path.start()) && query.to.contains(path.end()),
                    "{context}"
                );
                assert!(path.cells().all(|cell| grid.is_floor(cell)), "{context}");
                let half = |at: f64| (2.0 * at + 1.0) as i64;
                let spots: Vec<Spot> = path
                    .line()
                    .unwrap()
                    .points()
                    .iter()
                    .map(|at| (half(at[1]), half(at[2])))
                    .collect();
                assert!(spots.windows(2).all(|ends| plain.sees(ends[0], ends[1])), "{context}");
                let sum = spots.windows(2).map(|ends| plain.length(ends[0], ends[1])).sum();
                assert!(is_close(Some(sum), expected), "{context}");
                bent += usize::from(spots.len() > 2);
            }
        }
    }
    assert!(bent > 150, "{bent}");
}

#[test]
fn a_navigator_that_has_earned_a_hierarchy_gives_the_lengths_of_a_fresh_search() {
    let (mut random, control) = (Rand64::new(7), Control::new());
    let mut is_floor = |_| random.rand_range(0..100) >= 33;
    let plain = Plain {
        floor: (0..90).map(|_| (0..140).map(&mut is_floor).collect()).collect(),
        sizes: [1.0, 1.5],
    };
    let maze = Maze::new(plain.grid(), Region::new(), Region::new());
    let navigator = Navigator::new(maze, plain.movement(), CostRule::Enter);
    let mut visits = Vec::new();
    for _ in 0..600 {
        let query = Query::new(
            random_end(&mut random, navigator.maze().grid()),
            random_end(&mut random, navigator.maze().grid()),
        );
        let question = Question { visited: true, ..Question::LENGTH };
        let [kept, fresh] = [
            navigator.route(&query, question, &control),
            Navigator::route_once(navigator.terrain(), query.ends(), question, &control),
        ]
        .map(Result::unwrap);
        assert_eq!(kept.found, fresh.found, "{query:?}");
        visits.push((kept.visited, fresh.visited));
    }
    assert!(visits[500..].iter().any(|&(kept, fresh)| 10 * kept < fresh), "no hierarchy was used");
}
