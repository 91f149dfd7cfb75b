//! The graph of corners and the segments between them, and how two cells are joined to it.
//!
//! Its edges are the jumps that jump point search can make, taken both ways. So it holds a shortest
//! route between any two cells, with few of the edges of a graph of all corners that see each other.

use maze_grid::OutOfMemory;
use solve_runtime::memory;
use solve_runtime::threads;

use super::geometry::{EAST, HEADINGS, Heading, Point, SOUTH};
use super::jump_map::{Corner, JumpMap, bit_at, offset, window};
use maze_grid::bitmap::Bitmap;

/// About how many corners a guess looks at.
const SAMPLE: usize = 128;

#[derive(Debug)]
pub(crate) struct Segments {
    /// Where each corner is.
    pub(crate) points: Vec<Point>,
    /// One for each ray.
    tracks: Vec<Track>,
}

/// What lets one ray be followed with a single test for each step.
#[derive(Debug)]
struct Track {
    /// The cells at which it ends, or from which one of its scans finds a corner.
    events: Lines,
    /// The corners that it leaves.
    origins: Lines,
    /// The cells that it passes on its way from some corner, by rows and by columns.
    lit: [Bitmap; 2],
}

/// A plane in which the cells along a ray lie side by side, so that 64 are scanned at once.
#[derive(Debug)]
struct Lines {
    plane: Bitmap,
    /// How far apart they are in the map's own planes.
    stride: u32,
    /// Whether the ray runs toward the higher bits.
    is_forward: bool,
}

impl Segments {
    pub(crate) fn new(map: &JumpMap) -> Result<Self, OutOfMemory> {
        let mut points = memory::with_capacity(map.count_corners())?;
        map.corners.ones().for_each(|bit| points.push(map.point(bit)));
        let columns = map.floor.transposed()?;
        let sights = threads::map(0..HEADINGS.len(), |heading| sights(map, &columns, heading));
        let sights = sights.into_iter().collect::<Result<Vec<_>, _>>()?;
        let tracks = threads::map(0..map.origins.len(), |ray| Track::new(map, ray, &sights));
        Ok(Self { points, tracks: tracks.into_iter().collect::<Result<_, _>>()? })
    }

    /// About how many edges the graph would have, counted at both ends, from a sample of corners.
    pub(crate) fn guess_edges(map: &JumpMap) -> usize {
        let stride = (map.count_corners() / SAMPLE) | 1;
        let mut edges = 0;
        for bit in map.corners.ones().step_by(stride) {
            let rays = map.moves.rays().iter().zip(&map.origins);
            for (ray, origins) in rays.filter(|(_, origins)| origins.has(bit)) {
                let found = |at| ray.scans.iter().filter(|&&to| map.scan(at, to).is_corner).count();
                let mut at = map.point(bit);
                // Most straight segments are found from both ends, and most others from one.
                edges += found(at);
                while map.can_step(at, ray.step) {
                    at = at + ray.step;
                    if origins.has(map.bit(at)) {
                        edges += 1;
                        break;
                    }
                    edges += 2 * found(at);
                }
            }
        }
        edges * stride
    }

    /// Visits the corners that a segment leads to from this one, perhaps twice.
    pub(crate) fn leaving(&self, map: &JumpMap, corner: Corner, mut visit: impl FnMut(Corner)) {
        let at = self.points[corner as usize];
        for (ray, origins) in map.origins.iter().enumerate() {
            if origins.has(map.bit(at)) {
                self.fan(map, at, ray, |to| visit(map.corner(to)));
            }
        }
    }

    /// Visits the corners that a segment leads to from `start`, or from a stair beside it, with the
    /// point that the segment begins at.
    #[inline(always)]
    pub(crate) fn after(&self, map: &JumpMap, start: Point, mut visit: impl FnMut(Point, Point)) {
        let rays = (0..self.tracks.len()).map(|ray| (start, ray));
        for (from, ray) in rays.chain(map.stairs(start)) {
            self.fan(
                map,
                from,
                ray,
                #[inline(always)]
                |to| visit(to, from),
            );
        }
    }

    /// Visits the corners whose rays have a segment that ends at `exit`.
    #[inline(always)]
    pub(crate) fn before(&self, map: &JumpMap, exit: Point, mut visit: impl FnMut(Point)) {
        for (ray, track) in map.moves.rays().iter().zip(&self.tracks) {
            for heading in ray.scans {
                let (gap, lit) = (map.gap(exit, heading, true) as usize, &track.lit[heading / 2]);
                let bit = if heading < SOUTH {
                    bit_at(lit, exit.y, exit.x)
                } else {
                    bit_at(lit, exit.x, exit.y)
                };
                let first = if matches!(heading, EAST | SOUTH) { bit - gap } else { bit };
                lit.visit_ones(
                    first,
                    first + gap,
                    #[inline(always)]
                    |crossing| {
                        let at = exit - HEADINGS[heading] * crossing.abs_diff(bit) as i32;
                        visit(at - ray.step * track.origins.gap(map.bit(at), true));
                    },
                );
            }
        }
    }

