//! Every output that the host allows.
//!
//! The search runs the scenario, then runs it again for each other way that one of the host's choices
//! could have gone. A branch whose tasks start in an order already seen is equivalent, and is not searched further.

mod branches;
mod decision;
mod path;
mod race;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use branches::{Branch, DISPLAY_PHASES};
use loopsim_core::{Baseline, Config, End, Failure, Outcome, Replay, Source};
use path::Path;
pub use race::race;
use rayon::prelude::*;
use serde::Serialize;

use crate::scenario::Scenario;

/// Runs are made in batches of this many, so that the result does not depend on the number of threads.
const BATCH: usize = 32;

/// How far a search goes.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub runs: usize,
    /// Tasks and microtasks, over all runs.
    pub steps: u64,
    /// How many seeds measure how often each outcome comes.
    pub seeds: u64,
}

#[derive(Debug, Serialize)]
pub struct Exploration {
    /// False if there may be more outcomes, because of either of the next two.
    pub complete: bool,
    /// Whether the search stopped at a bound.
    pub hit_bound: bool,
    /// The choices of a real host that came up and that the search cannot make.
    pub left_out: Vec<String>,
    pub runs: usize,
    /// The distinct orders of tasks that they had.
    pub orders: usize,
    pub seeds: u64,
    /// The most frequent first.
    pub outcomes: Vec<Found>,
}

/// One thing that a user could see.
#[derive(Debug, Serialize)]
pub struct Found {
    pub lines: Vec<String>,
    /// Node's standard error.
    pub error_lines: Vec<String>,
    pub exit: i32,
    pub end: End,
    /// For `run --replay`.
    pub replay: String,
    /// The share of seeds that gave it.
    pub frequency: f64,
    /// What sets it apart from the first outcome.
    pub decision: Option<String>,
    /// Its failed checks, its error and the budgets that it broke.
    pub failures: Vec<Failure>,
}

type Key = ([Vec<String>; 2], i32, Vec<String>);

struct Witness {
    replay: Replay,
    outcome: Outcome,
    failures: Vec<Failure>,
    seeds: u64,
}

struct Search<'a> {
    scenario: &'a Scenario,
    config: &'a Config,
    judge: &'a (dyn Fn(&Outcome) -> Vec<Failure> + Sync),
    bounds: Bounds,
    waiting: VecDeque<Branch>,
    orders: BTreeSet<u64>,
    found: BTreeMap<Key, Witness>,
    left_out: BTreeSet<String>,
    runs: usize,
    steps: u64,
    /// Whether a branch was dropped for want of room.
    is_cut: bool,
    has_frames: bool,
}

/// Searches the host's choices; the script's own random numbers stay those of `config.seed`.
/// `judge` gives what is wrong with a run besides its own checks.
pub fn explore(
    scenario: &Scenario,
    config: &Config,
    bounds: Bounds,
    judge: &(dyn Fn(&Outcome) -> Vec<Failure> + Sync),
) -> Result<Exploration, Failure> {
    let (waiting, orders, found, left_out) = Default::default();
    let mut search = Search {
        scenario,
        config,
        judge,
        bounds,
        waiting,
        orders,
        found,
        left_out,
        runs: 0,
        steps: 0,
        is_cut: false,
        has_frames: false,
    };
    search.visit(&[Branch::root(Baseline::Typical)], false)?;
    // Seeds get at most half of the effort.
    let affordable = bounds.steps / 2 / search.steps.max(1);
    let seeded: Vec<_> =
        (1..=bounds.seeds.min(affordable).max(1)).map(|seed| Branch::root(Baseline::Seeded(seed))).collect();
    search.visit(&[Branch::root(Baseline::Fast), Branch::root(Baseline::Slow)], false)?;
    for batch in seeded.chunks(BATCH) {
        search.visit(batch, true)?;
    }
    while !search.waiting.is_empty() && search.room() > 0 {
        let batch: Vec<_> =
            search.waiting.drain(..search.waiting.len().min(BATCH).min(search.room())).collect();
        search.visit(&batch, false)?;
    }
    search.try_other_display_phases()?;
    Ok(search.conclude(seeded.len() as u64))
}

