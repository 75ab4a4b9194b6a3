//! Starting and ending tasks, and calling into the script.

use std::cell::Cell;

use super::serving::Leftover;
use super::shares::{Expense, Shares};
use super::{Argument, Body, Callback, Completion, EventLoop, Flow, Task, TaskKey};
use crate::ledger::{Case, Metric};
use crate::{Concern, End, Event, Limit, SiteId, Source, TaskId, Time};

const TASKS_BETWEEN_REPORTS: u64 = 1024;

#[derive(Default)]
pub(super) struct Running {
    /// The task that has begun and not ended, its site, and when it began.
    task: Cell<Option<TaskKey>>,
    site: Cell<SiteId>,
    started: Cell<Time>,
    pub last_duration: Cell<Time>,
    /// When the running task last paid for its cold caches.
    warmed: Cell<Time>,
    pub blocking_time: Cell<Time>,
    /// When a task last began, and how many began at that instant.
    instant: Cell<(Time, u64)>,
    pub clock_reads: Cell<i64>,
    pub task_has_work: Cell<bool>,
    pub shares: Shares,
    /// The latest stretch whose delay a finding has claimed: its start, and that delay.
    claimed: Cell<(Time, Time)>,
    pub leftover: Leftover,
}

impl EventLoop {
    pub(crate) fn running_task(&self) -> Option<TaskId> {
        self.0.running.task.get().map(TaskKey::id)
    }

    pub(crate) fn with_running<T>(&self, use_task: impl FnOnce(&mut Task) -> T) -> Option<T> {
        self.0.running.task.get().map(|key| use_task(self.0.tasks.borrow_mut().claimed(key)))
    }

    pub(super) fn running_key(&self) -> Option<TaskKey> {
        self.0.running.task.get()
    }

    pub(crate) fn task_started(&self) -> Time {
        self.0.running.started.get()
    }

    /// Has the running task go by `site`.
    #[doc(hidden)]
    pub fn rename_task(&self, site: SiteId) {
        self.with_running(|task| task.info.site = site);
        self.0.running.site.set(site);
    }

    pub(crate) fn running_site(&self) -> SiteId {
        self.0.running.site.get()
    }

    /// A number for the running task's label, to key a guest's caches by.
    #[doc(hidden)]
    pub fn running_label(&self) -> u32 {
        self.world().sites.borrow().label_of(self.running_site()).0
    }

    /// How cold the last task has left the thread.
    pub(crate) fn coldness(&self) -> f64 {
        match self.0.running.last_duration.get() {
            Time::ZERO => 0.0,
            duration => self.world().settings.coldness(duration),
        }
    }

    /// The first call into the host after long work finds its code and data out of the caches.
    pub(crate) fn pay_for_cold_call(&self) -> Flow {
        let (settings, running) = (&self.world().settings, &self.0.running);
        if running.task_has_work.get() {
            let worked = self.now() - self.task_started().max(running.warmed.get());
            self.compute(settings.call_cold.scaled(settings.coldness(worked)))?;
            running.warmed.set(self.now());
        }
        Ok(())
    }

    /// Dispatches a task and makes it the running one; false if it was withdrawn.
    pub(crate) fn begin(&self, key: TaskKey) -> Flow<bool> {
        self.end_task()?;
        let (world, running) = (self.world(), &self.0.running);
        if !self.is_pending(key) {
            return Ok(false);
        }
        if world.tasks_started.get() > 0 {
            let is_warm = running.last_duration.get() == Time::ZERO;
            self.compute(
                world.settings.task
                    + if is_warm { Time::ZERO } else { world.settings.task_cold.scaled(self.coldness()) },
            )?;
        }
        let (tasks, now) = (&mut *self.0.tasks.borrow_mut(), self.now());
        let Some(Task { info, context, .. }) = tasks.claim(key) else { return Ok(false) };
        let has_context = !context.is_empty();
        if self.has_context() || has_context {
            self.0.context.replace(std::mem::take(context));
        }
        running.task.set(Some(key));
        running.site.set(info.site);
        running.started.set(now);
        self.0.guard.task_began();
        running.shares.task_began();
        running.task_has_work.set(false);
        self.emit(Event::Started(info));
        if has_context {
            self.serve_task(info);
        }
        if info.source != Source::Script {
            world.take_sample(
                Metric::TaskDelay,
                Some(info.source),
                info.site,
                (now - info.ready).ms(),
                false,
            );
        }
        self.count_task(info.site).map(|()| true)
    }

    fn count_task(&self, site: SiteId) -> Flow {
        let (world, instant) = (self.world(), &self.0.running.instant);
        let in_a_row = if instant.get().0 == self.now() { instant.get().1 + 1 } else { 1 };
        instant.set((self.now(), in_a_row));
        world.tasks_started.set(world.tasks_started.get() + 1);
        if in_a_row > world.config.limits.instant_tasks {
            return Err(world.exceed(Limit::InstantTasks, site));
        }
        if world.tasks_started.get().is_multiple_of(TASKS_BETWEEN_REPORTS) {
            world.report_progress()
        } else {
            Ok(())
        }
    }

