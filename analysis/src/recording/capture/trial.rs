//! Replays a capture unchanged, for the warnings that this gives cause for.

use std::collections::BTreeMap;
use std::sync::Arc;

use loopsim_core::{Config, Simulation, Summary, Value};
use loopsim_replay::Recording;

use crate::recording::recorded::{Captured, Warning};

/// Shares of the capacity.
const OVERLOADED: f64 = 0.9;
const LIGHTLY_LOADED: f64 = 0.1;
/// The unchanged replay must give these figures within this factor, and so much more.
const MISMATCH: f64 = 1.3;
/// A loop that waits this share of its work for a core has company.
const CROWDED: f64 = 0.15;
const CHECKED: [(&str, &str, f64); 3] = [
    ("request.latency", "p50", 0.5),
    ("request.latency", "p90", 1.0),
    ("request.throughput_rate", "mean", 1.0),
];

pub(super) fn warnings(
    recording: &Arc<Recording>,
    captured: &Captured,
    metrics: &BTreeMap<String, Summary>,
    mut config: Config,
) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let Some(capacity) = loopsim_replay::capacity(recording, &config) else { return Vec::new() };
    let load = recording.rate() / capacity.rate;
    let mut warn = |kind, message| warnings.push(Warning { kind, message });
    if load > OVERLOADED && recording.clients.is_none() {
        warn(
            "overloaded",
            format!(
                "the service was overloaded during the capture, at {:.0}% of its capacity. A busy loop hides how long its waits were, so capture at about half of the capacity",
                100.0 * load
            ),
        );
    }
    if load < LIGHTLY_LOADED {
        warn(
            "light-load",
            format!(
                "the load during the capture was too light, at {:.1}% of the capacity. Callbacks cost less under load, so the real capacity is probably higher. Capture at about {:.0} requests a second",
                100.0 * load,
                capacity.rate / 2.0
            ),
        );
    }
    // The recorded figures include the recorder's own time, which the costs do not.
    let busy =
        metrics.get("loop.utilization_ratio").map_or(0.0, |busy| busy.mean * f64::from(recording.instances));
    let overhead = captured.overhead_ms.unwrap_or(0.0) * recording.rate() / 1000.0 / busy.max(0.001);
    config.params.insert("cost".to_owned(), Value::Number(1.0 + overhead.min(1.0)));
    let replayed = loopsim_replay::play(recording, &config, Simulation::new(config.clone())).metrics;
    let differences = CHECKED.iter().filter_map(|&(metric, stat, floor)| {
        let [real, played] = [metrics, &replayed].map(|metrics| metrics.get(metric)?.stat(stat));
        let (real, played) = real.zip(played)?;
        (real.max(played) > MISMATCH * real.min(played) + floor)
            .then(|| format!("{metric}.{stat} was {real:.1} and is replayed as {played:.1}"))
    });
    let differences = differences.collect::<Vec<_>>().join("; ");
    if !differences.is_empty() {
        let cause = match captured.core_wait_ratio > CROWDED {
            true => format!(
                "The loop waited for a core {:.0}% as long as it worked, so other programs probably took the cores, which a replay has to itself",
                100.0 * captured.core_wait_ratio
            ),
            false => "The program may wait for something that was not recognised".to_owned(),
        };
        warn(
            "mismatch",
            format!("the unchanged replay does not match the recording: {differences}. {cause}"),
        );
    }
    warnings
}