impl Search<'_> {
    fn is_interrupted(&self) -> bool {
        self.config.interrupt.as_ref().is_some_and(|flag| flag.load(std::sync::atomic::Ordering::Relaxed))
    }

    /// How many more runs the bounds allow.
    fn room(&self) -> usize {
        let by_steps =
            self.bounds.steps.saturating_sub(self.steps) / (self.steps / self.runs.max(1) as u64).max(1);
        if self.is_interrupted() {
            0
        } else {
            self.bounds.runs.saturating_sub(self.runs).min(by_steps as usize)
        }
    }

    fn visit(&mut self, batch: &[Branch], counts_as_seed: bool) -> Result<(), Failure> {
        let (scenario, config) = (self.scenario, self.config);
        let results: Vec<_> =
            batch.par_iter().map(|branch| Path::of(scenario, config, &branch.replay)).collect();
        if self.is_interrupted() {
            self.is_cut = true;
            return Ok(());
        }
        for (branch, (outcome, path)) in batch.iter().zip(results) {
            // What the machine did to one run is no outcome of the host, and may take as long in every other.
            if let Some(error) = outcome.error.as_ref().filter(|error| error.bad_input || error.unrepeatable)
            {
                return Err(error.clone());
            }
            (self.runs, self.steps) = (self.runs + 1, self.steps + outcome.tasks + outcome.microtasks);
            let is_new = self.orders.insert(path.fingerprint());
            let mut children = branches::after(branch, &path, is_new);
            let room = self.bounds.runs.saturating_sub(self.runs + self.waiting.len());
            self.waiting.extend(children.by_ref().take(room));
            self.is_cut |= children.next().is_some() || path.is_cut;
            self.has_frames |= path.starts.iter().any(|start| start.source == Source::Rendering);
            self.left_out.extend(path.left_out.iter().cloned());
            self.note(branch, outcome, counts_as_seed);
        }
        Ok(())
    }

    /// A profile may fix the display's phase, as `html` does. Then no token can name another, so if another gives a
    /// new order, the search has left out a choice.
    fn try_other_display_phases(&mut self) -> Result<(), Failure> {
        let setting = |name| self.config.profile.number(name);
        let is_fixed = setting("display_phase_spread_ms") == Some(0.0) && !self.config.ideal;
        let Some(hertz) = setting("refresh_hz").filter(|_| is_fixed && self.has_frames) else {
            return Ok(());
        };
        let (mut config, period) = (self.config.clone(), 1000.0 / hertz);
        for step in 1..DISPLAY_PHASES {
            let phase = period * f64::from(step) / f64::from(DISPLAY_PHASES);
            config.profile.set("display_phase_ms", &phase.to_string())?;
            let (_, path) = Path::of(self.scenario, &config, &Replay::new(Baseline::Typical));
            if !self.is_interrupted() && !self.orders.contains(&path.fingerprint()) {
                self.left_out.insert(format!(
                    "how long after a display tick the script starts. Add -p host.display_phase_spread_ms={} for that",
                    period.floor()
                ));
                break;
            }
        }
        Ok(())
    }

    fn note(&mut self, branch: &Branch, outcome: Outcome, counts_as_seed: bool) {
        let own: Vec<_> = outcome.failed_checks.iter().chain(&outcome.error).cloned().collect();
        let broken = (self.judge)(&outcome);
        // A message may hold a time, which differs in every run: a failure is known by its place.
        let places = own
            .iter()
            .map(|failure| format!("{:?}", (&failure.file, failure.line)))
            .chain(broken.iter().map(|_| "budget".to_owned()));
        let key = ([outcome.lines.clone(), outcome.error_lines.clone()], outcome.exit, places.collect());
        let witness = self.found.entry(key).or_insert_with(|| Witness {
            replay: branch.replay.clone(),
            outcome,
            failures: [own, broken].concat(),
            seeds: 0,
        });
        witness.seeds += u64::from(counts_as_seed);
    }

    fn conclude(self, seeds: u64) -> Exploration {
        let mut witnesses: Vec<_> = self.found.into_values().collect();
        witnesses.sort_by_key(|witness| std::cmp::Reverse(witness.seeds));
        let usual = witnesses
            .first()
            .filter(|_| witnesses.len() > 1)
            .map(|first| Path::of(self.scenario, self.config, &first.replay).1);
        let describe = |(rank, Witness { replay, outcome, failures, seeds: times }): (usize, Witness)| {
            let own = || Path::of(self.scenario, self.config, &replay).1;
            let decision = usual.as_ref().filter(|_| rank > 0).map(|usual| decision::between(usual, &own()));
            let Outcome { lines, error_lines, exit, end, .. } = outcome;
            Found {
                lines,
                error_lines,
                exit,
                end,
                replay: replay.to_string(),
                frequency: times as f64 / seeds as f64,
                decision,
                failures,
            }
        };
        let outcomes = witnesses.into_par_iter().enumerate().map(describe).collect();
        let hit_bound = self.is_cut || !self.waiting.is_empty();
        Exploration {
            complete: !hit_bound && self.left_out.is_empty(),
            hit_bound,
            left_out: self.left_out.into_iter().collect(),
            runs: self.runs,
            orders: self.orders.len(),
            seeds,
            outcomes,
        }
    }
}
