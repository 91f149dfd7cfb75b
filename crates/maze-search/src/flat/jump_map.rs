//! A flat map as bit planes: its floor, and the corners at which a shortest path may turn.
//!
//! A run of straight steps need only end where it has just passed rock (Harabor and Grastien, 2011).
//! The cell `c` is such a corner for a run to the east, and a ray leaves it around the rock:
//!
//! ```text
//!   . . . . /
//!   . # # /
//!   > > > c
//! ```
//!
//! With diagonal steps, a corner is left out if the run to it can only be one step long, as at each
//! stair of a slanting wall. Only a path that starts right there turns at it.

use solve_runtime::memory;
use std::ops::Range;

use maze_grid::{Bounds, Cell, Grid, OutOfMemory, Shape};

use super::geometry::{Compass, EAST, HEADINGS, Heading, NORTH, Point, Ray, SOUTH, WEST};
use maze_grid::bitmap::Bitmap;

/// Lengths in fixed point and numbers of corners hold up to here.
const MOST_POINTS: u64 = 1 << 29;

/// A corner's place among all of them, in file order.
pub(crate) type Corner = u32;

#[derive(Debug, PartialEq)]
pub(crate) struct JumpMap {
    pub(crate) moves: Compass,
    pub(super) floor: Bitmap,
    /// For each heading, the rock and the corners. Those for south and north are transposed, and
    /// only they have corners without diagonal steps.
    pub(super) stops: [Bitmap; 4],
    /// For each ray, the corners that it leaves.
    pub(super) origins: Vec<Bitmap>,
    pub(super) corners: Bitmap,
    /// For each word of `corners`, the bits that are set in the words before it; then all of them.
    before: Vec<Corner>,
}

/// Where a straight run has to end.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// The steps to it.
    pub(super) gap: i32,
    /// It is a corner, and not rock.
    pub(super) is_corner: bool,
}

impl JumpMap {
    /// Whether a grid is flat and not too large.
    pub(crate) fn suits(shape: Shape) -> bool {
        bordered(shape).is_some_and(|points| shape.levels() == 1 && points.cells() <= MOST_POINTS)
    }

    /// The map of a grid that [suits](Self::suits).
    pub(crate) fn new(grid: &Grid, moves: Compass) -> Result<Self, OutOfMemory> {
        let mut floor = Bitmap::new(bordered(grid.shape()).expect("the grid suits"))?;
        floor.add_floor(grid, Cell::new(0, 1, 1))?;
        let (blank, words) = (|| Bitmap::new(floor.shape()), floor.words().len());
        let mut map = Self {
            moves,
            stops: [blank()?, blank()?, blank()?, blank()?],
            origins: moves.rays().iter().map(|_| blank()).collect::<Result<_, _>>()?,
            corners: blank()?,
            before: memory::filled(0, words + 1)?,
            floor,
        };
        for word in 0..words {
            let [south, north] = map.mark(word);
            map.stops[SOUTH].words_mut()[word] = south;
            map.stops[NORTH].words_mut()[word] = north;
        }
        for heading in [SOUTH, NORTH] {
            map.stops[heading] = map.stops[heading].transposed()?;
        }
        map.recount(0..words);
        Ok(map)
    }

    /// Brings the map up to date with `grid`, whose floor has changed only within `changed`.
    pub(crate) fn patch(&mut self, grid: &Grid, changed: Bounds) {
        for cell in changed.cells() {
            self.floor.put(self.bit(Point::of(cell)), grid.is_floor(cell));
        }
        // Whether a cell is a corner depends on the floor up to two steps away.
        let [first, last] = [changed.first, changed.last].map(Point::of);
        let [_, height, width] = self.floor.shape().sides().map(|side| side as i32);
        let (first, last) = (
            Point::new((first.x - 2).max(0), (first.y - 2).max(0)),
            Point::new((last.x + 2).min(width - 1), (last.y + 2).min(height - 1)),
        );
        for y in first.y..=last.y {
            let (mut word, mut upright) = (usize::MAX, [0; 2]);
            for x in first.x..=last.x {
                let bit = self.bit(Point::new(x, y));
                if std::mem::replace(&mut word, bit / 64) != word {
                    upright = self.mark(word);
                }
                for (stops, cells) in self.stops[SOUTH..].iter_mut().zip(upright) {
                    stops.put(bit_at(stops, x, y), cells >> (bit % 64) & 1 == 1);
                }
            }
        }
        self.recount(self.bit(first) / 64..self.bit(last) / 64 + 1);
    }

