//! Finding the tight moves out of every place of a field, a run of a row at a time.
//!
//! At any angle no move is tight, and the steepest way up to each place stands in.

use bfs_core::bitwise::set_bits;
use maze_grid::bitmap::Bitmap;
use maze_grid::{Cell, CostRule, Neighbours, Pitch, Step};
use solve_runtime::cpu::vectorized;
use solve_runtime::memory::Pages;
use solve_runtime::{Abort, Control, threads};

use crate::descent::ROUNDING;
use crate::field::Field;

/// The places that are worked on side by side.
const RUN: usize = 256;
/// About how many places a thread takes at a time.
const BAND: usize = 1 << 16;

struct Move {
    step: Step,
    length: f64,
    /// The other cells of its box, which must be floor, by their distance in file order.
    corners: Vec<isize>,
}

pub(super) struct Slopes<'a> {
    field: &'a Field,
    /// Those that lead to the same row are next to each other.
    moves: Vec<Move>,
    /// The floor, if any move has corners.
    floor: Option<Bitmap>,
    /// At any angle, the steepest slope up to each place. A spare entry comes before the first.
    steepest: Option<Pages<f64>>,
}

/// A run with the place on either side of it. A distance is NaN where the place is unreached.
struct Span {
    distances: [f64; RUN + 2],
    costs: [f64; RUN + 2],
}

/// The distances and the costs at one end of a move from each place of a run.
type Ends<'a> = [&'a [f64; RUN]; 2];

impl<'a> Slopes<'a> {
    pub(super) fn new(field: &'a Field, control: &Control) -> Result<Self, Abort> {
        let (grid, mut movement) = (field.maze.grid(), field.movement);
        if movement.any_angle {
            movement.neighbours = Neighbours::Corners;
        }
        let moves = movement.steps(grid.places()).map(|step| {
            let corners = Step::all().filter(|&part| part != step && movement.needs(step, part));
            let corners = corners.map(|part| grid.shape().stride(part).cast_signed()).collect();
            Move { step, length: movement.length(step), corners }
        });
        let moves: Vec<Move> = moves.collect();
        let has_corners = moves.iter().any(|it| !it.corners.is_empty());
        let floor = has_corners.then(|| Bitmap::of_floor(grid)).transpose()?;
        let mut slopes = Self { field, moves, floor, steepest: None };
        if movement.any_angle {
            slopes.steepest = Some(slopes.find_steepest(control)?);
        }
        Ok(slopes)
    }

