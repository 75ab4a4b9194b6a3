//! Plays a window's moves on the board, and makes a step of each that a reader would draw.

use std::collections::BTreeMap;

use loopsim_core::{SiteId, TaskInfo, ThreadId, Time};

use super::board::{Board, Callback, Loop, Move};
use super::reasons::{self, Reasons};
use super::table::{Queue, Step, Steps};
use super::window::Window;
use crate::explain::entry::Names;

/// How many entries of each queue a step names.
const NAMED: usize = 8;

pub(super) struct Player<'a> {
    board: Board,
    names: Names,
    reasons: Reasons,
    main_file: &'a str,
    window: Window,
    steps: Vec<Step>,
    /// For each loop whose task has begun but called nothing yet: the task's site and its step.
    just_started: BTreeMap<ThreadId, (SiteId, usize)>,
}

impl<'a> Player<'a> {
    pub(super) fn new(
        board: Board,
        names: Names,
        reasons: Reasons,
        main_file: &'a str,
        window: Window,
    ) -> Self {
        Player { board, names, reasons, main_file, window, steps: Vec::new(), just_started: BTreeMap::new() }
    }

    pub(super) fn play_all(mut self, moves: Vec<(Option<Time>, Move)>, end: Time) -> Steps {
        for (now, change) in moves {
            match now {
                Some(now) => self.play(now, &change),
                None => self.board.apply(self.window.from, &change),
            }
        }
        self.catch_up(end.min(self.window.to));
        let truncated = self.steps.len() > self.window.max_steps;
        self.steps.truncate(self.window.max_steps);
        Steps { steps: self.steps, truncated }
    }

    /// Moves the tasks that became ready by `now` into their queues.
    fn catch_up(&mut self, now: Time) {
        while let Some(task) = self.board.next_ready(now) {
            self.board.apply(now, &Move::Ready(task));
            if task.ready >= self.window.from {
                let latest = self.steps.last().map_or(Time::ZERO, |step| Time::from_ms(step.time_ms));
                let reason = self.reasons.ready(&task, self.board.of(task.thread));
                self.task_row(task.ready.max(latest), "enqueue", &task, reason);
            }
        }
    }

    fn play(&mut self, now: Time, change: &Move) {
        self.catch_up(now);
        self.board.apply(now, change);
        match *change {
            // The scenario's own first task comes from no queue.
            Move::Schedule(task) if task.id == 1 => {}
            Move::Schedule(task) if task.ready <= now => {
                self.task_row(now, "enqueue", &task, self.reasons.enqueue(&task).into());
            }
            Move::Schedule(task) => self.task_row(now, "schedule", &task, self.reasons.schedule(&task)),
            Move::Cancel(task) => self.task_row(now, "cancel", &task, reasons::CANCELLED.into()),
            Move::Start(task) => {
                self.just_started.insert(task.thread, (task.site, self.steps.len()));
                let reason = self.reasons.start(&task, self.board.of(task.thread));
                self.task_row(now, "start", &task, reason);
            }
            Move::Call(thread, ref callback) => self.call(now, thread, callback.site),
            Move::QueueMicrotask(job) => {
                let reason = self.reasons.queue_microtask(job.queue).into();
                self.row(now, job.thread, ("enqueue", job.queue.name()), job.site, reason);
            }
            Move::StartMicrotask(thread, queue, ref callback) => {
                let reason = self.reasons.start_microtask(queue, self.board.of(thread)).into();
                self.row(now, thread, ("start", queue.name()), callback.site, reason);
            }
            Move::Print(thread, ref line) => {
                let reason = self.reasons.print(self.board.prints == 1);
                let step = self.step(now, thread, "print", SiteId::UNKNOWN);
                self.push(Step { event: "print".into(), reason, printed: Some(line.clone()), ..step });
            }
            _ => {}
        }
    }

