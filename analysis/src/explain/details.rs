//! What a run's files need beyond its history. Only this module simulates on their behalf.

use loopsim_core::{End, Time};

use super::culprits::{Culprits, Delays, delays_by_repeating, victim};
use super::entry::{Entry, Task};
use super::history::History;
use super::steps::{self, Steps, Window};
use super::wait::{Delay, Wait, wait_in};
use super::watch::Run;

/// How many steps the page's player has.
pub(crate) const MAX_STEPS: usize = 1000;

/// What was learnt by looking at a run again.
pub struct Details {
    /// The culprits of its findings.
    pub culprits: Culprits,
    /// Its worst tasks, and those that its findings name.
    pub(crate) notable: Delays,
    pub(crate) steps: Steps,
}

impl Details {
    /// Simulates the run again: once for its first steps, and once more if a notable wait was not kept.
    pub(crate) fn by_repeating(run: Run, history: &mut History) -> Details {
        let notable = notable(run, history);
        Details { culprits: Culprits::among(run.outcome, &notable), notable, steps: first_steps(run) }
    }
}

fn notable(run: Run, history: &mut History) -> Delays {
    let kept = std::mem::take(&mut history.notable).finish();
    let victims = run.outcome.findings.iter().filter_map(victim);
    let worst = kept.iter().map(|(task, _)| task).max_by_key(|task| task.wait()).map(|task| task.info.id);
    let explain = |task: Task, wait: Option<Wait>| {
        Some((task.info.id, (task, Delay::new(&task, &wait?, &history.names))))
    };
    let mut delays: Delays = kept.into_iter().filter_map(|(task, wait)| explain(task, wait)).collect();

    let entries = history.head(usize::MAX).entries;
    let mut missing = Vec::new();
    for id in victims.chain(worst) {
        let is_it = |entry: &Entry| entry.as_task().is_some_and(|task| task.info.id == id);
        let found = entries.iter().position(is_it).and_then(|index| Some((index, entries[index].as_task()?)));
        match found {
            _ if delays.contains_key(&id) => {}
            Some((index, task)) => delays.extend(explain(*task, wait_in(&entries[..index], task, true).0)),
            None => missing.push(id),
        }
    }
    delays.extend(delays_by_repeating(run, missing));
    delays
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
