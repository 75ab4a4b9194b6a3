//! Whether the model can print what the real runs printed.

use loopsim_core::{Config, End, Outcome};
use serde::Serialize;

use super::seeds::with_seed;
use crate::real::report::{Output, RealRun};
use crate::scenario::Scenario;

/// The search for a real output ends after this many seeds, or this many tasks and microtasks.
const MOST_SEEDS: u64 = 300;
const MOST_STEPS: u64 = 5_000_000;
/// How much of an endless drain's output must match, since its speed is not predicted.
const ENOUGH_LINES: usize = 100;

/// One output, and how many runs gave it.
#[derive(Debug, Serialize)]
pub struct Seen {
    #[serde(flatten)]
    pub output: Output,
    pub count: u64,
    /// The first seed on which the model gives it, if any does.
    pub seed: Option<u64>,
}

/// The distinct outputs of each side, the most frequent first.
#[derive(Debug, Default, Serialize)]
pub struct Order {
    pub agrees: bool,
    pub real: Vec<Seen>,
    pub model: Vec<Seen>,
}

fn tally(list: &mut Vec<Seen>, output: Output, seed: Option<u64>) {
    match list.iter_mut().find(|seen| seen.output == output) {
        Some(seen) => seen.count += 1,
        None => list.push(Seen { output, count: 1, seed }),
    }
}

fn common_start(a: &Output, b: &Output) -> usize {
    a.lines.iter().zip(&b.lines).take_while(|(a, b)| a == b).count()
}

/// A script that never ends is cut off at slightly different lines.
fn matches(real: &Output, model: &Output, end: End) -> bool {
    let (shorter, longer) =
        (real.lines.len().min(model.lines.len()), real.lines.len().max(model.lines.len()));
    let may_be_missing = match end {
        End::Starved if shorter >= ENOUGH_LINES => longer,
        End::Horizon if shorter > 0 => longer.div_ceil(10),
        _ => 0,
    };
    real.exit == model.exit && common_start(real, model) == shorter && longer - shorter <= may_be_missing
}

impl Order {
    /// `outcomes` are the model's runs from the configuration's seed on; more are made while a real output is missing.
    pub fn compare(scenario: &Scenario, config: &Config, outcomes: &[Outcome], real: &[RealRun]) -> Order {
        let mut order = Order::default();
        real.iter().for_each(|run| tally(&mut order.real, run.output.clone(), None));
        let mut steps: u64 = outcomes.iter().map(|outcome| order.add(outcome)).sum();
        for offset in outcomes.len() as u64..MOST_SEEDS {
            if order.agrees || steps > MOST_STEPS {
                break;
            }
            steps += order.add(&scenario.run(&with_seed(config, offset)));
        }
        for list in [&mut order.real, &mut order.model] {
            list.sort_by_key(|seen| std::cmp::Reverse(seen.count));
        }
        order
    }

    fn add(&mut self, outcome: &Outcome) -> u64 {
        let output = Output::of(outcome);
        for seen in self.real.iter_mut().filter(|seen| matches(&seen.output, &output, outcome.end)) {
            seen.seed.get_or_insert(outcome.seed);
        }
        tally(&mut self.model, output, Some(outcome.seed));
        self.agrees = self.real.iter().all(|seen| seen.seed.is_some());
        outcome.tasks + outcome.microtasks
    }

    /// The model's output that goes along with a real one for longest.
    pub fn nearest<'a>(&'a self, real: &'a Seen) -> &'a Seen {
        let likeness =
            |model: &&Seen| (model.output == real.output, common_start(&model.output, &real.output));
        self.model.iter().rev().max_by_key(likeness).unwrap_or(real)
    }

    pub(super) fn differs_only_in_numbers(&self) -> bool {
        let words = |seen: &Seen| {
            seen.output
                .lines
                .join("\n")
                .replace(|letter: char| letter.is_ascii_digit() || ".-".contains(letter), "")
        };
        let sorted = |seen: &Seen| {
            let mut lines = seen.output.lines.clone();
            lines.sort();
            lines
        };
        let is_noise = |real: &Seen| {
            let model = self.nearest(real);
            real.output.lines.len() == model.output.lines.len()
                && words(real) == words(model)
                && sorted(real) != sorted(model)
        };
        !self.agrees && self.real.iter().filter(|seen| seen.seed.is_none()).all(is_noise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting_to(last: usize) -> Output {
        Output { lines: (1..=last).map(|number| number.to_string()).collect(), exit: 0 }
    }

    #[test]
    fn only_a_run_that_was_cut_off_may_lack_its_last_lines() {
        assert!(!matches(&counting_to(19), &counting_to(20), End::Finished));
        assert!(matches(&counting_to(19), &counting_to(20), End::Horizon));
        assert!(!matches(&counting_to(15), &counting_to(20), End::Horizon));
        assert!(!matches(&counting_to(1), &counting_to(0), End::Horizon));
        assert!(!matches(&counting_to(3), &counting_to(2), End::Starved));
        assert!(matches(&counting_to(900), &counting_to(200), End::Starved));
    }

    #[test]
    fn the_exit_code_counts() {
        assert!(!matches(&Output { exit: 1, ..counting_to(2) }, &counting_to(2), End::Finished));
    }
}
