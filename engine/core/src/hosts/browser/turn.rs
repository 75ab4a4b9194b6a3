//! A browser's loop, and its queues.

use super::Browser;
use crate::kernel::Task;
use crate::{Callback, Flow, Source, TaskKey, Time};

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
        self.charge_allowance(&task, self.now() - began);
        ran
    }

    fn run_to_end(&self, key: TaskKey) -> Flow {
        self.run_task(key)?;
        self.end_task()?;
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
            return selector.pick_freely(&tasks, |options| world.pick(options)).or(idle);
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

    /// Queues a task on one of a browser's sources, at that source's priority.
    pub fn queue_task(&self, source: Source, callback: Callback) -> Flow {
        if source == Source::Idle {
            return self.request_idle_callback(callback, None).map(drop);
        }
        self.post(self.draft_call(source, callback)).map(drop)
    }

    /// The browser's source called `name`, or a message.
    #[doc(hidden)]
    pub fn source_named(name: &str) -> Result<Source, String> {
        let sources = Source::ALL.iter().filter(|source| (Source::Input..=Source::Idle).contains(source));
        let found = sources.clone().find(|source| source.name() == name).copied();
        found.ok_or_else(|| crate::unknown("task source", name, sources.map(|source| source.name())))
    }
}
