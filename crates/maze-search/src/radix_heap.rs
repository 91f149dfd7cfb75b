//! A priority queue for keys that never fall below the last one taken (Ahuja and others, 1990).

use maze_grid::OutOfMemory;
use solve_runtime::memory;

/// Of equal keys the latest is taken first, which sends A* straight through open space.
#[derive(Debug)]
pub(super) struct RadixHeap {
    last: u64,
    /// The items whose key is `last`.
    least: Vec<u32>,
    /// The others, by the highest bit in which their key differs from `last`.
    buckets: [Vec<(u64, u32)>; 64],
    filled: u64,
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self { last: 0, least: Vec::new(), buckets: [const { Vec::new() }; 64], filled: 0 }
    }
}

impl RadixHeap {
    /// Empties the heap, for keys from `least` on.
    pub(super) fn reset(&mut self, least: u64) {
        self.last = least;
        self.least.clear();
        while self.filled != 0 {
            self.buckets[self.filled.trailing_zeros() as usize].clear();
            self.filled &= self.filled - 1;
        }
    }

    /// A key that is too low counts as the last one taken.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: u32) -> Result<(), OutOfMemory> {
        if key <= self.last {
            return memory::push(&mut self.least, item);
        }
        let bucket = (key ^ self.last).ilog2();
        self.filled |= 1 << bucket;
        memory::push(&mut self.buckets[bucket as usize], (key, item))
    }

    /// Takes an item of the least key, unless that is `limit` or more.
    #[inline(always)]
    pub(super) fn pop_below(&mut self, limit: u64) -> Result<Option<u32>, OutOfMemory> {
        if self.least.is_empty() && self.filled != 0 {
            self.spread()?;
        }
        Ok(self.least.pop().filter(|_| self.last < limit))
    }

    #[inline(always)]
    fn spread(&mut self) -> Result<(), OutOfMemory> {
        let lowest = self.filled.trailing_zeros() as usize;
        self.filled &= self.filled - 1;
        let mut items = std::mem::take(&mut self.buckets[lowest]);
        self.last = items.iter().fold(u64::MAX, |least, &(key, _)| least.min(key));
        for &(key, item) in &items {
            self.push(key, item)?;
        }
        items.clear();
        self.buckets[lowest] = items;
        Ok(())
    }
}
