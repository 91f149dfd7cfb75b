//! Jump point search: A* over the corners, whose segments are found by scanning bit planes.
//!
//! A ray that leads away from the exit is put back in the queue, so a short query scans little even
//! in wide open space.

use maze_grid::{OutOfMemory, Step};
use solve_runtime::cpu::vectorized;
use solve_runtime::memory;
use solve_runtime::{Abort, Control};

use super::geometry::{Compass, FixedLength, HEADINGS, Heading, Point, Ray, STRAIGHT};
use super::jump_map::{JumpMap, Stop};
use crate::effort::{Attempted, Work};
use crate::radix_heap::RadixHeap;

/// How far a ray may stray before it goes back in the queue.
const SLACK: FixedLength = 8 * STRAIGHT;
const WORK_PER_LABEL: Work = 45;
const WORK_PER_STEP: Work = 8;
const WORK_PER_REPORT: Work = 1 << 20;

/// A way to a point, and the rays to follow from it.
#[derive(Clone, Copy, Debug)]
struct JumpLabel {
    at: Point,
    length: FixedLength,
    /// The label that the last segment began at. The start's is itself.
    parent: u32,
    /// A bit for each ray.
    rays: u8,
    /// At a corner, the rays of all labels of this length; elsewhere none.
    covered: u8,
}

/// The memory of a search, which the next one uses again.
#[derive(Debug, Default)]
pub(crate) struct JumpSearch {
    labels: Vec<JumpLabel>,
    /// Each corner's best label. It is never cleared: an entry counts if that label agrees.
    best: Vec<u32>,
    queue: RadixHeap,
    exit: Point,
    /// The best way to the exit so far, and the label that its last segment begins at.
    found: (FixedLength, u32),
    steps: Work,
}

impl JumpSearch {
    /// Finds the length of a shortest route that is shorter than `bound`, or gives up after `most`
    /// work.
    pub(crate) fn search(
        &mut self,
        map: &JumpMap,
        ends: [Point; 2],
        bound: FixedLength,
        most: Work,
        control: &Control,
    ) -> Result<Attempted<FixedLength>, Abort> {
        vectorized(
            #[inline(always)]
            move || self.run(map, ends, bound, most, control),
        )
    }

    #[inline(always)]
    fn run(
        &mut self,
        map: &JumpMap,
        [start, exit]: [Point; 2],
        bound: FixedLength,
        most: Work,
        control: &Control,
    ) -> Result<Attempted<FixedLength>, Abort> {
        let moves = map.moves;
        let beeline = moves.length(exit - start);
        (self.exit, self.found, self.steps) = (exit, (bound, 0), 0);
        self.labels.clear();
        let first = JumpLabel { at: start, length: 0, parent: 0, rays: 0, covered: 0 };
        memory::push(&mut self.labels, first)?;
        if map.is_clear(start, exit) {
            self.found.0 = beeline;
            return Ok(Attempted::Found(beeline));
        }
        if self.best.len() < map.count_corners() {
            self.best = memory::filled(0, map.count_corners() + map.count_corners() / 8)?;
        }
        self.queue.reset(beeline);
        for (at, ray) in map.stairs(start) {
            self.queue_up(moves, JumpLabel { at, length: STRAIGHT, rays: 1 << ray, ..first })?;
        }
        for (ray, &Ray { step, scans }) in moves.rays().iter().enumerate() {
            // Most short queries end before a ray that leads away from the exit has its turn.
            let by = |step| moves.length(step) + moves.length(exit - start - step);
            let key = by(step).min(by(HEADINGS[scans[0]])).min(by(HEADINGS[scans[1]]));
            self.queue.push(key, self.labels.len() as u32)?;
            memory::push(&mut self.labels, JumpLabel { rays: 1 << ray, ..first })?;
        }
        let mut pause = most.min(WORK_PER_REPORT);
        while let Some(label) = self.queue.pop_below(self.found.0)? {
            let mut rays = self.labels[label as usize].rays;
            while rays != 0 {
                // Each ray has its own copy of the loop, in which the headings are constants.
                match (moves, rays.trailing_zeros()) {
                    (Compass::Four, 0) => self.follow::<0>(map, Compass::Four, label)?,
                    (Compass::Four, _) => self.follow::<1>(map, Compass::Four, label)?,
                    (Compass::Eight, 0) => self.follow::<0>(map, Compass::Eight, label)?,
                    (Compass::Eight, 1) => self.follow::<1>(map, Compass::Eight, label)?,
                    (Compass::Eight, 2) => self.follow::<2>(map, Compass::Eight, label)?,
                    (Compass::Eight, _) => self.follow::<3>(map, Compass::Eight, label)?,
                }
                rays &= rays - 1;
            }
            if self.work() > pause {
                if pause == most {
                    return Ok(Attempted::GivenUp);
                }
                pause = most.min(pause + WORK_PER_REPORT);
                control.advance(WORK_PER_REPORT as usize)?;
            }
        }
        Ok(if self.found.0 < bound { Attempted::Found(self.found.0) } else { Attempted::Trapped })
    }