    /// The start, or else a stair beside it, from which one segment is a shortest way to the exit.
    pub(crate) fn in_sight(map: &JumpMap, [start, exit]: [Point; 2]) -> Option<Point> {
        let length = |from, to| map.moves.length(to - from);
        let stairs = map.stairs(start).map(|(stair, _)| stair);
        let points = std::iter::once(start).chain(stairs).filter(|&from| map.is_clear(from, exit));
        points.min_by_key(|&from| length(start, from) + length(from, exit))
    }

    /// Visits the corners that a ray's segments end at. The ray ends at a corner that sends it on.
    #[inline(always)]
    fn fan(&self, map: &JumpMap, mut at: Point, index: usize, mut visit: impl FnMut(Point)) {
        let (ray, events) = (map.moves.rays()[index], &self.tracks[index].events);
        loop {
            for heading in ray.scans {
                let stop = map.scan(at, heading);
                if stop.is_corner {
                    visit(at + HEADINGS[heading] * stop.gap);
                }
            }
            if !map.can_step(at, ray.step) {
                return;
            }
            at = at + ray.step;
            at = at + ray.step * events.gap(map.bit(at), false);
            if map.origins[index].has(map.bit(at)) {
                return visit(at);
            }
        }
    }
}

impl Track {
    fn new(map: &JumpMap, index: usize, sights: &[Bitmap]) -> Result<Self, OutOfMemory> {
        let (ray, origins, floor) = (map.moves.rays()[index], &map.origins[index], &map.floor);
        let Point { x, y } = ray.step;
        let mut events = Bitmap::new(floor.shape())?;
        for (word, events) in events.words_mut().iter_mut().enumerate() {
            *events = !(window(floor, word, ray.step)
                & window(floor, word, Point::new(0, y))
                & window(floor, word, Point::new(x, 0)));
        }
        let mut lit = Bitmap::new(floor.shape())?;
        for mut bit in origins.ones() {
            lit.put(bit, true);
            while !events.has(bit) && !origins.has(bit.wrapping_add_signed(offset(floor, ray.step)))
            {
                bit = bit.wrapping_add_signed(offset(floor, ray.step));
                lit.put(bit, true);
            }
        }
        for plane in [origins, &sights[ray.scans[0]], &sights[ray.scans[1]]] {
            events
                .words_mut()
                .iter_mut()
                .zip(plane.words())
                .for_each(|(events, more)| *events |= more);
        }
        let columns = lit.transposed()?;
        let lines = |plane| Lines::new(plane, offset(floor, ray.step));
        Ok(Self { events: lines(&events)?, origins: lines(origins)?, lit: [lit, columns] })
    }
}

impl Lines {
    /// The lines of `plane` for a step that adds `offset` to the number of a bit.
    fn new(plane: &Bitmap, offset: isize) -> Result<Self, OutOfMemory> {
        let stride = offset.unsigned_abs();
        let plane = if stride == 1 { plane.try_clone() } else { plane.strided(stride) }?;
        Ok(Self { plane, stride: stride as u32, is_forward: offset > 0 })
    }

    /// The steps along the ray, or against it, from a bit of the map to the first that is set, which
    /// may be itself. There must be one.
    #[inline(always)]
    fn gap(&self, bit: usize, looks_back: bool) -> i32 {
        let (along, line) = (bit as u32 / self.stride, bit as u32 % self.stride);
        let bit = line as usize * self.plane.shape().columns() + along as usize;
        if self.is_forward == looks_back {
            (bit - self.plane.last_before(bit + 1)) as i32
        } else {
            (self.plane.first_after(bit - 1) - bit) as i32
        }
    }
}

/// The cells from which a scan finds a corner, and some rock. `columns` is the floor, transposed.
fn sights(map: &JumpMap, columns: &Bitmap, heading: Heading) -> Result<Bitmap, OutOfMemory> {
    let floor = if heading < SOUTH { &map.floor } else { columns };
    let is_backward = matches!(heading, EAST | SOUTH);
    let turned = |bits: u64| if is_backward { bits.reverse_bits() } else { bits };
    let (mut sights, mut shifted_out, mut carry) = (Bitmap::new(floor.shape())?, 0, false);
    for index in 0..floor.words().len() {
        let word = if is_backward { floor.words().len() - 1 - index } else { index };
        let stops = map.stops[heading].words()[word];
        let (open, corners) = (turned(!stops), turned(stops & floor.words()[word]));
        // A bit that is added next to a corner is carried through the open cells beyond it.
        let sum;
        (sum, carry) = open.carrying_add(corners << 1 | shifted_out, carry);
        (sights.words_mut()[word], shifted_out) = (turned(sum ^ open), corners >> 63);
    }
    if heading < SOUTH { Ok(sights) } else { sights.transposed() }
}
