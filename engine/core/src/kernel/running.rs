//! Starting and ending tasks, and calling into the script.

use std::cell::{Cell, RefCell};

use super::{Body, EventLoop, Task, TaskKey};
use crate::ledger::Metric;
use crate::profile::Policy;
use crate::{
    Argument, Callback, Completion, Concern, End, Event, Flow, Limit, SiteId, Source, TaskId, TaskInfo, Time,
};

/// A callback that runs this many operations should have declared a cost.
const MANY_OPERATIONS: u64 = 100_000;
/// The operation limit starts afresh when the clock moves this far between two reports of a guest.
/// A loop that creeps on by nanoseconds would take hours to reach the horizon.
const REAL_PROGRESS: Time = Time::from_nanos(100_000);
const TASKS_BETWEEN_LOOKS_OUTSIDE: u64 = 1024;

#[derive(Default)]
pub(super) struct Running {
    /// The task that has begun and not ended, and when it began.
    pub task: RefCell<Option<(TaskInfo, Time)>>,
    pub last_duration: Cell<Time>,
    /// When the running task last paid for its cold caches.
    warmed: Cell<Time>,
    pub blocking_time: Cell<Time>,
    /// When a task last began, and how many began at that instant.
    instant: Cell<(Time, u64)>,
    pub clock_reads: Cell<i64>,
    /// Operations since the clock last made progress, and when the guest last reported any.
    budget: Cell<(u64, Time)>,
    task_operations: Cell<u64>,
    pub task_has_work: Cell<bool>,
}

impl EventLoop {
    #[inline]
    pub(crate) fn running_task(&self) -> Option<TaskId> {
        self.0.running.task.borrow().as_ref().map(|(task, _)| task.id)
    }

    pub(crate) fn running_site(&self) -> SiteId {
        self.0.running.task.borrow().as_ref().map_or(SiteId::UNKNOWN, |(task, _)| task.site)
    }

    /// A number for the running task's label, to key a guest's caches by.
    #[doc(hidden)]
    #[inline]
    pub fn running_label(&self) -> u32 {
        self.world().sites.borrow().label_of(self.running_site()).0
    }

    /// How cold the last task has left the thread.
    pub(crate) fn chill(&self) -> f64 {
        match self.0.running.last_duration.get() {
            Time::ZERO => 0.0,
            duration => self.world().settings.chill(duration),
        }
    }

    /// The first call into the host after long work finds its code and data out of the caches.
    #[inline]
    pub(crate) fn warm_up(&self) -> Flow {
        let (settings, running) = (&self.world().settings, &self.0.running);
        if running.task_has_work.get() {
            let started = running.task.borrow().as_ref().map_or(self.now(), |(_, started)| *started);
            let worked = self.now() - started.max(running.warmed.get());
            self.compute(settings.call_cold.scaled(settings.chill(worked)))?;
            running.warmed.set(self.now());
        }
        Ok(())
    }

    /// Dispatches a task and makes it the running one; `None` if it was withdrawn.
    pub(crate) fn begin(&self, key: TaskKey) -> Flow<Option<Task>> {
        self.end_task()?;
        let (world, running) = (self.world(), &self.0.running);
        if !self.is_pending(key) {
            return Ok(None);
        }
        if world.tasks_started.get() > 0 {
            self.compute(world.settings.task + world.settings.task_cold.scaled(self.chill()))?;
        }
        let Some(mut task) = self.0.tasks.borrow_mut().take(key) else { return Ok(None) };
        let (info, now) = (&task.info, self.now());
        *running.task.borrow_mut() = Some((*info, now));
        *self.0.context.borrow_mut() = std::mem::take(&mut task.context);
        running.task_operations.set(0);
        running.task_has_work.set(false);
        self.tell(Event::Started(info));
        if info.source != Source::Script {
            world.take_sample(
                Metric::TaskDelay,
                Some(info.source),
                info.site,
                (now - info.ready).ms(),
                false,
            );
        }
        self.count_task(info.site)?;
        Ok(Some(task))
    }

    fn count_task(&self, site: SiteId) -> Flow {
        let (world, instant) = (self.world(), &self.0.running.instant);
        let in_a_row = if instant.get().0 == self.now() { instant.get().1 + 1 } else { 1 };
        instant.set((self.now(), in_a_row));
        world.tasks_started.set(world.tasks_started.get() + 1);
        if in_a_row > world.config.limits.instant_tasks {
            return Err(world.exceed(Limit::InstantTasks, site));
        }
        if world.tasks_started.get().is_multiple_of(TASKS_BETWEEN_LOOKS_OUTSIDE) {
            world.look_outside()
        } else {
            Ok(())
        }
    }

