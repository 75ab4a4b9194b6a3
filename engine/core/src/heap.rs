//! Meters the heap of each thread, for a guest whose interpreter cannot limit its own.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

/// What this thread has allocated.
#[derive(Clone, Copy, Default)]
pub struct HeapUse {
    /// Bytes allocated less bytes freed.
    pub live: i64,
    /// Grows with each allocation and its size: a measure of the copying that an operation does.
    pub churn: u64,
}

thread_local! {
    static USED: Cell<HeapUse> = const { Cell::new(HeapUse { live: 0, churn: 0 }) };
}

impl HeapUse {
    /// All zero unless the program's allocator is a [`Metered`] one.
    #[inline]
    pub fn now() -> HeapUse {
        USED.get()
    }

    /// Runs `work` without charging it to the script.
    #[inline]
    pub fn excluding<T>(work: impl FnOnce() -> T) -> T {
        let before = USED.get();
        let result = work();
        USED.set(before);
        result
    }
}

#[inline]
fn count(allocated: usize, freed: usize) {
    const BYTES_PER_STEP: usize = 128;
    let HeapUse { live, churn } = USED.get();
    let live = live.wrapping_add(allocated as i64).wrapping_sub(freed as i64);
    USED.set(HeapUse { live, churn: churn.wrapping_add(1 + (allocated / BYTES_PER_STEP) as u64) });
}

/// An allocator that keeps [`HeapUse`].
pub struct Metered<A>(pub A);

// SAFETY: every call goes unchanged to the inner allocator; counting neither allocates nor unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Metered<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller's contract is the inner allocator's.
        unsafe { self.0.alloc(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: as above.
        unsafe { self.0.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // Only the difference, or a string that grows by a letter would be charged its whole length each time.
        count(size.saturating_sub(layout.size()), layout.size().saturating_sub(size));
        // SAFETY: as above.
        unsafe { self.0.realloc(block, layout, size) }
    }
}
