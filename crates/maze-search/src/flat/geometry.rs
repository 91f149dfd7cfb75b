//! Points, exact lengths, and the two-part lines that paths on a flat map are made of.

use solve_runtime::memory;
use std::f64::consts::SQRT_2;
use std::ops::{Add, Mul, Sub};

use maze_grid::{Cell, Direction, OutOfMemory, Step};

/// A length in fixed point. Sums are exact, so every engine gives the same bits.
pub(crate) type FixedLength = u64;

pub(super) const STRAIGHT: FixedLength = 1 << 32;
/// The odd number nearest to √2 in fixed point, which is off by under 2 parts in 10^10.
const DIAGONAL: FixedLength = 6_074_000_999;
/// Longer than any route, and small enough to be added to itself.
pub(crate) const FAR: FixedLength = 1 << 62;

/// The true length of the steps that add up to `length`.
pub(crate) fn in_cells(length: FixedLength) -> f64 {
    // Straight steps add nothing to the low half, and `DIAGONAL` has an inverse modulo 2^32.
    const INVERSE: u32 = (DIAGONAL as u32).wrapping_pow((1 << 31) - 1);
    let diagonals = FixedLength::from((length as u32).wrapping_mul(INVERSE));
    ((length - diagonals * DIAGONAL) / STRAIGHT) as f64 + diagonals as f64 * SQRT_2
}

/// A length that is a little more than `cells`.
pub(crate) fn just_over(cells: f64) -> FixedLength {
    ((cells * (1.0 + 1e-9) * STRAIGHT as f64) as FixedLength).min(FAR - 1) + 1
}

/// A place on a flat map, or an offset between two. A jump map counts cells from the border of rock
/// around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Point {
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn of(cell: Cell) -> Self {
        Self::new(cell.column as i32 + 1, cell.row as i32 + 1)
    }

    /// The length of this offset in the open, with diagonal steps.
    #[inline(always)]
    fn octile(self) -> FixedLength {
        let (x, y) =
            (FixedLength::from(self.x.unsigned_abs()), FixedLength::from(self.y.unsigned_abs()));
        x.max(y) * STRAIGHT + x.min(y) * (DIAGONAL - STRAIGHT)
    }

    fn signs(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }
}

impl Add for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

/// The directions that a scan can take, as indices of [`HEADINGS`].
pub(super) type Heading = usize;
pub(super) const EAST: Heading = 0;
pub(super) const WEST: Heading = 1;
pub(super) const SOUTH: Heading = 2;
pub(super) const NORTH: Heading = 3;
pub(super) const HEADINGS: [Point; 4] =
    [Point::new(1, 0), Point::new(-1, 0), Point::new(0, 1), Point::new(0, -1)];

/// The first part of a segment, and the headings that its second part may have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    pub(super) step: Point,
    pub(super) scans: [Heading; 2],
}

/// The steps that may be taken. Of all shortest paths, only those made of segments are searched: a segment
/// is a run of diagonal steps and then of straight ones, or of level steps and then upright ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compass {
    Four,
    Eight,
}

impl Compass {
    #[inline(always)]
    pub(super) const fn rays(self) -> &'static [Ray] {
        const fn ray(x: i32, y: i32, scans: [Heading; 2]) -> Ray {
            Ray { step: Point::new(x, y), scans }
        }
        const LEVEL: [Ray; 2] = [ray(1, 0, [SOUTH, NORTH]), ray(-1, 0, [SOUTH, NORTH])];
        const SLANTING: [Ray; 4] = [
            ray(1, 1, [EAST, SOUTH]),
            ray(-1, 1, [WEST, SOUTH]),
            ray(1, -1, [EAST, NORTH]),
            ray(-1, -1, [WEST, NORTH]),
        ];
        match self {
            Self::Four => &LEVEL,
            Self::Eight => &SLANTING,
        }
    }

    /// The index of the ray that leaves toward the quadrant of `offset`.
    #[inline(always)]
    pub(super) fn ray_toward(self, offset: Point) -> usize {
        usize::from(offset.x < 0) + 2 * usize::from(self == Self::Eight && offset.y < 0)
    }

    /// The length of a segment.
    #[inline(always)]
    pub(crate) fn length(self, offset: Point) -> FixedLength {
        match self {
            Self::Four => {
                FixedLength::from(offset.x.unsigned_abs() + offset.y.unsigned_abs()) * STRAIGHT
            }
            Self::Eight => offset.octile(),
        }
    }

    /// The two runs of the segment with this offset: a step, and how often it is taken.
    #[inline(always)]
    pub(super) fn runs(self, offset: Point) -> [(Point, i32); 2] {
        let (step, count) = match self {
            Self::Four => (Point::new(offset.x.signum(), 0), offset.x.abs()),
            Self::Eight => (offset.signs(), offset.x.abs().min(offset.y.abs())),
        };
        let rest = offset - step * count;
        [(step, count), (rest.signs(), rest.x.abs() + rest.y.abs())]
    }

    /// Appends the steps that cover `offset`: a segment, or else one that is walked from its far end.
    #[inline(always)]
    pub(crate) fn push_segment(
        self,
        steps: &mut Vec<Step>,
        offset: Point,
        is_backward: bool,
    ) -> Result<(), OutOfMemory> {
        let [first, second] = self.runs(offset);
        memory::reserve(steps, (first.1 + second.1) as usize + Step::SPARE_ROOM)?;
        for (step, count) in if is_backward { [second, first] } else { [first, second] } {
            // A run with no direction has no steps either.
            let step = Step::new([0, step.y as i8, step.x as i8]).unwrap_or(Direction::East.into());
            step.append(count as usize, steps);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_gives_back_its_counts_of_straight_and_diagonal_steps() {
        assert!((DIAGONAL as f64 / STRAIGHT as f64 / SQRT_2 - 1.0).abs() < 2e-10);
        for (straight, diagonal) in [(0, 0), (7, 0), (0, 1), (3, 5), (1 << 28, (1 << 28) - 3)] {
            let length = straight * STRAIGHT + diagonal * DIAGONAL;
            assert_eq!(in_cells(length), straight as f64 + diagonal as f64 * SQRT_2);
        }
    }
}
