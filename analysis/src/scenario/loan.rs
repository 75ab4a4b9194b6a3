//! Lends an observer to a run's thread, which may be abandoned and outlive it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use loopsim_core::{Event, Observer, Sites, ThreadId, Time};

type Lent = Option<&'static mut (dyn Observer + Send)>;

/// Passes events on for as long as the loan lasts.
pub(super) struct Loan(Arc<Mutex<Lent>>);

struct Recall(Loan);

impl Drop for Recall {
    fn drop(&mut self) {
        *self.0.observer() = None;
    }
}

/// Lends `observer` until `borrower` returns.
pub(super) fn lend<T>(observer: &mut (dyn Observer + Send + 'static), borrower: impl FnOnce(Loan) -> T) -> T {
    // SAFETY: the reference is used only under the lock, and `Recall` removes it before this function returns
    // or unwinds.
    let shared = Arc::new(Mutex::new(Some(unsafe { &mut *std::ptr::from_mut(observer) })));
    let _recall = Recall(Loan(shared.clone()));
    borrower(Loan(shared))
}

impl Loan {
    fn observer(&self) -> MutexGuard<'_, Lent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Loan {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        if let Some(observer) = &mut *self.observer() {
            observer.observe(now, event, sites);
        }
    }

    fn wants_steps(&self) -> bool {
        self.observer().as_ref().is_some_and(|observer| observer.wants_steps())
    }

    fn wants_stacks(&self) -> bool {
        self.observer().as_ref().is_some_and(|observer| observer.wants_stacks())
    }

    fn wants_this_stack(&self, now: Time, thread: ThreadId, since: Option<u64>) -> bool {
        self.observer().as_ref().is_some_and(|observer| observer.wants_this_stack(now, thread, since))
    }

    fn is_done(&self) -> bool {
        self.observer().as_ref().is_none_or(|observer| observer.is_done())
    }
}
