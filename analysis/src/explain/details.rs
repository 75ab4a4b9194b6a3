//! What a run's files need beyond its history. Only this module simulates on their behalf.

use loopsim_core::{End, Event, Observer, Sites, Time};

use super::culprits::{Culprits, Delayed, Delays, delays_by_repeating, victim};
use super::entry::{Entry, Task};
use super::history::{Excerpt, Excerpts, History};
use super::request::{Latency, Request, Tracer};
use super::steps::{self, Steps, Window};
use super::wait::{Delay, Story};
use super::watch::{Run, is_interrupted, watch};

/// How many steps the page's player has.
pub(crate) const MAX_STEPS: usize = 1000;
/// A request during which more callbacks run than this is left to `why`, which may take more memory.
const MAX_SLICES: usize = 500_000;

/// What was learnt by looking at a run again.
pub struct Details {
    /// The culprits of its findings.
    pub culprits: Culprits,
    /// Its worst tasks, and those that its findings name.
    pub(crate) notable: Delays,
    /// Its slowest requests, in order. One that could not be followed has no parts.
    pub(crate) requests: Vec<Latency>,
    /// What ran around those, where the page would else lack it.
    pub(crate) excerpts: Vec<Excerpt>,
    pub(crate) steps: Steps,
}

impl Details {
    /// Simulates the run again: once for its first steps, and once more if a notable wait was not kept. Its
    /// `slowest` requests have no parts yet.
    pub(crate) fn by_repeating(run: Run, history: &mut History, slowest: &[Request]) -> Details {
        let notable = notable(run, history);
        let requests = slowest.iter().map(|request| Latency::unexplained(*request, &history.names)).collect();
        let culprits = Culprits::among(run.outcome, &notable);
        Details { culprits, notable, requests, excerpts: Vec::new(), steps: first_steps(run) }
    }

    /// Simulates it once more, for the parts of those. The page holds the first `max_tasks` anyway.
    pub(crate) fn follow_requests(
        &mut self,
        run: Run,
        history: &History,
        slowest: &[Request],
        max_tasks: usize,
    ) {
        if slowest.is_empty() || !run.can_be_repeated() {
            return;
        }
        let cut = history.head(max_tasks).cut.unwrap_or(Time::NEVER);
        let around = |request: &Request| {
            let margin = Time::from_nanos(request.latency().nanos() / 4);
            ((request.arrived - margin).max(cut), request.ended + margin)
        };
        let tracer = Tracer::new(slowest.iter().map(|request| request.id), MAX_SLICES);
        let both = Both(tracer, Excerpts::new(slowest.iter().map(around).collect(), max_tasks));
        let (Both(tracer, kept), _) = watch(run.scenario, run.config, both);
        if is_interrupted(run.config) {
            return;
        }
        self.excerpts = kept.all;
        for traced in tracer.finish() {
            if let Some(listed) = self.requests.iter_mut().find(|listed| listed.request == traced.request) {
                *listed = traced;
            }
        }
    }
}

fn notable(run: Run, history: &mut History) -> Delays {
    let kept = std::mem::take(&mut history.notable).finish();
    let victims = run.outcome.findings.iter().filter_map(victim);
    let worst = kept.iter().map(|(task, _)| task).max_by_key(|task| task.wait()).map(|task| task.info.id);
    let explain = |task: Task, story: Option<Story>| {
        let Story { wait, involved } = story?;
        let delay = Delay::new(&task, &history.hidden.blame(&task, wait), &history.names);
        Some((task.info.id, Delayed { task, delay, involved }))
    };
    let mut delays: Delays = kept.into_iter().filter_map(|(task, story)| explain(task, story)).collect();

    let entries = history.head(usize::MAX).entries;
    let mut missing = Vec::new();
    for id in victims.chain(worst) {
        let is_it = |entry: &Entry| entry.as_task().is_some_and(|task| task.info.id == id);
        let found = entries.iter().position(is_it).and_then(|index| Some((index, entries[index].as_task()?)));
        match found {
            _ if delays.contains_key(&id) => {}
            Some((index, task)) => {
                delays.extend(explain(*task, Story::within(&entries[..index], task, true)))
            }
            None => missing.push(id),
        }
    }
    delays.extend(delays_by_repeating(run, missing));
    delays
}

struct Both(Tracer, Excerpts);

impl Observer for Both {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.0.observe(now, event, sites);
        self.1.observe(now, event, sites);
    }

    fn wants_steps(&self) -> bool {
        self.0.wants_steps()
    }

    fn is_done(&self) -> bool {
        self.0.is_done() && self.1.is_done()
    }
}

fn first_steps(Run { scenario, config, outcome }: Run) -> Steps {
    let mut config = config.clone();
    (config.progress, config.interrupt) = (None, None);
    match outcome.end {
        // The repeat must not go on where the user interrupted, nor run away all over again.
        End::Stopped => config.until = config.until.min(outcome.time + Time::from_nanos(1)),
        End::Limit => config.limits.operations = config.limits.operations.min(1_000_000),
        _ => {}
    }
    steps::tabulate(scenario, &config, Window::new(Time::ZERO, outcome.time, MAX_STEPS)).0
}
