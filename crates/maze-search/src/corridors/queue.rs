//! Breadth-first search over rooms, with no branch that depends on the maze's turns.
//!
//! What slows a plain queue in corridors is guessing wrongly which neighbour is floor. Here the
//! steps through a room's first two doors are always written to the queue, and only then counted or
//! not. An [`Arrival`] carries its own depth, so levels need no loop either.
//!
//! The starts and the exits spread through the same queue. Each step waits for the one before it,
//! and so the processor has two to work on at once.

use maze_grid::{Direction, Grid, OutOfMemory, Region, Step};
use solve_runtime::cpu::{prefetch, vectorized};
use solve_runtime::memory;
use solve_runtime::memory::Pages;

use super::doors;
use super::lattice::{Lattice, Room};
use crate::tiles::{cells, for_each_patch};
use solve_runtime::{Abort, Control};

/// The arrivals that a burst may add, unless the wave is wide. They stay in the first-level cache.
const SHORT_BURST: usize = 1 << 9;

/// Keeps the depths within a burst inside their 20 bits.
const LONGEST_BURST: usize = 1 << 17;

/// So many rooms stay in a core's own cache.
const CACHED_ROOMS: usize = 1 << 18;

const ALL_DOORS: u8 = 0x3f;

/// A room that is waiting for its visit. A step is the addition of one such word to another.
///
/// ```text
/// 63         44     43   42  40 39    8 5         0
/// |   depth   |   side  | back |  room | ways on  |
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival(u64);

impl Arrival {
    const DEPTH: u32 = 44;

    /// The difference that going this way makes to an arrival that [`Self::turned`] gave.
    fn step(way: Direction, rooms: isize, cells: usize) -> u64 {
        let ways_on = ALL_DOORS & !(1 << way.opposite() as u8);
        ((cells as u64) << Self::DEPTH | (way.opposite() as u64) << 40 | u64::from(ways_on))
            .wrapping_add_signed((rooms as i64) << 8)
    }

    /// Without the way back, and the ways on.
    #[inline(always)]
    fn turned(self) -> u64 {
        self.0 & !(7 << 40 | u64::from(ALL_DOORS))
    }

    #[inline(always)]
    pub(super) fn room(self) -> Room {
        (self.0 >> 8) as Room
    }

    #[inline(always)]
    pub(super) fn mark(self) -> Visited {
        Visited((self.0 >> 40) as u8 | Visited::FLAG)
    }
}

/// What replaces the doors of a visited room: the way back from it, and its depth modulo 8.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visited(u8);

impl Visited {
    const FLAG: u8 = 0x80;

    /// 0 if the room was reached from a start, and 1 if from an exit.
    #[inline(always)]
    pub(super) fn side(self) -> usize {
        usize::from(self.0 >> 3 & 1)
    }

    #[inline(always)]
    pub(super) fn way_back(self) -> Direction {
        Direction::ALL[usize::from(self.0 & 7)]
    }

    /// The room's depth, given one that is not less and is less than 8 more.
    pub(super) fn depth_up_to(self, most: u64) -> u64 {
        most - most.wrapping_sub(u64::from(self.0 >> 4)) % 8
    }
}

/// A search under way. Depths are counted in cells.
pub(super) struct RoomQueue {
    /// Each room's doors, or its [`Visited`].
    rooms: Pages<u8>,
    /// For each room of a tile, the step through each door.
    steps: Vec<[u64; 8]>,
    /// What each of those adds, wrapping, to the room's number.
    offsets: Vec<[Room; 8]>,
    /// How far off the same room is in the next row of tiles, and in the next level of them.
    tile_strides: [usize; 2],
    is_flat: bool,
    /// Those that wait are `slots[head..tail]`, in order of depth.
    slots: Vec<Arrival>,
    head: usize,
    tail: usize,
    /// What the depths in `slots` are counted from: a multiple of 8.
    base: u64,
}

impl RoomQueue {
    /// A search from each of `sides`: the starts, and perhaps the exits.
    pub(super) fn new(
        grid: &Grid,
        lattice: &Lattice,
        sides: &[&Region],
        control: &Control,
    ) -> Result<Self, Abort> {
        let mut steps = vec![[0; 8]; 1 << lattice.log_rooms];
        let mut offsets = vec![[0; 8]; steps.len()];
        for ((steps, offsets), room) in steps.iter_mut().zip(&mut offsets).zip(0..) {
            for way in Direction::ALL {
                let offset = lattice.offset(room, way);
                steps[way as usize] = Arrival::step(way, offset, lattice.pitch);
                offsets[way as usize] = offset as Room;
            }
        }
        let tile_strides =
            [1, 0].map(|axis| grid.tiling().tile_strides()[axis] << lattice.log_rooms);
        let rooms = doors::list(grid, lattice, control)?;
        let slots = sources(grid, lattice, sides)?;
        let is_flat = grid.shape().levels() == 1;
        Ok(Self {
            rooms,
            steps,
            offsets,
            tile_strides,
            is_flat,
            head: 0,
            tail: slots.len(),
            slots,
            base: 0,
        })
    }