    /// Runs a pending task's callback or steps. What follows it, such as Node's drain, is up to the host.
    pub(crate) fn run_task(&self, key: TaskKey) -> Flow {
        match self.begin(key)? {
            None => Ok(()),
            Some(Task { body: Body::Call(callback, argument), .. }) => self.call(&callback, argument),
            Some(Task { body: Body::Steps(steps), .. }) => steps(self),
            Some(Task { body: Body::Timer(timer), info, referenced, .. }) => {
                self.fire(timer, &info, referenced)
            }
        }
    }

    /// Ends the running task, if there is one.
    #[inline]
    pub(crate) fn end_task(&self) -> Flow {
        let task = self.0.running.task.borrow_mut().take();
        task.map_or(Ok(()), |(task, started)| self.close_task(&task, started))
    }

    fn close_task(&self, task: &TaskInfo, started: Time) -> Flow {
        let (world, running) = (self.world(), &self.0.running);
        let duration = self.now() - started;
        running.last_duration.set(duration);
        self.0.timers.borrow_mut().running = None;
        self.tell(Event::Ended { task, started });
        // A worker is there to run long tasks, so only the main thread's count.
        if self.0.thread == 0 {
            world.sample(Metric::TaskDuration, task.site, duration);
            if duration > world.settings.long_task {
                self.note_long_task(task, started);
            }
        }
        if running.task_operations.get() >= MANY_OPERATIONS && !running.task_has_work.get() {
            let detail = || format!("over {MANY_OPERATIONS} operations");
            if duration < REAL_PROGRESS && world.end.get().is_none() {
                world.note(Concern::UncostedWork, task.site, Time::ZERO, None, detail);
            }
        }
        match &world.observer {
            Some(observer) if observer.borrow().is_done() => Err(world.halt(End::Stopped)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn note_long_task(&self, task: &TaskInfo, started: Time) {
        let (world, blocking) = (self.world(), &self.0.running.blocking_time);
        let blocked_from = (started + world.settings.long_task).max(world.config.warmup);
        blocking.set(blocking.get() + (self.now() - blocked_from).max(Time::ZERO));
        world.ledger.borrow_mut().findings.note(
            (Concern::LongTask, task.site),
            (1, self.now() - started),
            || {
                let (victim, waiting) = self.who_waits(started);
                (victim, if waiting.is_empty() { waiting } else { format!("; {waiting}") })
            },
        );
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
        (oldest.first().map(|(_, id, _)| *id), waits.join(", "))
    }

    /// Calls into the script with an empty stack, reports what it throws, and cleans up after it.
    #[inline]
    pub(crate) fn call(&self, callback: &Callback, argument: Argument) -> Flow {
        let completion = self.enter(callback, argument);
        self.finish_call(completion)
    }

    #[inline]
    pub(crate) fn enter(&self, callback: &Callback, argument: Argument) -> Completion {
        self.fresh_callback();
        self.tell_step(Event::Called { thread: self.0.thread, site: callback.site });
        let completion = (callback.code)(self, argument);
        self.tell_step(Event::Returned { thread: self.0.thread });
        completion
    }

    #[inline]
    pub(crate) fn finish_call(&self, completion: Completion) -> Flow {
        let returned = self.report(completion)?;
        if self.is_node() {
            self.0.node.borrow_mut().drain_is_due = returned;
        }
        self.clean_up_after_script()
    }

    /// The script's stack has emptied (HTML, "clean up after running script"). A guest that calls
    /// several listeners for the host says so after each.
    #[doc(hidden)]
    #[inline]
    pub fn clean_up_after_script(&self) -> Flow {
        match self.world().settings.microtasks {
            Policy::Explicit => Ok(()),
            Policy::Scoped if self.is_node() => Ok(()),
            Policy::Scoped | Policy::Auto => self.checkpoint(),
        }
    }

    #[inline]
    pub(super) fn fresh_callback(&self) {
        self.0.running.clock_reads.set(0);
        self.0.running.budget.set((0, self.now()));
    }

    /// A guest has run `operations` more. `Ok(false)` means that they pass the limit, and the guest
    /// should [`exceed`](EventLoop::exceed) it with the line it is at.
    #[doc(hidden)]
    pub fn spend(&self, operations: u64) -> Flow<bool> {
        self.alive()?;
        self.world().look_outside()?;
        let running = &self.0.running;
        let (spent, since) = running.budget.get();
        let budget = (if self.now() - since >= REAL_PROGRESS { 0 } else { spent + operations }, self.now());
        running.budget.set(budget);
        running.task_operations.set(running.task_operations.get() + operations);
        Ok(budget.0 <= self.config().limits.operations)
    }
}
