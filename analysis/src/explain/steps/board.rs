//! The stacks and queues of a run, moved on one event at a time.

use std::collections::{BTreeMap, VecDeque};

use loopsim_core::{MicroQueue, SiteId, Source, TaskId, TaskInfo, ThreadId, Time};

/// An event that changes the board or makes a row.
#[derive(Clone, Debug)]
pub(super) enum Move {
    Schedule(TaskInfo),
    Update(TaskInfo),
    /// A task that was pending has reached its queue.
    Ready(TaskInfo),
    Cancel(TaskInfo),
    Start(TaskInfo),
    End(ThreadId),
    Phase(ThreadId, &'static str),
    Call(ThreadId, SiteId),
    Return(ThreadId),
    QueueMicrotask(Microtask),
    StartMicrotask(Microtask),
    Print(ThreadId, String),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Microtask {
    pub(super) thread: ThreadId,
    pub(super) queue: MicroQueue,
    pub(super) site: SiteId,
}

/// Tasks in the order in which they became, or will become, ready.
pub(super) type Tasks = BTreeMap<(Time, TaskId), TaskInfo>;

#[derive(Default)]
pub(super) struct Loop {
    phase: Option<&'static str>,
    in_microtask: bool,
    /// The running task, if any.
    task: Option<TaskInfo>,
    pub(super) stack: Vec<SiteId>,
    pub(super) microtasks: BTreeMap<MicroQueue, VecDeque<SiteId>>,
    pub(super) queues: BTreeMap<Source, Tasks>,
}

impl Loop {
    /// Only Node names its phases.
    pub(super) fn phase(&self) -> &'static str {
        self.phase.unwrap_or(match self.task {
            _ if self.in_microtask => "microtasks",
            Some(task) if task.source == Source::Rendering => "frame",
            Some(_) => "task",
            None => "idle",
        })
    }
}

#[derive(Default)]
pub(super) struct Board {
    pub(super) loops: BTreeMap<ThreadId, Loop>,
    /// Tasks that a timer, the network or the pool has yet to hand over.
    pub(super) pending: Tasks,
    known: BTreeMap<TaskId, TaskInfo>,
}

impl Board {
    /// A pending task that is ready by `now`.
    pub(super) fn next_ready(&self, now: Time) -> Option<TaskInfo> {
        self.pending.values().next().filter(|task| task.ready <= now).copied()
    }

    pub(super) fn apply(&mut self, now: Time, change: &Move) {
        match *change {
            Move::Schedule(task) => self.place(task, task.ready <= now),
            Move::Update(task) => {
                let was_queued = self.remove(task.id);
                self.place(task, was_queued && task.ready <= now);
            }
            Move::Ready(task) => {
                self.remove(task.id);
                self.place(task, true);
            }
            Move::Cancel(task) => _ = self.remove(task.id),
            Move::Start(task) => {
                self.remove(task.id);
                self.of(task.thread).task = Some(task);
            }
            Move::End(thread) => {
                self.of(thread).task = None;
                self.of(thread).stack.clear();
            }
            Move::Phase(thread, name) => self.of(thread).phase = Some(name),
            Move::Call(thread, site) => self.of(thread).stack.push(site),
            Move::Return(thread) => {
                self.of(thread).stack.pop();
                self.of(thread).in_microtask = false;
            }
            Move::QueueMicrotask(Microtask { thread, queue, site }) => {
                self.of(thread).microtasks.entry(queue).or_default().push_back(site);
            }
            Move::StartMicrotask(Microtask { thread, queue, site }) => {
                self.of(thread).microtasks.entry(queue).or_default().pop_front();
                self.of(thread).in_microtask = true;
                self.of(thread).stack.push(site);
            }
            Move::Print(..) => {}
        }
    }

    pub(super) fn of(&mut self, thread: ThreadId) -> &mut Loop {
        self.loops.entry(thread).or_default()
    }

    fn place(&mut self, task: TaskInfo, queued: bool) {
        self.known.insert(task.id, task);
        let tasks = if queued {
            self.of(task.thread).queues.entry(task.source).or_default()
        } else {
            &mut self.pending
        };
        tasks.insert((task.ready, task.id), task);
    }

    /// Whether the task was in a queue.
    fn remove(&mut self, id: TaskId) -> bool {
        let Some(task) = self.known.remove(&id) else { return false };
        self.pending.remove(&(task.ready, id));
        self.of(task.thread).queues.entry(task.source).or_default().remove(&(task.ready, id)).is_some()
    }
}