    pub(super) fn waiting(&self) -> &[Arrival] {
        &self.slots[self.head..self.tail]
    }

    pub(super) fn depth(&self, arrival: Arrival) -> u64 {
        self.base + (arrival.0 >> Arrival::DEPTH)
    }

    /// `None` until the room has been visited.
    #[inline(always)]
    pub(super) fn mark(&self, room: Room) -> Option<Visited> {
        Some(self.rooms[room as usize]).filter(|&byte| byte >= Visited::FLAG).map(Visited)
    }

    /// Visits rooms in order of depth, until the next has been visited from the other side,
    /// or one of this many `sides` has nowhere left to go.
    pub(super) fn run(
        &mut self,
        sides: usize,
        control: &Control,
        mut visit: impl FnMut(Room, u64),
    ) -> Result<(), Abort> {
        while (0..sides).all(|side| self.waiting().iter().any(|it| it.mark().side() == side)) {
            let followed = match self.waiting().len() {
                1 => self.follow::<1>(&mut visit),
                2 => self.follow::<2>(&mut visit),
                _ => 0,
            };
            // After a long corridor, the queue is likely to be needed only for a turn.
            let end = self.make_room(if followed > SHORT_BURST { 16 } else { SHORT_BURST })?;
            let (queue, visit) = (&mut *self, &mut visit);
            let has_met = vectorized(
                #[inline(always)]
                move || match queue.is_flat {
                    _ if queue.rooms.len() <= CACHED_ROOMS => queue.burst::<0>(end, visit),
                    true => queue.burst::<1>(end, visit),
                    false => queue.burst::<2>(end, visit),
                },
            );
            if has_met {
                break;
            }
            control.advance(followed + self.head)?;
        }
        Ok(())
    }

    /// Moves those that wait to the front, and returns the slot at which the next burst must end.
    fn make_room(&mut self, least: usize) -> Result<usize, OutOfMemory> {
        let passed = (self.depth(self.slots[self.head]) - self.base) & !7;
        self.slots.copy_within(self.head..self.tail, 0);
        (self.head, self.tail, self.base) = (0, self.tail - self.head, self.base + passed);
        self.slots[..self.tail].iter_mut().for_each(|it| it.0 -= passed << Arrival::DEPTH);

        let end = self.tail + (8 * self.tail).clamp(least, LONGEST_BURST);
        let missing = (end + Direction::ALL.len()).saturating_sub(self.slots.len());
        memory::reserve(&mut self.slots, missing)?;
        self.slots.resize(self.slots.len() + missing, Arrival::default());
        Ok(end)
    }

    /// Visits rooms for as long as each has just one way on. The `N` arrivals that wait stay in
    /// registers, which spares each step the wait for the queue. Returns the number of visits.
    #[inline(never)]
    fn follow<const N: usize>(&mut self, visit: &mut impl FnMut(Room, u64)) -> usize {
        let (rooms, steps): (&mut [u8], _) = (&mut self.rooms, &self.steps[..]);
        let waiting = self.slots[self.head..].first_chunk_mut::<N>().expect("so many wait");
        let (mut line, base, row_of_tiles) = (*waiting, self.base, self.tile_strides[0]);
        let mut visits = 0;
        while visits < LONGEST_BURST {
            let arrival = line[0];
            let room = &mut rooms[arrival.room() as usize];
            let doors = u32::from(*room) & arrival.0 as u32;
            if *room >= Visited::FLAG || doors == 0 || doors & (doors - 1) != 0 {
                break;
            }
            fetch_beside(room, row_of_tiles);
            *room = arrival.mark().0;
            visit(arrival.room(), base + (arrival.0 >> Arrival::DEPTH));
            let steps = &steps[arrival.room() as usize & (steps.len() - 1)];
            let next = arrival.turned().wrapping_add(steps[doors.trailing_zeros() as usize]);
            line = std::array::from_fn(|at| line.get(at + 1).copied().unwrap_or(Arrival(next)));
            visits += 1;
        }
        *waiting = line;
        visits
    }

