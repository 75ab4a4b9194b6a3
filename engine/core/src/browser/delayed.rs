//! The timer thread: delayed tasks, which take their place in line only between tasks (task_queue_impl.cc).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::throttle::Throttling;
use crate::kernel::Task;
use crate::{Concern, EventLoop, Flow, Hold, TaskKey, Time};

/// One heap for each kind of throttling, by the end of each task's leeway and then as they were set.
/// Only the first is ever looked at, so one with leeway can wait behind a later one without.
#[derive(Default)]
pub(super) struct TimerThread {
    heaps: [BinaryHeap<Reverse<i128>>; Throttling::ALL.len()],
    /// No task can be released before this, which saves looking after every task.
    quiet_until: Time,
}

#[derive(Clone, Copy)]
struct Delayed {
    key: TaskKey,
    ready: Time,
    /// When it may run, which on a hidden page is later.
    release: Time,
    throttling: Throttling,
}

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
        let thread = &mut self.0.browser.borrow_mut().delayed;
        thread.quiet_until = thread.quiet_until.min(ready);
        let (heap, tasks) = (&mut thread.heaps[throttling as usize], self.0.tasks.borrow());
        heap.push(Reverse(key.after(ready + leeway)));
        if heap.len() > 2 * tasks.len() + 64 {
            heap.retain(|Reverse(entry)| tasks.has(TaskKey::with_time(*entry).1));
        }
    }

    /// The delayed task that comes next.
    #[inline(always)]
    fn first_delayed(&self) -> Option<Delayed> {
        let (tasks, browser) = (self.0.tasks.borrow(), &mut *self.0.browser.borrow_mut());
        let mut first: Option<((Time, i128), Delayed)> = None;
        for (heap, throttling) in browser.delayed.heaps.iter_mut().zip(Throttling::ALL) {
            while let Some(&Reverse(entry)) = heap.peek() {
                let (latest, key) = TaskKey::with_time(entry);
                let Some(ready) = tasks.get(key).map(|task| task.info.ready) else {
                    heap.pop();
                    continue;
                };
                let release = browser.page.release_time(ready, throttling, &self.world().settings);
                let place = (release.max(latest), entry);
                if first.is_none_or(|(earlier, _)| place < earlier) {
                    first = Some((place, Delayed { key, ready, release, throttling }));
                }
                break;
            }
        }
        first.map(|(_, delayed)| delayed)
    }

    pub(super) fn next_delayed_task(&self) -> Time {
        self.first_delayed().map_or(Time::NEVER, |first| first.release)
    }

    #[inline]
    pub(super) fn release_due_tasks(&self) {
        if self.now() >= self.0.browser.borrow().delayed.quiet_until {
            self.release_in_order();
        }
    }

    fn release_in_order(&self) {
        let mut opened = Time::ZERO;
        while let Some(Delayed { key, ready, release, throttling }) = self.first_delayed() {
            if release > self.now() {
                // Clearing that task could uncover one that is ready sooner, by its leeway at most.
                let quiet_until =
                    if self.is_visible() { ready - self.world().settings.leeway } else { Time::ZERO };
                self.0.browser.borrow_mut().delayed.quiet_until = quiet_until;
                return;
            }
            self.0.browser.borrow_mut().delayed.heaps[throttling as usize].pop();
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
        self.0.browser.borrow_mut().delayed.quiet_until = Time::NEVER;
    }
}
