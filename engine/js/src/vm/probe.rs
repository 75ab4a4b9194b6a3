//! Finds out whether running code makes objects.
//!
//! QuickJS counts none, but before it makes one it looks whether to collect garbage. So now and then the
//! threshold for that is set to zero: if it has moved by the next look, an object was made.

use std::cell::Cell;

use rquickjs::qjs;

use super::Vm;

/// A collection takes time, so only one look in this many is a test, and none on a larger heap than this.
const LOOKS_PER_TEST: u64 = 256;
const LARGEST_HEAP: usize = 32 << 20;

#[derive(Default)]
pub struct ObjectProbe {
    looks: Cell<u64>,
    /// During a test, the threshold that it has replaced.
    threshold: Cell<Option<qjs::size_t>>,
    saw_objects: Cell<bool>,
}

impl ObjectProbe {
    /// What the latest test found.
    pub fn sees_objects_made(&self, vm: &Vm) -> bool {
        // SAFETY: the runtime is live, and the threshold is a plain number.
        let present = unsafe { qjs::JS_GetGCThreshold(vm.runtime.as_ptr()) };
        // SAFETY: as above.
        let set = |threshold| unsafe { qjs::JS_SetGCThreshold(vm.runtime.as_ptr(), threshold) };
        self.looks.update(|looks| looks + 1);
        if let Some(replaced) = self.threshold.take() {
            self.saw_objects.set(present != 0);
            set(replaced.max(present));
        } else if self.looks.get().is_multiple_of(LOOKS_PER_TEST) {
            self.saw_objects.set(false);
            if vm.memory.used() <= LARGEST_HEAP {
                self.threshold.set(Some(present));
                set(0);
            }
        }
        self.saw_objects.get()
    }
}