    /// The step that each bit of a mark stands for.
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        self.moves.iter().map(|it| it.step)
    }

    /// Sets a bit for each tight move out of each place, in rows of this `width`.
    pub(super) fn mark(
        &self,
        marks: &mut [u32],
        width: usize,
        control: &Control,
    ) -> Result<(), Abort> {
        let places = self.field.maze.grid().places();
        let (left, entered) = match self.field.cost_rule {
            CostRule::Mean => (0.5, 0.5),
            CostRule::Enter => (0.0, 1.0),
        };
        self.for_each_move(
            (marks, width),
            control,
            #[inline(always)]
            |marks, (first, way), [[near, from], [far, to]], blocked| {
                let Move { step, length, .. } = self.moves[way];
                if let Some(steepest) = &self.steepest {
                    let steepest =
                        &steepest[(places.index(first) + 1).wrapping_add(places.stride(step))..];
                    for (at, (mark, steepest)) in marks.iter_mut().zip(&steepest[..RUN]).enumerate()
                    {
                        *mark |=
                            u32::from(far[at] - near[at] >= steepest * length * (1.0 - ROUNDING))
                                << way;
                    }
                } else {
                    for (at, mark) in (0..RUN).zip(&mut *marks) {
                        let price = length * (left * from[at] + entered * to[at]);
                        *mark |= u32::from(near[at] + price <= far[at] * (1.0 + ROUNDING)) << way;
                    }
                }
                for (marks, blocked) in marks.chunks_mut(64).zip(blocked) {
                    set_bits(blocked).for_each(|at| marks[at as usize] &= !(1 << way));
                }
            },
        )
    }

    fn find_steepest(&self, control: &Control) -> Result<Pages<f64>, Abort> {
        let places = self.field.maze.grid().places();
        let mut all = Pages::new(places.cells() as usize + RUN + 2)?;
        self.for_each_move(
            (&mut all[1..=places.cells() as usize], places.columns()),
            control,
            #[inline(always)]
            |steepest: &mut [f64], (_, way), [[own, costs], [others, _]], blocked| {
                for (at, steepest) in (0..RUN).zip(steepest) {
                    let is_open = blocked[at / 64] >> (at % 64) & 1 == 0;
                    let slope =
                        if is_open { (own[at] - others[at]) / self.moves[way].length } else { 0.0 };
                    // No slope leads up to a start, unless it is free to cross.
                    let is_start = own[at] == 0.0 && costs[at] > 0.0;
                    *steepest = if is_start { f64::INFINITY } else { steepest.max(slope) };
                }
            },
        )?;
        Ok(all)
    }

    /// Visits each move out of each run, on all cores. `visit` gets the run's part of `values`,
    /// whose rows have this width; its first place and the move's number; the two ends; and a bit
    /// for each place at which rock is in the way.
    #[inline(always)]
    fn for_each_move<T: Send>(
        &self,
        (values, width): (&mut [T], usize),
        control: &Control,
        visit: impl Fn(&mut [T], (Cell, usize), [Ends; 2], [u64; RUN / 64]) + Sync,
    ) -> Result<(), Abort> {
        let places = self.field.maze.grid().places();
        let ([_, rows, columns], band_rows) = (places.sides(), BAND.div_ceil(places.columns()));
        let in_band = |(band, values): (usize, &mut [T])| {
            let visit = &visit;
            vectorized(
                #[inline(always)]
                move || {
                    let [mut own, mut other] =
                        [(); 2].map(|()| Span { distances: [0.0; _], costs: [1.0; _] });
                    for (index, row) in (band * band_rows..).zip(values.chunks_mut(width)) {
                        for (run, column) in row[..columns].chunks_mut(RUN).zip((0..).step_by(RUN))
                        {
                            let (first, mut held) =
                                (Cell::new(index / rows, index % rows, column), None);
                            self.read(first, &mut own);
                            for (way, it) in self.moves.iter().enumerate() {
                                let row = Cell { column, ..it.step.from_cell(first) };
                                if !places.contains(row) {
                                    continue;
                                } else if row != first && held.replace(row) != Some(row) {
                                    self.read(row, &mut other);
                                }
                                let to = if row == first { &own } else { &other };
                                let ends = [own.shifted(0), to.shifted(it.step.offsets()[2])];
                                let blocked = self.blocked(first, run.len(), it);
                                visit(run, (first, way), ends, blocked);
                            }
                            control.advance(self.moves.len() * run.len())?;
                        }
                    }
                    Ok(())
                },
            )
        };
        match values.len() {
            ..=BAND => in_band((0, values)),
            _ => threads::try_for_each(values.chunks_mut(band_rows * width).enumerate(), in_band),
        }
    }

    #[inline(always)]
    fn read(&self, first: Cell, Span { distances, costs }: &mut Span) {
        let left = self.field.maze.grid().places().columns() - first.column;
        let inside = usize::from(first.column == 0)..(RUN + 2).min(left + 1);
        let first = Cell { column: first.column.saturating_sub(1), ..first };
        distances[0] = f64::NAN;
        distances[inside.end..].iter_mut().take(1).for_each(|beyond| *beyond = f64::NAN);
        self.field.read_as(first, &mut distances[inside.clone()], f64::NAN, |far| far);
        if let Some(stored) = self.field.maze.costs() {
            stored.read(first, &mut costs[inside]);
        }
    }

    /// Which of `count` places from `first` on have rock in the way of this move.
    #[inline(always)]
    fn blocked(&self, first: Cell, count: usize, it: &Move) -> [u64; RUN / 64] {
        let (grid, mut words) = (self.field.maze.grid(), [0; _]);
        if grid.pitch() == Pitch::Rooms {
            for at in 0..count {
                let room = grid.cell_at(Cell { column: first.column + at, ..first });
                words[at / 64] |= u64::from(!grid.is_floor(it.step.from_cell(room))) << (at % 64);
            }
        } else if let Some(floor) = &self.floor {
            for (word, at) in words.iter_mut().zip((0..count).step_by(64)) {
                let index = (grid.shape().index(first) + at).cast_signed();
                let rock =
                    it.corners.iter().fold(0, |rock, by| rock | !floor.word_near(index + by));
                *word = rock & u64::MAX >> 64_usize.saturating_sub(count - at);
            }
        }
        words
    }
}

impl Span {
    /// The places that lie so many columns on from those of the run.
    #[inline(always)]
    fn shifted(&self, columns: i8) -> Ends<'_> {
        let first = (1 + columns) as usize;
        let run = "a span has a place to spare at either end";
        [
            self.distances[first..].first_chunk().expect(run),
            self.costs[first..].first_chunk().expect(run),
        ]
    }
}
