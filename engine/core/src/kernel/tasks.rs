//! The tasks that one loop has been asked for and has not started.

use super::{Callback, Context, EventLoop, Flow, Timer};
use crate::{Event, Hold, Limit, SiteId, Source, TaskId, TaskInfo, Time};

/// A key is one word: the task's number, then its slot.
const SLOT_BITS: u32 = 25;
/// What `--max-pending` can be raised to, with room for the running task.
const MOST_PENDING: u64 = (1 << SLOT_BITS) - 2;

/// Names a pending task. Queues hold keys, and skip those whose task is gone. Keys sort by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TaskKey(u64);

impl TaskKey {
    const NONE: TaskKey = TaskKey(0);

    /// The task's number.
    pub fn id(self) -> TaskId {
        self.0 >> SLOT_BITS
    }

    fn slot(self) -> usize {
        (self.0 & ((1 << SLOT_BITS) - 1)) as usize
    }

    /// As two numbers, for a guest that keeps keys in script values.
    #[doc(hidden)]
    pub fn to_parts(self) -> (TaskId, u32) {
        (self.id(), self.slot() as u32)
    }

    #[doc(hidden)]
    pub fn from_parts(id: TaskId, slot: u32) -> TaskKey {
        TaskKey(id << SLOT_BITS | u64::from(slot))
    }

    /// `time` and then the key as one number, which a heap compares without a branch.
    pub(crate) fn after(self, time: Time) -> i128 {
        i128::from(time.nanos()) << 64 | i128::from(self.0)
    }

    pub(crate) fn with_time(both: i128) -> (Time, TaskKey) {
        (Time::from_nanos((both >> 64) as i64), TaskKey(both as u64))
    }
}

/// What a task does.
#[derive(Default)]
pub(crate) enum Body {
    #[default]
    Taken,
    Call(Callback),
    /// Its state is kept beside the slot.
    Timer(Callback),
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
    /// Whether it keeps the loop alive, on a host that asks.
    pub referenced: bool,
}

/// A task stays in its slot until it has ended, since moving it would cost more than running most.
#[derive(Default)]
pub(crate) struct Tasks {
    slots: Vec<Task>,
    /// The key of each slot's task while that is pending. Queues ask often, so these lie close together.
    keys: Vec<TaskKey>,
    timers: Vec<Timer>,
    free: Vec<u32>,
    pending: usize,
    referenced: usize,
}

impl Tasks {
    pub fn has(&self, key: TaskKey) -> bool {
        self.keys.get(key.slot()) == Some(&key)
    }

    pub fn get(&self, key: TaskKey) -> Option<&Task> {
        self.has(key).then(|| &self.slots[key.slot()])
    }

    pub fn get_mut(&mut self, key: TaskKey) -> Option<&mut Task> {
        self.has(key).then(|| &mut self.slots[key.slot()])
    }

    /// Its task is no longer pending, but keeps its slot until `vacate`.
    pub(super) fn claim(&mut self, key: TaskKey) -> Option<&mut Task> {
        self.referenced -= usize::from(self.get(key)?.referenced);
        self.pending -= 1;
        self.keys[key.slot()] = TaskKey::NONE;
        Some(self.claimed(key))
    }

    pub(super) fn claimed(&mut self, key: TaskKey) -> &mut Task {
        &mut self.slots[key.slot()]
    }

    #[inline(always)]
    pub(super) fn vacate(&mut self, key: TaskKey) {
        // Dropping a timer's callback right here saves a call.
        if let Body::Timer(callback) = std::mem::take(&mut self.slots[key.slot()].body) {
            drop(callback);
        }
        self.free.push(key.slot() as u32);
    }

    /// A pending or claimed task that is a timer, with its state.
    #[inline(always)]
    pub(super) fn timer(&mut self, key: TaskKey) -> Option<(&mut Task, &mut Timer)> {
        let task = &mut self.slots[key.slot()];
        matches!(task.body, Body::Timer(_)).then(|| (task, &mut self.timers[key.slot()]))
    }

    /// A slot for task number `id`, for the caller to fill.
    #[inline(always)]
    pub(super) fn occupy(&mut self, id: TaskId, referenced: bool) -> (TaskKey, &mut Task, &mut Timer) {
        let key = TaskKey::from_parts(id, self.free.pop().unwrap_or_else(|| self.grow()));
        self.keys[key.slot()] = key;
        self.pending += 1;
        self.referenced += usize::from(referenced);
        let task = &mut self.slots[key.slot()];
        task.referenced = referenced;
        (key, task, &mut self.timers[key.slot()])
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        let info = TaskInfo::new(0, Source::Script, SiteId::UNKNOWN, Time::ZERO);
        self.slots.push(Task { info, body: Body::Taken, context: Context::default(), referenced: false });
        self.keys.push(TaskKey::NONE);
        self.timers.push(Timer::default());
        self.keys.len() as u32 - 1
    }

    pub fn len(&self) -> usize {
        self.pending
    }

