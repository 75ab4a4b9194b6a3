//! Adjusts settings until the model's metrics match measured ones.

use std::collections::BTreeMap;

use loopsim_core::{Config, Failure, Outcome};

use crate::scenario::Scenario;
use crate::verify::Spread;

type Values = BTreeMap<&'static str, f64>;

const SEEDS: u64 = 3;
/// Settings bear on each other's metrics, so all are visited several times.
const PASSES: usize = 5;
/// The share by which a setting is nudged to learn its effect.
const NUDGE: f64 = 0.25;
const SMALLEST_NUDGE: f64 = 1e-4;
/// Its metric flattens out at both ends, where noise would carry it far away.
const COLD_AFTER: (&str, f64, f64) = ("cold_after_ms", 2.0, 14.0);

/// To three significant digits, which is more than a probe can tell.
pub(super) fn rounded(value: f64) -> f64 {
    format!("{:.2e}", value.max(0.0)).parse().unwrap_or(value)
}

fn predict(scenario: &Scenario, config: &mut Config, name: &str, value: f64) -> Result<f64, Failure> {
    config.profile.set(name, &value.to_string())?;
    let outcomes: Vec<Outcome> = (1..=SEEDS)
        .map(|seed| {
            config.seed = seed;
            scenario.run(config)
        })
        .collect();
    let missing =
        || outcomes[0].error.clone().unwrap_or_else(|| Failure::new(format!("no probe result for {name}")));
    Spread::predicted(&outcomes, name).map(|spread| spread.median).ok_or_else(missing)
}

/// The value of each setting at which the metric of its name meets its target, by the secant method.
pub(super) fn solve(scenario: &Scenario, config: &Config, targets: &Values) -> Result<Values, Failure> {
    let mut config = config.clone();
    config.detail = false;
    let settings = config.profile.settings().into_iter().filter(|setting| targets.contains_key(setting.name));
    let mut values: Vec<(&str, f64, Option<f64>)> =
        settings.map(|setting| (setting.name, setting.value.as_number().unwrap_or_default(), None)).collect();
    for _ in 0..PASSES {
        for (name, value, known_slope) in &mut values {
            let metric = predict(scenario, &mut config, name, *value)?;
            let slope = match *known_slope {
                Some(slope) if *name != COLD_AFTER.0 => slope,
                _ => {
                    let nudge = (*value * NUDGE).max(SMALLEST_NUDGE);
                    *known_slope
                        .insert((predict(scenario, &mut config, name, *value + nudge)? - metric) / nudge)
                }
            };
            let (least, most) =
                if *name == COLD_AFTER.0 { (COLD_AFTER.1, COLD_AFTER.2) } else { (0.0, f64::MAX) };
            let step = (targets[name] - metric) / slope;
            if step.is_finite() {
                *value = (*value + step).clamp(least, most);
            }
            config.profile.set(name, &value.to_string())?;
        }
    }
    Ok(values.into_iter().map(|(name, value, _)| (name, value)).collect())
}
