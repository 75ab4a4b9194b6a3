//! Which few of a sweep's many columns to print and chart.

use super::manifest::Manifest;
use crate::study::budget::{Measure, is_built_in};

/// The host's metrics that say most, first what a user would feel.
const TELLING: &[&str] = &[
    "request.latency.p99",
    "input.to_frame.p99",
    "input.delay.p99",
    "pool.wait.p99",
    "network.wait.p99",
    "frame.interval.p99",
    "timer.lateness.p99",
    "timer.drift.max",
    "task.delay.p99",
    "loop.utilization_ratio.mean",
    "task.duration.max",
];

/// What the user named with `--metric` or in a budget.
pub(super) fn chosen(manifest: &Manifest) -> Vec<Measure> {
    let mut chosen = Vec::new();
    for measure in manifest.metrics.iter().chain(manifest.budgets.iter().map(|budget| &budget.measure)) {
        if !chosen.contains(measure) {
            chosen.push(measure.clone());
        }
    }
    chosen
}

/// Of `metrics`, the means of those that the scenario recorded, then the most telling of the host's.
pub(crate) fn usual(metrics: &[&str]) -> Vec<Measure> {
    let recorded =
        metrics.iter().filter(|metric| !is_built_in(metric)).flat_map(|metric| Measure::new(metric, "mean"));
    let telling = TELLING.iter().flat_map(|name| name.parse::<Measure>());
    recorded.chain(telling.filter(|measure| metrics.contains(&measure.metric.as_str()))).collect()
}
