//! Predicted against measured medians.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use loopsim_core::{Config, End, Event, Failure, Observer, Outcome, Sites, Time};
use serde::Serialize;

use super::seeds::{SEEDS, with_seed};
use crate::real::report::{Ending, RealRun};
use crate::scenario::Scenario;

/// The first words of the metrics that the engine takes itself.
const BUILT_IN: [&str; 10] = [
    "timer.",
    "task.",
    "microtask.",
    "frame.",
    "input.",
    "pool.",
    "network.",
    "request.",
    "loop.",
    "semaphore.",
];
/// A chart needs no more of one metric.
const MOST_SAMPLES: usize = 20_000;

/// By nearest rank, of values that are sorted.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    sorted[((share * sorted.len() as f64).ceil() as usize).max(1) - 1]
}

/// By nearest rank.
pub fn median(values: &[f64]) -> Option<f64> {
    Spread::of(values.to_vec()).map(|spread| spread.median)
}

/// The distance between the two, as a share of the measured value or of 1 ms, whichever is more.
pub fn error_ratio(predicted: f64, measured: f64) -> f64 {
    (predicted - measured).abs() / measured.abs().max(1.0)
}

/// How the median of a metric's samples varies from run to run. `low` and `high` are quartiles.
#[derive(Clone, Debug, Serialize)]
pub struct Spread {
    pub median: f64,
    pub low: f64,
    pub high: f64,
    /// Each run's median, sorted.
    pub runs: Vec<f64>,
}

impl Spread {
    pub fn of(mut runs: Vec<f64>) -> Option<Spread> {
        runs.sort_by(f64::total_cmp);
        runs.first()?;
        Some(Spread {
            median: quantile(&runs, 0.5),
            low: quantile(&runs, 0.25),
            high: quantile(&runs, 0.75),
            runs,
        })
    }

    /// Of the runs that have the metric `name`.
    pub fn measured(real: &[RealRun], name: &str) -> Option<Spread> {
        Spread::of(real.iter().filter_map(|run| median(run.samples.get(name)?)).collect())
    }

    pub fn predicted(outcomes: &[Outcome], name: &str) -> Option<Spread> {
        Spread::of(outcomes.iter().filter_map(|outcome| Some(outcome.metrics.get(name)?.p50)).collect())
    }

    fn covers(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// One metric on both sides. A side that lacks it disagrees.
#[derive(Debug, Serialize)]
pub struct Metric {
    pub name: String,
    pub model: Option<Spread>,
    pub real: Option<Spread>,
    pub error_ratio: Option<f64>,
    /// The distance between the real runs' quartiles, by the measure of the error.
    pub spread_ratio: Option<f64>,
    pub agrees: bool,
    /// The model's samples and the real ones, of all runs.
    #[serde(skip)]
    pub(super) samples: [Vec<f64>; 2],
}

impl Metric {
    fn judge(name: &str, model: Option<Spread>, real: Option<Spread>, tolerance: f64) -> Metric {
        let both = model.as_ref().zip(real.as_ref());
        let error_ratio = both.map(|(model, real)| error_ratio(model.median, real.median));
        let within_noise =
            both.is_some_and(|(model, real)| real.covers(model.median) || model.covers(real.median));
        Metric {
            name: name.to_owned(),
            agrees: within_noise || error_ratio.is_some_and(|error| error <= tolerance),
            spread_ratio: real.as_ref().map(|real| (real.high - real.low) / real.median.abs().max(1.0)),
            error_ratio,
            model,
            real,
            samples: Default::default(),
        }
    }
}

fn is_recorded(name: &str) -> bool {
    !BUILT_IN.iter().any(|start| name.starts_with(start))
}

pub(super) fn records_any(outcome: &Outcome) -> bool {
    outcome.metrics.keys().any(|name| is_recorded(name))
}

#[derive(Default)]
struct Samples(BTreeMap<String, Vec<f64>>);

impl Observer for Samples {
    fn observe(&mut self, _: Time, event: &Event, _: &Sites) {
        let Event::Sample { metric, value, .. } = *event else { return };
        match self.0.get_mut(metric) {
            Some(values) if values.len() < MOST_SAMPLES => values.push(value),
            Some(_) => {}
            None => drop(self.0.insert(metric.to_owned(), vec![value])),
        }
    }
}

/// The model's runs on its first seeds.
pub(super) struct Predictions {
    pub outcomes: Vec<Outcome>,
    samples: Samples,
}

impl Predictions {
    /// Fails if the model cannot run the script, so that a real run would have nothing to be held against.
    pub fn make(scenario: &Scenario, config: &Config) -> Result<Predictions, Failure> {
        let samples = Rc::new(RefCell::new(Samples::default()));
        let mut outcomes: Vec<Outcome> = Vec::new();
        // Starving takes long, and comes out the same on every seed.
        while (outcomes.len() as u64) < SEEDS
            && outcomes.first().is_none_or(|first| first.end != End::Starved)
        {
            let outcome = scenario.run_observed(&with_seed(config, outcomes.len() as u64), samples.clone());
            match outcome.error {
                Some(error) if error.bad_input || outcome.end == End::Limit => return Err(error),
                _ => outcomes.push(outcome),
            }
        }
        Ok(Predictions { outcomes, samples: samples.take() })
    }

    /// Every metric of the real runs, and every one that the script recorded in the model.
    pub fn compare(&self, real: &[RealRun], tolerance: f64) -> Vec<Metric> {
        let are_lost = real.iter().all(|run| run.ending == Ending::Killed);
        let modelled = self.outcomes.iter().flat_map(|outcome| outcome.metrics.keys());
        let modelled: BTreeSet<&String> = modelled.filter(|_| !are_lost).collect();
        let measured = real.iter().flat_map(|run| run.samples.keys());
        let names: BTreeSet<&String> = (measured.filter(|name| is_recorded(name) || modelled.contains(name)))
            .chain(modelled.iter().copied().filter(|name| is_recorded(name)))
            .collect();
        let compare = |name: &String| {
            let measured = real.iter().filter_map(|run| run.samples.get(name)).flatten().copied().collect();
            Metric {
                samples: [self.samples.0.get(name).cloned().unwrap_or_default(), measured],
                ..Metric::judge(
                    name,
                    Spread::predicted(&self.outcomes, name),
                    Spread::measured(real, name),
                    tolerance,
                )
            }
        };
        names.into_iter().map(compare).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees(model: &[f64], real: &[f64]) -> bool {
        Metric::judge("m", Spread::of(model.to_vec()), Spread::of(real.to_vec()), 0.1).agrees
    }

    #[test]
    fn a_metric_agrees_within_the_tolerance_or_the_noise() {
        assert!(agrees(&[109.0], &[100.0]));
        assert!(!agrees(&[111.0], &[100.0]));
        assert!(agrees(&[0.25], &[0.2]), "errors below 1 ms count against 1 ms");
        assert!(agrees(&[130.0], &[90.0, 95.0, 100.0, 140.0, 150.0]));
        assert!(!agrees(&[130.0], &[90.0, 95.0, 100.0, 105.0, 150.0]), "one slow run is no excuse");
        assert!(!agrees(&[], &[100.0]) && !agrees(&[100.0], &[]));
    }
}