    /// Works out one word of every plane that is not transposed. Returns the stops for south and
    /// north in that word.
    #[inline(always)]
    fn mark(&mut self, word: usize) -> [u64; 2] {
        let (floor, moves) = (&self.floor, self.moves);
        let (mut stops, mut origins) = ([!floor.words()[word]; 4], [0; 4]);
        let mut mark = |heading: Heading, turns: [(Point, u64); 2]| {
            for (side, cells) in turns {
                stops[heading] |= cells;
                origins[moves.ray_toward(HEADINGS[heading] + side)] |= cells;
            }
        };
        mark(SOUTH, turns::<SOUTH>(floor, word, moves));
        mark(NORTH, turns::<NORTH>(floor, word, moves));
        if moves == Compass::Eight {
            mark(EAST, turns::<EAST>(floor, word, moves));
            mark(WEST, turns::<WEST>(floor, word, moves));
        }
        for (plane, cells) in self.origins.iter_mut().zip(origins) {
            plane.words_mut()[word] = cells;
        }
        self.corners.words_mut()[word] = origins.iter().fold(0, |all, cells| all | cells);
        for heading in [EAST, WEST] {
            self.stops[heading].words_mut()[word] = stops[heading];
        }
        [stops[SOUTH], stops[NORTH]]
    }

    /// Numbers the corners again, of which only those in `words` have changed.
    fn recount(&mut self, words: Range<usize>) {
        let known = self.before[words.end];
        for word in words.clone() {
            self.before[word + 1] = self.before[word] + self.corners.words()[word].count_ones();
        }
        let gained = self.before[words.end].wrapping_sub(known);
        if gained != 0 {
            let later = &mut self.before[words.end + 1..];
            later.iter_mut().for_each(|count| *count = count.wrapping_add(gained));
        }
    }

    pub(crate) fn count_corners(&self) -> usize {
        self.before[self.floor.words().len()] as usize
    }

    /// The number of a point's bit in any plane that is not transposed.
    #[inline(always)]
    pub(super) fn bit(&self, at: Point) -> usize {
        bit_at(&self.floor, at.y, at.x)
    }

    pub(super) fn point(&self, bit: usize) -> Point {
        let width = self.floor.shape().columns() as u32;
        Point::new((bit as u32 % width) as i32, (bit as u32 / width) as i32)
    }

    #[inline(always)]
    pub(super) fn is_floor(&self, at: Point) -> bool {
        self.floor.has(self.bit(at))
    }

    /// The corner that is at this point.
    #[inline(always)]
    pub(crate) fn corner(&self, at: Point) -> Corner {
        let bit = self.bit(at);
        let earlier = self.corners.words()[bit / 64] & ((1 << (bit % 64)) - 1);
        self.before[bit / 64] + earlier.count_ones()
    }

    /// The steps from `at` to the next stop for `heading`, looking that way or the opposite way.
    #[inline(always)]
    pub(super) fn gap(&self, at: Point, heading: Heading, looks_back: bool) -> i32 {
        let stops = &self.stops[heading];
        let bit = if heading < SOUTH { self.bit(at) } else { bit_at(stops, at.x, at.y) };
        if matches!(heading, EAST | SOUTH) == looks_back {
            (bit - stops.last_before(bit)) as i32
        } else {
            (stops.first_after(bit) - bit) as i32
        }
    }

    #[inline(always)]
    pub(super) fn scan(&self, at: Point, heading: Heading) -> Stop {
        let gap = self.gap(at, heading, false);
        Stop { gap, is_corner: self.is_floor(at + HEADINGS[heading] * gap) }
    }

    #[inline(always)]
    pub(super) fn can_step(&self, at: Point, step: Point) -> bool {
        let to = at + step;
        self.is_floor(to)
            & self.is_floor(Point::new(at.x, to.y))
            & self.is_floor(Point::new(to.x, at.y))
    }

