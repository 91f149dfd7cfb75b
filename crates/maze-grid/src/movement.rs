//! Which steps may be taken, and how long each is.

use crate::{Bounds, Cell, Grid, Pitch, Shape, Step};

/// The cells that one move can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Neighbours {
    /// Those that differ in one coordinate: 4 in a flat maze, and 6 in a volume.
    #[default]
    Faces,
    /// In up to two: 8, or 18.
    Edges,
    /// In any: 8, or 26.
    Corners,
}

impl Neighbours {
    /// The neighbourhood that people call by this number: 4, 6, 8, 18 or 26.
    pub fn from_count(count: u64) -> Option<Self> {
        match count {
            4 | 6 => Some(Self::Faces),
            18 => Some(Self::Edges),
            8 | 26 => Some(Self::Corners),
            _ => None,
        }
    }

    /// The most coordinates that one move changes.
    pub const fn axes_at_once(self) -> usize {
        self as usize + 1
    }
}

/// A cell's size along the levels, rows and columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spacing([f64; 3]);

impl Spacing {
    /// The smallest and the largest size. Within them no length loses precision.
    pub const RANGE: std::ops::RangeInclusive<f64> = 1e-30..=1e30;

    /// `None` unless each size is within [`Spacing::RANGE`].
    pub fn new(sizes: [f64; 3]) -> Option<Self> {
        sizes.iter().all(|size| Self::RANGE.contains(size)).then_some(Self(sizes))
    }

    /// The three sizes.
    pub const fn sizes(self) -> [f64; 3] {
        self.0
    }
}

impl Default for Spacing {
    fn default() -> Self {
        Self([1.0; 3])
    }
}

/// How one may move through a grid. The default is one step of length 1 across a face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Movement {
    /// The cells that one move can reach.
    pub neighbours: Neighbours,
    /// A diagonal move needs only its two ends to be floor, and not all of its bounding box.
    pub cut_corners: bool,
    /// A move's length is the straight distance between the centres of cells of this size.
    pub spacing: Spacing,
    /// Every move has length 1, whatever the spacing.
    pub unit_moves: bool,
    /// A route may run in any direction. It reaches the cells that steps across faces reach, so
    /// the fields above, but for the spacing, must have their defaults.
    pub any_angle: bool,
}

impl Movement {
    /// The movement from cell to cell that makes up this one from place to place.
    #[inline]
    pub(crate) fn between_cells(self, pitch: Pitch) -> Self {
        if pitch == Pitch::Cells {
            return self;
        }
        let sizes = if self.unit_moves { [1.0; 3] } else { self.spacing.0 };
        Self { spacing: Spacing(sizes.map(|size| size / 2.0)), unit_moves: false, ..self }
    }

    /// The length of every move in a grid of this shape, if all cross a face and are equally long.
    #[inline]
    pub fn unit(&self, shape: Shape) -> Option<f64> {
        let sizes = if self.unit_moves { [1.0; 3] } else { self.spacing.0 };
        if self.neighbours != Neighbours::Faces || self.any_angle {
            return None;
        } else if sizes[0] == sizes[1] && sizes[1] == sizes[2] {
            return Some(sizes[0]);
        }
        let mut used = (0..3).filter(|&axis| shape.sides()[axis] > 1).map(|axis| sizes[axis]);
        let first = used.next().unwrap_or(1.0);
        used.all(|size| size == first).then_some(first)
    }

    /// Whether `step` is one of this movement's.
    #[inline]
    pub fn includes(&self, step: Step) -> bool {
        step.axes() <= self.neighbours.axes_at_once()
    }

    /// Whether making `step` needs the cell that `part` leads to to be floor.
    pub fn needs(&self, step: Step, part: Step) -> bool {
        let mut pairs = part.offsets().into_iter().zip(step.offsets());
        part == step || !self.cut_corners && pairs.all(|(by, whole)| by == 0 || by == whole)
    }

    /// The steps that can be of use in a grid of this shape: none runs along a side of 1.
    pub fn steps(&self, shape: Shape) -> impl Iterator<Item = Step> + Clone + use<> {
        let fits = move |step: Step| step.directions().all(|way| shape.sides()[way.axis()] > 1);
        let movement = *self;
        Step::all().filter(move |&step| movement.includes(step) && fits(step))
    }

    /// The length of `step`, before any costs.
    #[inline]
    pub fn length(&self, step: Step) -> f64 {
        let along = |axis: usize| self.spacing.0[axis] * f64::from(step.offsets()[axis]);
        let [a, b, c] = [along(0), along(1), along(2)];
        if self.unit_moves { 1.0 } else { (a * a + b * b + c * c).sqrt() }
    }

    /// Whether the cells that `step` needs from the floor cell `from` are floor too.
    #[inline(always)]
    pub fn is_clear(&self, grid: &Grid, from: Cell, step: Step) -> bool {
        let to = step.from_cell(from);
        match self.cut_corners || step.axes() == 1 {
            true => grid.is_floor(to),
            false => grid.is_all_floor(Bounds::between(from, to)),
        }
    }
}
