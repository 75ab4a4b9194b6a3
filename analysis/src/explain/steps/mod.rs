//! The table that tutorials draw by hand: the stack and the queues after each start, enqueue and print.

mod board;
mod tape;

use std::collections::BTreeMap;

use loopsim_core::{Config, Outcome, SiteId, TaskInfo, ThreadId, Time};
use serde::Serialize;

use crate::explain::entry::Names;
use crate::explain::watch::watch;
use crate::scenario::Scenario;
use board::{Board, Move};
use tape::Tape;

/// How many entries of each queue a step names.
const NAMED: usize = 8;

/// The part of a run to tabulate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    from: Time,
    to: Time,
    max_steps: usize,
}

impl Window {
    /// The first `max_steps` steps between two times, both included.
    pub fn new(from: Time, to: Time, max_steps: usize) -> Window {
        Window { from, to, max_steps }
    }
}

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
    /// The file of `line`.
    pub file: Option<String>,
    /// The line that scheduled the callback in question.
    pub line: Option<u32>,
    /// The callbacks that the host has entered, outermost first.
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

/// Runs `scenario` until the end of `window`. Also gives the run's outcome, as far as it had to go.
///
/// It sets the interrupt of `config` if it has to end the run within a task.
pub fn tabulate(scenario: &Scenario, config: &Config, window: Window) -> (Steps, Outcome) {
    let mut config = config.clone();
    let tape = Tape::new(window, config.interrupt.get_or_insert_default().clone());
    let (mut tape, outcome) = watch(scenario, &config, tape);
    let moves = tape.take_moves();
    let mut player = Player {
        board: tape.board,
        names: tape.names,
        window,
        steps: Vec::new(),
        just_started: BTreeMap::new(),
    };
    for (now, change) in moves {
        match now {
            Some(now) => player.play(now, &change),
            None => player.board.apply(window.from, &change),
        }
    }
    player.catch_up(tape.closed.map_or(outcome.time, |(_, time)| time).min(window.to));
    let truncated = player.steps.len() > window.max_steps;
    player.steps.truncate(window.max_steps);
    (Steps { steps: player.steps, truncated }, outcome)
}

struct Player {
    board: Board,
    names: Names,
    window: Window,
    steps: Vec<Step>,
    /// For each loop whose task has begun but called nothing yet: the task's site and its step.
    just_started: BTreeMap<ThreadId, (SiteId, usize)>,
}

impl Player {
    /// Moves the tasks that became ready by `now` into their queues.
    fn catch_up(&mut self, now: Time) {
        while let Some(task) = self.board.next_ready(now) {
            self.board.apply(now, &Move::Ready(task));
            if task.ready >= self.window.from {
                let latest = self.steps.last().map_or(Time::ZERO, |step| Time::from_ms(step.time_ms));
                self.task_row(task.ready.max(latest), "enqueue", &task);
            }
        }
    }

    fn play(&mut self, now: Time, change: &Move) {
        self.catch_up(now);
        self.board.apply(now, change);
        match *change {
            // The scenario's own first task comes from no queue.
            Move::Schedule(task) if task.id == 1 => {}
            Move::Schedule(task) => {
                self.task_row(now, if task.ready <= now { "enqueue" } else { "schedule" }, &task)
            }
            Move::Cancel(task) => self.task_row(now, "cancel", &task),
            Move::Start(task) => {
                self.just_started.insert(task.thread, (task.site, self.steps.len()));
                self.task_row(now, "start", &task);
            }
            Move::Call(thread, site) => self.call(now, thread, site),
            Move::QueueMicrotask(job) => self.row(now, job.thread, "enqueue", job.queue.name(), job.site),
            Move::StartMicrotask(job) => self.row(now, job.thread, "start", job.queue.name(), job.site),
            Move::Print(thread, ref line) => {
                let site = self.board.of(thread).stack.last().copied().unwrap_or_default();
                let step = self.step(now, thread, "print", site);
                self.push(Step { event: "print".into(), printed: Some(line.clone()), ..step });
            }
            _ => {}
        }
    }

    /// A task's own callback shares the task's row; each further one, as in a frame, has its own.
    fn call(&mut self, now: Time, thread: ThreadId, site: SiteId) {
        let started = self.just_started.remove(&thread).filter(|&(task_site, _)| task_site == site);
        let label = self.label(site);
        let Some((_, first)) = started else { return self.row(now, thread, "start", "callback", site) };
        let name = self.names.thread(thread);
        for step in self.steps.iter_mut().skip(first).filter(|step| step.thread == name) {
            step.stack.push(label.clone());
        }
    }

    fn task_row(&mut self, now: Time, kind: &'static str, task: &TaskInfo) {
        self.row(now, task.thread, kind, task.source.name(), task.site);
    }

    /// `what` is a task's source, `microtask`, `tick` or `callback`.
    fn row(&mut self, now: Time, thread: ThreadId, kind: &'static str, what: &str, site: SiteId) {
        let label = self.label(site);
        let event = if label == what { format!("{kind} {what}") } else { format!("{kind} {what}: {label}") };
        let step = self.step(now, thread, kind, site);
        self.push(Step { event, ..step });
    }

    fn push(&mut self, step: Step) {
        if self.steps.len() <= self.window.max_steps {
            self.steps.push(step);
        }
    }

    fn step(&mut self, now: Time, thread: ThreadId, kind: &'static str, site: SiteId) -> Step {
        self.board.of(thread);
        let (state, site) = (&self.board.loops[&thread], self.names.site(site));
        let microtasks =
            state.microtasks.iter().map(|(queue, sites)| self.queue(queue.name(), sites.iter().copied()));
        let tasks = state
            .queues
            .iter()
            .map(|(source, tasks)| (source.name(), tasks))
            .chain([("pending", &self.board.pending)]);
        let tasks = tasks.map(|(name, tasks)| self.queue(name, tasks.values().map(|task| task.site)));
        Step {
            time_ms: now.ms(),
            thread: self.names.thread(thread).to_owned(),
            phase: state.phase(),
            kind,
            event: String::new(),
            file: site.line.map(|_| site.file.clone()),
            line: site.line,
            stack: state.stack.iter().map(|&site| self.label(site)).collect(),
            queues: microtasks.chain(tasks).filter(|queue| queue.length > 0).collect(),
            printed: None,
        }
    }

    fn queue(&self, name: &'static str, sites: impl ExactSizeIterator<Item = SiteId>) -> Queue {
        Queue { name, length: sites.len(), first: sites.take(NAMED).map(|site| self.label(site)).collect() }
    }

    fn label(&self, site: SiteId) -> String {
        if site == SiteId::UNKNOWN { "promise job".into() } else { self.names.site(site).label.clone() }
    }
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