    /// The most tasks that it has held at once.
    pub(super) fn capacity(&self) -> usize {
        self.slots.len()
    }

    pub fn any_referenced(&self) -> bool {
        self.referenced > 0
    }

    pub fn set_referenced(&mut self, key: TaskKey, referenced: bool) {
        if let Some(was) = self.get_mut(key).map(|task| std::mem::replace(&mut task.referenced, referenced)) {
            self.referenced = self.referenced + usize::from(referenced) - usize::from(was);
        }
    }

    /// How long the pending tasks have been ready between two times, in all. Of very many it takes an even
    /// sample, so that a growing backlog does not make each long task dearer to count.
    pub(super) fn waits_within(&self, from: Time, to: Time) -> Time {
        let stride = (self.keys.len() / 512) | 1;
        let sample = (0..self.keys.len()).step_by(stride).filter(|&slot| self.keys[slot] != TaskKey::NONE);
        let waits = sample.map(|slot| to - self.slots[slot].info.ready.clamp(from, to));
        waits.fold(Time::ZERO, |sum, wait| sum + wait).times(stride as i64)
    }

    pub fn iter(&self) -> impl Iterator<Item = (TaskKey, &Task)> {
        self.keys.iter().copied().zip(&self.slots).filter(|(key, _)| *key != TaskKey::NONE)
    }
}

impl EventLoop {
    /// A task that is due and ready now, caused by the running one. Change what differs, then `schedule` it.
    #[inline(always)]
    pub(crate) fn draft(&self, source: Source, site: SiteId, body: Body) -> Task {
        Task {
            info: self.draft_info(source, site),
            body,
            context: self.0.context.borrow().for_task(),
            referenced: true,
        }
    }

    #[inline(always)]
    pub(super) fn draft_info(&self, source: Source, site: SiteId) -> TaskInfo {
        TaskInfo {
            priority: self.0.priorities[source as usize],
            cause: self.running_task(),
            ..TaskInfo::new(self.0.thread, source, site, self.now())
        }
    }

    pub(crate) fn draft_call(&self, source: Source, callback: Callback) -> Task {
        self.draft(source, callback.site, Body::Call(callback))
    }

    /// Numbers a task and keeps it. The caller puts its key in a queue.
    pub(crate) fn schedule(&self, task: Task) -> Flow<TaskKey> {
        let key = {
            let (id, mut tasks) = (self.world().tasks_scheduled.get() + 1, self.0.tasks.borrow_mut());
            let (key, slot, _) = tasks.occupy(id, task.referenced);
            *slot = task;
            (slot.info.id, slot.info.thread) = (id, self.0.thread);
            key
        };
        self.admit(key)
    }

    /// The second half of `schedule`, for a task that is in its slot.
    pub(super) fn admit(&self, key: TaskKey) -> Flow<TaskKey> {
        let (world, tasks) = (self.world(), &mut *self.0.tasks.borrow_mut());
        if self.check_running().is_err() || tasks.len() as u64 > world.config.limits.pending.min(MOST_PENDING)
        {
            let site = tasks.claim(key).map(|task| task.info.site).unwrap_or_default();
            tasks.vacate(key);
            return Err(self.check_running().err().unwrap_or_else(|| world.exceed(Limit::Pending, site)));
        }
        world.tasks_scheduled.set(key.id());
        self.emit(Event::Scheduled(&tasks.claimed(key).info));
        Ok(key)
    }

    /// Schedules a task that another thread will make ready, `service` from now if nothing holds it.
    pub(crate) fn expect(&self, mut task: Task, hold: Hold, service: Time) -> Flow<TaskKey> {
        (task.info.hold, task.info.due, task.info.ready) = (hold, self.now() + service, Time::NEVER);
        self.schedule(task)
    }

    pub(crate) fn info(&self, key: TaskKey) -> Option<TaskInfo> {
        self.0.tasks.borrow().get(key).map(|task| task.info)
    }

    /// Whether a task has neither started nor been withdrawn.
    pub fn is_pending(&self, key: TaskKey) -> bool {
        self.0.tasks.borrow().has(key)
    }

    /// Changes a pending task; false if it is gone.
    pub(crate) fn update(&self, key: TaskKey, change: impl FnOnce(&mut TaskInfo)) -> bool {
        let mut tasks = self.0.tasks.borrow_mut();
        let Some(task) = tasks.get_mut(key) else { return false };
        change(&mut task.info);
        self.world().emit(Event::Updated(&task.info));
        true
    }

    /// Withdraws an immediate or a posted task.
    pub fn cancel_task(&self, key: TaskKey) {
        self.withdraw(key);
    }

    /// False if the task was no longer pending.
    pub(crate) fn withdraw(&self, key: TaskKey) -> bool {
        let tasks = &mut *self.0.tasks.borrow_mut();
        let Some(task) = tasks.claim(key) else { return false };
        self.emit(Event::Cancelled(&task.info));
        tasks.vacate(key);
        true
    }
}
