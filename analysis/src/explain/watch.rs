//! Running a scenario under an observer.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use loopsim_core::{Config, End, Event, Observer, Outcome, Sites, ThreadId, Time};

use crate::scenario::Scenario;

/// A run that has ended.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// What ran.
    pub scenario: &'a Scenario,
    /// What it was given.
    pub config: &'a Config,
    /// What came of it.
    pub outcome: &'a Outcome,
}

impl Run<'_> {
    /// Whether the user ended it, and not the script.
    pub fn was_interrupted(self) -> bool {
        self.outcome.end == End::Stopped && is_interrupted(self.config)
    }

    /// A run that ran away or was interrupted is not worth waiting for again.
    pub(crate) fn can_be_repeated(self) -> bool {
        let Run { config, outcome, .. } = self;
        let is_endless_drain = outcome.end == End::Starved && outcome.microtasks >= config.limits.microtasks;
        !(is_interrupted(config) || outcome.end == End::Limit || is_endless_drain)
    }
}

pub(crate) fn is_interrupted(config: &Config) -> bool {
    config.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
}

/// Runs `scenario` under `observer`, and gives the observer back.
pub(crate) fn watch<O: Observer + Send + 'static>(
    scenario: &Scenario,
    config: &Config,
    observer: O,
) -> (O, Outcome) {
    let lent = Rc::new(RefCell::new(Lent(Some(observer))));
    let outcome = scenario.run_observed(config, lent.clone());
    let observer = lent.borrow_mut().0.take().expect("only this function takes the observer");
    (observer, outcome)
}

/// Lets an observer be taken back even if a cycle in the script's values keeps the run's remains alive.
struct Lent<O>(Option<O>);

impl<O: Observer> Observer for Lent<O> {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        if let Some(observer) = &mut self.0 {
            observer.observe(now, event, sites);
        }
    }

    fn wants_steps(&self) -> bool {
        self.0.as_ref().is_some_and(O::wants_steps)
    }

    fn wants_stacks(&self) -> bool {
        self.0.as_ref().is_some_and(|observer| observer.wants_stacks())
    }

    fn wants_this_stack(&self, now: Time, thread: ThreadId, since: Option<u64>) -> bool {
        self.0.as_ref().is_some_and(|observer| observer.wants_this_stack(now, thread, since))
    }

    fn is_done(&self) -> bool {
        self.0.as_ref().is_some_and(O::is_done)
    }
}
