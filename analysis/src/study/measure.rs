//! The statistics that studies name, such as `timer.beat_delay[heartbeat].p99`, and their values in a run.

use std::fmt;
use std::str::FromStr;

use loopsim_core::{End, Outcome, Summary, nearest, unknown};
use loopsim_replay::{CAPACITY, band_names};
use serde::{Deserialize, Serialize};

pub(crate) const NO_METRIC: &str = "the run has no metric";

/// One statistic of one metric, written `METRIC.STAT`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Measure {
    pub(crate) metric: String,
    /// An index into [`Summary::STATS`].
    pub(crate) stat: usize,
}

/// A measure's value in one run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reading {
    pub value: f64,
    /// Whether the true value may be higher, because work never ran or the run starved.
    pub lower_bound: bool,
}

/// What can be judged against a budget: a run, fresh or stored.
pub(crate) trait Measured {
    /// The word for how it ended.
    fn end(&self) -> &str;
    fn reading(&self, measure: &Measure) -> Option<Reading>;
    fn metrics(&self) -> Vec<&str>;
}

impl Measured for Outcome {
    fn end(&self) -> &str {
        self.end.name()
    }

    fn reading(&self, measure: &Measure) -> Option<Reading> {
        let (summary, stat) = (self.metrics.get(&measure.metric)?, measure.stat_name());
        Some(Reading { value: summary.stat(stat)?, lower_bound: summary.is_lower_bound(stat) })
    }

    fn metrics(&self) -> Vec<&str> {
        self.metrics.keys().map(String::as_str).collect()
    }
}

impl Measure {
    /// `stat` is one of [`Summary::STATS`].
    pub(crate) fn new(metric: &str, stat: &str) -> Result<Measure, String> {
        let index = Summary::STATS.iter().position(|known| known.eq_ignore_ascii_case(stat));
        let stat = index.ok_or_else(|| unknown("statistic", stat, Summary::STATS.iter().copied()))?;
        Ok(Measure { metric: metric.to_owned(), stat })
    }

    pub(crate) fn stat_name(&self) -> &'static str {
        Summary::STATS[self.stat]
    }

    /// The same statistic with all costs lower and higher, which only a replay of a recording has.
    pub(crate) fn band(&self) -> Option<[Measure; 2]> {
        band_names(&self.metric).map(|ends| ends.map(|metric| Measure { metric, stat: self.stat }))
    }

    /// Its name for an axis.
    pub(crate) fn with_unit(&self) -> String {
        let is_count = matches!(self.stat_name(), "count" | "censored");
        format!("{self}{}", if is_count { "" } else { unit_of(&self.metric) })
    }

    /// The measure to use instead, if this is a quantile of `timer.lateness` and ticks were skipped in `run`.
    pub(crate) fn counting_skipped_ticks(&self, run: &impl Measured) -> Option<Measure> {
        let label =
            self.metric.strip_prefix("timer.lateness").filter(|_| self.stat_name().starts_with('p'))?;
        let skipped = run.reading(&Measure::new(&format!("timer.skipped_count{label}"), "max").ok()?)?;
        (skipped.value > 0.0).then(|| Measure { metric: format!("timer.beat_delay{label}"), stat: self.stat })
    }

    /// Whether the scenario records this metric again and again, and the horizon left much work waiting in `run`.
    /// The host counts such work in its own metrics, but cannot know what the script would have recorded for it.
    pub(crate) fn misses_waiting_work(&self, run: &impl Measured) -> bool {
        const WAITS: [&str; 4] = ["task.delay", "request.latency", "pool.wait", "semaphore.wait"];
        let read = |metric: &str, stat| run.reading(&Measure::new(metric, stat).ok()?);
        !is_built_in(&self.metric)
            && run.end() == End::Horizon.name()
            && run.reading(self).is_some_and(|own| !own.lower_bound)
            && read(&self.metric, "count").is_some_and(|count| count.value > 1.0)
            && WAITS.iter().any(|wait| read(wait, "mean").is_some_and(|mean| mean.lower_bound))
    }

    /// The warning for that. `place` tells where, and may be empty.
    pub(crate) fn waiting_work_warning(&self, place: &str) -> String {
        format!(
            "`{}` may look better than it is{}{place}: much work was still waiting at the horizon, and the script \
             records nothing for work that never ran",
            self.metric,
            if place.is_empty() { "" } else { " at " }
        )
    }

    /// Its value in `run`, or why no budget on it can be met there.
    pub(crate) fn read(&self, run: &impl Measured) -> Result<Reading, String> {
        match run.end() {
            end if end == End::Starved.name() => Err("the run starved".into()),
            end if end == End::Limit.name() => Err("the run hit a limit".into()),
            end if end == End::Error.name() => Err("the run ended in an error".into()),
            _ => run.reading(self).ok_or_else(|| {
                // Often the name is right, and this run never got to record it.
                let near = nearest(&self.metric, run.metrics());
                let near = near.filter(|name| strsim::jaro(&self.metric.to_lowercase(), name) > 0.7);
                let hint = near.map(|name| format!(" (the nearest is `{name}`)"));
                format!("{NO_METRIC} `{}`{}", self.metric, hint.unwrap_or_default())
            }),
        }
    }
}

/// What to say of the replays at `place`, unless that is empty.
pub(crate) fn near_capacity_warning(place: &str) -> Option<String> {
    let share = 100.0 * loopsim_replay::SENSITIVE_LOAD;
    (!place.is_empty()).then(|| format!("the load is past {share}% of the capacity (`{CAPACITY}`) at {place}. There the latency is too sensitive to predict"))
}

/// Whether the host measures `metric`, as against the scenario recording it.
pub(crate) fn is_built_in(metric: &str) -> bool {
    const GROUPS: &[&str] = &[
        "timer",
        "task",
        "microtask",
        "frame",
        "input",
        "pool",
        "network",
        "request",
        "loop",
        "semaphore",
        "interaction",
    ];
    metric.split_once('.').is_some_and(|(group, _)| GROUPS.contains(&group))
}

/// What follows a metric's name on an axis. The host's metrics are in ms unless their names say otherwise.
pub(crate) fn unit_of(metric: &str) -> &'static str {
    match metric.split('[').next().unwrap_or_default() {
        "timer.drift_rate" => " (ms/s)",
        name if name == "request.throughput_rate" || name.starts_with(CAPACITY) => " (1/s)",
        name if is_built_in(name) && !name.ends_with("_count") && !name.ends_with("_ratio") => " (ms)",
        _ => "",
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Measure, String> {
        let text = text.trim();
        let form = format!(
            "write METRIC.STAT, such as timer.beat_delay.p99, with one of {}",
            Summary::STATS.join(", ")
        );
        match text.rsplit_once('.') {
            Some((metric, stat)) if !metric.is_empty() => {
                Measure::new(metric, stat).map_err(|_| format!("`{stat}` is not a statistic; {form}"))
            }
            _ => Err(format!("`{text}` names no metric and statistic; {form}")),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.metric, self.stat_name())
    }
}

impl TryFrom<String> for Measure {
    type Error = String;

    fn try_from(text: String) -> Result<Measure, String> {
        text.parse()
    }
}

impl From<Measure> for String {
    fn from(measure: Measure) -> String {
        measure.to_string()
    }
}
