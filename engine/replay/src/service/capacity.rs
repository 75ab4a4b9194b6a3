//! The most requests per second that a recording's program can answer, and what stops it there.

use std::sync::Arc;

use loopsim_core::{Config, End, Simulation, Summary, Time};

use super::demand::Demand;
use super::recording::{Recording, Role};
use super::traffic;
use super::what_if::{Load, WhatIf};

/// Above this share of the capacity, a small error in the costs makes a large one in the latency.
pub const SENSITIVE_LOAD: f64 = 0.75;
/// How many requests the saturated replay measures, at least and about at most.
const REQUESTS: [f64; 2] = [2_000.0, 50_000.0];
/// The background's timers tick throughout, however rare the answers are.
const LONGEST_MS: f64 = 3_600_000.0;
/// A program with no measurable cost still has a capacity.
const LEAST_DEMAND_MS: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bottleneck {
    Loop,
    Pool,
    Cores,
    Limiter(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// Requests per second.
    pub rate: f64,
    /// The same with all costs at the high and at the low end of their uncertainty.
    pub low: f64,
    pub high: f64,
    pub bottleneck: Bottleneck,
}

#[derive(Clone, Copy)]
struct Bound {
    rate: f64,
    bottleneck: Bottleneck,
}

impl Bottleneck {
    pub fn name(self) -> &'static str {
        match self {
            Bottleneck::Loop => "loop",
            Bottleneck::Pool => "pool",
            Bottleneck::Cores => "cores",
            Bottleneck::Limiter(_) => "limiter",
        }
    }

    pub fn words(self, recording: &Recording) -> String {
        match self {
            Bottleneck::Loop => "the event loop".to_owned(),
            Bottleneck::Pool => "the thread pool".to_owned(),
            Bottleneck::Cores => "the processor's cores".to_owned(),
            Bottleneck::Limiter(index) => format!("the limiter `{}`", recording.limiters[index].label),
        }
    }
}

/// The rate at which the first resource would be busy all the time, with the mean request's demand.
fn bound(recording: &Recording, config: &Config, what_if: &WhatIf) -> (Bound, Demand) {
    let [slowdown, cores, pool_size] =
        ["cpu_slowdown", "cores", "pool_size"].map(|name| config.profile.number(name).unwrap_or(0.0));
    let mut slowed = what_if.clone();
    slowed.subjects.iter_mut().for_each(|change| change.cost *= slowdown);
    let ([request, background], instances) =
        (Demand::of_request_and_background(recording, &slowed), f64::from(what_if.instances));
    let cores = if cores == 0.0 { f64::INFINITY } else { cores / instances };
    let fixed = [
        (Bottleneck::Loop, 1.0, request.on_loop.max(LEAST_DEMAND_MS), background.on_loop),
        (Bottleneck::Pool, pool_size, request.on_pool, background.on_pool),
        (Bottleneck::Cores, cores, request.on_cores, background.on_cores),
    ];
    let limiters = what_if.limits.iter().enumerate().map(|(index, size)| {
        (Bottleneck::Limiter(index), *size as f64, request.on_limiters[index], background.on_limiters[index])
    });
    let resources = fixed.into_iter().chain(limiters).filter(|(_, _, each, _)| *each > 0.0);
    let bounds = resources.map(|(bottleneck, size, each, taken)| Bound {
        // However much the background wants, a request gets a turn now and then.
        rate: 1000.0 * instances * (size - taken).max(0.01) / each,
        bottleneck,
    });
    let bounds: Vec<_> = bounds.collect();
    let first = *bounds.iter().min_by(|a, b| a.rate.total_cmp(&b.rate)).unwrap_or(&bounds[0]);
    // More cores would be of no use to a loop that all but fills its own.
    let is_the_loops = first.bottleneck == Bottleneck::Cores && bounds[0].rate < 1.1 * first.rate;
    (if is_the_loops { Bound { bottleneck: Bottleneck::Loop, ..first } } else { first }, request)
}

/// `None` if there are no requests, or the replay fails.
pub fn capacity(recording: &Arc<Recording>, config: &Config) -> Option<Capacity> {
    saturate(recording, config).map(|(most, _)| most)
}

/// The capacity is the throughput of a replay that is never short of requests. Its band moves as the bound does.
pub(crate) fn saturate(recording: &Arc<Recording>, config: &Config) -> Option<(Capacity, Summary)> {
    let what_if = WhatIf::new(recording, config).ok().filter(|_| recording.requests() > 0)?;
    let (most, request) = bound(recording, config, &what_if);
    let end = |config: Config| {
        WhatIf::new(recording, &config)
            .map_or(1.0, |what_if| bound(recording, &config, &what_if).0.rate / most.rate)
    };
    let [cheap, dear] = crate::band(config).map(end);
    let gap = 1000.0 / most.rate;
    let clients =
        (2.0 * request.duration / gap + 16.0 * f64::from(what_if.instances)).ceil().min(REQUESTS[1]);
    let wanted = gap * (recording.requests() as f64).clamp(REQUESTS[0], REQUESTS[1]).max(10.0 * clients);
    let cycle = background_cycle(recording, &what_if);
    let window = ((wanted / cycle).ceil() * cycle).min(gap * REQUESTS[1]).max(wanted);
    let mut config = config.clone();
    config.warmup = Time::from_ms((3.0 * clients * gap).min(LONGEST_MS));
    config.until = config.warmup + Time::from_ms(window.min(LONGEST_MS));
    (config.seed, config.detail, config.progress) = (1, false, None);
    let what_if = WhatIf { load: Load::Saturation(clients as u32), ..what_if };
    let Config { profile, ideal, replay, limits, .. } = &config;
    let all_that_decides =
        format!("{what_if:?} {} {profile:?} {ideal} {replay:?} {limits:?}", profile.base());
    let served = recording.throughputs.get_or_measure(all_that_decides, || {
        let mut outcome = Simulation::new(config).run(|_| Ok(traffic::program(recording, what_if)));
        outcome.metrics.remove("request.throughput_rate").filter(|_| outcome.end == End::Horizon)
    })?;
    Some((
        Capacity {
            rate: served.mean,
            low: served.mean * dear,
            high: served.mean * cheap,
            bottleneck: most.bottleneck,
        },
        served,
    ))
}

/// How long the costliest background work takes to repeat, so that a measurement has its true share of it.
fn background_cycle(recording: &Recording, what_if: &WhatIf) -> f64 {
    let cycles = recording.subjects.iter().zip(&what_if.subjects).filter_map(|(subject, change)| {
        let (cycle, ticks) = match subject.role {
            Role::Route => return None,
            Role::Timer { series, .. } => (change.period, f64::from(series)),
            Role::Chore => (recording.span, subject.trees.len() as f64),
        };
        Some((Demand::of(recording, subject).on_loop * change.cost * ticks / cycle, cycle))
    });
    cycles
        .filter(|(share, _)| *share > 0.01)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(1.0, |(_, cycle)| cycle)
}

impl Capacity {
    /// What to say of a replay at `rate`, if that is too near.
    pub(crate) fn warning(self, recording: &Recording, rate: f64) -> Option<String> {
        let consequence = match rate / self.rate {
            ..=SENSITIVE_LOAD => return None,
            ..1.0 => "So near to it, the latency is too sensitive to the costs to predict",
            _ => "The queue grows for as long as the load lasts, so the latency cannot be predicted",
        };
        Some(format!(
            "{rate:.0} requests a second are {:.0}% of the capacity of {:.0}, and the limit is {}. {consequence}",
            100.0 * rate / self.rate,
            self.rate,
            self.bottleneck.words(recording)
        ))
    }
}
