//! The parts of a wait, in words.

use std::fmt;

use loopsim_core::{Hold, SiteId, TaskId, Time};
use serde::Serialize;

use super::account::{Reason, Share};
use crate::explain::entry::Names;
use crate::text::counted;

/// One reason for a wait. It displays as a phrase, such as "3 runs of `chunk` (line 7)".
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// Such as `task`, `microtasks`, `priority`, `clamp` or `pool`.
    pub kind: &'static str,
    /// The callback that took the time, or else the host's rule.
    pub label: String,
    /// The file of `line`.
    pub file: Option<String>,
    /// The line that scheduled that callback.
    pub line: Option<u32>,
    /// Its share of the wait.
    #[serde(rename = "ms", serialize_with = "in_ms")]
    pub time: Time,
    /// How many tasks or microtasks took it.
    pub count: u64,
    /// The task that took most of it.
    #[serde(skip)]
    pub(crate) longest: Option<TaskId>,
    #[serde(skip)]
    phrase: String,
}

impl Part {
    /// `waiter` is the site of the task that waited.
    pub(crate) fn new(share: &Share, waiter: SiteId, names: &Names) -> Part {
        let culprit = names.site(share.site);
        let (kind, rule) = kind_and_rule(share.reason);
        let (who, count) = (names.mention(culprit), share.count);
        let (label, site, phrase) = match share.reason {
            Reason::Task if count > 1 => {
                (culprit.label.as_str(), Some(culprit), format!("{count} runs of {who}"))
            }
            Reason::Task => (culprit.label.as_str(), Some(culprit), who),
            Reason::Microtasks => {
                (culprit.label.as_str(), Some(culprit), format!("{} of {who}", counted(count, "microtask")))
            }
            Reason::Priority if count > 1 => {
                (culprit.label.as_str(), Some(culprit), format!("passed over for {count} runs of {who}"))
            }
            Reason::Priority => (culprit.label.as_str(), Some(culprit), format!("passed over for {who}")),
            Reason::Stage(_) => (rule, Some(culprit), format!("{rule} of {}", counted(count, "frame"))),
            Reason::Held(Hold::Pool | Hold::Connection) if share.site != SiteId::UNKNOWN => {
                (culprit.label.as_str(), Some(culprit), format!("{rule}, mostly behind {who}"))
            }
            Reason::Held(Hold::Clamp) => {
                (rule, Some(names.site(waiter)), "the host's minimum delay for a timer".to_owned())
            }
            Reason::Held(Hold::Rounding | Hold::Throttle | Hold::Leeway) => {
                (rule, Some(names.site(waiter)), rule.to_owned())
            }
            _ => (rule, None, rule.to_owned()),
        };
        let line = site.and_then(|site| site.line);
        let file = line.and(site).map(|site| site.file.clone());
        let longest = share.longest.map(|(_, task)| task);
        Part { kind, label: label.to_owned(), file, line, time: share.time, count, longest, phrase }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.phrase)
    }
}

fn kind_and_rule(reason: Reason) -> (&'static str, &'static str) {
    match reason {
        Reason::Held(hold) => {
            let rule = match hold {
                Hold::Clamp => "the timer clamp",
                Hold::Rounding => "rounding to whole milliseconds",
                Hold::Throttle => "throttling of a hidden page",
                Hold::Leeway => "sharing the wake-up of a later timer",
                Hold::Pool => "the queue for a pool thread",
                Hold::Connection => "the queue for a connection",
                Hold::CacheLock => "the HTTP cache's lock on its URL",
                Hold::Frame => "waiting for a frame",
                Hold::Transit => "the way from another thread",
                other => other.name(),
            };
            (hold.name(), rule)
        }
        Reason::Task => ("task", ""),
        Reason::Microtasks => ("microtasks", ""),
        Reason::Priority => ("priority", ""),
        Reason::Stage(stage) => ("rendering", stage.name()),
        Reason::IdlePeriod => ("idle", "waiting for an idle period"),
        Reason::Host => ("host", "the host's wake-up and dispatch"),
    }
}

pub(crate) fn in_ms<S: serde::Serializer>(time: &Time, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64(time.ms())
}