    /// A task's own callback shares the task's row; each further one, as in a frame, has its own.
    fn call(&mut self, now: Time, thread: ThreadId, site: SiteId) {
        let Some((_, first)) = self.just_started.remove(&thread).filter(|&(task_site, _)| task_site == site)
        else {
            return self.row(now, thread, ("start", "callback"), site, reasons::FURTHER_CALLBACK.into());
        };
        let entered = self.step(now, thread, "start", site);
        for step in self.steps.iter_mut().skip(first).filter(|step| step.thread == entered.thread) {
            (step.stack, step.file, step.line) = (entered.stack.clone(), entered.file.clone(), entered.line);
        }
    }

    fn task_row(&mut self, now: Time, kind: &'static str, task: &TaskInfo, reason: String) {
        self.row(now, task.thread, (kind, task.source.name()), task.site, reason);
    }

    /// `what` is a task's source, `microtask`, `tick` or `callback`.
    fn row(
        &mut self,
        now: Time,
        thread: ThreadId,
        (kind, what): (&'static str, &str),
        site: SiteId,
        reason: String,
    ) {
        let label = self.label(site);
        let event = if label == what { format!("{kind} {what}") } else { format!("{kind} {what}: {label}") };
        let step = self.step(now, thread, kind, site);
        self.push(Step { event, reason, ..step });
    }

    fn push(&mut self, step: Step) {
        if self.steps.len() <= self.window.max_steps {
            self.steps.push(step);
        }
    }

    fn step(&mut self, now: Time, thread: ThreadId, kind: &'static str, site: SiteId) -> Step {
        self.board.of(thread);
        let state = &self.board.loops[&thread];
        let microtasks =
            state.microtasks.iter().map(|(queue, sites)| self.queue(queue.name(), sites.iter().copied()));
        let tasks = state
            .queues
            .iter()
            .map(|(source, tasks)| (source.name(), tasks))
            .chain([("pending", &self.board.pending)]);
        let tasks = tasks.map(|(name, tasks)| self.queue(name, tasks.values().map(|task| task.site)));
        let (file, line) = self.place(state, site).unzip();
        Step {
            time_ms: now.ms(),
            thread: self.names.thread(thread).to_owned(),
            phase: state.phase(),
            kind,
            event: String::new(),
            reason: String::new(),
            file,
            line,
            stack: state.callers().flat_map(|callback| self.functions(callback)).collect(),
            queues: microtasks.chain(tasks).filter(|queue| queue.length > 0).collect(),
            printed: None,
        }
    }

    /// The line that is running, as nearly as that is known; with an empty stack, that of `site`.
    fn place(&self, state: &Loop, site: SiteId) -> Option<(String, u32)> {
        match state.stack.last() {
            Some(Callback { now: Some(stack), .. }) => Some(stack.running.clone()),
            Some(Callback { first: Some(stack), .. }) => Some(stack.entered.clone()),
            top => {
                let site = self.names.site(top.map_or(site, |callback| callback.site));
                Some((site.file.clone(), site.line?))
            }
        }
    }

    fn functions(&self, Callback { site, first, now, is_unannounced, .. }: &Callback) -> Vec<String> {
        let mut functions = match (now, first) {
            (Some(stack), _) => stack.functions.clone(),
            (None, Some(stack)) => {
                stack.functions.iter().take(1).filter(|name| *name != "…").cloned().collect()
            }
            (None, None) => Vec::new(),
        };
        match functions.first().map(String::as_str) {
            Some("") if let Some(stack) = now.as_ref().filter(|_| *is_unannounced) => {
                functions[0] = format!("line {}", stack.entered.1);
            }
            Some("") => functions[0] = self.label(*site),
            None | Some("…") => functions.insert(0, self.label(*site)),
            Some(_) => {}
        }
        functions
    }

    fn queue(&self, name: &'static str, sites: impl ExactSizeIterator<Item = SiteId>) -> Queue {
        let line = |site| {
            let site =
                Some(self.names.site(site)).filter(|site| !site.named && site.file == self.main_file)?;
            site.label.strip_prefix("line ")?.parse().ok()
        };
        let length = sites.len();
        let (first, lines) = sites.take(NAMED).map(|site| (self.label(site), line(site))).unzip();
        Queue { name, length, first, lines }
    }

    fn label(&self, site: SiteId) -> String {
        if site == SiteId::UNKNOWN { "promise job".into() } else { self.names.site(site).label.clone() }
    }
}
