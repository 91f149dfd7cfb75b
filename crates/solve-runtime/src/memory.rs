//! Large zeroed arrays that take memory only where they are written, and vectors that can fail.
//!
//! A search reads its bit planes at random, so on Linux they ask for huge pages:
//! one page fault and one TLB entry then serve 2 MB instead of 4 KB. Running out
//! of address space is an error to report, not an abort.
//!
//! ```
//! use solve_runtime::memory::Pages;
//!
//! let mut seen: Pages<u64> = Pages::new(1 << 20)?;
//! seen[7] = 1;
//! assert_eq!(seen.iter().sum::<u64>(), 1);
//! assert!(Pages::<u64>::new(usize::MAX / 16).is_err());
//! # Ok::<(), solve_runtime::memory::OutOfMemory>(())
//! ```

mod fallible;

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;

use bytemuck::Pod;
pub use fallible::{
    OutOfMemory, collect, enqueue, fallibly, filled, push, refusal_is_handled, reserve,
    with_capacity,
};
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// WebAssembly has no mapped memory, so there every array is on the heap.
const CAN_MAP: bool = cfg!(any(unix, windows));

/// Below this size, clearing heap memory costs less than clearing a huge page.
const HEAP_LIMIT: usize = HUGE_PAGE / 8;

/// Single huge pages that were given back. The system would clear all of one again, where an array
/// may need only an eighth of it. Nobody waits for the lock, which a `fork` may have left taken.
static SPARE_PAGES: Mutex<[Option<MmapMut>; 4]> = Mutex::new([const { None }; _]);

/// Fails unless the system would give `bytes` more, and some to spare.
///
/// Ask before work that allocates in many small pieces, any of which would abort if refused.
pub fn ensure_room(bytes: u64) -> Result<(), OutOfMemory> {
    const SPARE: u64 = 8 << 20;
    let bytes = usize::try_from(bytes.saturating_add(SPARE)).unwrap_or(usize::MAX);
    // Neither way writes to the memory, so asking is quick.
    if CAN_MAP { Pages::<u8>::new(bytes).map(drop) } else { with_capacity::<u8>(bytes).map(drop) }
}

/// The same numbers, for several threads to change at once.
pub fn atomic(numbers: &mut [u32]) -> &[AtomicU32] {
    const { assert!(align_of::<u32>() == align_of::<AtomicU32>()) };
    // SAFETY: the two types have the same size, alignment and valid values, and nothing else can
    // reach `numbers` while they are borrowed.
    unsafe { &*(std::ptr::from_mut(numbers) as *const [AtomicU32]) }
}

/// An array of fixed length that starts as all zeros.
pub struct Pages<T>(Store<T>);

enum Store<T> {
    Heap(Vec<T>),
    Mapped { map: MmapMut, bytes: usize },
}

impl<T: Pod> Pages<T> {
    /// Reserves `len` zeros.
    #[inline]
    pub fn new(len: usize) -> Result<Self, OutOfMemory> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < HEAP_LIMIT || !CAN_MAP {
            return Ok(Self(Store::Heap(filled(T::zeroed(), len)?)));
        }
        let map = zeroed_map(bytes).ok_or(OutOfMemory::for_array::<T>(len))?;
        Ok(Self(Store::Mapped { map, bytes }))
    }

    /// Asks for ordinary pages from here on. They are slower, but an array that is written in
    /// scattered places commits far less memory.
    pub fn keep_pages_small(&mut self) {
        #[cfg(target_os = "linux")]
        if let Store::Mapped { map, .. } = &self.0 {
            let _ = map.advise(memmap2::Advice::NoHugePage);
        }
    }

    /// A copy. Unlike [`Clone::clone`], it does not abort if the memory is refused.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut copy = Self::new(self.len())?;
        copy.copy_from_slice(self);
        Ok(copy)
    }
}

fn zeroed_map(bytes: usize) -> Option<MmapMut> {
    if bytes <= HUGE_PAGE
        && let Some(mut map) = SPARE_PAGES
            .try_lock()
            .ok()
            .and_then(|mut spare| spare.iter_mut().find_map(Option::take))
    {
        map[..bytes].fill(0);
        return Some(map);
    }
    // Linux aligns a mapping to huge pages when its length is a multiple of them.
    let map = MmapMut::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
    // Only a hint: without huge pages the array works all the same.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Some(map)
}

impl<T> Drop for Pages<T> {
    #[inline]
    fn drop(&mut self) {
        if matches!(self.0, Store::Mapped { bytes: ..=HUGE_PAGE, .. })
            && let Store::Mapped { map, .. } =
                std::mem::replace(&mut self.0, Store::Heap(Vec::new()))
            && let Ok(mut spare) = SPARE_PAGES.try_lock()
            && let Some(room) = spare.iter_mut().find(|room| room.is_none())
        {
            *room = Some(map);
        }
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self(Store::Heap(Vec::new()))
    }
}

impl<T: Pod> Clone for Pages<T> {
    fn clone(&self) -> Self {
        Self(Store::Heap(self.to_vec()))
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Store::Heap(values) => values,
            Store::Mapped { map, bytes } => bytemuck::cast_slice(&map[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Store::Heap(values) => values,
            Store::Mapped { map, bytes } => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}

impl<T: Pod> fmt::Debug for Pages<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Pages({} values)", self.len())
    }
}

#[test]
fn an_array_starts_as_zeros_in_a_page_that_another_has_used() {
    for len in [HUGE_PAGE, HEAP_LIMIT, HUGE_PAGE - 1, HUGE_PAGE] {
        let mut bytes = Pages::<u8>::new(len).unwrap();
        assert!(bytes.len() == len && bytes.iter().all(|&byte| byte == 0));
        bytes.fill(7);
    }
}
