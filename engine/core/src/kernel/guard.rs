//! Ends a callback that never returns, and notices one that computes a lot in no virtual time.

use std::cell::Cell;

use super::EventLoop;
use super::shares::Expense;
use crate::{Concern, End, Flow, Halt, Limit, SiteId, Time};

/// A task that runs this many operations, or fills this much memory, should have declared a cost.
const MANY_OPERATIONS: u64 = 100_000;
const MANY_BYTES: u64 = 1_000_000;
/// About what a real engine takes to fill a byte of ours, when it parses JSON.
const NANOS_PER_BYTE: i64 = 2;
const NANOS_PER_OPERATION: i64 = 1;
/// A clock that moves by less stands still. A loop that creeps on by nanoseconds would take hours to
/// reach the horizon.
const REAL_PROGRESS: Time = Time::from_nanos(100_000);

#[derive(Default)]
pub(super) struct Guard {
    /// Operations since the clock last made progress, and when the guest last reported any.
    standstill: Cell<(u64, Time)>,
    /// When the watchdog was last told of progress.
    advanced: Cell<Time>,
    task_operations: Cell<u64>,
    task_bytes: Cell<u64>,
    /// Whether the script has said what the running task costs.
    pub has_declared_work: Cell<bool>,
}

impl Guard {
    pub fn task_began(&self) {
        self.task_operations.set(0);
        self.task_bytes.set(0);
        self.has_declared_work.set(false);
    }

    /// The least time that a real engine would have taken over the running task so far.
    pub fn effort(&self) -> Time {
        Time::from_nanos(
            self.task_operations.get() as i64 * NANOS_PER_OPERATION
                + self.task_bytes.get() as i64 * NANOS_PER_BYTE,
        )
    }

    pub fn all_task_operations(&self) -> u64 {
        self.task_operations.get()
    }
}

impl EventLoop {
    /// A callback is about to run.
    pub(crate) fn callback_began(&self) {
        self.0.guard.standstill.set((0, self.now()));
        self.tell_watchdog();
    }

    /// A microtask is about to run. The host's `overhead` for it is no progress of the clock.
    pub(super) fn callback_goes_on(&self, overhead: Time) {
        self.0.guard.standstill.set((0, self.now()));
        self.0.guard.advanced.update(|advanced| advanced + overhead);
    }

    fn tell_watchdog(&self) {
        self.0.guard.advanced.set(self.now());
        if let Some(liveness) = &self.config().liveness
            && !liveness.advance(self.now(), self.running_site())
        {
            liveness.copy(&self.world().sites.borrow());
        }
    }

    /// A task has ended. What the host charged it, as for a first print or a blocking read, excuses only so much.
    pub(super) fn look_for_uncosted_work(&self, site: SiteId, duration: Time) {
        let (world, guard) = (self.world(), &self.0.guard);
        let evidence = if guard.has_declared_work.get() || duration >= guard.effort() {
            return;
        } else if guard.task_operations.get() >= MANY_OPERATIONS {
            format!("over {MANY_OPERATIONS} operations")
        } else if guard.task_bytes.get() >= MANY_BYTES {
            "it made megabytes of data".to_owned()
        } else {
            return;
        };
        if world.end.get().is_none() {
            let site = self.main_spender(Expense::Effort, site);
            world.count_finding(Concern::UncostedWork, site, Time::ZERO, None, || evidence);
        }
    }

    /// The script itself, and not the host on its behalf, has filled so much memory.
    #[doc(hidden)]
    pub fn count_bytes(&self, bytes: u64) {
        self.0.guard.task_bytes.update(|sum| sum.saturating_add(bytes));
    }

    /// A guest has run `operations` more. `Ok(false)` means that they pass the limit, and the guest
    /// should [`exceed`](EventLoop::exceed) it with the line it is at.
    #[doc(hidden)]
    pub fn count_operations(&self, operations: u64) -> Flow<bool> {
        self.check_watchdog()?;
        self.world().report_progress()?;
        let guard = &self.0.guard;
        let (before, reported) = guard.standstill.get();
        let count = if self.now() - reported >= REAL_PROGRESS { 0 } else { before + operations };
        guard.standstill.set((count, self.now()));
        guard.task_operations.update(|sum| sum + operations);
        Ok(count <= self.config().limits.operations)
    }

    /// Fails if the run is over, or has stood still for too much processor time. A guest asks after each
    /// call that may have moved the clock.
    #[doc(hidden)]
    #[inline]
    pub fn check_watchdog(&self) -> Flow {
        self.check_running()?;
        if self.config().liveness.as_ref().is_some_and(|liveness| liveness.is_given_up()) {
            return Err(self.end_as_stuck());
        }
        if self.now() - self.0.guard.advanced.get() >= REAL_PROGRESS {
            self.tell_watchdog();
        }
        Ok(())
    }

    #[cold]
    fn end_as_stuck(&self) -> Halt {
        let failure = self.guest().place(Limit::CallbackSeconds.failure(&self.config().limits));
        self.world().fail(End::Limit, if failure.file.is_some() { failure } else { self.place_here(failure) })
    }
}
