//! The tasks that one loop has been asked for and has not started.

use slab::Slab;

use super::{Context, EventLoop, Timer};
use crate::{Argument, Callback, Event, Flow, Hold, Limit, SiteId, Source, TaskId, TaskInfo, Time};

/// Names a pending task. Queues hold keys, and skip those whose task is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TaskKey {
    id: TaskId,
    slot: u32,
}

impl TaskKey {
    pub fn id(self) -> TaskId {
        self.id
    }

    /// As two numbers, for a guest that keeps keys in script values.
    pub fn to_parts(self) -> (TaskId, u32) {
        (self.id, self.slot)
    }

    pub fn from_parts(id: TaskId, slot: u32) -> TaskKey {
        TaskKey { id, slot }
    }
}

/// What a task does.
pub(crate) enum Body {
    Call(Callback, Argument),
    Timer(Timer),
    Steps(Box<dyn FnOnce(&EventLoop) -> Flow>),
}

impl Body {
    pub fn steps(steps: impl FnOnce(&EventLoop) -> Flow + 'static) -> Body {
        Body::Steps(Box::new(steps))
    }
}

pub(crate) struct Task {
    pub info: TaskInfo,
    pub body: Body,
    pub context: Context,
    /// Whether it keeps Node's loop alive.
    pub referenced: bool,
}

#[derive(Default)]
pub(crate) struct Tasks {
    pending: Slab<Task>,
    referenced: usize,
}

impl Tasks {
    #[inline]
    pub fn get(&self, key: TaskKey) -> Option<&Task> {
        self.pending.get(key.slot as usize).filter(|task| task.info.id == key.id)
    }

    #[inline]
    pub fn get_mut(&mut self, key: TaskKey) -> Option<&mut Task> {
        self.pending.get_mut(key.slot as usize).filter(|task| task.info.id == key.id)
    }

    #[inline]
    pub fn has(&self, key: TaskKey) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    pub fn take(&mut self, key: TaskKey) -> Option<Task> {
        self.referenced -= usize::from(self.get(key)?.referenced);
        Some(self.pending.remove(key.slot as usize))
    }

    pub fn len(&self) -> usize {
        self.pending.len()
    }

    pub fn any_referenced(&self) -> bool {
        self.referenced > 0
    }

    /// Whether that changed anything.
    pub fn set_referenced(&mut self, key: TaskKey, referenced: bool) -> bool {
        let changed = self
            .get_mut(key)
            .is_some_and(|task| std::mem::replace(&mut task.referenced, referenced) != referenced);
        if changed {
            self.referenced = if referenced { self.referenced + 1 } else { self.referenced - 1 };
        }
        changed
    }

    pub fn iter(&self) -> impl Iterator<Item = (TaskKey, &Task)> {
        self.pending.iter().map(|(slot, task)| (TaskKey { id: task.info.id, slot: slot as u32 }, task))
    }
}

impl EventLoop {
    /// A task that is due and ready now, caused by the running one. Change what differs, then `schedule` it.
    #[inline]
    pub(crate) fn draft(&self, source: Source, site: SiteId, body: Body) -> Task {
        let (world, now) = (self.world(), self.now());
        let priority = if world.is_node { crate::Priority::Normal } else { world.settings.priority(source) };
        let (thread, cause, hold) = (self.0.thread, self.running_task(), Hold::None);
        let info = TaskInfo {
            id: 0,
            thread,
            source,
            priority,
            site,
            cause,
            scheduled: now,
            due: now,
            ready: now,
            hold,
        };
        Task { info, body, context: self.0.context.borrow().for_task(), referenced: true }
    }

    pub(crate) fn draft_call(&self, source: Source, callback: Callback, argument: Argument) -> Task {
        self.draft(source, callback.site, Body::Call(callback, argument))
    }

    /// Numbers a task and keeps it. The caller puts its key in a queue.
    #[inline]
    pub(crate) fn schedule(&self, mut task: Task) -> Flow<TaskKey> {
        self.alive()?;
        let world = self.world();
        if self.0.tasks.borrow().len() as u64 >= world.config.limits.pending {
            return Err(world.exceed(Limit::Pending, task.info.site));
        }
        let id = world.tasks_scheduled.get() + 1;
        world.tasks_scheduled.set(id);
        (task.info.id, task.info.thread) = (id, self.0.thread);
        self.tell(Event::Scheduled(&task.info));
        let mut tasks = self.0.tasks.borrow_mut();
        tasks.referenced += usize::from(task.referenced);
        Ok(TaskKey { id, slot: tasks.pending.insert(task) as u32 })
    }

    /// Schedules a task that another thread will make ready, `service` from now if nothing holds it.
    pub(crate) fn expect(&self, mut task: Task, hold: Hold, service: Time) -> Flow<TaskKey> {
        (task.info.hold, task.info.due, task.info.ready) = (hold, self.now() + service, Time::NEVER);
        self.schedule(task)
    }

    #[inline]
    pub(crate) fn info(&self, key: TaskKey) -> Option<TaskInfo> {
        self.0.tasks.borrow().get(key).map(|task| task.info)
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_pending(&self, key: TaskKey) -> bool {
        self.0.tasks.borrow().has(key)
    }

    /// Changes a pending task; false if it is gone.
    pub(crate) fn update(&self, key: TaskKey, change: impl FnOnce(&mut TaskInfo)) -> bool {
        let mut tasks = self.0.tasks.borrow_mut();
        let Some(task) = tasks.get_mut(key) else { return false };
        change(&mut task.info);
        self.world().tell(Event::Updated(&task.info));
        true
    }

    /// Withdraws an immediate or a posted task.
    #[doc(hidden)]
    pub fn cancel_task(&self, key: TaskKey) {
        self.withdraw(key);
    }

    pub(crate) fn withdraw(&self, key: TaskKey) -> Option<Task> {
        let task = self.0.tasks.borrow_mut().take(key)?;
        self.tell(Event::Cancelled(&task.info));
        Some(task)
    }
}