    /// Lists the moves from `room` back the way that it was reached, one for each of `moves`.
    /// Returns the room where they end, and how that was reached.
    pub(super) fn walk_back<const PITCH: usize>(
        &self,
        (mut room, mut last): (Room, Visited),
        moves: &mut [[Step; PITCH]],
    ) -> (Room, Visited) {
        let (rooms, offsets) = (&self.rooms[..], &self.offsets[..]);
        let ways: [Step; 8] = std::array::from_fn(|way| Direction::ALL[way % 6].into());
        for moves in moves {
            let back = usize::from(last.0 & 7);
            *moves = [ways[back]; PITCH];
            room = room.wrapping_add(offsets[room as usize & (offsets.len() - 1)][back]);
            let mark = &rooms[room as usize];
            fetch_beside(mark, self.tile_strides[0]);
            last = Visited(*mark);
        }
        (room, last)
    }

    /// Returns whether it stopped because the sides met. Tiles are fetched early along `AXES` axes.
    #[inline(always)]
    fn burst<const AXES: usize>(&mut self, end: usize, visit: &mut impl FnMut(Room, u64)) -> bool {
        let (rooms, slots): (&mut [u8], &mut [Arrival]) = (&mut self.rooms, &mut self.slots);
        let (mut head, mut tail, base) = (self.head, self.tail, self.base);
        let (steps, tile_strides) = (&self.steps[..], self.tile_strides);
        let mut arrival = slots[head];
        let has_met = loop {
            // Read before this visit's writes, the next arrival does not have to wait for them.
            let (next, is_next_waiting) = (slots[head + 1], head + 1 < tail);
            let room = &mut rooms[arrival.room() as usize];
            if *room < Visited::FLAG {
                tile_strides[..AXES].iter().for_each(|&stride| fetch_beside(room, stride));
                let mut doors =
                    u32::from(std::mem::replace(room, arrival.mark().0) & arrival.0 as u8);
                visit(arrival.room(), base + (arrival.0 >> Arrival::DEPTH));
                let steps = &steps[arrival.room() as usize & (steps.len() - 1)];
                loop {
                    for slot in slots[tail..].first_chunk_mut::<2>().expect("there is room") {
                        let way = (doors | 1 << 7).trailing_zeros() as usize;
                        *slot = Arrival(arrival.turned().wrapping_add(steps[way]));
                        (tail, doors) =
                            (tail + usize::from(doors != 0), doors & doors.wrapping_sub(1));
                    }
                    if doors == 0 {
                        break;
                    }
                }
            } else if Visited(*room).side() != arrival.mark().side() {
                break true;
            }
            head += 1;
            if tail >= end {
                break false;
            } else if is_next_waiting {
                arrival = next;
            } else if head < tail {
                arrival = slots[head];
            } else {
                break false;
            }
        };
        (self.head, self.tail) = (head, tail);
        has_met
    }
}

/// Starts loading the rooms that lie `stride` before and after this one.
#[inline(always)]
fn fetch_beside(room: &u8, stride: usize) {
    prefetch(std::ptr::from_ref(room).wrapping_add(stride));
    prefetch(std::ptr::from_ref(room).wrapping_sub(stride));
}

/// The first arrivals. From an end that is a doorway, the rooms beside it are reached at depth 1.
fn sources(grid: &Grid, lattice: &Lattice, sides: &[&Region]) -> Result<Vec<Arrival>, OutOfMemory> {
    let mut arrivals = Vec::new();
    for (region, side) in sides.iter().zip(0_u64..) {
        let mut arrive = |cell, step: u64| {
            let room = lattice.room(grid.tiling().spot(cell));
            let arrival = Arrival(side << 43 | u64::from(room) << 8 | step);
            memory::push(&mut arrivals, arrival)
        };
        for_each_patch(grid, region, |patch| {
            cells(grid.tiling(), patch).try_for_each(|cell| match lattice.ways_from(cell) {
                None => arrive(cell, ALL_DOORS.into()),
                Some(ways) => ways.into_iter().try_for_each(|way| {
                    let room = grid.shape().neighbour(cell, way).filter(|&it| grid.is_floor(it));
                    room.map_or(Ok(()), |room| arrive(room, Arrival::step(way, 0, 1)))
                }),
            })
        })?;
    }
    arrivals.sort_unstable_by_key(|arrival| arrival.0);
    Ok(arrivals)
}
