//! The shortest way through corridors.

use maze_grid::{Cell, Direction, Grid, Region, Step};

use super::lattice::{Lattice, Room};
use super::queue::{RoomQueue, Visited};
use crate::tiles::{STEPS_PER_REPORT, StraightSteps};
use solve_runtime::{Abort, Control};

/// One side's way to the room where the two meet.
#[derive(Clone, Copy)]
struct Half {
    depth: u64,
    /// How that side came into the room.
    last: Visited,
}

/// Answers a query whose starts and exits have no cell in common.
pub(crate) fn solve(
    grid: &Grid,
    lattice: &Lattice,
    ends: [&Region; 2],
    wants_path: bool,
    control: &Control,
) -> Result<Option<StraightSteps>, Abort> {
    let mut queue = RoomQueue::new(grid, lattice, &ends, control)?;
    queue.run(2, control, |_, _| {})?;
    let Some((room, halves)) = best_meeting(&queue) else { return Ok(None) };
    let steps = halves[0].depth + halves[1].depth;
    if !wants_path {
        return Ok(Some(StraightSteps::of_length(steps)));
    }
    let half = |side: usize, moves: &mut Vec<Step>| {
        walk_back(grid, lattice, &queue, (room, halves[side]), moves, control)
    };
    StraightSteps::from_halves(steps, half).map(Some)
}

/// The first meeting, at some depth, may not be the best. But any shorter route has a step between
/// two rooms that are less deep, one from each side, and so one of its arrivals is waiting.
fn best_meeting(queue: &RoomQueue) -> Option<(Room, [Half; 2])> {
    let meetings = queue.waiting().iter().filter_map(|&arrival| {
        let ours = Half { depth: queue.depth(arrival), last: arrival.mark() };
        let last = queue.mark(arrival.room()).filter(|mark| mark.side() != ours.last.side())?;
        let mut halves = [ours; 2];
        halves[last.side()] = Half { depth: last.depth_up_to(ours.depth), last };
        Some((arrival.room(), halves))
    });
    meetings.min_by_key(|(_, [one, other])| one.depth + other.depth)
}

/// Lists the moves from a room back to its side's end, and returns that end.
fn walk_back(
    grid: &Grid,
    lattice: &Lattice,
    queue: &RoomQueue,
    (room, Half { depth, last }): (Room, Half),
    moves: &mut Vec<Step>,
    control: &Control,
) -> Result<Cell, Abort> {
    let (mut here, steps) = ((room, last), depth as usize / lattice.pitch * lattice.pitch);
    while moves.len() < steps {
        let done = moves.len();
        moves.resize(steps.min(done + STEPS_PER_REPORT), Direction::Up.into());
        here = match lattice.pitch {
            1 => queue.walk_back::<1>(here, moves[done..].as_chunks_mut().0),
            _ => queue.walk_back::<2>(here, moves[done..].as_chunks_mut().0),
        };
        control.advance(moves.len() - done)?;
    }
    let cell = lattice.cell(here.0);
    if steps as u64 == depth {
        return Ok(cell);
    }
    let back = here.1.way_back();
    moves.push(back.into());
    Ok(grid.shape().neighbour(cell, back).expect("the end is a doorway"))
}
