//! A browser's loop, and its queues.

use super::Browser;
use crate::kernel::Task;
use crate::{Callback, Flow, Priority, Purpose, Source, TaskKey, Time};

impl Browser<'_> {
    pub(super) fn run_page(&self, script: TaskKey) -> Flow {
        self.start_display();
        self.run_to_end(script)?;
        loop {
            self.release_due_tasks();
            self.start_idle_period();
            if let Some(task) = self.select_task() {
                self.run_selected(task)?;
            } else if !self.sleep(self.next_wake_up())? {
                return Ok(());
            }
        }
    }

    fn run_selected(&self, key: TaskKey) -> Flow {
        let (Some(task), began) = (self.info(key), self.now()) else { return Ok(()) };
        let passes_over = self.passes_over_others(&task);
        let ran = self.run_to_end(key);
        if passes_over {
            self.count_passed_over(&task, self.now() - began);
        }
        if task.source == Source::RenderBlocking {
            self.promote_blocked_frames(self.now() - began);
        }
        self.charge_allowance(&task, self.now() - began);
        ran
    }

    fn run_to_end(&self, key: TaskKey) -> Flow {
        self.run_task(key)?;
        let (started, has_run) = (self.task_started(), self.running_task().is_some());
        self.end_task()?;
        if has_run && self.now() - started > self.world().settings.long_task {
            self.note_long_task(started)?;
        }
        self.promote_starved_frames();
        Ok(())
    }

    fn select_task(&self) -> Option<TaskKey> {
        if self.is_held_for_frame() {
            return self.input_or_frame();
        }
        let idle = self.runnable_idle_task();
        let (world, tasks) = (self.world(), self.0.tasks.borrow());
        let selector = &mut self.state.borrow_mut().selector;
        if self.settings.free_pick {
            return selector.pick_freely(&tasks, |options| world.pick(Purpose::Queue, options)).or(idle);
        }
        let outranks = |level| idle.is_some() && self.settings.idle_priority < level;
        match selector.highest_level(&tasks) {
            Some(level) if !outranks(level) => selector.pick(level, self.settings.delayed_streak.0),
            _ => idle,
        }
    }

    fn next_wake_up(&self) -> Time {
        self.next_delayed_task().min(self.next_idle_period()).min(self.end_of_hold())
    }

    /// Schedules an immediate task, which takes its place in line now.
    pub(super) fn post(&self, task: Task) -> Flow<TaskKey> {
        let key = self.schedule(task)?;
        self.enqueue(key);
        Ok(key)
    }

    pub(super) fn enqueue(&self, key: TaskKey) {
        let may_follow_a_timeout =
            |source| matches!(source, Source::Timer | Source::NestedTimer | Source::Posted);
        if self.settings.free_pick && self.info(key).is_some_and(|task| may_follow_a_timeout(task.source)) {
            // HTML, "run steps after a timeout" waits in parallel, so it may have ended during this task.
            self.release_due_tasks_while(|| self.world().pick(Purpose::Timer, 2) == 1);
        }
        self.line_up(key, false, 0);
    }

    /// `queue` tells apart the queues of one source, for a host that picks among them freely.
    pub(super) fn line_up(&self, key: TaskKey, was_delayed: bool, queue: u32) {
        if let Some(Task { info: task, .. }) = self.0.tasks.borrow().get(key) {
            let selector = &mut self.state.borrow_mut().selector;
            if self.settings.free_pick {
                selector.add_to_source(key, task, queue)
            } else {
                selector.add(key, task.priority, was_delayed)
            }
        }
    }

    /// Moves the tasks at one priority that `moves` picks to another.
    pub(super) fn reprioritise(&self, from: Priority, to: Priority, moves: impl Fn(&Task) -> bool) {
        let picked =
            |(key, task): (TaskKey, &Task)| (task.info.priority == from && moves(task)).then_some(key);
        let mut keys: Vec<_> = self.0.tasks.borrow().iter().filter_map(picked).collect();
        keys.sort_unstable();
        for key in &keys {
            self.update(*key, |task| task.priority = to);
        }
        self.state.borrow_mut().selector.move_tasks(from, to, &keys);
    }

    /// Queues a task on one of a browser's sources, at that source's priority.
    pub fn queue_task(&self, source: Source, callback: Callback) -> Flow {
        if source == Source::Idle {
            return self.request_idle_callback(callback, None).map(drop);
        }
        let mut task = self.draft_call(source, callback);
        // A hidden page has no rendering to block (frame_scheduler_impl.cc).
        if source == Source::RenderBlocking && !self.is_visible() {
            task.info.priority = Priority::Normal;
        }
        self.post(task).map(drop)
    }

    /// The browser's source called `name`, or a message.
    #[doc(hidden)]
    pub fn source_named(name: &str) -> Result<Source, String> {
        let sources = Source::ALL.iter().filter(|source| (Source::Input..=Source::Idle).contains(source));
        let found = sources.clone().find(|source| source.name() == name).copied();
        found.ok_or_else(|| crate::unknown("task source", name, sources.map(|source| source.name())))
    }
}
