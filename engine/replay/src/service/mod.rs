//! Replays a captured service on a Node host.

mod capacity;
mod demand;
mod measured;
mod play;
mod recording;
mod traffic;
mod what_if;

use std::sync::Arc;

use loopsim_core::{Config, End, Finding, Outcome, Simulation};

pub use capacity::{Bottleneck, Capacity, SENSITIVE_LOAD, capacity};
pub use demand::Demand;
pub use recording::{
    Action, Arrival, Clients, Limiter, Recording, Role, Step, Subject, Tree, WAKE_MS, Wait, coldness,
};
use what_if::{Load, WhatIf};

use crate::band::{CAPACITY, LATENCY, band, band_names};

/// The finding that `predict` adds.
pub const NEAR_CAPACITY: &str = "near-capacity";

/// Plays `recording` with the parameters of `config`, which is that of `simulation`.
pub fn play(recording: &Arc<Recording>, config: &Config, simulation: Simulation) -> Outcome {
    let mut outcome = simulation.run(|_| Ok(traffic::program(recording, WhatIf::new(recording, config)?)));
    // A real handler's latency is whole, whatever goes on after its answer.
    outcome.findings.retain(|finding| finding.kind != "early-return");
    outcome
}

/// The requests per second that `config` sends, unless its clients decide that.
pub fn offered_rate(recording: &Recording, config: &Config) -> Option<f64> {
    match WhatIf::new(recording, config).ok()?.load {
        Load::Rate(rate) => Some(rate),
        Load::Recorded => Some(recording.rate()),
        Load::Clients(_) | Load::Saturation(_) => None,
    }
}

/// As `play`, and says how far the result can be trusted, which takes three more replays.
pub fn predict(recording: &Arc<Recording>, config: &Config, simulation: Simulation) -> Outcome {
    let mut outcome = play(recording, config, simulation);
    if outcome.end != End::Horizon {
        return outcome;
    }
    for (name, config) in band_names(LATENCY).into_iter().flatten().zip(band(config)) {
        let end =
            (recording.requests() > 0).then(|| play(recording, &config, Simulation::new(config.clone())));
        let whole = end.filter(|end| end.end == End::Horizon).and_then(|mut end| end.metrics.remove(LATENCY));
        outcome.metrics.extend(whole.map(|latency| (name, latency)));
    }
    if let Some((most, served)) = capacity::saturate(recording, config) {
        let ends = band_names(CAPACITY).into_iter().flatten().zip([most.low, most.high]);
        for (name, rate) in ends.chain([(CAPACITY.to_owned(), most.rate)]) {
            // One sample, so each statistic is that sample.
            let mut one = served;
            [one.mean, one.min, one.p50, one.p90, one.p95, one.p99, one.p999, one.max, one.last] = [rate; 9];
            outcome.metrics.insert(name, one);
        }
        let near = offered_rate(recording, config).and_then(|rate| most.warning(recording, rate));
        outcome.findings.extend(near.map(|words| Finding::new(NEAR_CAPACITY, words, None, None)));
    }
    outcome
}
