//! The many small replays behind a forecast.

use std::sync::Arc;

use loopsim_core::{Config, End, Simulation, Summary, Time, Value};
use loopsim_replay::{Action, Demand, Recording, Role, SENSITIVE_LOAD, Subject, band, capacity, play};
use rayon::prelude::*;

use super::figures::{Capacity, Fix, Fixes, Loaded};
use crate::explain::forecast::table::Band;

/// Shares of the capacity: the points of the curve, and where fixes are compared unless the run's own load suits.
const CURVE: [f64; 8] = [0.1, 0.25, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const REFERENCE_LOAD: f64 = 0.7;
/// Each replay has about this many requests, at least and at most, and lasts no longer than this.
const REQUESTS: [f64; 2] = [10_000.0, 20_000.0];
const LONGEST_MS: f64 = 600_000.0;
/// So many of the costliest routes, and of the background, are tried.
const MOST_TRIED: usize = 12;
/// Work that holds the loop for three times this is also tried in pieces of this length.
const PIECE_MS: f64 = 5.0;

pub(super) fn capacity_with_band(recording: &Arc<Recording>, config: &Config) -> Option<Capacity> {
    let most = capacity(recording, config)?;
    let (bottleneck, words) = (most.bottleneck.name(), most.bottleneck.words(recording));
    Some(Capacity { rate: most.rate, bottleneck, low: most.low, high: most.high, words })
}

/// The p50 and the p99 under Poisson arrivals.
fn latency(recording: &Arc<Recording>, config: &Config, rate: f64, most: &Capacity) -> Option<[Band; 2]> {
    let mut config = config.clone();
    config.params.remove("clients");
    config.params.insert("rate".to_owned(), Value::Number(rate));
    let [least, longest] = REQUESTS.map(|requests| (1000.0 * requests / rate).min(LONGEST_MS));
    (config.until, config.warmup) = (Time::from_ms(recording.span.clamp(least, longest)), Time::ZERO);
    (config.detail, config.progress, config.replay) = (false, None, None);
    let run = |config: &Config| {
        let mut outcome = play(recording, config, Simulation::new(config.clone()));
        outcome.metrics.remove("request.latency").filter(|_| outcome.end == End::Horizon)
    };
    let [cheap, dear] = band(&config);
    let (value, low, high) = (run(&config)?, run(&cheap)?, (rate < most.low).then(|| run(&dear)).flatten());
    Some(
        [|all: Summary| all.p50, |all: Summary| all.p99]
            .map(|stat: fn(Summary) -> f64| Band::new(stat(value), stat(low), high.map(stat))),
    )
}

pub(super) fn curve(recording: &Arc<Recording>, config: &Config, most: &Capacity) -> Vec<Loaded> {
    let point = |share: f64| {
        let [p50, p99] = latency(recording, config, share * most.rate, most)?;
        Some(Loaded { rate: share * most.rate, p50, p99 })
    };
    CURVE.into_par_iter().filter_map(point).collect()
}

/// `offered` is the run's own rate, if it has one.
pub(super) fn fixes(
    recording: &Arc<Recording>,
    config: &Config,
    most: &Capacity,
    offered: Option<f64>,
) -> Option<Fixes> {
    let rate = offered
        .filter(|rate| *rate > 0.0 && *rate <= SENSITIVE_LOAD * most.rate)
        .unwrap_or(REFERENCE_LOAD * most.rate);
    let judge = |change: String, param: String, config: &Config, most: &Capacity| {
        let [_, p99] = latency(recording, config, rate, most)?;
        Some(Fix { change, param, p99, capacity: Band::new(most.rate, most.low, Some(most.high)) })
    };
    let unchanged = judge("nothing".to_owned(), String::new(), config, most)?;
    let changes = candidates(recording, config).into_par_iter().filter_map(|(change, name, value)| {
        let mut config = config.clone();
        match name.strip_prefix("host.") {
            Some(setting) => config.profile.set(setting, &value.to_string()).ok()?,
            None => _ = config.params.insert(name.clone(), Value::Number(value)),
        }
        judge(change, format!("{name}={value}"), &config, &capacity_with_band(recording, &config)?)
    });
    let mut changes: Vec<_> = changes.collect();
    changes.sort_by(|a, b| (a.p99.value / a.capacity.value).total_cmp(&(b.p99.value / b.capacity.value)));
    Some(Fixes { rate, unchanged, changes })
}

/// Each change in words, with the parameter and the value that make it.
fn candidates(recording: &Recording, config: &Config) -> Vec<(String, String, f64)> {
    let defaults = recording.parameters().into_iter().filter_map(|one| Some((one.name, one.default?)));
    let settings = config.profile.settings().into_iter().map(|one| (format!("host.{}", one.name), one.value));
    let values: std::collections::BTreeMap<_, _> =
        defaults.chain(settings).chain(config.params.clone()).collect();
    let value = |name: &str| values.get(name).and_then(Value::as_number).unwrap_or(0.0);
    let scaled = |change: String, name: String, factor: f64| (change, name.clone(), value(&name) * factor);
    let (routes, background): (Vec<_>, Vec<_>) =
        recording.subjects.iter().partition(|subject| subject.role == Role::Route);
    let is_felt = |subject: &&Subject| {
        let cost = Demand::of(recording, subject).on_cores;
        cost >= 1.0 || cost * subject.trees.len() as f64 >= recording.span / 200.0
    };
    let mut all = Vec::new();
    for subject in
        routes.iter().copied().take(MOST_TRIED).chain(background.into_iter().filter(is_felt).take(MOST_TRIED))
    {
        let label = &subject.label;
        all.push(scaled(format!("halve the cost of {label}"), format!("cost[{label}]"), 0.5));
        if matches!(subject.role, Role::Timer { .. }) {
            all.push(scaled(format!("run {label} half as often"), format!("period[{label}]"), 2.0));
        }
        let longest =
            |tree: &loopsim_replay::Tree| tree.steps.iter().map(|step| step.work()).fold(0.0, f64::max);
        if 2 * subject.trees.iter().filter(|tree| longest(tree) > 3.0 * PIECE_MS).count()
            > subject.trees.len()
        {
            all.push((
                format!("split {label} into pieces of {PIECE_MS} ms"),
                format!("split[{label}]"),
                PIECE_MS,
            ));
        }
    }
    for label in recording.limiters.iter().map(|limiter| &limiter.label) {
        all.push(scaled(format!("double the limiter {label}"), format!("limit[{label}]"), 2.0));
    }
    let mut actions = recording
        .subjects
        .iter()
        .flat_map(|subject| &subject.trees)
        .flat_map(|tree| &tree.steps)
        .flat_map(|step| &step.actions);
    if actions.any(|action| matches!(action, Action::Start { after, .. } if after.uses_pool())) {
        all.push(scaled("double the thread pool".to_owned(), "host.pool_size".to_owned(), 2.0));
    }
    all.push((
        "add a process on the same cores".to_owned(),
        "instances".to_owned(),
        value("instances") + 1.0,
    ));
    all
}
