//! `scheduler.postTask` and `scheduler.yield` (Prioritized Task Scheduling).

use rustc_hash::FxHashMap;

use super::Browser;
use super::throttle::Throttling;
use crate::{Callback, Flow, Priority, Scheduling, Source, TaskKey, Time, Urgency};

/// The present priority of each task signal.
pub(super) type Signals = FxHashMap<u32, Urgency>;

impl Browser<'_> {
    fn priority_of(&self, scheduling: Option<Scheduling>, is_continuation: bool) -> Priority {
        let of_signal = |signal| self.state.borrow().signals.get(&signal).copied();
        let urgency = scheduling.and_then(|state| state.urgency.or_else(|| state.signal.and_then(of_signal)));
        match (urgency.unwrap_or(Urgency::UserVisible), is_continuation) {
            (Urgency::UserBlocking, true) => Priority::HighContinuation,
            (Urgency::UserBlocking, false) => Priority::High,
            (Urgency::UserVisible, true) => Priority::NormalContinuation,
            (Urgency::UserVisible, false) => self.settings.posted_priority,
            (Urgency::Background, true) => Priority::LowContinuation,
            (Urgency::Background, false) => Priority::Low,
        }
    }

    /// `scheduler.postTask`. [`EventLoop::cancel_task`](crate::EventLoop::cancel_task) withdraws it.
    pub fn post_task(&self, callback: Callback, scheduling: Scheduling, delay: Time) -> Flow<TaskKey> {
        let mut task = self.draft_call(Source::Posted, callback);
        (task.info.priority, task.context.scheduling) =
            (self.priority_of(Some(scheduling), false), Some(scheduling));
        let delay = Time::from_whole_ms(delay.ms() as i64);
        if delay == Time::ZERO {
            self.post(task)
        } else {
            self.post_delayed(task, delay, Throttling::Intensive)
        }
    }

    /// The scheduling state that a `yield` here would inherit.
    pub fn scheduling(&self) -> Option<Scheduling> {
        self.0.context.borrow().scheduling
    }

    /// Queues the continuation of a `yield`, ahead of the other tasks of its priority.
    pub fn post_continuation(&self, callback: Callback) -> Flow<TaskKey> {
        let mut task = self.draft_call(Source::Posted, callback);
        (task.info.priority, task.context.scheduling) =
            (self.priority_of(self.scheduling(), true), self.scheduling());
        self.post(task)
    }

    /// Sets a task signal's priority, and moves the waiting tasks that follow it.
    pub fn set_signal_priority(&self, signal: u32, urgency: Urgency) {
        let following = Some(Scheduling { urgency: None, signal: Some(signal) });
        let before = [false, true].map(|is_continuation| self.priority_of(following, is_continuation));
        if self.state.borrow_mut().signals.insert(signal, urgency).is_none() {
            return;
        }
        for (from, is_continuation) in before.into_iter().zip([false, true]) {
            let to = self.priority_of(following, is_continuation);
            self.reprioritise(from, to, |task| task.context.scheduling == following);
        }
    }
}
