//! Idle periods and `requestIdleCallback` (idle_helper.cc, main_thread_scheduler_impl.cc).

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::Browser;
use super::throttle::Throttling;
use crate::{Argument, Callback, Flow, Scheduling, Source, TaskKey, Time, Urgency};

#[derive(Clone, Copy)]
struct Period {
    deadline: Time,
    /// Only callbacks up to this one were requested before it began.
    last: Option<TaskKey>,
    /// Between frames it lasts until the tick; a long one ends when no callback is left.
    is_long: bool,
}

#[derive(Default)]
pub(super) struct Idle {
    /// Each callback's task, and that of its timeout.
    waiting: VecDeque<(TaskKey, Option<TaskKey>)>,
    period: Option<Period>,
    /// Once a long period has begun, others follow until a frame really starts, even if one is requested.
    is_resting: bool,
}

impl Browser<'_> {
    /// Calls `callback` in an idle period, or from an ordinary task once `timeout` has passed.
    pub fn request_idle_callback(&self, callback: Callback, timeout: Option<Time>) -> Flow<TaskKey> {
        let (site, late, timer) = (callback.site, callback.clone(), Rc::new(Cell::new(None)));
        let own_timer = timer.clone();
        let mut task = self.draft(
            Source::Idle,
            site,
            Browser::steps(move |browser| {
                own_timer.get().into_iter().for_each(|key| browser.cancel_task(key));
                let deadline =
                    browser.state.borrow().idle.period.map_or(browser.now(), |period| period.deadline);
                browser.call(&callback, Argument::Idle { deadline, timed_out: false })
            }),
        );
        task.context.scheduling = Some(Scheduling { urgency: Some(Urgency::Background), signal: None });
        let context = task.context.clone();
        let key = self.schedule(task)?;
        if let Some(timeout) = timeout.filter(|timeout| *timeout > Time::ZERO) {
            let mut task = self.draft(
                Source::Idle,
                site,
                Browser::steps(move |browser| match browser.withdraw(key).then_some(()) {
                    Some(_) => {
                        browser.call(&late, Argument::Idle { deadline: browser.now(), timed_out: true })
                    }
                    None => Ok(()),
                }),
            );
            (task.info.priority, task.context) = (crate::Priority::Normal, context);
            timer.set(Some(self.post_delayed(task, timeout, Throttling::Intensive)?));
        }
        self.state.borrow_mut().idle.waiting.push_back((key, timer.get()));
        Ok(key)
    }

    /// Withdraws an idle callback and its timeout.
    pub fn cancel_idle_callback(&self, key: TaskKey) {
        let timeout = {
            let waiting = &self.state.borrow().idle.waiting;
            waiting.binary_search_by_key(&key, |(key, _)| *key).ok().and_then(|at| waiting[at].1)
        };
        timeout.into_iter().chain([key]).for_each(|key| self.cancel_task(key));
    }

    fn first_idle_callback(&self) -> Option<TaskKey> {
        let waiting = &mut self.state.borrow_mut().idle.waiting;
        while waiting.front().is_some_and(|(key, _)| !self.is_pending(*key)) {
            waiting.pop_front();
        }
        waiting.front().map(|(key, _)| *key)
    }

    /// Ends a period that is over. With a callback waiting and no frame expected, starts a long one.
    pub(super) fn start_idle_period(&self) {
        let has_callback = self.first_idle_callback().is_some();
        let is_over =
            |period: &mut Period| period.deadline <= self.now() || (period.is_long && !has_callback);
        let in_period = {
            let period = &mut self.state.borrow_mut().idle.period;
            period.take_if(is_over);
            period.is_some()
        };
        if has_callback && !in_period && self.allows_long_period() {
            let deadline = (self.now() + self.settings.idle_max).min(self.next_delayed_task());
            self.begin_idle_period(deadline, true);
        }
    }

    fn allows_long_period(&self) -> bool {
        let (hidden_since, limit) = (self.state.borrow().page.hidden_since, self.settings.hidden_idle);
        let is_dormant = hidden_since.is_some_and(|since| limit > Time::ZERO && self.now() >= since + limit);
        let is_resting = self.state.borrow().idle.is_resting;
        !is_dormant && (is_resting || !self.frame_is_expected())
    }

    pub(super) fn begin_idle_period(&self, deadline: Time, is_long: bool) {
        if deadline - self.now() < self.settings.idle_min.min(self.settings.idle_max) {
            return;
        }
        let idle = &mut self.state.borrow_mut().idle;
        idle.is_resting = is_long;
        idle.period = Some(Period { deadline, last: idle.waiting.back().map(|(key, _)| *key), is_long });
    }

    pub(super) fn end_idle_period(&self) {
        let idle = &mut self.state.borrow_mut().idle;
        (idle.period, idle.is_resting) = (None, false);
    }

    pub(super) fn runnable_idle_task(&self) -> Option<TaskKey> {
        let last = self.state.borrow().idle.period?.last?;
        self.first_idle_callback().filter(|key| *key <= last)
    }

    /// When callbacks that missed this period may get the next. An expected frame wakes the loop itself.
    pub(super) fn next_idle_period(&self) -> Time {
        let deadline = self.state.borrow().idle.period.map(|period| period.deadline);
        let waits = self.first_idle_callback().is_some() && self.allows_long_period();
        deadline.filter(|_| waits).unwrap_or(Time::NEVER)
    }
}
