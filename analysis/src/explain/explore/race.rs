//! A brief search, by which `run` tells that a short script's output is one of several.

use std::collections::{BTreeSet, VecDeque};

use loopsim_core::{Baseline, Config, End, Finding, Outcome};

use super::branches::{self, Branch};
use super::decision;
use super::path::Path;
use crate::explain::watch::{Run, is_interrupted};
use crate::scenario::Scenario;

/// A script is short if it has no more tasks and microtasks than this, and no callback of more operations.
const MOST_STEPS: u64 = 200;
const MOST_OPERATIONS: u64 = 100_000;
const MOST_HEAP_MB: u64 = 16;
const RUNS: usize = 24;

/// The finding `race`, if another way for the host's choices to go makes `run` print something else.
pub fn race(run: Run) -> Option<Finding> {
    let Run { scenario, config, outcome } = run;
    let is_short = outcome.tasks > 1 && outcome.tasks + outcome.microtasks <= MOST_STEPS;
    if !is_short || output(outcome).next().is_none() || !run.can_be_repeated() {
        return None;
    }
    let mut config = config.clone();
    config.progress = None;
    config.limits.operations = config.limits.operations.min(MOST_OPERATIONS);
    config.limits.heap_mb = config.limits.heap_mb.min(MOST_HEAP_MB);
    let runs = search(scenario, &config)?;
    let (timed, own) = (lines_with_times(&runs), &runs[0]);
    let lines_of = |(outcome, _): &(Outcome, Path)| output(outcome).cloned().collect::<BTreeSet<_>>();
    let in_every_run = runs.iter().map(lines_of).reduce(|common, lines| &common & &lines).unwrap_or_default();
    let shown = |outcome| -> Vec<String> {
        let form = |line: &String| {
            Some(without_numbers(line)).filter(|form| timed.contains(form) && !in_every_run.contains(line))
        };
        output(outcome).map(|line| form(line).unwrap_or_else(|| line.clone())).collect()
    };
    let Some((_, other)) = runs.iter().find(|(other, _)| shown(other) != shown(&own.0)) else {
        let choice = own.1.left_out.first()?;
        let message =
            format!("the output may differ from run to run: it is open {choice}. See `loopsim explore`");
        return Some(Finding::new("race", message, None, None));
    };
    let message = format!(
        "this output is one of several that the host allows. In another, {}. `loopsim explore {}` lists them all",
        decision::between(&own.1, other),
        scenario.argument()
    );
    let site = decision::parting(&own.1, other).0.map(|start| &own.1.sites[start.site]);
    let (file, line) = site.and_then(|site| Some((site.file.clone(), site.line?))).unzip();
    Some(Finding::new("race", message, file, line))
}

/// The user's own run comes first. `None` if the script proves not to be short.
fn search(scenario: &Scenario, config: &Config) -> Option<Vec<(Outcome, Path)>> {
    let mut own = Branch::root(Baseline::Seeded(config.seed));
    own.replay = config.replay.clone().unwrap_or(own.replay);
    let mut waiting = VecDeque::from([own]);
    let (mut runs, mut orders) = (Vec::new(), BTreeSet::new());
    while let Some(branch) = waiting.pop_front().filter(|_| runs.len() < RUNS) {
        let (outcome, path) = Path::of(scenario, config, &branch.replay);
        if outcome.end == End::Limit || is_interrupted(config) {
            return None;
        }
        if runs.is_empty() && !path.choices.is_empty() {
            waiting.extend([Baseline::Fast, Baseline::Slow].map(Branch::root));
        }
        // Other words are a race whatever the clock showed, so the search can end.
        let words = |outcome| output(outcome).map(|line| without_numbers(line));
        if runs.first().is_some_and(|(own, _): &(Outcome, Path)| words(own).ne(words(&outcome))) {
            runs.truncate(1);
            runs.push((outcome, path));
            break;
        }
        let is_new = orders.insert(path.order_of_tasks());
        waiting.extend(branches::after(&branch, &path, is_new).take(RUNS));
        runs.push((outcome, path));
    }
    Some(runs)
}

/// A line that differs between runs with the same order of tasks shows the clock, which is no race.
fn lines_with_times(runs: &[(Outcome, Path)]) -> BTreeSet<String> {
    let differences = runs.iter().flat_map(|(outcome, path)| {
        let twin = runs.iter().find(|(_, other)| other.order_of_tasks() == path.order_of_tasks());
        twin.into_iter().flat_map(|(twin, _)| output(twin).zip(output(outcome)))
    });
    differences.filter(|(one, other)| one != other).map(|(line, _)| without_numbers(line)).collect()
}

fn output(outcome: &Outcome) -> impl Iterator<Item = &String> {
    outcome.lines.iter().chain(&outcome.error_lines)
}

fn without_numbers(line: &str) -> String {
    line.replace(|letter: char| letter.is_ascii_digit() || letter == '.' || letter == '-', "")
}
