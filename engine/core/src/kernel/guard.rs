//! Ends a callback that never returns, and notices one that computes a lot in no virtual time.

use std::cell::Cell;

use super::EventLoop;
use crate::{Concern, Flow, SiteId, Time};

/// A callback that runs this many operations should have declared a cost.
const MANY_OPERATIONS: u64 = 100_000;
/// The operation limit starts afresh when the clock moves this far between two reports of a guest.
/// A loop that creeps on by nanoseconds would take hours to reach the horizon.
const REAL_PROGRESS: Time = Time::from_nanos(100_000);

#[derive(Default)]
pub(super) struct Guard {
    /// Operations since the clock last made progress, and when the guest last reported any.
    budget: Cell<(u64, Time)>,
    task_operations: Cell<u64>,
    task_data_operations: Cell<u64>,
}

impl Guard {
    pub fn task_began(&self) {
        self.task_operations.set(0);
        self.task_data_operations.set(0);
    }

    /// A callback or a microtask is about to run.
    pub fn callback_began(&self, now: Time) {
        self.budget.set((0, now));
    }

    pub fn all_task_operations(&self) -> u64 {
        self.task_operations.get().saturating_add(self.task_data_operations.get())
    }
}

impl EventLoop {
    /// A task that declared no work has ended.
    pub(super) fn look_for_uncosted_work(&self, site: SiteId, duration: Time) {
        let world = self.world();
        if self.0.guard.task_operations.get() >= MANY_OPERATIONS
            && duration < REAL_PROGRESS
            && world.end.get().is_none()
        {
            world.count_finding(Concern::UncostedWork, site, Time::ZERO, None, || {
                format!("over {MANY_OPERATIONS} operations")
            });
        }
    }

    fn clock_has_progressed(&self) -> bool {
        self.now() - self.0.guard.budget.get().1 >= REAL_PROGRESS
    }

    fn is_within_budget(&self) -> bool {
        self.0.guard.budget.get().0 <= self.config().limits.operations
    }

    /// Counts the host's work for a script against its limit, which the next `spend` then looks at.
    #[doc(hidden)]
    #[inline]
    pub fn surcharge(&self, operations: u64) {
        self.0.guard.budget.update(|(spent, since)| (spent.saturating_add(operations), since));
    }

    /// A guest has copied or searched data worth `operations`; false if they pass the limit. This is no
    /// uncosted work, since the host's own functions do it too, as for a file's content.
    #[doc(hidden)]
    pub fn spend_on_data(&self, operations: u64) -> bool {
        // Ctrl-C then ends the script at its next call to the host.
        _ = self.world().report_progress();
        let guard = &self.0.guard;
        if self.clock_has_progressed() {
            guard.budget.set((0, self.now()));
        }
        self.surcharge(operations);
        guard.task_data_operations.update(|spent| spent.saturating_add(operations));
        self.is_within_budget()
    }

    /// A guest has run `operations` more. `Ok(false)` means that they pass the limit, and the guest
    /// should [`exceed`](EventLoop::exceed) it with the line it is at.
    #[doc(hidden)]
    pub fn spend(&self, operations: u64) -> Flow<bool> {
        self.check_running()?;
        self.world().report_progress()?;
        let guard = &self.0.guard;
        self.surcharge(operations);
        let spent = if self.clock_has_progressed() { 0 } else { guard.budget.get().0 };
        guard.budget.set((spent, self.now()));
        guard.task_operations.set(guard.task_operations.get() + operations);
        Ok(self.is_within_budget())
    }
}
