//! How to watch a run as it goes.

use crate::task::named_enum;
use crate::{Choice, SiteId, Sites, Source, TaskId, TaskInfo, ThreadId, Time};

/// Is told what happens, in the order of virtual time. Watching never changes a run.
pub trait Observer {
    /// `event` has just happened at `now`; `sites` resolves the ids in it.
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites);

    /// Whether to be told of every phase, callback and microtask too. Asked once, before the run.
    fn wants_steps(&self) -> bool {
        false
    }

    /// Whether, among those steps, it may ask for the script's call stack. Asked once, before the run.
    #[doc(hidden)]
    fn wants_stacks(&self) -> bool {
        false
    }

    /// Whether to be given the [`Event::Stack`] with these fields, which is slow to make.
    #[doc(hidden)]
    fn wants_this_stack(&self, _now: Time, _thread: ThreadId, _since: Option<u64>) -> bool {
        false
    }

    /// Whether it has seen enough: the run then ends as stopped. Asked after each task.
    fn is_done(&self) -> bool {
        false
    }
}

/// One thing that happened. Events marked *step* need [`Observer::wants_steps`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event<'a> {
    /// A loop began: `main`, or a worker's name.
    ThreadStarted {
        thread: ThreadId,
        name: &'a str,
    },
    /// A task was asked for. Its `ready` is still open if another thread will hand it over.
    Scheduled(&'a TaskInfo),
    /// Another thread handed a task over, or its `ready` or `priority` changed.
    Updated(&'a TaskInfo),
    /// A task was withdrawn.
    Cancelled(&'a TaskInfo),
    Started(&'a TaskInfo),
    /// A task and its microtasks are done, or the run ended within them. `label()` may have changed its site.
    Ended {
        task: &'a TaskInfo,
        started: Time,
    },
    /// The run ended before this task could start.
    Abandoned(&'a TaskInfo),
    /// A drain of `count` microtasks and ticks within `task` ended; `site` took most of its time.
    Drained {
        thread: ThreadId,
        task: TaskId,
        started: Time,
        count: u64,
        site: SiteId,
    },
    /// A stretch of activity beside the loops, or a stage within a frame, ended. `task` is the one it serves.
    Span {
        lane: Lane,
        started: Time,
        site: SiteId,
        task: TaskId,
    },
    /// The display ticked at `tick` while a frame was wanted; `missed` if no frame began before the next one.
    /// Told when the frame starts.
    Tick {
        tick: Time,
        missed: bool,
    },
    /// A sample of a metric. `source` is set for `task.delay`; `site` names the callback or the series.
    Sample {
        metric: &'a str,
        source: Option<Source>,
        site: SiteId,
        value: f64,
        censored: bool,
    },
    /// The script printed a line to standard output.
    Printed {
        thread: ThreadId,
        line: &'a str,
    },
    /// The page was hidden or shown.
    Visibility {
        visible: bool,
    },
    /// A request came from outside; `task`, just scheduled, will call its handler or take it from its socket.
    RequestArrived {
        request: RequestId,
        task: TaskId,
    },
    /// A request ended on `thread`, or the run did.
    RequestEnded {
        request: RequestId,
        thread: ThreadId,
        handler: SiteId,
        arrived: Time,
        fate: Fate,
    },
    /// *Step*: the task or microtask that has just begun descends from this request's handler.
    Serving {
        thread: ThreadId,
        request: RequestId,
    },
    /// *Step*: the script has worked at `site` since `started`, within a task that goes by another name.
    #[doc(hidden)]
    Worked {
        thread: ThreadId,
        site: SiteId,
        started: Time,
    },
    /// *Step*: the running code began to wait for a semaphore.
    LimiterQueued {
        thread: ThreadId,
        ticket: u64,
        site: SiteId,
    },
    /// *Step*: that wait is over, and its reaction is the next microtask to be queued.
    LimiterGranted {
        ticket: u64,
    },
    /// The host made a choice.
    Chose(Choice),
    /// Node read its millisecond clock, which would have read one more `margin` later.
    ClockRead {
        margin: Time,
    },
    /// *Step*: a loop entered a phase, such as `timers` or `poll`.
    Phase {
        thread: ThreadId,
        name: &'static str,
    },
    /// *Step*: the host called into the script; one task may do so several times.
    Called {
        thread: ThreadId,
        site: SiteId,
    },
    /// *Step*: that call returned.
    Returned {
        thread: ThreadId,
    },
    /// *Step*: a tick was queued, which orders it among the microtasks queued around it.
    TickQueued {
        thread: ThreadId,
    },
    /// *Stack*: the host queued a microtask.
    #[doc(hidden)]
    MicrotaskQueued,
    /// *Stack*: the script's functions, if any is running. They have stood so `since` the observer had been given
    /// that many events; without it, they stand so from now on.
    #[doc(hidden)]
    Stack {
        thread: ThreadId,
        since: Option<u64>,
        stack: Option<&'a CallStack>,
    },
    /// The model put two things in order that a real host may have either way round, and offered no choice.
    #[doc(hidden)]
    ChoiceLeftOut {
        about: &'a str,
    },
    /// *Step*: a microtask or tick began. It was queued when the observer had been given `queued_after` events.
    ///
    /// There is no event for the queueing itself, which a JavaScript engine does not reveal until now.
    MicrotaskStarted {
        thread: ThreadId,
        queue: MicroQueue,
        queued_after: u64,
    },
    /// *Step*: it ended. `site` is [`SiteId::UNKNOWN`] for a promise job that did nothing visible.
    MicrotaskEnded {
        thread: ThreadId,
        site: SiteId,
    },
}

/// Numbers the requests of a run in the order of their arrival, from 0.
pub type RequestId = u64;

named_enum! {
    /// How a request ended: its handler returned, it threw or rejected, or the run ended first.
    Fate {
        Served "served",
        Failed "failed",
        Unfinished "unfinished",
    }
}

/// Where a [`Event::Span`] belongs. The timer thread's lane is the `ready` time of each timer task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Lane {
    /// A pool thread, from 0.
    Pool(u32),
    /// A network connection, from 0.
    Connection(u32),
    /// A stage of a frame, on the main thread.
    Stage(Stage),
}

named_enum! {
    /// The stages of a frame that follow its callbacks.
    Stage {
        Style "style",
        Layout "layout",
        Paint "paint",
        Composite "composite",
    }
}

named_enum! {
    /// The queues that a drain empties.
    MicroQueue {
        Microtask "microtask",
        Tick "tick",
    }
}

/// The functions that are running within one callback or microtask.
#[derive(Clone, Debug)]
pub struct CallStack {
    /// Outermost first. If that one has no name it is empty, and the callback's label stands for it.
    pub functions: Vec<String>,
    /// The file and line where the outermost began, or went on after an `await`.
    pub entered: (String, u32),
    /// Those that the innermost has reached.
    pub running: (String, u32),
}

impl CallStack {
    /// A deeper stack keeps its innermost functions, behind one called `…`.
    pub const DEEPEST: usize = 64;
}
