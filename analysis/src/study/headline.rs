//! Which few of a study's many figures to print and chart.

use crate::study::measure::{Measure, is_built_in};

/// The figures that starvation cannot hide from.
const LEADING: [&str; 2] = ["loop.lag.p99", "timer.beat_delay.p99"];

/// What is asked of a captured service.
const OF_A_SERVICE: [&str; 3] = ["request.latency.p50", "request.latency.p99", "request.capacity_rate.mean"];

/// And of a recorded page.
const OF_A_PAGE: [&str; 4] =
    ["interaction.inp.max", "interaction.latency.mean", "loop.blocking_time.max", "frame.dropped_count.max"];

/// The host's metrics that say most, first what a user would feel. Stored sweeps with `--precision` depend on
/// the order.
const TELLING: &[&str] = &[
    "interaction.inp.max",
    "request.latency.p99",
    "input.to_frame.p99",
    "input.delay.p99",
    "pool.wait.p99",
    "network.wait.p99",
    "frame.interval.p99",
    "timer.beat_delay.p99",
    "timer.lateness.p99",
    "timer.drift.max",
    "task.delay.p99",
    "loop.utilization_ratio.mean",
    "task.duration.max",
];

/// Of `metrics`, the leading ones, the means of those that the scenario recorded, and the most telling of the host's.
pub(crate) fn usual(metrics: &[&str]) -> Vec<Measure> {
    if metrics.contains(&loopsim_replay::CAPACITY) {
        return among(&OF_A_SERVICE, metrics).collect();
    }
    if metrics.contains(&loopsim_replay::INP) {
        return among(&OF_A_PAGE, metrics).collect();
    }
    let others = among(TELLING, metrics).filter(|measure| !is_leading(measure));
    among(&LEADING, metrics).chain(recorded(metrics)).chain(others).collect()
}

pub(crate) fn is_leading(measure: &Measure) -> bool {
    LEADING.contains(&measure.to_string().as_str())
}

/// The one of `metrics` whose precision matters, when the user names none.
pub(crate) fn most_telling(metrics: &[&str]) -> Option<Measure> {
    recorded(metrics).chain(among(TELLING, metrics)).next()
}

fn recorded(metrics: &[&str]) -> impl Iterator<Item = Measure> {
    metrics.iter().filter(|metric| !is_built_in(metric)).flat_map(|metric| Measure::new(metric, "mean"))
}

/// Those of `names` whose metric is one of `metrics`.
fn among(names: &[&str], metrics: &[&str]) -> impl Iterator<Item = Measure> {
    let named = names.iter().flat_map(|name| name.parse::<Measure>());
    named.filter(|measure| metrics.contains(&measure.metric.as_str()))
}