    /// The steps of the route that the last search found.
    pub(crate) fn steps(&self, moves: Compass) -> Result<Vec<Step>, OutOfMemory> {
        let labels = std::iter::successors(Some(self.found.1), |&label| {
            (label != 0).then(|| self.labels[label as usize].parent)
        });
        let points = labels.map(|label| self.labels[label as usize].at);
        let points = memory::collect(std::iter::once(self.exit).chain(points))?;
        let mut steps =
            memory::with_capacity((self.found.0 / STRAIGHT) as usize + Step::SPARE_ROOM)?;
        for segment in points.windows(2).rev() {
            moves.push_segment(&mut steps, segment[0] - segment[1], false)?;
        }
        Ok(steps)
    }

    /// What the last search cost.
    pub(crate) fn work(&self) -> Work {
        self.labels.len() as Work * WORK_PER_LABEL + self.steps * WORK_PER_STEP
    }

    /// The cells that the last search scanned from.
    pub(crate) fn visited(&self) -> u64 {
        self.steps + 1
    }

    #[inline(always)]
    fn follow<const RAY: usize>(
        &mut self,
        map: &JumpMap,
        moves: Compass,
        label: u32,
    ) -> Result<(), OutOfMemory> {
        let Ray { step, scans } = moves.rays()[RAY];
        let JumpLabel { mut at, mut length, .. } = self.labels[label as usize];
        let limit = length + moves.length(self.exit - at) + SLACK;
        loop {
            self.steps += 1;
            let here = JumpLabel { at, length, parent: label, rays: 1 << RAY, covered: 0 };
            let is_open =
                self.scan(map, moves, here, scans[0])? & self.scan(map, moves, here, scans[1])?;
            (at, length) = (at + step, length + moves.length(step));
            if !((is_open | (moves == Compass::Four)) & map.is_floor(at)) {
                return Ok(());
            }
            let next = JumpLabel { at, length, ..here };
            if map.origins[RAY].has(map.bit(at)) {
                return self.reach(map, moves, next);
            } else if length + moves.length(self.exit - at) > limit {
                return self.queue_up(moves, next);
            }
        }
    }

    /// Looks straight ahead for the exit and for a corner. Says whether the next cell is floor.
    #[inline(always)]
    fn scan(
        &mut self,
        map: &JumpMap,
        moves: Compass,
        from: JumpLabel,
        heading: Heading,
    ) -> Result<bool, OutOfMemory> {
        let Stop { gap, is_corner } = map.scan(from.at, heading);
        let (ahead, offset) = (HEADINGS[heading], self.exit - from.at);
        let along = offset.x * ahead.x + offset.y * ahead.y;
        if offset == ahead * along && (0..=gap).contains(&along) {
            self.found =
                self.found.min((from.length + along as FixedLength * STRAIGHT, from.parent));
        } else if is_corner {
            let (at, length) = (from.at + ahead * gap, from.length + gap as FixedLength * STRAIGHT);
            let side = Point::new(ahead.y, ahead.x);
            let leaves = |ray: usize| u8::from(map.origins[ray].has(map.bit(at))) << ray;
            let rays =
                leaves(moves.ray_toward(ahead + side)) | leaves(moves.ray_toward(ahead - side));
            self.reach(map, moves, JumpLabel { at, length, rays, ..from })?;
        }
        Ok(is_corner | (gap > 1))
    }

    /// Keeps a way to a corner, unless it adds nothing.
    #[inline(always)]
    fn reach(
        &mut self,
        map: &JumpMap,
        moves: Compass,
        mut label: JumpLabel,
    ) -> Result<(), OutOfMemory> {
        let best = &mut self.best[map.corner(label.at) as usize];
        label.covered = label.rays;
        let known = self.labels.get_mut(*best as usize);
        if let Some(known) = known.filter(|known| (known.at == label.at) & (known.covered != 0)) {
            if label.length < known.length {
                known.rays = 0;
            } else if label.length > known.length || label.rays & !known.covered == 0 {
                return Ok(());
            } else {
                label.rays &= !known.covered;
                label.covered |= known.covered;
            }
        }
        *best = self.labels.len() as u32;
        self.queue_up(moves, label)
    }

    #[inline(always)]
    fn queue_up(&mut self, moves: Compass, label: JumpLabel) -> Result<(), OutOfMemory> {
        let key = label.length + moves.length(self.exit - label.at);
        self.queue.push(key, self.labels.len() as u32)?;
        memory::push(&mut self.labels, label)
    }
}
