//! Which start is nearest to each place, read from the field of all the starts.
//!
//! A start is among the nearest to a place just if a chain of tight moves leads from it to there. So
//! each place first gets the set of tight moves out of it, on all cores. Then each start in turn
//! floods along those moves, and claims what no earlier one has.

mod slopes;

use std::hint::select_unpredictable;

use maze_grid::{Bounds, Cell, Region, Shape};
use solve_runtime::cpu::{prefetch, vectorized};
use solve_runtime::memory::{self, Pages};
use solve_runtime::{Abort, Control};

use self::slopes::Slopes;
use crate::field::Field;

/// Marks an entry that holds the number of a start. Any other has a bit for each tight move.
const CLAIMED: u32 = 1 << 31;
/// How many places a flood claims between two looks at the room that it has.
const BURST: usize = 256;

/// The number of the nearest start for each place of a maze. Of starts that are as near, it is the
/// first.
#[derive(Debug)]
pub struct Catchments {
    places: Shape,
    /// The same with a few more columns, where rows would compete for the same lines of the cache.
    padded: Shape,
    entries: Pages<u32>,
}

impl Catchments {
    /// Shares the places of `field` out among `starts`, which together must be what it was measured
    /// from.
    pub fn new(field: &Field, starts: &[Region], control: &Control) -> Result<Self, Abort> {
        let (grid, slopes) = (field.maze.grid(), Slopes::new(field, control)?);
        let (places, [levels, rows, columns]) = (grid.places(), grid.places().sides());
        let width = columns + if columns.is_multiple_of(256) { 16 } else { 0 };
        let padded = Shape::new(levels as u64, rows as u64, width as u64).unwrap_or(places);
        let mut entries = Pages::new(padded.cells() as usize)?;
        slopes.mark(&mut entries, padded.columns(), control)?;

        let mut strides = [0; 33];
        strides.iter_mut().zip(slopes.steps()).for_each(|(to, step)| *to = padded.stride(step));
        let mut fronts = [Vec::new(), Vec::new()];
        for (start, number) in starts.iter().zip(0..CLAIMED) {
            let cells = start.boxes_within(grid.shape()).flat_map(Bounds::cells);
            for place in cells.filter(|&it| grid.is_floor(it)).filter_map(|it| grid.place_of(it)) {
                memory::push(&mut fronts[0], padded.index(place))?;
            }
            let (entries, strides, fronts) = (&mut *entries, &strides, &mut fronts);
            vectorized(
                #[inline(always)]
                move || flood(entries, strides, fronts, CLAIMED | number, control),
            )?;
        }
        Ok(Self { places, padded, entries })
    }

    /// Fills `numbers` for the place `first` and those after it in its row, with -1 where unreached.
    ///
    /// # Panics
    /// If they are not all places of the maze.
    pub fn read(&self, first: Cell, numbers: &mut [i32]) {
        assert!(
            self.places.contains(first) && numbers.len() <= self.places.columns() - first.column
        );
        for (number, &entry) in numbers.iter_mut().zip(&self.entries[self.padded.index(first)..]) {
            *number = if entry >= CLAIMED { (entry - CLAIMED).cast_signed() } else { -1 };
        }
    }
}

/// Gives `claim` to the entries in the first of `fronts`, and to all that tight moves lead to from
/// them, unless they are claimed. `strides` says where each move leads, and ends in zeros.
///
/// How many moves leave a place is a coin toss, so two are always listed, and then counted or not.
#[inline(always)]
fn flood(
    entries: &mut [u32],
    strides: &[usize; 33],
    [front, next]: &mut [Vec<usize>; 2],
    claim: u32,
    control: &Control,
) -> Result<(), Abort> {
    let most = strides.iter().filter(|&&stride| stride != 0).count() + 2;
    let mut waiting = front.len();
    while waiting > 0 {
        let mut count = 0;
        for burst in front[..waiting].chunks(BURST) {
            let missing = (count + burst.len() * most).saturating_sub(next.len());
            memory::reserve(next, missing)?;
            next.resize(next.len() + missing, 0);
            let next = &mut next[..];
            for &here in burst {
                let entry = entries[here];
                let mut ways;
                (entries[here], ways) =
                    select_unpredictable(entry < CLAIMED, (claim, entry), (entry, 0));
                loop {
                    for slot in next[count..].first_chunk_mut::<2>().expect("there is room") {
                        *slot = here.wrapping_add(strides[ways.trailing_zeros() as usize]);
                        prefetch(entries.as_ptr().wrapping_add(*slot));
                        (count, ways) =
                            (count + usize::from(ways != 0), ways & ways.wrapping_sub(1));
                    }
                    if ways == 0 {
                        break;
                    }
                }
            }
            control.advance(4 * burst.len())?;
        }
        std::mem::swap(front, next);
        waiting = count;
    }
    front.clear();
    Ok(())
}
