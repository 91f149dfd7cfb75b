//! Which start is nearest to each place, read from the field of all the starts.
//!
//! A start is among the nearest to a place just if a chain of tight moves leads from it to there. So
//! each place first gets the set of tight moves out of it, on all cores. Then each start floods
//! along those moves, and claims what no earlier one has. Floods may run side by side: an earlier start
//! then takes over what a later one has claimed, so the result is the same.

mod slopes;

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use maze_grid::{Bounds, Cell, Region, Shape};
use solve_runtime::cpu::{prefetch, vectorized};
use solve_runtime::memory::{self, Pages};
use solve_runtime::{Abort, Control, threads};

use self::slopes::Slopes;
use crate::field::Field;

/// The least entry that holds the number of a start.
const CLAIMED: u32 = 1 << 31;
/// Fewer places than this are flooded sooner than another thread wakes.
const LEAST_TO_SHARE: u64 = 1 << 16;
/// The starts are handed to the threads in this many lots.
const LOTS: usize = 64;
/// How many places a flood claims between two looks at the room that it has.
const BURST: usize = 256;

/// The number of the nearest start for each place of a maze. Of starts that are as near, it is the
/// first.
#[derive(Debug)]
pub struct Catchments {
    places: Shape,
    /// The same with a few more columns, where rows would compete for the same lines of the cache.
    padded: Shape,
    /// An entry begins as a bit for each tight move. A claim puts the start's number, inverted so
    /// that the earliest is the greatest, above the first `kept_bits` of those.
    entries: Pages<u32>,
    kept_bits: u32,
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
        // A claim can be taken over only if the entry has room to keep its moves.
        let moves = slopes.steps().count() as u32;
        let is_shared = (2..=(CLAIMED >> moves) as usize).contains(&starts.len())
            && places.cells() >= LEAST_TO_SHARE
            && control.threads() > 1;
        let kept_bits = if is_shared { moves } else { 0 };
        let network = Network { entries: memory::atomic(&mut entries), strides, moves, kept_bits };
        let flood_from = |(starts, first): (&[Region], usize)| {
            let mut fronts = [Vec::new(), Vec::new()];
            for (start, number) in starts.iter().zip(first as u32..CLAIMED) {
                let cells = start.boxes_within(grid.shape()).flat_map(Bounds::cells);
                for place in
                    cells.filter(|&it| grid.is_floor(it)).filter_map(|it| grid.place_of(it))
                {
                    memory::push(&mut fronts[0], padded.index(place))?;
                }
                let (network, fronts) = (&network, &mut fronts);
                vectorized(
                    #[inline(always)]
                    move || network.flood(fronts, number, control),
                )?;
            }
            Ok::<_, Abort>(())
        };
        if is_shared {
            let lot = starts.len().div_ceil(LOTS);
            threads::try_for_each(starts.chunks(lot).zip((0..).step_by(lot)), flood_from)?;
        } else {
            flood_from((starts, 0))?;
        }
        Ok(Self { places, padded, entries, kept_bits })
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
            *number = if entry >= CLAIMED { (!entry >> self.kept_bits).cast_signed() } else { -1 };
        }
    }
}

/// The tight moves of all places, while they are claimed.
struct Network<'a> {
    entries: &'a [AtomicU32],
    /// Where each of the `moves` leads, and then zeros.
    strides: [usize; 33],
    moves: u32,
    /// It is 0 unless floods run side by side.
    kept_bits: u32,
}

impl Network<'_> {
    /// Claims the entries in the first of `fronts` for a start, and all that tight moves lead to from
    /// them, unless an earlier start has.
    ///
    /// How many moves leave a place is a coin toss, so two are always listed, and then counted or not.
    #[inline(always)]
    fn flood(
        &self,
        [front, next]: &mut [Vec<usize>; 2],
        number: u32,
        control: &Control,
    ) -> Result<(), Abort> {
        let Self { entries, ref strides, moves, kept_bits } = *self;
        let (claim, all_ways) = (!number << kept_bits, (1 << moves) - 1);
        let most = moves as usize + 2;
        let mut waiting = front.len();
        while waiting > 0 {
            let mut count = 0;
            for burst in front[..waiting].chunks(BURST) {
                let missing = (count + burst.len() * most).saturating_sub(next.len());
                memory::reserve(next, missing)?;
                next.resize(next.len() + missing, 0);
                let next = &mut next[..];
                for &here in burst {
                    let mut before = entries[here].load(Relaxed);
                    let tight = before & all_ways;
                    if kept_bits == 0 {
                        entries[here].store(before.max(claim), Relaxed);
                    } else {
                        before = entries[here].fetch_max(claim | tight, Relaxed);
                    }
                    let mut ways = select_unpredictable(before < claim, tight, 0);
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
}
