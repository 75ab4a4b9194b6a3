//! The rule behind each step, in a sentence.

use loopsim_core::{Config, Hold, MicroQueue, Source, TaskInfo, Time};

use super::board::Loop;
use crate::scenario::{Language, Scenario};

pub(super) const CANCELLED: &str = "a cancelled task leaves its queue and never runs";
pub(super) const FURTHER_CALLBACK: &str = "one task calls each of its callbacks in turn";

pub(super) struct Reasons {
    is_node: bool,
    /// What the first print costs, if anything.
    first_print: Option<Time>,
}

impl Reasons {
    pub(super) fn new(scenario: &Scenario, config: &Config) -> Reasons {
        let setting = config.profile.number("first_print_ms");
        let is_paid = scenario.language() == Some(Language::JavaScript) && !config.ideal;
        let cost = setting.filter(|ms| is_paid && *ms > 0.0);
        Reasons { is_node: setting.is_some(), first_print: cost.map(Time::from_ms) }
    }

    pub(super) fn print(&self, is_first: bool) -> String {
        match self.first_print.filter(|_| is_first) {
            Some(cost) => format!("a print happens at once; Node's first then takes {cost} to set up stdout"),
            None => "a print happens at once, with no queue".to_owned(),
        }
    }

    /// `task` is pending, and in no queue yet.
    pub(super) fn schedule(&self, task: &TaskInfo) -> String {
        let reason = match (task.source, task.hold) {
            (_, Hold::Clamp) if self.is_node => {
                "Node lengthens a delay under its minimum, so even 0 has to wait"
            }
            (_, Hold::Clamp) => {
                return format!("the browser lengthens this short delay to {}", task.ready - task.scheduled);
            }
            (_, Hold::Throttle) => "the page is hidden, so this waits for a later wake-up",
            (Source::Timer | Source::NestedTimer, _) => {
                "a timer waits outside the queues until its delay has passed"
            }
            (Source::Posted, _) => "a posted task waits outside the queues until its delay has passed",
            (Source::Rendering, _) => "a frame waits for the display's next tick",
            (Source::Input, _) => "input comes from outside, and reaches a queue when it arrives",
            (Source::Idle, _) => "an idle callback waits for an idle period, or for its timeout",
            _ => "the work goes on outside this thread, which does not wait for it",
        };
        reason.to_owned()
    }

    /// `task` has gone straight into its queue.
    pub(super) fn enqueue(&self, task: &TaskInfo) -> &'static str {
        match task.source {
            Source::Immediate => "an immediate waits for the check phase, which follows poll",
            Source::Close => "a close callback waits for the closing phase",
            Source::Timer | Source::NestedTimer => {
                "even a timer with no delay is a task, and waits for its turn"
            }
            Source::Idle => "an idle callback waits until the thread has nothing else to do",
            Source::Message | Source::Io if self.is_node => "it waits for the loop's next poll phase",
            _ => "a task waits in its queue until the loop picks it",
        }
    }

    /// `task` was pending, and has reached its queue.
    pub(super) fn ready(&self, task: &TaskInfo, state: &Loop) -> String {
        let cause = match task.source {
            Source::Timer | Source::NestedTimer | Source::Posted => "its delay has passed",
            Source::Rendering => "the display has ticked",
            Source::Input => "the input has arrived",
            Source::Idle => "the idle callback is due",
            _ => "what it waited for has arrived",
        };
        let effect =
            if state.task.is_some() { "but it cannot interrupt the running task" } else { "so it may run" };
        format!("{cause}, {effect}")
    }

    /// `task` has left its queue.
    pub(super) fn start(&self, task: &TaskInfo, state: &Loop) -> String {
        let passed_over = || {
            let waiting = state.queues.values().filter_map(|tasks| tasks.values().next());
            waiting
                .filter(|other| other.ready < task.ready || (other.ready == task.ready && other.id < task.id))
        };
        let reason = match task.source {
            Source::Script if state.tasks_started == 1 => "the script runs to its end before any callback",
            Source::Script => "the process is ending, and tells its listeners",
            Source::Timer if self.is_node => "the timers phase runs each timer whose delay has passed",
            Source::Immediate => "the check phase runs the immediates that were set before it began",
            Source::Close => "the closing phase runs close callbacks",
            Source::Message if self.is_node => "the poll phase delivers messages",
            _ if state.phase() == "pending" => "the pending phase ends the sockets that were asked to end",
            _ if self.is_node => "the poll phase runs the callbacks of finished I/O",
            Source::Idle => "an idle callback runs when no other task is ready, or once it times out",
            _ if passed_over().any(|other| other.priority > task.priority) => {
                return format!(
                    "its priority, {}, puts it before older tasks",
                    task.priority.name().replace('_', " ")
                );
            }
            _ if passed_over().next().is_some() => {
                "a browser may pick any of its task queues, not only the oldest"
            }
            Source::Rendering => "a frame runs between tasks: its callbacks, then style, layout and paint",
            _ => "the stack is empty, so the loop takes the oldest task",
        };
        reason.to_owned()
    }

    pub(super) fn queue_microtask(&self, queue: MicroQueue) -> &'static str {
        match queue {
            MicroQueue::Tick => "a tick waits only until the stack is empty",
            _ => "a microtask waits only until the stack is empty",
        }
    }

    /// It has left its queue.
    pub(super) fn start_microtask(&self, queue: MicroQueue, state: &Loop) -> &'static str {
        let ticks_wait = state.microtasks.get(&MicroQueue::Tick).is_some_and(|ticks| !ticks.is_empty());
        match queue {
            MicroQueue::Tick => "ticks run before microtasks, and before the next task",
            _ if state.callers().count() > 1 => "the script has asked for microtasks to run now",
            // Anywhere else, ticks that wait were queued by a microtask.
            _ if ticks_wait && state.tasks_started == 1 && state.microtasks_started == 1 => {
                "microtasks run before the next task; after an ES module, before its ticks too"
            }
            _ if ticks_wait => "microtasks run before the next task, and until none is left: new ticks wait",
            _ => "microtasks run before the next task",
        }
    }
}
