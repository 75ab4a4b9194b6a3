//! A request's latency, in parts with names and words.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use loopsim_core::{Fate, RequestId, SiteId, TaskId, Time};
use serde::Serialize;

use super::path::{Cause, Step};
use super::slowest::Request;
use crate::explain::entry::Names;
use crate::explain::wait::{in_ms, mention};

/// The answer of `why --request`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Latency {
    /// Its number, in the order of arrival, from 0.
    pub request: RequestId,
    /// Its handler's name.
    pub label: String,
    /// When it arrived.
    #[serde(rename = "arrived_ms", serialize_with = "in_ms")]
    pub arrived: Time,
    /// From then to its end, or to the end of the run.
    #[serde(rename = "latency_ms", serialize_with = "in_ms")]
    pub latency: Time,
    /// Whether it ended before the run did.
    pub finished: bool,
    /// Whether its handler threw or rejected.
    pub failed: bool,
    /// Largest first; they add up to `latency`.
    pub parts: Vec<Part>,
    /// The handler as a sentence names it.
    #[serde(skip)]
    pub mention: String,
}

/// All the time on a critical path that went to one thing. It displays as a phrase.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// `work`, `loop`, `pool_queue`, `pool_work`, `limiter`, `timer` or `network`.
    pub kind: &'static str,
    /// The code that ran or that was waited for, or a limiter's name.
    pub label: String,
    /// The file of `line`.
    pub file: Option<String>,
    /// The line that scheduled that code, or that waited.
    pub line: Option<u32>,
    /// Its share of the latency.
    #[serde(rename = "ms", serialize_with = "in_ms")]
    pub time: Time,
    /// Whether the code or the wait belonged to other requests.
    pub of_others: bool,
    /// Its stretches of the path in order, each with its task.
    #[serde(skip)]
    pub(crate) stretches: Vec<(Time, Time, Option<TaskId>)>,
    #[serde(skip)]
    phrase: String,
}

impl Latency {
    /// `steps` go from the last to the first.
    pub(super) fn new(request: Request, steps: &[Step], names: &Names) -> Latency {
        let mut parts = BTreeMap::new();
        for step in steps.iter().rev() {
            let site = if step.cause == Cause::Dispatch { SiteId::UNKNOWN } else { step.site };
            let of_others = step.of_others && step.cause != Cause::Dispatch;
            let part = parts
                .entry((step.cause, site, of_others))
                .or_insert_with(|| Part::new(step.cause, site, of_others, names));
            part.time += step.end - step.start;
            part.stretches.push((step.start, step.end, step.task));
        }
        let mut parts: Vec<Part> = parts.into_values().collect();
        parts.sort_by_key(|part| Reverse(part.time));
        let handler = names.site(request.site);
        Latency {
            request: request.id,
            label: handler.label.clone(),
            arrived: request.arrived,
            latency: request.latency(),
            finished: request.fate != Fate::Unfinished,
            failed: request.fate == Fate::Failed,
            parts,
            mention: mention(handler),
        }
    }

    /// Without parts.
    pub(crate) fn unexplained(request: Request, names: &Names) -> Latency {
        Latency::new(request, &[], names)
    }

    /// The time of each kind of part, the largest first.
    pub fn by_kind(&self) -> Vec<(&'static str, Time)> {
        let mut kinds: BTreeMap<_, Time> = BTreeMap::new();
        self.parts.iter().for_each(|part| *kinds.entry(part.kind).or_default() += part.time);
        let mut kinds: Vec<_> = kinds.into_iter().collect();
        kinds.sort_by_key(|&(_, time)| Reverse(time));
        kinds
    }
}

impl Part {
    fn new(cause: Cause, site: SiteId, of_others: bool, names: &Names) -> Part {
        const DISPATCH: &str = "the host's wake-up and dispatch";
        let site = names.site(site);
        let who = mention(site);
        // What a promise waits for has no name but its line.
        let place = site
            .line
            .filter(|_| !site.named)
            .map_or_else(|| format!("for {who}"), |line| format!("on line {line}"));
        let (kind, phrase) = match cause {
            Cause::Work => ("work", format!("running {who}")),
            Cause::WorkerStart => ("work", "starting a worker".to_owned()),
            Cause::Behind => ("loop", format!("behind {who}")),
            Cause::Dispatch => ("loop", DISPATCH.to_owned()),
            Cause::PoolQueue(SiteId::UNKNOWN) => {
                ("pool_queue", format!("the queue for a pool thread, {place}"))
            }
            Cause::PoolQueue(occupant) => {
                let occupant = mention(names.site(occupant));
                (
                    "pool_queue",
                    format!("the queue for a pool thread, {place}, mostly behind jobs of {occupant}"),
                )
            }
            Cause::PoolWork => ("pool_work", format!("the pool job {place}")),
            Cause::Limiter if site.named => ("limiter", format!("the semaphore {who}")),
            Cause::Limiter => ("limiter", format!("the semaphore {place}")),
            Cause::Promise => ("limiter", format!("a promise that no other code had settled, after {who}")),
            Cause::Timer => ("timer", format!("the timer {place}")),
            Cause::Throttle => ("timer", format!("throttling of a hidden page, for the timer {place}")),
            Cause::Frame => ("timer", "the next frame".to_owned()),
            Cause::ConnectionQueue => ("network", format!("the queue for a connection, {place}")),
            Cause::Network => ("network", format!("the response {place}")),
            Cause::Outside => ("network", format!("waiting for {who} to come from outside")),
        };
        Part {
            kind,
            label: if cause == Cause::Dispatch { DISPATCH.to_owned() } else { site.label.clone() },
            file: site.line.map(|_| site.file.clone()),
            line: site.line,
            time: Time::ZERO,
            of_others,
            stretches: Vec::new(),
            phrase: if of_others { format!("{phrase}, of other requests") } else { phrase },
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.phrase)
    }
}
