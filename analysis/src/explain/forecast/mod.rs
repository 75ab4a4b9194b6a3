//! The questions that a run of a capture answers unasked: what it can take, what gives way first, what to change.

mod figures;
mod replays;
mod words;

use loopsim_core::{End, Summary, Value};
use loopsim_replay::{Demand, Role, offered_rate};

use super::watch::Run;
use crate::recording::Recorded;
pub use figures::Forecast;
use figures::{Background, Band, Route};
pub use words::Table;

impl Forecast {
    /// `None` unless the run is a whole replay. `in_full` adds the curve and the fixes, for some hundred replays.
    pub fn by_replaying(run @ Run { scenario, config, outcome }: Run, in_full: bool) -> Option<Forecast> {
        let recorded =
            scenario.recorded().filter(|_| outcome.end == End::Horizon || outcome.end == End::Finished)?;
        let (recording, offered) = (&recorded.recording, offered_rate(&recorded.recording, config));
        let capacity = replays::capacity_with_band(recording, config);
        let full = capacity.as_ref().filter(|_| in_full);
        let p99 = |metric: &str| outcome.metrics.get(metric).map(|all| all.p99);
        let rate =
            offered.or(outcome.metrics.get("request.throughput_rate").map(|all| all.mean)).unwrap_or(0.0);
        let clients = config
            .params
            .get("clients")
            .and_then(Value::as_number)
            .or(recording.clients.map(|all| all.count.into()));
        let high = p99("request.latency_high")
            .filter(|_| offered.is_none() || capacity.as_ref().is_some_and(|most| rate < most.low));
        let forecast = Forecast {
            curve: full.map_or_else(Vec::new, |most| replays::curve(recording, config, most)),
            fixes: full.and_then(|most| replays::fixes(recording, config, most, offered)),
            load: (rate, clients.filter(|_| offered.is_none())),
            p99: p99("request.latency")
                .zip(p99("request.latency_low"))
                .map(|(value, low)| Band::new(value, low, high)),
            is_changed: !outcome.params.is_empty(),
            capacity,
            ..Forecast::of(recorded, |metric| outcome.metrics.get(metric).copied())
        };
        (!run.was_interrupted()).then_some(forecast)
    }

    /// What the recording itself tells, beside the `replayed` metrics.
    pub fn of(recorded: &Recorded, replayed: impl Fn(&str) -> Option<Summary>) -> Forecast {
        let (recording, mut routes, mut background) = (&recorded.recording, Vec::new(), Vec::new());
        for subject in &recording.subjects {
            let (label, count, demand) =
                (subject.label.clone(), subject.trees.len(), Demand::of(recording, subject));
            let (metric, loop_ms) = (format!("request.latency[{label}]"), demand.on_loop);
            let (period_ms, instances) = match subject.role {
                Role::Route => {
                    let latency = [recorded.metrics.get(&metric).copied(), replayed(&metric)];
                    let downstream_ms = demand.on_services.iter().fold(0.0, |sum, ms| sum + ms);
                    routes.push(Route {
                        label,
                        count,
                        loop_ms,
                        pool_ms: demand.on_pool,
                        downstream_ms,
                        latency,
                    });
                    continue;
                }
                Role::Timer { period, .. } => (Some(period), recording.instances),
                Role::Chore => (None, 1),
            };
            let loop_ratio = loop_ms * count as f64 / recording.span / f64::from(instances);
            background.push(Background { label, period_ms, count, loop_ms, loop_ratio });
        }
        Forecast {
            capacity: None,
            recorded: recorded.metrics.clone(),
            routes,
            background,
            curve: Vec::new(),
            fixes: None,
            warnings: recorded.warnings.clone(),
            load: (recording.rate(), None),
            p99: None,
            is_changed: false,
        }
    }
}
