//! Watches a running script's operations, heap and native stack.

use std::cell::Cell;

use loopsim_core::{EventLoop, HeapUse, Limit};

use crate::realm::Realm;

/// Operations between two looks at the host.
const WINDOW: u64 = 1024;
/// Ordinary operations allocate less than this; more is copying of large values, which counts as operations too.
const ORDINARY_CHURN: u64 = 8 * WINDOW;
/// The native stack that one operation may need.
const STACK_MARGIN: usize = 1 << 20;

struct Meter {
    operations: Cell<u64>,
    churn: Cell<u64>,
    heap_ceiling: Cell<i64>,
    stack_floor: Cell<usize>,
    passed: Cell<Option<Limit>>,
}

thread_local! {
    static METER: Meter = const {
        Meter { operations: Cell::new(0), churn: Cell::new(0), heap_ceiling: Cell::new(0), stack_floor: Cell::new(0), passed: Cell::new(None) }
    };
}

pub fn start(host: &EventLoop) {
    let (heap, limits) = (HeapUse::now(), &host.config().limits);
    METER.with(|meter| {
        meter.operations.set(0);
        meter.churn.set(heap.churn);
        meter.heap_ceiling.set(heap.live.saturating_add_unsigned(limits.heap_mb.saturating_mul(1 << 20)));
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
    stack_position().saturating_sub(size - STACK_MARGIN)
}

#[inline]
pub fn set_stack_floor(floor: usize) {
    METER.with(|meter| meter.stack_floor.set(floor));
}

/// How many more bytes the script may allocate.
pub fn heap_left() -> i64 {
    METER.with(|meter| meter.heap_ceiling.get().saturating_sub(HeapUse::now().live))
}

/// The limit that made `count_operation` stop the script.
pub fn take_passed_limit() -> Option<Limit> {
    METER.with(|meter| meter.passed.take())
}

/// Counts moving this many items of an array, which allocates nothing.
pub fn count_moved(items: usize) {
    const ITEMS_PER_OPERATION: usize = 64;
    METER.with(|meter| meter.operations.update(|count| count + (items / ITEMS_PER_OPERATION) as u64));
}

/// True if the script must stop.
#[inline]
pub fn count_operation() -> bool {
    METER.with(|meter| {
        let (operations, heap) = (meter.operations.get() + 1, HeapUse::now());
        meter.operations.set(operations);
        let churn = heap.churn.wrapping_sub(meter.churn.get());
        let all_is_well =
            heap.live <= meter.heap_ceiling.get() && stack_position() >= meter.stack_floor.get();
        (operations >= WINDOW || churn > ORDINARY_CHURN || !all_is_well) && meter.look(heap, churn)
    })
}

impl Meter {
    #[cold]
    fn look(&self, heap: HeapUse, churn: u64) -> bool {
        self.churn.set(heap.churn);
        let Some(realm) = Realm::current() else { return true };
        let passed = match realm.host.spend(self.operations.take()) {
            Err(_) => return true,
            Ok(false) => Limit::Operations,
            _ if churn > ORDINARY_CHURN && !realm.host.spend_on_data(churn) => Limit::Operations,
            _ if heap.live > self.heap_ceiling.get() => Limit::Heap,
            _ if stack_position() < self.stack_floor.get() => Limit::Recursion,
            _ => return false,
        };
        self.passed.set(Some(passed));
        true
    }
}
