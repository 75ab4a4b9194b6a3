//! Adjusts settings until the model's metrics match measured ones.

use loopsim_core::{Config, Failure, Outcome};

use crate::real::verify::Spread;
use crate::scenario::Scenario;

const SEEDS: u64 = 3;
const NEWTON_STEPS: usize = 3;
const LINEAR_PASSES: usize = 30;
/// The share by which a setting is nudged to learn its effects.
const NUDGE: f64 = 0.25;
const SMALLEST_NUDGE: f64 = 1e-4;

/// A setting, and the measured median of the metric of its name.
pub(super) struct Knob {
    pub name: &'static str,
    pub value: f64,
    pub target: f64,
}

impl Knob {
    fn allowed(&self, value: f64) -> f64 {
        // This one's metric flattens out at both ends, where noise would carry it far away.
        if self.name == "cold_after_ms" { value.clamp(2.0, 14.0) } else { value.max(0.0) }
    }
}

/// To three significant digits, which is more than a probe can tell.
pub(super) fn rounded(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

/// The model's metric of each knob, with the knobs at `values`.
fn predict(
    scenario: &Scenario,
    config: &Config,
    knobs: &[Knob],
    values: &[f64],
    seeds: u64,
) -> Result<Vec<f64>, Failure> {
    let mut config = config.clone();
    knobs
        .iter()
        .zip(values)
        .try_for_each(|(knob, value)| config.profile.set(knob.name, &value.to_string()))?;
    let run = |seed| {
        config.seed = seed;
        scenario.run(&config)
    };
    let outcomes: Vec<Outcome> = (1..=seeds).map(run).collect();
    let missing =
        || outcomes[0].error.clone().unwrap_or_else(|| Failure::new("a probe lacks a result in the model"));
    knobs
        .iter()
        .map(|knob| Spread::predicted(&outcomes, knob.name).map(|spread| spread.median).ok_or_else(missing))
        .collect()
}

/// Turns each knob until its metric meets its target. Settings bear on each other's metrics, so this is Newton's method.
pub(super) fn solve(scenario: &Scenario, config: &Config, knobs: &mut [Knob]) -> Result<(), Failure> {
    for _ in 0..NEWTON_STEPS {
        let values: Vec<f64> = knobs.iter().map(|knob| knob.value).collect();
        let base = predict(scenario, config, knobs, &values, 1)?;
        let effects_of = |turned: usize| -> Result<Vec<f64>, Failure> {
            let (mut nudged, nudge) = (values.clone(), (values[turned] * NUDGE).max(SMALLEST_NUDGE));
            nudged[turned] += nudge;
            let metrics = predict(scenario, config, knobs, &nudged, 1)?;
            Ok(metrics.iter().zip(&base).map(|(after, before)| (after - before) / nudge).collect())
        };
        let effects = (0..knobs.len()).map(effects_of).collect::<Result<Vec<_>, _>>()?;
        let metrics = predict(scenario, config, knobs, &values, SEEDS)?;
        solve_linear(knobs, metrics, &effects);
    }
    Ok(())
}

/// Gauss and Seidel's method, which can keep each value within its bounds.
fn solve_linear(knobs: &mut [Knob], mut metrics: Vec<f64>, effects: &[Vec<f64>]) {
    for at in (0..LINEAR_PASSES).flat_map(|_| 0..effects.len()) {
        let knob = &mut knobs[at];
        let wanted = knob.value + (knob.target - metrics[at]) / effects[at][at];
        if wanted.is_finite() {
            let step = knob.allowed(wanted) - knob.value;
            knob.value = knob.allowed(wanted);
            metrics.iter_mut().zip(&effects[at]).for_each(|(metric, effect)| *metric += step * effect);
        }
    }
}
