//! The steps of a run, as `steps --json` gives them.

use serde::Serialize;

/// A queue, from its front.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Queue {
    /// `microtask`, `tick`, a task source, or `pending` for what has not reached its queue.
    pub name: &'static str,
    /// How many entries it has.
    pub length: usize,
    /// The labels of the first few.
    pub first: Vec<String>,
    /// For each of those that is known only by a line of the scenario's own file, that line.
    pub lines: Vec<Option<u32>>,
}

/// One thing that happened, and the state of its loop just after it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// When.
    pub time_ms: f64,
    /// The loop's name.
    pub thread: String,
    /// Node's phase; in a browser `task`, `microtasks`, `frame` or `idle`.
    pub phase: &'static str,
    /// `start`, `schedule`, `enqueue`, `cancel` or `print`.
    pub kind: &'static str,
    /// What happened, in a few words.
    pub event: String,
    /// The rule that made it happen now.
    pub reason: String,
    /// The file of `line`.
    pub file: Option<String>,
    /// The line that is running. If the stack is empty, the one that scheduled the callback in question.
    pub line: Option<u32>,
    /// The functions that are running, outermost first.
    pub stack: Vec<String>,
    /// The queues that are not empty.
    pub queues: Vec<Queue>,
    /// The line that this step printed.
    pub printed: Option<String>,
}

/// The answer of `steps`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Steps {
    /// In order.
    pub steps: Vec<Step>,
    /// Whether the window has more steps than were asked for.
    pub truncated: bool,
}

impl Steps {
    /// The names of the queues that are ever in use: microtasks and ticks, task queues, then what is pending.
    pub fn queue_names(&self) -> Vec<&'static str> {
        let micro = loopsim_core::MicroQueue::ALL.iter().map(|queue| queue.name());
        let all =
            micro.chain(loopsim_core::Source::ALL.iter().map(|source| source.name())).chain(["pending"]);
        all.filter(|name| self.steps.iter().flat_map(|step| &step.queues).any(|queue| queue.name == *name))
            .collect()
    }
}