    /// Runs a pending task's callback or steps. What follows it, such as a drain, is up to the host.
    pub(crate) fn run_task(&self, key: TaskKey) -> Flow {
        if !self.begin(key)? {
            return Ok(());
        }
        // A timer keeps its body, which tells its callback that a timer is running.
        let body = match &mut self.0.tasks.borrow_mut().claimed(key).body {
            Body::Timer(callback) => Body::Timer(callback.clone()),
            other => std::mem::take(other),
        };
        match body {
            Body::Timer(callback) => self.fire(callback),
            Body::Call(callback) => self.call(&callback, Argument::None),
            Body::Steps(steps) => steps(self),
            Body::Taken => Ok(()),
        }
    }

    /// Ends the running task, if there is one.
    pub(crate) fn end_task(&self) -> Flow {
        self.0.running.task.take().map_or(Ok(()), |key| self.close_task(key))
    }

    #[inline(never)]
    fn close_task(&self, key: TaskKey) -> Flow {
        let (world, running, started) = (self.world(), &self.0.running, self.task_started());
        let (site, duration) = (running.site.take(), self.now() - started);
        running.last_duration.set(duration);
        {
            let tasks = &mut *self.0.tasks.borrow_mut();
            self.emit(Event::Ended { task: &tasks.claimed(key).info, started });
            tasks.vacate(key);
        }
        // A worker is there to run long tasks, so only the main thread's count.
        if self.0.thread == 0 {
            world.sample_task(site, started);
            if duration > world.settings.long_task {
                self.count_long_task(site, started);
            }
        }
        self.stop_serving();
        self.look_for_uncosted_work(site, duration);
        match &world.observer {
            Some(observer) if observer.borrow().is_done() => Err(world.halt(End::Stopped)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn count_long_task(&self, site: SiteId, started: Time) {
        let site = self.main_spender(Expense::VirtualTime, site);
        let (world, blocking) = (self.world(), &self.0.running.blocking_time);
        let blocked_from = (started + world.settings.long_task).max(world.config.warmup);
        blocking.set(blocking.get() + (self.now() - blocked_from).max(Time::ZERO));
        let case = Case { delay: self.unclaimed_delay(started), ..Case::of(self.now() - started) };
        world.count_case(Concern::LongTask, site, case, || {
            let (victim, waiting) = self.who_waits(started);
            (victim, if waiting.is_empty() { waiting } else { format!("; {waiting}") })
        });
    }

    /// What holding the thread from `since` has cost: that time itself, and as much of it as each task waited.
    /// A drain within it keeps its own share, so that it ranks ahead of its task.
    pub(super) fn unclaimed_delay(&self, since: Time) -> Time {
        let delay = self.now() - since + self.0.tasks.borrow().waits_within(since, self.now());
        let (from, claimed) = self.0.running.claimed.replace((since, delay));
        if from >= since { (delay - claimed).max(Time::ZERO) } else { delay }
    }

    /// The task that has waited longest since `since`, and in words the longest wait of each kind.
    pub(crate) fn who_waits(&self, since: Time) -> (Option<TaskId>, String) {
        let mut oldest: Vec<(Time, TaskId, &str)> = Vec::new();
        for (_, Task { info, .. }) in
            self.0.tasks.borrow().iter().filter(|(_, task)| task.info.ready < self.now())
        {
            let kind = match info.source {
                Source::Timer | Source::NestedTimer => "timers",
                Source::Rendering => "frames",
                Source::Input => "input",
                Source::Io | Source::Networking | Source::Database | Source::RenderBlocking => "I/O",
                Source::Immediate => "immediates",
                Source::Message => "messages",
                Source::Idle => "idle callbacks",
                _ => "other tasks",
            };
            let wait = (info.ready.max(since), info.id, kind);
            match oldest.iter_mut().find(|known| known.2 == kind) {
                Some(known) => *known = wait.min(*known),
                None => oldest.push(wait),
            }
        }
        oldest.sort_unstable();
        let waits: Vec<_> =
            oldest.iter().map(|(from, _, kind)| format!("{kind} waited {}", self.now() - *from)).collect();
        let words =
            if waits.is_empty() { String::new() } else { format!("within that time, {}", waits.join(", ")) };
        (oldest.first().map(|(_, id, _)| *id), words)
    }

    /// Calls into the script with an empty stack, reports what it throws, and cleans up after it.
    #[inline(always)]
    pub(crate) fn call(&self, callback: &Callback, argument: Argument) -> Flow {
        let completion = self.enter(callback, argument);
        self.finish_call(completion)
    }

    #[inline(always)]
    pub(crate) fn enter(&self, callback: &Callback, argument: Argument) -> Completion {
        self.0.running.clock_reads.set(0);
        self.callback_began();
        self.emit_step(Event::Called { thread: self.0.thread, site: callback.site });
        let run = || (callback.code)(self, argument);
        // A frame, for one, calls several callbacks.
        let completion = if callback.site == self.running_site() {
            run()
        } else {
            self.attribute(run, || Some(callback.site))
        };
        self.emit_step(Event::Returned { thread: self.0.thread });
        completion
    }

    #[inline(always)]
    pub(crate) fn finish_call(&self, completion: Completion) -> Flow {
        self.0.host.after_callback(self, self.report(completion)?)
    }

    /// The script's stack has emptied (HTML, "clean up after running script"). A guest that calls
    /// several listeners for the host says so after each.
    #[doc(hidden)]
    pub fn clean_up_after_script(&self) -> Flow {
        self.0.host.after_callback(self, true)
    }
}
