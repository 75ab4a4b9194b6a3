//! QuickJS's allocator: Rust's own, under one limit for all machines of a run.

use std::alloc::Layout;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::{NonNull, null_mut};
use std::rc::Rc;

use loopsim_core::Growth;
use rquickjs_sys as qjs;

/// Each block begins with its size, which keeps what follows aligned for any type.
const HEADER: usize = 16;
/// Once refused, a script still gets blocks this small, up to this much, for the error that ends it.
const SMALL: usize = 8 << 10;
const HEADROOM: usize = 16 << 20;

/// Who denied a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Limit,
    System,
}

pub struct Memory {
    limit: usize,
    used: Cell<usize>,
    refused: Cell<Option<Refusal>>,
    growth: Growth,
    /// By how much the heap has climbed since that was last asked.
    filled: Cell<u64>,
}

impl Memory {
    pub fn new(limit: usize) -> Rc<Memory> {
        let (used, refused, growth, filled) = Default::default();
        Rc::new(Memory { limit, used, refused, growth, filled })
    }

    pub fn refusal(&self) -> Option<Refusal> {
        self.refused.get()
    }

    /// How much memory scripts have filled since the last call.
    pub fn take_filled(&self) -> u64 {
        self.filled.take()
    }

    /// Runs `work` without counting what it allocates as filled by the script.
    pub fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        let filled = self.filled.get();
        let result = work();
        self.filled.set(filled);
        self.growth.skip_to(self.used.get() as i64);
        result
    }

    pub(super) fn room(&self) -> usize {
        self.limit.saturating_sub(self.used.get())
    }

    fn allows(&self, more: usize) -> bool {
        let headroom = if more <= SMALL && self.refused.get().is_some() { HEADROOM } else { 0 };
        let is_allowed = self.used.get().saturating_add(more) <= self.limit.saturating_add(headroom);
        if !is_allowed {
            self.refused.update(|first| first.or(Some(Refusal::Limit)));
        }
        is_allowed
    }

    fn resized(&self, from: usize, to: usize) {
        self.used.update(|used| used + to - from);
        self.filled.update(|filled| filled + self.growth.climb_to(self.used.get() as i64));
    }

    /// The caller must keep `self` for as long as the runtime.
    pub(super) fn new_runtime(self: &Rc<Self>) -> Option<NonNull<qjs::JSRuntime>> {
        let functions = qjs::JSMallocFunctions {
            js_calloc: Some(calloc),
            js_malloc: Some(malloc),
            js_free: Some(free),
            js_realloc: Some(realloc),
            js_malloc_usable_size: Some(usable_size),
        };
        let options = qjs::JSRuntimeOptions {
            version: qjs::JS_RUNTIME_OPTIONS_VERSION as c_int,
            malloc_functions: &functions,
            malloc_opaque: Rc::as_ptr(self) as *mut c_void,
            random_bytes: Some(fixed_bytes),
            random_opaque: null_mut(),
        };
        // SAFETY: the options are copied, and the opaque pointer stays valid by the rule above.
        NonNull::new(unsafe { qjs::JS_NewRuntime3(&options) })
    }
}

/// Seeds QuickJS's hash tables alike in every run.
unsafe extern "C" fn fixed_bytes(_: *mut c_void, buffer: *mut u8, length: qjs::size_t) -> c_int {
    // SAFETY: QuickJS gives a buffer of that length.
    let buffer = unsafe { std::slice::from_raw_parts_mut(buffer, length as usize) };
    buffer.iter_mut().enumerate().for_each(|(at, byte)| *byte = (at as u8).wrapping_mul(167) ^ 0x5b);
    0
}

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.checked_add(HEADER)?, HEADER).ok()
}

unsafe extern "C" fn usable_size(block: *const c_void) -> qjs::size_t {
    // SAFETY: a block of ours follows its header.
    if block.is_null() { 0 } else { unsafe { block.byte_sub(HEADER).cast::<usize>().read() as _ } }
}

unsafe extern "C" fn realloc(memory: *mut c_void, block: *mut c_void, size: qjs::size_t) -> *mut c_void {
    // SAFETY: the opaque pointer is the runtime's `Memory`, and the block is ours or null.
    let (memory, old, size) =
        unsafe { (&*memory.cast::<Memory>(), usable_size(block) as usize, size as usize) };
    let Some((from, to)) = layout(old).zip(layout(size)).filter(|_| memory.allows(size.saturating_sub(old)))
    else {
        return null_mut();
    };
    // SAFETY: `from` is the layout that the block was made with, and neither size is zero.
    let start = unsafe {
        if block.is_null() {
            std::alloc::alloc(to)
        } else {
            std::alloc::realloc(block.byte_sub(HEADER).cast(), from, to.size())
        }
    };
    if start.is_null() {
        memory.refused.set(Some(Refusal::System));
        return null_mut();
    }
    memory.resized(old, size);
    // SAFETY: a new block has room for its header.
    unsafe {
        start.cast::<usize>().write(size);
        start.add(HEADER).cast()
    }
}

unsafe extern "C" fn malloc(memory: *mut c_void, size: qjs::size_t) -> *mut c_void {
    // SAFETY: a null block asks for a new one.
    unsafe { realloc(memory, null_mut(), size) }
}

/// Zeroed memory, such as a new buffer, costs a real engine next to nothing, and so does not count as filled.
unsafe extern "C" fn calloc(memory: *mut c_void, count: qjs::size_t, size: qjs::size_t) -> *mut c_void {
    let bytes = count.saturating_mul(size);
    // SAFETY: as in `realloc`; a block that was granted has that many bytes.
    unsafe {
        let allocate = || malloc(memory, bytes);
        let is_buffer = bytes as usize > SMALL;
        NonNull::new(if is_buffer { (*memory.cast::<Memory>()).uncounted(allocate) } else { allocate() })
            .inspect(|block| block.cast::<u8>().write_bytes(0, bytes as usize))
            .map_or(null_mut(), NonNull::as_ptr)
    }
}

unsafe extern "C" fn free(memory: *mut c_void, block: *mut c_void) {
    // SAFETY: as in `realloc`.
    let (memory, size) = unsafe { (&*memory.cast::<Memory>(), usable_size(block) as usize) };
    if let Some(layout) = layout(size).filter(|_| !block.is_null()) {
        memory.resized(size, 0);
        // SAFETY: that is the layout that the block was made with.
        unsafe { std::alloc::dealloc(block.byte_sub(HEADER).cast(), layout) };
    }
}