    /// Whether the segment from one point to another can be walked.
    pub(super) fn is_clear(&self, from: Point, to: Point) -> bool {
        let [(first, count), (second, rest)] = self.moves.runs(to - from);
        (0..count).all(|taken| self.can_step(from + first * taken, first))
            && self.is_open(from + first * count, second, rest)
    }

    /// Whether a straight run of `count` steps from a floor cell to another meets no rock.
    #[inline]
    fn is_open(&self, mut at: Point, step: Point, mut count: i32) -> bool {
        // A scan may go far past the end, so it serves only for long runs.
        while count > 64 {
            let heading = 2 * usize::from(step.x == 0) + usize::from(step.x + step.y < 0);
            let Stop { gap, is_corner } = self.scan(at, heading);
            if gap < count && !is_corner {
                return false;
            }
            (at, count) = (at + step * gap, count - gap);
        }
        (1..count).all(|taken| self.is_floor(at + step * taken))
    }

    /// The corners beside `start` that the jump map leaves out, each with the index of its ray.
    #[inline(always)]
    pub(super) fn stairs(&self, start: Point) -> impl Iterator<Item = (Point, usize)> + '_ {
        // There is rock behind the start and to one side, which is rare.
        let is_rock = |side: Heading| !self.is_floor(start + HEADINGS[side]);
        let is_in_nook = (is_rock(EAST) | is_rock(WEST)) & (is_rock(SOUTH) | is_rock(NORTH));
        let turns = if is_in_nook && self.moves == Compass::Eight { 0..8 } else { 0..0 };
        turns.filter_map(move |turn| {
            let Ray { scans, .. } = Compass::Eight.rays()[turn / 2];
            let (ahead, side) = (HEADINGS[scans[turn % 2]], HEADINGS[scans[1 - turn % 2]]);
            let is_floor = |offset| self.is_floor(start + offset);
            let is_stair = !is_floor(side) & !is_floor(ahead * -1) & is_floor(ahead)
                && is_floor(ahead + side) & is_floor(ahead - side);
            is_stair.then_some((start + ahead, turn / 2))
        })
    }
}

/// The shape of a flat grid with a border of rock around it.
fn bordered(shape: Shape) -> Option<Shape> {
    Shape::new(1, shape.rows() as u64 + 2, shape.columns() as u64 + 2).ok()
}

/// The number of the bit at `along` in a line of `plane`.
#[inline(always)]
pub(super) fn bit_at(plane: &Bitmap, line: i32, along: i32) -> usize {
    line as u32 as usize * plane.shape().columns() + along as u32 as usize
}

/// What a step adds to the number of a bit of `plane`.
#[inline(always)]
pub(super) fn offset(plane: &Bitmap, step: Point) -> isize {
    step.y as isize * plane.shape().columns() as isize + step.x as isize
}

/// For each bit of `word`, the bit that lies `step` further on, or 0 if none does.
#[inline(always)]
pub(super) fn window(plane: &Bitmap, word: usize, step: Point) -> u64 {
    plane.word_near(64 * word as isize + offset(plane, step))
}

/// For each side, the cells of `word` at which a run may turn to that side.
#[inline(always)]
fn turns<const HEADING: Heading>(floor: &Bitmap, word: usize, moves: Compass) -> [(Point, u64); 2] {
    let back = HEADINGS[HEADING] * -1;
    let (left, right) = (Point::new(back.y, back.x), Point::new(-back.y, -back.x));
    let arrived = floor.words()[word] & window(floor, word, back);
    let has_run_up = match moves {
        Compass::Four => u64::MAX,
        Compass::Eight => window(floor, word, back * 2),
    };
    let beside = [window(floor, word, left), window(floor, word, right)];
    let passed = [window(floor, word, back + left), window(floor, word, back + right)];
    // Without a run-up, the cell before must be a corner too, which takes rock on the other side.
    let to =
        |side: usize| arrived & beside[side] & !passed[side] & (has_run_up | !beside[1 - side]);
    [(left, to(0)), (right, to(1))]
}
