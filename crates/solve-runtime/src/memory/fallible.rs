//! Vectors that report a refusal of memory.

use std::cell::Cell;
use std::collections::BinaryHeap;

/// The system refused to provide memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not enough memory: the system refused another {} MB", bytes.div_ceil(1_000_000))]
pub struct OutOfMemory {
    bytes: usize,
}

impl OutOfMemory {
    /// The failure to find room for `count` values of type `T`.
    pub fn for_array<T>(count: usize) -> Self {
        Self { bytes: count.saturating_mul(size_of::<T>()) }
    }
}

impl From<OutOfMemory> for std::io::Error {
    fn from(refused: OutOfMemory) -> Self {
        Self::new(std::io::ErrorKind::OutOfMemory, refused)
    }
}

thread_local! {
    static HANDLED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `allocate`, which must ask for heap memory only in ways that can fail, as `try_reserve`.
///
/// A program's global allocator cannot tell those from the ways that abort. One that would rather
/// exit with a message asks [`refusal_is_handled`] first.
#[inline]
pub fn fallibly<R>(allocate: impl FnOnce() -> R) -> R {
    struct Restore(bool);
    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            HANDLED.set(self.0);
        }
    }
    let _outer = Restore(HANDLED.replace(true));
    allocate()
}

/// Whether this thread is inside [`fallibly`]. Asking allocates nothing.
pub fn refusal_is_handled() -> bool {
    HANDLED.get()
}

/// Makes room for `more` values, growing as a vector does.
#[inline(always)]
pub fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    if values.capacity() - values.len() >= more { Ok(()) } else { grow(values, more) }
}

#[cold]
fn grow<T>(values: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    let refused = OutOfMemory::for_array::<T>(more.max(values.len()));
    fallibly(|| values.try_reserve(more)).map_err(|_| refused)
}

/// Adds `value` to a heap.
#[inline]
pub fn enqueue<T: Ord>(heap: &mut BinaryHeap<T>, value: T) -> Result<(), OutOfMemory> {
    if heap.len() == heap.capacity() {
        fallibly(|| heap.try_reserve(1)).map_err(|_| OutOfMemory::for_array::<T>(heap.len()))?;
    }
    heap.push(value);
    Ok(())
}

/// Appends `value`.
#[inline(always)]
pub fn push<T>(values: &mut Vec<T>, value: T) -> Result<(), OutOfMemory> {
    reserve(values, 1)?;
    values.push(value);
    Ok(())
}

/// An empty vector with room for `count` values.
#[inline]
pub fn with_capacity<T>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut values = Vec::new();
    fallibly(|| values.try_reserve_exact(count)).map_err(|_| OutOfMemory::for_array::<T>(count))?;
    Ok(values)
}

/// `count` copies of `value`.
#[inline]
pub fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut values = with_capacity(count)?;
    values.resize(count, value);
    Ok(values)
}

/// All of `items`.
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let mut items = items.into_iter();
    let (least, most) = items.size_hint();
    let mut values = with_capacity(least)?;
    if most == Some(least) {
        values.extend(items);
    } else {
        items.try_for_each(|item| push(&mut values, item))?;
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_handled_only_until_the_outermost_call_returns() {
        assert!(fallibly(|| fallibly(refusal_is_handled) && refusal_is_handled()));
        assert!(!refusal_is_handled());
    }

    #[test]
    fn a_vector_too_large_to_have_is_an_error() {
        assert!(filled(0_u64, usize::MAX / 16).is_err());
        assert!(reserve(&mut vec![0_u8], usize::MAX).is_err());
        assert!(collect(0..usize::MAX / 16).is_err());
        assert_eq!(collect((0..7).filter(|n| n % 3 == 0)), Ok(vec![0, 3, 6]));
    }
}
