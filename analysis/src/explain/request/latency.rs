//! A request's latency, in parts with names and words.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use loopsim_core::{Fate, RequestId, SiteId, TaskId, Time};
use serde::Serialize;

use super::path::{Cause, Step};
use super::slowest::Request;
use crate::explain::entry::Names;
use crate::explain::wait::in_ms;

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
        let mut groups: BTreeMap<_, Vec<Step>> = BTreeMap::new();
        for step in steps.iter().rev().map(|step| simplified(*step, names)) {
            let asker = (step.cause != Cause::PoolQueue).then_some(step.other_site);
            groups.entry((step.cause, step.site, asker, step.of_others)).or_default().push(step);
        }
        let mut parts: Vec<Part> = groups.values().map(|steps| Part::new(steps, names)).collect();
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
            mention: names.mention(handler),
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

/// Without what would only split a part in two. The code that asked for a wait matters where it did so
/// through a helper, such as `sleep`, whose line all waits share.
fn simplified(step: Step, names: &Names) -> Step {
    let (site, asker) = (names.site(step.site), names.site(step.other_site));
    match step.cause {
        Cause::Dispatch => {
            Step { site: SiteId::UNKNOWN, other_site: SiteId::UNKNOWN, of_others: false, ..step }
        }
        Cause::Awaited => Step { cause: Cause::Behind, ..step },
        Cause::PoolQueue => step,
        _ if !site.named && asker.named && asker.line != site.line => step,
        _ => Step { other_site: SiteId::UNKNOWN, ..step },
    }
}

impl Part {
    /// `steps` are alike, and there is at least one.
    fn new(steps: &[Step], names: &Names) -> Part {
        const DISPATCH: &str = "the host's wake-up and dispatch";
        let longest = steps.iter().max_by_key(|step| step.end - step.start).unwrap_or(&steps[0]);
        let Step { cause, site, other_site, of_others, .. } = *longest;
        let other = (other_site != SiteId::UNKNOWN).then(|| names.mention(names.site(other_site)));
        let site = names.site(site);
        let who = names.mention(site);
        // What a promise waits for has no name but its line.
        let place = site
            .line
            .filter(|_| !site.named)
            .map_or_else(|| format!("for {who}"), |line| format!("on line {line}"));
        let (kind, phrase) = match cause {
            Cause::Work => ("work", format!("running {who}")),
            Cause::WorkerStart => ("work", "starting a worker".to_owned()),
            Cause::Behind | Cause::Awaited => ("loop", format!("behind {who}")),
            Cause::Dispatch => ("loop", DISPATCH.to_owned()),
            Cause::PoolQueue => ("pool_queue", format!("the queue for a pool thread, {place}")),
            Cause::PoolWork => ("pool_work", format!("the pool job {place}")),
            Cause::Limiter if site.named => ("limiter", format!("the limiter {who}")),
            Cause::Limiter => ("limiter", format!("the semaphore {place}")),
            Cause::Turn => ("limiter", format!("its turn in a queue of the script's own, before {who}")),
            Cause::Promise => ("limiter", format!("a promise that no other code had settled, after {who}")),
            Cause::Timer => ("timer", format!("the timer {place}")),
            Cause::Throttle => ("timer", format!("throttling of a hidden page, for the timer {place}")),
            Cause::Frame => ("timer", "the next frame".to_owned()),
            Cause::ConnectionQueue => ("network", format!("the queue for a connection, {place}")),
            Cause::Network => ("network", format!("the response {place}")),
            Cause::Outside => ("network", format!("waiting for {who} to come from outside")),
        };
        let phrase = match other {
            Some(occupant) if cause == Cause::PoolQueue => {
                format!("{phrase}, mostly behind jobs of {occupant}")
            }
            Some(asker) => format!("{phrase}, from {asker}"),
            None => phrase,
        };
        Part {
            kind,
            label: if cause == Cause::Dispatch { DISPATCH.to_owned() } else { site.label.clone() },
            file: site.line.map(|_| site.file.clone()),
            line: site.line,
            time: steps.iter().fold(Time::ZERO, |sum, step| sum + (step.end - step.start)),
            of_others,
            stretches: steps.iter().map(|step| (step.start, step.end, step.task)).collect(),
            phrase: if of_others { format!("{phrase}, of other requests") } else { phrase },
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.phrase)
    }
}
