//! Watches a running script's operations, heap and native stack.

use std::cell::Cell;

use loopsim_core::{EventLoop, Growth, HeapUse, Limit};

/// Operations between two reports to the host.
const BETWEEN_REPORTS: u64 = 1024;
/// Operations between two looks at the watchdog. Each may be a slow built-in function.
const BETWEEN_CHECKS: u64 = 64;
/// The native stack that one operation may need.
const STACK_MARGIN: usize = 1 << 20;

struct Meter {
    operations: Cell<u64>,
    growth: Growth,
    heap_ceiling: Cell<i64>,
    stack_floor: Cell<usize>,
    passed: Cell<Option<Limit>>,
}

thread_local! {
    static METER: Meter = const {
        Meter {
            operations: Cell::new(0),
            growth: Growth::new(),
            heap_ceiling: Cell::new(0),
            stack_floor: Cell::new(0),
            passed: Cell::new(None),
        }
    };
}

pub fn start(event_loop: &EventLoop) {
    let allowed = event_loop.config().limits.heap_mb.saturating_mul(1 << 20);
    METER.with(|meter| {
        meter.operations.set(0);
        meter.heap_ceiling.set(HeapUse::live().saturating_add_unsigned(allowed));
        meter.passed.set(None);
    });
}

#[inline]
fn stack_position() -> usize {
    let marker = 0u8;
    &raw const marker as usize
}

/// The lowest address that a script may use on a stack of `size` bytes that begins about here.
pub fn floor_of_stack(size: usize) -> usize {
    stack_position().saturating_sub(size - STACK_MARGIN.min(size / 4))
}

/// The script is about to run, or go on, above `stack_floor`. What was allocated meanwhile is the host's.
#[inline]
pub fn enter_script(stack_floor: usize) {
    METER.with(|meter| {
        meter.stack_floor.set(stack_floor);
        meter.growth.skip_to(HeapUse::live());
    });
}

/// The script returns, or calls the host.
#[inline]
pub fn leave_script(event_loop: &EventLoop) {
    event_loop.count_bytes(METER.with(|meter| meter.growth.climb_to(HeapUse::live())));
}

/// How many more bytes the script may allocate.
pub fn heap_left() -> i64 {
    METER.with(|meter| meter.heap_ceiling.get().saturating_sub(HeapUse::live()))
}

/// The limit that made `count_operation` stop the script.
pub fn take_passed_limit() -> Option<Limit> {
    METER.with(|meter| meter.passed.take())
}

/// True if the script must stop. `running` gives its loop.
#[inline]
pub fn count_operation(running: fn() -> Option<EventLoop>) -> bool {
    METER.with(|meter| {
        let (operations, heap) = (meter.operations.get() + 1, HeapUse::live());
        meter.operations.set(operations);
        let filled = meter.growth.climb_to(heap);
        let all_is_well = heap <= meter.heap_ceiling.get() && stack_position() >= meter.stack_floor.get();
        (operations.is_multiple_of(BETWEEN_CHECKS) || filled > 0 || !all_is_well)
            && meter.look(running(), filled)
    })
}

impl Meter {
    #[cold]
    fn look(&self, event_loop: Option<EventLoop>, filled: u64) -> bool {
        let Some(event_loop) = event_loop else { return true };
        event_loop.count_bytes(filled);
        let may_go_on = if self.operations.get() >= BETWEEN_REPORTS {
            event_loop.count_operations(self.operations.take())
        } else {
            event_loop.check_watchdog().map(|()| true)
        };
        let passed = match may_go_on {
            Err(_) => return true,
            Ok(false) => Limit::Operations,
            _ if HeapUse::live() > self.heap_ceiling.get() => Limit::Heap,
            _ if stack_position() < self.stack_floor.get() => Limit::Recursion,
            _ => return false,
        };
        self.passed.set(Some(passed));
        true
    }
}
