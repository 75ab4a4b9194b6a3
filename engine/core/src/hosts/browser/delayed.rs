//! The timer thread: delayed tasks, which take their place in line only between tasks (task_queue_impl.cc).

use super::Browser;
use super::throttle::Throttling;
use crate::kernel::{Calendar, Task};
use crate::{Concern, Flow, Hold, TaskKey, Time};

/// An entry's time starts at bit 64, and 2¹⁷ ns make a day of the calendar.
const DAY_SHIFT: u32 = 64 + 17;

/// One queue for each kind of throttling, by the end of each task's leeway and then as they were set.
/// Only the first is ever looked at, so one with leeway can wait behind a later one without.
#[derive(Default)]
pub(super) struct TimerThread {
    queues: [Calendar<DAY_SHIFT>; Throttling::ALL.len()],
    /// A bit for each queue that may have tasks.
    occupied: u32,
    /// The first of all, if that is known; it saves looking after every task.
    known_first: Option<Delayed>,
}

impl TimerThread {
    pub fn forget_first(&mut self) {
        self.known_first = None;
    }
}

#[derive(Clone, Copy)]
struct Delayed {
    key: TaskKey,
    ready: Time,
    /// When it may run, which on a hidden page is later.
    release: Time,
    /// What orders it among the queues.
    latest: Time,
    throttling: Throttling,
}

impl Browser<'_> {
    /// Schedules a task that becomes ready `delay` from now, with leeway.
    pub(super) fn post_delayed(&self, mut task: Task, delay: Time, throttling: Throttling) -> Flow<TaskKey> {
        let ready = self.now() + delay;
        (task.info.due, task.info.ready) = (ready, ready);
        let key = self.schedule(task)?;
        self.delay_until(key, ready, self.settings.leeway, throttling);
        Ok(key)
    }

    pub(super) fn delay_until(&self, key: TaskKey, ready: Time, leeway: Time, throttling: Throttling) {
        let thread = &mut self.state.borrow_mut().delayed;
        thread.known_first.take_if(|first| ready + leeway <= first.latest);
        thread.occupied |= 1 << throttling as u32;
        let (queue, tasks) = (&mut thread.queues[throttling as usize], self.0.tasks.borrow());
        queue.push(key.after(ready + leeway));
        if queue.len() > 2 * tasks.len() + 64 {
            queue.retain(|entry| tasks.has(TaskKey::with_time(entry).1));
        }
    }

    /// The delayed task that comes next.
    #[inline(always)]
    fn first_delayed(&self) -> Option<Delayed> {
        let (tasks, browser) = (self.0.tasks.borrow(), &mut *self.state.borrow_mut());
        if let Some(known) = browser.delayed.known_first.filter(|known| tasks.has(known.key)) {
            return Some(known);
        }
        let mut first: Option<(i128, Delayed)> = None;
        let mut occupied = browser.delayed.occupied;
        while occupied != 0 {
            let throttling = Throttling::ALL[occupied.trailing_zeros() as usize];
            occupied &= occupied - 1;
            let queue = &mut browser.delayed.queues[throttling as usize];
            if queue.len() == 0 {
                browser.delayed.occupied &= !(1 << throttling as u32);
            }
            while let Some(entry) = queue.first() {
                let (latest, key) = TaskKey::with_time(entry);
                let Some(ready) = tasks.get(key).map(|task| task.info.ready) else {
                    queue.pop();
                    continue;
                };
                let release = browser.page.release_time(ready, throttling, self.settings);
                let latest = latest.max(release);
                if first.is_none_or(|(earlier, other)| (latest, entry) < (other.latest, earlier)) {
                    first = Some((entry, Delayed { key, ready, release, latest, throttling }));
                }
                break;
            }
        }
        let first = first.map(|(_, delayed)| delayed);
        // On a hidden page, any task's cost may put off a release.
        browser.delayed.known_first = first.filter(|_| browser.page.hidden_since.is_none());
        first
    }

    pub(super) fn next_delayed_task(&self) -> Time {
        self.first_delayed().map_or(Time::NEVER, |first| first.release)
    }

    pub(super) fn release_due_tasks(&self) {
        self.release_due_tasks_while(|| true);
    }

    #[inline(always)]
    pub(super) fn release_due_tasks_while(&self, goes_on: impl Fn() -> bool) {
        let mut opened = Time::ZERO;
        while let Some(Delayed { key, ready, release, throttling, .. }) = self.first_delayed()
            && release <= self.now()
            && goes_on()
        {
            {
                let browser = &mut *self.state.borrow_mut();
                browser.delayed.queues[throttling as usize].pop();
                browser.delayed.forget_first();
                browser.page.wake_up(throttling, self.now(), self.settings);
            }
            opened = opened.max(release);
            if release > ready {
                self.update(key, |task| {
                    (task.ready, task.hold) = (release, Hold::Throttle);
                    self.world().count_finding(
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
