//! Meters the heap of each thread, for a guest whose interpreter cannot limit its own.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

thread_local! {
    static LIVE: Cell<i64> = const { Cell::new(0) };
}

/// What this thread has allocated.
pub struct HeapUse;

impl HeapUse {
    /// Bytes allocated less bytes freed; zero unless the program's allocator is a [`Metered`] one.
    #[inline]
    pub fn live() -> i64 {
        LIVE.get()
    }

    /// Runs `work` without charging it to the script.
    pub fn excluding<T>(work: impl FnOnce() -> T) -> T {
        let before = LIVE.get();
        let result = work();
        LIVE.set(before);
        result
    }
}

#[inline]
fn count(allocated: usize, freed: usize) {
    LIVE.set(LIVE.get().wrapping_add(allocated as i64).wrapping_sub(freed as i64));
}

/// Adds up the climbs of a heap's size. It ignores small ups and downs, which say more about the allocator
/// than about the script.
#[derive(Default)]
pub struct Growth {
    low: Cell<i64>,
}

impl Growth {
    const LEAST_CLIMB: i64 = 32 << 10;

    pub const fn new() -> Growth {
        Growth { low: Cell::new(0) }
    }

    /// The climb that ends at `size`, or else zero.
    #[inline]
    pub fn climb_to(&self, size: i64) -> u64 {
        let climb = size.wrapping_sub(self.low.get());
        if (0..Growth::LEAST_CLIMB).contains(&climb) {
            return 0;
        }
        self.low.set(size);
        climb.max(0) as u64
    }

    /// Leaves out whatever led to `size`.
    pub fn skip_to(&self, size: i64) {
        self.low.set(size);
    }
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
        count(size, layout.size());
        // SAFETY: as above.
        unsafe { self.0.realloc(block, layout, size) }
    }
}
