//! The forecast for a service: what it can take, what gives way first, what to change.

mod figures;
mod replays;
mod words;

use std::sync::Arc;

use loopsim_core::{Summary, Value};
use loopsim_replay::{Demand, Recording, Role, offered_rate};

use super::table::Band;
use crate::explain::watch::Run;
use crate::recording::Recorded;
pub(super) use figures::Outlook;
use figures::{Background, Route};

impl Outlook {
    pub fn by_replaying(
        recording: &Arc<Recording>,
        recorded: &Recorded,
        Run { config, outcome, .. }: Run,
        in_full: bool,
    ) -> Outlook {
        let offered = offered_rate(recording, config);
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
        Outlook {
            curve: full.map_or_else(Vec::new, |most| replays::curve(recording, config, most)),
            fixes: full.and_then(|most| replays::fixes(recording, config, most, offered)),
            load: (rate, clients.filter(|_| offered.is_none())),
            p99: p99("request.latency")
                .zip(p99("request.latency_low"))
                .map(|(value, low)| Band::new(value, low, high)),
            is_changed: !outcome.params.is_empty(),
            capacity,
            ..Outlook::of(recording, recorded, |metric| outcome.metrics.get(metric).copied())
        }
    }

    /// What the recording itself tells, beside the `replayed` metrics.
    pub fn of(
        recording: &Recording,
        recorded: &Recorded,
        replayed: impl Fn(&str) -> Option<Summary>,
    ) -> Outlook {
        let (mut routes, mut background) = (Vec::new(), Vec::new());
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
        Outlook {
            capacity: None,

            routes,
            background,
            curve: Vec::new(),
            fixes: None,

            load: (recording.rate(), None),
            p99: None,
            is_changed: false,
        }
    }
}
