//! The stacks and queues of a run, moved on one event at a time.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use loopsim_core::{CallStack, MicroQueue, SiteId, Source, TaskId, TaskInfo, ThreadId, Time};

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
    Call(ThreadId, Callback),
    /// The functions within the innermost callback, as far as they are known.
    Stack(ThreadId, Option<Arc<CallStack>>),
    /// The script calls the host from this stack. The host's own JavaScript may call it again meanwhile.
    EnterHost(ThreadId, Option<Arc<CallStack>>),
    LeaveHost(ThreadId),
    Return(ThreadId),
    QueueMicrotask(Microtask),
    StartMicrotask(ThreadId, MicroQueue, Callback),
    Print(ThreadId, String),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Microtask {
    pub(super) thread: ThreadId,
    pub(super) queue: MicroQueue,
    pub(super) site: SiteId,
}

/// A callback or a microtask that the host has entered.
#[derive(Clone, Debug, Default)]
pub(super) struct Callback {
    pub(super) site: SiteId,
    /// The first stack that is seen within it, which tells its function and where that was entered.
    pub(super) first: Option<Arc<CallStack>>,
    pub(super) now: Option<Arc<CallStack>>,
    /// The stack of each call to the host that has not returned.
    pub(super) host_calls: Vec<Option<Arc<CallStack>>>,
    /// The host announces no listener for an error, so that one is known only while it calls the host.
    pub(super) is_unannounced: bool,
}

/// Tasks in the order in which they became, or will become, ready.
pub(super) type Tasks = BTreeMap<(Time, TaskId), TaskInfo>;

#[derive(Default)]
pub(super) struct Loop {
    phase: Option<&'static str>,
    in_microtask: bool,
    /// The running task, if any.
    pub(super) task: Option<TaskInfo>,
    pub(super) tasks_started: u64,
    /// Ticks included.
    pub(super) microtasks_started: u64,
    pub(super) stack: Vec<Callback>,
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

    /// The callbacks that have functions on the script's stack. One that has called several listeners has none
    /// while microtasks run between them.
    pub(super) fn callers(&self) -> impl Iterator<Item = &Callback> {
        let (outer, top) = self.stack.split_at(self.stack.len().saturating_sub(1));
        outer.iter().filter(|callback| callback.now.is_some()).chain(top)
    }
}

#[derive(Default)]
pub(super) struct Board {
    pub(super) loops: BTreeMap<ThreadId, Loop>,
    /// Tasks that a timer, the network or the pool has yet to hand over.
    pub(super) pending: Tasks,
    known: BTreeMap<TaskId, TaskInfo>,
    pub(super) prints: u64,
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
                self.of(task.thread).tasks_started += 1;
            }
            Move::End(thread) => {
                self.of(thread).task = None;
                self.of(thread).stack.clear();
            }
            Move::Phase(thread, name) => self.of(thread).phase = Some(name),
            Move::Call(thread, ref callback) => self.of(thread).stack.push(callback.clone()),
            Move::Stack(thread, ref stack) => {
                self.of(thread).stack.last_mut().into_iter().for_each(|top| top.now = stack.clone());
            }
            Move::EnterHost(thread, ref stack) => {
                let callbacks = &mut self.of(thread).stack;
                if callbacks.is_empty() && stack.is_some() {
                    callbacks.push(Callback { is_unannounced: true, ..Callback::default() });
                }
                if let Some(top) = callbacks.last_mut() {
                    top.host_calls.push(stack.clone());
                    top.now = stack.clone();
                }
            }
            Move::LeaveHost(thread) => {
                if let Some(top) = self.of(thread).stack.last_mut() {
                    top.host_calls.pop();
                    top.now = top.host_calls.last().cloned().flatten();
                }
                self.of(thread).stack.pop_if(|top| top.is_unannounced && top.host_calls.is_empty());
            }
            Move::Return(thread) => {
                self.of(thread).stack.pop();
                self.of(thread).in_microtask = false;
            }
            Move::QueueMicrotask(Microtask { thread, queue, site }) => {
                self.of(thread).microtasks.entry(queue).or_default().push_back(site);
            }
            Move::StartMicrotask(thread, queue, ref callback) => {
                self.of(thread).microtasks.entry(queue).or_default().pop_front();
                self.of(thread).in_microtask = true;
                self.of(thread).microtasks_started += 1;
                self.of(thread).stack.push(callback.clone());
            }
            Move::Print(..) => self.prints += 1,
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
