//! What is known about a task.

use crate::{SiteId, Time};

/// Numbers the tasks of a run in the order they were scheduled. The script itself is 1.
pub type TaskId = u64;

/// Numbers the event loops of a run: 0 is the main thread, workers follow.
pub type ThreadId = u32;

macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name { $(#[doc = concat!("`", $word, "`")] $variant,)* }

        impl $name {
            /// Every value, in order.
            pub const ALL: &[$name] = &[$($name::$variant,)*];

            /// The word used in scripts, settings and tables.
            pub fn name(self) -> &'static str {
                match self { $($name::$variant => $word,)* }
            }

            /// The value called `word`, or a message with the nearest name.
            #[allow(dead_code, reason = "not every such enum is read from text")]
            pub fn parse(word: &str) -> Result<$name, String> {
                let what = || stringify!($name).to_lowercase();
                let found = $name::ALL.iter().find(|value| value.name() == word);
                found.copied().ok_or_else(|| match [$($word,)*] {
                    few if few.len() <= 3 => format!("unknown {} `{word}`; write one of {}", what(), few.join(", ")),
                    many => crate::unknown(&what(), word, many),
                })
            }
        }
    };
}
pub(crate) use named_enum;

named_enum! {
    /// The queue that a task comes from. `script` is the scenario's own first task and Node's process events.
    Source {
        Script "script",
        Input "input",
        RenderBlocking "render_blocking",
        Rendering "rendering",
        Timer "timer",
        NestedTimer "nested_timer",
        Message "message",
        Posted "posted",
        Networking "networking",
        Database "database",
        Dom "dom",
        Idle "idle",
        Io "io",
        Immediate "immediate",
        Close "close",
    }
}

named_enum! {
    /// Blink's task priorities, highest first (task_priority.h). Every task of Node is `normal`.
    Priority {
        Highest "highest",
        ExtremelyHigh "extremely_high",
        VeryHigh "very_high",
        HighContinuation "high_continuation",
        High "high",
        NormalContinuation "normal_continuation",
        Normal "normal",
        LowContinuation "low_continuation",
        Low "low",
        BestEffort "best_effort",
    }
}

named_enum! {
    /// What a task waited for between being due and being ready.
    ///
    /// `rounding` is a delay cut to whole milliseconds, and may be negative; `transit` is the way from
    /// another thread or process; `leeway` is a wait for a slightly later timer, to share its wake-up.
    Hold {
        None "none",
        Clamp "clamp",
        Rounding "rounding",
        Throttle "throttle",
        Pool "pool",
        Connection "connection",
        Frame "frame",
        Transit "transit",
        Leeway "leeway",
        CacheLock "cache_lock",
    }
}

named_enum! {
    /// The priorities that a page can ask for.
    Urgency {
        UserBlocking "user-blocking",
        UserVisible "user-visible",
        Background "background",
    }
}

/// The specification's "scheduling state", which `yield` inherits across awaits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scheduling {
    /// A fixed priority; without one, that of the signal.
    pub urgency: Option<Urgency>,
    /// The guest's number for the task's abort or task signal.
    pub signal: Option<u32>,
}

/// A task, as far as it has come. Times that are still ahead and not known are [`Time::NEVER`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TaskInfo {
    /// Its number.
    pub id: TaskId,
    /// The loop that runs it.
    pub thread: ThreadId,
    /// Its queue.
    pub source: Source,
    /// Its priority; a frame's and a posted task's may change while it waits.
    pub priority: Priority,
    /// Its label and line.
    pub site: SiteId,
    /// The task that scheduled it; none for the script and for what comes from outside.
    pub cause: Option<TaskId>,
    /// When it was asked for.
    pub scheduled: Time,
    /// When it would have started with nothing in its way.
    pub due: Time,
    /// From when the loop could have run it.
    pub ready: Time,
    /// The reason for the gap between `due` and `ready`.
    pub hold: Hold,
}

impl TaskInfo {
    /// A task with no number or cause yet, due and ready at `now`.
    #[inline(always)]
    pub(crate) fn new(thread: ThreadId, source: Source, site: SiteId, now: Time) -> TaskInfo {
        let (priority, hold) = (Priority::Normal, Hold::None);
        TaskInfo {
            id: 0,
            thread,
            source,
            priority,
            site,
            cause: None,
            scheduled: now,
            due: now,
            ready: now,
            hold,
        }
    }
}
