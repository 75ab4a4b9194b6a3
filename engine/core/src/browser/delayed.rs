//! The timer thread: delayed tasks, which take their place in line only between tasks (task_queue_impl.cc).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::throttle::Throttling;
use crate::kernel::Task;
use crate::{Concern, EventLoop, Flow, Hold, TaskKey, Time};

/// One heap for each kind of throttling, by due time and then in the order they were set.
#[derive(Default)]
pub(super) struct TimerThread([BinaryHeap<Reverse<(Time, TaskKey)>>; Throttling::ALL.len()]);

impl EventLoop {
    /// Schedules a task that becomes ready `delay` from now.
    pub(super) fn post_delayed(&self, mut task: Task, delay: Time, throttling: Throttling) -> Flow<TaskKey> {
        let ready = self.now() + delay;
        (task.info.due, task.info.ready) = (ready, ready);
        let key = self.schedule(task)?;
        self.delay_until(key, ready, throttling);
        Ok(key)
    }

    #[inline]
    pub(super) fn delay_until(&self, key: TaskKey, ready: Time, throttling: Throttling) {
        let heap = &mut self.0.browser.borrow_mut().delayed.0[throttling as usize];
        heap.push(Reverse((ready, key)));
        let tasks = self.0.tasks.borrow();
        if heap.len() > 2 * tasks.len() + 64 {
            heap.retain(|Reverse((_, key))| tasks.has(*key));
        }
    }

    /// The delayed task that comes next: when it may run, when it was to be ready, and its heap.
    #[inline]
    fn first_delayed(&self) -> Option<(Time, Time, TaskKey, Throttling)> {
        let (tasks, browser) = (self.0.tasks.borrow(), &mut *self.0.browser.borrow_mut());
        let mut first = None;
        for (heap, throttling) in browser.delayed.0.iter_mut().zip(Throttling::ALL) {
            while heap.peek().is_some_and(|Reverse((_, key))| !tasks.has(*key)) {
                heap.pop();
            }
            if let Some(&Reverse((ready, key))) = heap.peek() {
                let next = (
                    browser.page.release_time(ready, throttling, &self.world().settings),
                    ready,
                    key,
                    throttling,
                );
                first = first.filter(|first| *first < next).or(Some(next));
            }
        }
        first
    }

    pub(super) fn next_delayed_task(&self) -> Time {
        self.first_delayed().map_or(Time::NEVER, |(release, ..)| release)
    }

    #[inline]
    pub(super) fn release_due_tasks(&self) {
        while let Some((release, ready, key, throttling)) =
            self.first_delayed().filter(|first| first.0 <= self.now())
        {
            self.0.browser.borrow_mut().delayed.0[throttling as usize].pop();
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
            }
            self.line_up(key, true, 0);
        }
    }
}
