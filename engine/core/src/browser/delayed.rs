//! The timer thread: delayed tasks, which take their place in line only between tasks (task_queue_impl.cc).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::throttle::Throttling;
use crate::kernel::Task;
use crate::{Concern, EventLoop, Flow, Hold, TaskKey, Time};

/// A delayed task. The order is by the end of its leeway, and then as they were set; only the first
/// is ever looked at, so one with leeway can wait behind a later one without.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Delayed {
    latest: Time,
    key: TaskKey,
    ready: Time,
}

/// One heap for each kind of throttling.
#[derive(Default)]
pub(super) struct TimerThread([BinaryHeap<Reverse<Delayed>>; Throttling::ALL.len()]);

impl EventLoop {
    /// Schedules a task that becomes ready `delay` from now, with leeway.
    pub(super) fn post_delayed(&self, mut task: Task, delay: Time, throttling: Throttling) -> Flow<TaskKey> {
        let ready = self.now() + delay;
        (task.info.due, task.info.ready) = (ready, ready);
        let key = self.schedule(task)?;
        self.delay_until(key, ready, self.world().settings.leeway, throttling);
        Ok(key)
    }

    #[inline]
    pub(super) fn delay_until(&self, key: TaskKey, ready: Time, leeway: Time, throttling: Throttling) {
        let heap = &mut self.0.browser.borrow_mut().delayed.0[throttling as usize];
        heap.push(Reverse(Delayed { latest: ready + leeway, key, ready }));
        let tasks = self.0.tasks.borrow();
        if heap.len() > 2 * tasks.len() + 64 {
            heap.retain(|Reverse(delayed)| tasks.has(delayed.key));
        }
    }

    /// The delayed task that comes next, with when it may run and its heap.
    #[inline]
    fn first_delayed(&self) -> Option<(Time, Delayed, Throttling)> {
        let (tasks, browser) = (self.0.tasks.borrow(), &mut *self.0.browser.borrow_mut());
        let mut first: Option<(Time, Delayed, Throttling)> = None;
        for (heap, throttling) in browser.delayed.0.iter_mut().zip(Throttling::ALL) {
            while heap.peek().is_some_and(|Reverse(delayed)| !tasks.has(delayed.key)) {
                heap.pop();
            }
            if let Some(&Reverse(next)) = heap.peek() {
                let release = browser.page.release_time(next.ready, throttling, &self.world().settings);
                let place = |release: Time, delayed: Delayed| (release.max(delayed.latest), delayed);
                first = first
                    .filter(|first| place(first.0, first.1) < place(release, next))
                    .or(Some((release, next, throttling)));
            }
        }
        first
    }

    pub(super) fn next_delayed_task(&self) -> Time {
        self.first_delayed().map_or(Time::NEVER, |(release, ..)| release)
    }

    #[inline]
    pub(super) fn release_due_tasks(&self) {
        let mut opened = Time::ZERO;
        while let Some((release, Delayed { key, ready, .. }, throttling)) =
            self.first_delayed().filter(|first| first.0 <= self.now())
        {
            self.0.browser.borrow_mut().delayed.0[throttling as usize].pop();
            opened = opened.max(release);
            if release > ready {
                self.update(key, |task| {
                    (task.ready, task.hold) = (release, Hold::Throttle);
                    self.world().note(
                        Concern::ThrottledTimer,
                        task.site,
                        release - ready,
                        Some(task.id),
                        String::new,
                    );
                });
            } else if opened > ready {
                self.update(key, |task| (task.ready, task.hold) = (opened, Hold::Leeway));
            }
            self.line_up(key, true, 0);
        }
    }
}
