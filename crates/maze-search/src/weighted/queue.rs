//! The blocks that wait for a visit, nearest first.
//!
//! A block's priority falls several times while it waits. So only the first few blocks are kept in
//! order, and the rest in a plain list, from which the next few are picked when those run out.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};

use solve_runtime::memory::{self, OutOfMemory, Pages};

use super::blocks::{Block, Blocks};
use super::kernel::{Gain, Visit};

/// One in so many of the later blocks is picked at a time, and at least [`LEAST_PICKED`].
const PICKED: usize = 8;
const LEAST_PICKED: usize = 16;
/// The most blocks that are passed over in search of a free one.
const MOST_PASSED: usize = 32;

/// The bits of a distance, which are ordered as it is.
type Priority = u64;

/// A block's dirty rows, its priority, and its flags, of which the lowest two are `backward`.
type Entry = [u64; 3];
const HAS_WAITED: u64 = 4;
const IS_IN_LATER: u64 = 8;

pub(super) struct BlockQueue {
    blocks: Blocks,
    entries: Pages<Entry>,
    /// The blocks whose priority is at most `horizon`. Only a block's latest place here counts.
    soon: BinaryHeap<Reverse<(Priority, Block)>>,
    horizon: Priority,
    /// The others, among some that no longer wait here.
    later: Vec<(Priority, Block)>,
    /// The blocks that [`BlockQueue::take`] has passed over, until it puts them back.
    passed: Vec<Reverse<(Priority, Block)>>,
    waiting: usize,
    /// Every block that has waited since the queue was cleared.
    pub(super) touched: Vec<Block>,
}

impl BlockQueue {
    pub(super) fn new(blocks: Blocks) -> Result<Self, OutOfMemory> {
        let (entries, soon, later) = (Pages::new(blocks.len())?, BinaryHeap::new(), Vec::new());
        let (passed, touched) = Default::default();
        Ok(Self { blocks, entries, soon, horizon: 0, later, passed, waiting: 0, touched })
    }

    pub(super) fn clear(&mut self) {
        self.touched.drain(..).for_each(|block| self.entries[self.blocks.index(block)] = [0; 3]);
        self.soon.clear();
        self.later.clear();
        self.passed.clear();
        (self.horizon, self.waiting) = (0, 0);
    }

    pub(super) fn len(&self) -> usize {
        self.waiting
    }

    /// Notes a gain in `block`, whose least distance is its priority.
    #[inline]
    pub(super) fn add(&mut self, block: Block, gain: Gain) -> Result<(), OutOfMemory> {
        let [dirty, priority, flags] = &mut self.entries[self.blocks.index(block)];
        if *flags & HAS_WAITED == 0 {
            memory::push(&mut self.touched, block)?;
        }
        let is_new = *dirty == 0;
        *dirty |= gain.rows;
        if !is_new && gain.least.to_bits() >= *priority {
            return Ok(());
        }
        self.waiting += usize::from(is_new);
        (*priority, *flags) = (gain.least.to_bits(), *flags | HAS_WAITED);
        for axis in (0..2).filter(|&axis| gain.offset[axis] != 0) {
            *flags = *flags & !(1 << axis) | u64::from(gain.offset[axis] < 0) << axis;
        }
        if *priority <= self.horizon {
            memory::enqueue(&mut self.soon, Reverse((*priority, block)))?;
        } else if *flags & IS_IN_LATER == 0 {
            *flags |= IS_IN_LATER;
            memory::push(&mut self.later, (*priority, block))?;
        }
        Ok(())
    }

    /// The least priority of any waiting block, or infinity.
    #[inline]
    pub(super) fn first(&mut self) -> Result<f64, OutOfMemory> {
        loop {
            if self.soon.is_empty() {
                self.move_horizon()?;
            }
            let Some(first) = self.soon.peek_mut() else { return Ok(f64::INFINITY) };
            let Reverse((priority, block)) = *first;
            let [dirty, latest, _] = self.entries[self.blocks.index(block)];
            if dirty != 0 && latest == priority {
                return Ok(f64::from_bits(priority));
            }
            PeekMut::pop(first);
        }
    }

    /// Moves up to `count` of the first blocks to `visits`. It passes over a few for which `claim`
    /// fails, and takes none whose priority is past `limit`.
    pub(super) fn take(
        &mut self,
        count: usize,
        limit: f64,
        mut claim: impl FnMut(Block) -> bool,
        visits: &mut Vec<Visit>,
    ) -> Result<(), OutOfMemory> {
        while visits.len() < count
            && self.passed.len() < MOST_PASSED
            && self.first()? <= limit
            && let Some(first @ Reverse((_, block))) = self.soon.pop()
        {
            if claim(block) {
                let [dirty, _, flags] = &mut self.entries[self.blocks.index(block)];
                let backward = [0, 1].map(|axis| *flags >> axis & 1 == 1);
                visits.push(Visit { block, dirty: std::mem::take(dirty), backward });
                self.waiting -= 1;
            } else {
                self.passed.push(first);
            }
        }
        self.passed.drain(..).try_for_each(|passed| memory::enqueue(&mut self.soon, passed))
    }

    fn move_horizon(&mut self) -> Result<(), OutOfMemory> {
        let (entries, blocks) = (&mut *self.entries, &self.blocks);
        self.later.retain_mut(|(priority, block)| {
            let [dirty, latest, flags] = &mut entries[blocks.index(*block)];
            let stays = *dirty != 0 && *latest > self.horizon;
            (*priority, *flags) = (*latest, if stays { *flags } else { *flags & !IS_IN_LATER });
            stays
        });
        let count = (self.later.len() / PICKED).max(LEAST_PICKED).min(self.later.len());
        let Some(last) = count.checked_sub(1) else { return Ok(()) };
        self.horizon = self.later.select_nth_unstable_by_key(last, |&(priority, _)| priority).1.0;
        // They stay in the list until the next time, which finds them behind the horizon.
        for &picked in self.later.iter().filter(|(priority, _)| *priority <= self.horizon) {
            memory::enqueue(&mut self.soon, Reverse(picked))?;
        }
        Ok(())
    }
}
