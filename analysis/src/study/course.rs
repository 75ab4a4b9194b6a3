//! How a metric moves in the course of one run, in memory that does not grow with the run.

use std::collections::BTreeMap;

use loopsim_core::{Config, Event, Observer, Outcome, Site, Sites, Source, Time};
use serde::{Deserialize, Serialize};

use crate::hidden::HiddenPeriods;
use crate::study::measure::Reading;

/// A run that reaches its horizon has so many windows.
const WINDOWS: usize = 100;
/// Nobody knows beforehand when a run will end. So windows start narrow, and double whenever there would be more
/// than this many, which leaves at least half as many.
const MOST_WINDOWS: usize = 140;
const NARROWEST_NANOS: f64 = 1_000.0;
const NANOS_PER_MS: f64 = 1e6;
/// The metrics that have no samples along the way, each with the metric from whose samples it follows.
const DERIVED: [(&str, &str, Rule); 3] = [
    ("loop.lag", "task.duration", Rule::Lag),
    ("loop.utilization_ratio", "task.duration", Rule::Busy),
    ("request.throughput_rate", "request.latency", Rule::PerSecond),
];

/// How a window's figure comes from samples.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Mean,
    Lag,
    Busy,
    PerSecond,
}

/// A metric's mean in each of a run's windows of time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub start_ms: f64,
    /// Of two runs with one horizon and warm-up, the wider windows are the narrower ones times a power of two.
    pub window_ms: f64,
    /// For each window that has samples: its index, their mean, and its weight, which is their number or a time.
    pub windows: Vec<(u8, f64, f64)>,
    /// The first window that has waits which never ended, or in which the run starved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lower_bounds_from: Option<u8>,
    /// From when to when the page was hidden, in ms.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<(f64, f64)>,
}

impl Course {
    /// The index and mean of each window that has samples, if windows were `window_ms` wide.
    pub fn means(&self, window_ms: f64) -> Vec<(usize, Reading)> {
        let wider =
            |(index, ..): &(u8, f64, f64)| (f64::from(*index) * (self.window_ms / window_ms)) as usize;
        let join = |parts: &[(u8, f64, f64)]| {
            let sum: Sum =
                parts.iter().map(|(_, mean, weight)| Sum { total: mean * weight, weight: *weight }).sum();
            let lower_bound =
                self.lower_bounds_from.is_some_and(|from| parts.iter().any(|part| part.0 >= from));
            (wider(&parts[0]), Reading { value: sum.mean(), lower_bound })
        };
        self.windows.chunk_by(|a, b| wider(a) == wider(b)).map(join).collect()
    }
}

#[derive(Clone, Copy, Default)]
struct Sum {
    total: f64,
    weight: f64,
}

impl Sum {
    fn add(&mut self, other: Sum) {
        self.total += other.total;
        self.weight += other.weight;
    }

    /// To nine digits, which halves the journal.
    fn mean(self) -> f64 {
        format!("{:.8e}", self.total / self.weight).parse().unwrap_or(f64::NAN)
    }
}

impl std::iter::Sum for Sum {
    fn sum<I: Iterator<Item = Sum>>(parts: I) -> Sum {
        let mut sum = Sum::default();
        parts.for_each(|part| sum.add(part));
        sum
    }
}

/// Sums over windows of time. Times are in nanoseconds from the end of the warm-up, which keeps the edges exact.
struct Windows {
    sums: Vec<Sum>,
    width: f64,
    widest: f64,
}

impl Windows {
    fn new(span: Time) -> Windows {
        let widest = (span.nanos() as f64 / WINDOWS as f64).max(1.0);
        let mut width = widest;
        while width > 2.0 * NARROWEST_NANOS {
            width /= 2.0;
        }
        Windows { sums: Vec::new(), width, widest }
    }

    /// Makes sure that there is a window for `time`, and gives its index.
    fn reach(&mut self, time: f64) -> usize {
        while time >= self.width * MOST_WINDOWS as f64 && self.width < self.widest {
            self.sums = self.sums.chunks(2).map(|pair| pair.iter().copied().sum()).collect();
            self.width *= 2.0;
        }
        let most = if self.width < self.widest { MOST_WINDOWS } else { WINDOWS };
        let index = ((time / self.width) as usize).min(most - 1);
        self.sums.resize(self.sums.len().max(index + 1), Sum::default());
        index
    }

    fn add(&mut self, time: f64, sum: Sum) {
        let index = self.reach(time);
        self.sums[index].add(sum);
    }

    /// Gives each window the integral of `value` over its part of `start..end`. It must be linear there.
    fn integrate(&mut self, start: f64, end: f64, value: impl Fn(f64) -> f64) {
        let last = self.reach(end);
        for index in ((start / self.width) as usize).min(last)..=last {
            let [from, to] = [index, index + 1].map(|edge| (edge as f64 * self.width).clamp(start, end));
            self.sums[index].total += (to - from) / NANOS_PER_MS * value(from.midpoint(to));
        }
    }

    /// Weighs every window by the time that the run spent in it, busy or idle.
    fn weigh_by_time(&mut self, end: f64) {
        self.reach(end);
        for (index, sum) in self.sums.iter_mut().enumerate() {
            sum.weight = (end - index as f64 * self.width).min(self.width) / NANOS_PER_MS;
        }
        // A rate over a sliver of time would be a spike.
        if let [.., before, last] = &mut self.sums[..]
            && last.weight < before.weight / 2.0
        {
            before.add(*last);
            self.sums.pop();
        }
    }
}

/// One metric under watch.
struct Track {
    metric: String,
    /// The metric whose samples it takes.
    sampled: String,
    rule: Rule,
    windows: Windows,
    /// The waits that the end of the run cut short.
    unfinished: Sum,
    /// Since when the latest sample has had a part in the figures.
    latest_since: f64,
}

impl Track {
    fn new(metric: &str, span: Time) -> Track {
        let (name, label) = metric.split_at(metric.find('[').unwrap_or(metric.len()));
        let derived = DERIVED.into_iter().find(|(derived, ..)| *derived == name);
        let (_, sampled, rule) = derived.unwrap_or((name, name, Rule::Mean));
        Track {
            metric: metric.to_owned(),
            sampled: format!("{sampled}{label}"),
            rule,
            windows: Windows::new(span),
            unfinished: Sum::default(),
            latest_since: 0.0,
        }
    }

    /// Whether a sample of `metric` belongs here: that is, as it is, as `metric.source` or as `metric[label]`.
    fn takes(&self, metric: &str, source: Option<Source>, site: &Site) -> bool {
        self.sampled.strip_prefix(metric).is_some_and(|rest| {
            rest.is_empty()
                || source.is_some_and(|source| rest.strip_prefix('.') == Some(source.name()))
                || site.named
                    && rest.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) == Some(&site.label)
        })
    }

    fn add(&mut self, time: f64, value: f64, censored: bool) {
        let (began, sample) = ((time - value * NANOS_PER_MS).max(0.0), Sum { total: value, weight: 1.0 });
        self.latest_since = if self.rule == Rule::Lag { began } else { time };
        match self.rule {
            // A task that arrives within another waits until that one ends.
            Rule::Lag => self.windows.integrate(began, time, |arrival| (time - arrival) / NANOS_PER_MS),
            Rule::Busy => self.windows.integrate(began, time, |_| 1.0),
            _ if censored => self.unfinished.add(sample),
            Rule::PerSecond => self.windows.add(time, Sum { total: 1_000.0, weight: 0.0 }),
            Rule::Mean => self.windows.add(time, sample),
        }
    }

    /// Closes the windows at `end`. `is_cut` tells whether the run left waits that count.
    fn finish(&mut self, start: Time, end: f64, is_cut: bool) -> Course {
        let windows = &mut self.windows;
        if self.rule != Rule::Mean {
            windows.weigh_by_time(end);
        } else if is_cut && self.unfinished.weight > 0.0 {
            let last = windows.reach(end);
            // The youngest waits of a backlog would make it seem to shrink.
            if windows.sums[last].weight == 0.0 || self.unfinished.mean() > windows.sums[last].mean() {
                windows.sums[last] = self.unfinished;
            }
        }
        let filled = (0..).zip(&windows.sums).filter(|(_, sum)| sum.weight > 0.0 && sum.mean().is_finite());
        let filled: Vec<_> = filled.map(|(index, sum)| (index, sum.mean(), sum.weight)).collect();
        let from = filled.last().map(|(last, ..)| ((self.latest_since / windows.width) as u8).min(*last));
        Course {
            start_ms: start.ms(),
            window_ms: windows.width / NANOS_PER_MS,
            lower_bounds_from: from.filter(|_| is_cut && matches!(self.rule, Rule::Mean | Rule::Lag)),
            windows: filled,
            hidden: Vec::new(),
        }
    }
}

/// Follows some metrics through one run.
pub(crate) struct Sampler {
    start: Time,
    tracks: Vec<Track>,
    /// The first periods in which the page was hidden. There are no more of them than of windows.
    hidden: HiddenPeriods<WINDOWS>,
}

impl Sampler {
    pub fn new(metrics: &[String], config: &Config) -> Sampler {
        let tracks = metrics.iter().map(|metric| Track::new(metric, config.until - config.warmup));
        Sampler { start: config.warmup, tracks: tracks.collect(), hidden: HiddenPeriods::default() }
    }

    /// The course of each metric. It is empty if the run lacks the metric or broke off.
    pub fn finish(&mut self, outcome: &Outcome) -> BTreeMap<String, Course> {
        let (start, end) = (self.start, (outcome.time - self.start).nanos().max(0) as f64);
        let hidden: Vec<_> =
            self.hidden.iter().map(|(from, to)| (from.ms(), outcome.time.min(*to).ms())).collect();
        let course = |mut track: Track| {
            let summary = outcome.metrics.get(&track.metric).filter(|_| outcome.error.is_none());
            let course = summary.map(|summary| track.finish(start, end, summary.is_lower_bound("max")));
            (
                track.metric,
                course.map(|course| Course { hidden: hidden.clone(), ..course }).unwrap_or_default(),
            )
        };
        self.tracks.drain(..).map(course).collect()
    }
}

impl Observer for Sampler {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.hidden.observe(now, event);
        let Event::Sample { metric, source, site, value, censored, .. } = *event else { return };
        for track in self.tracks.iter_mut().filter(|track| track.takes(metric, source, &sites[site])) {
            track.add((now - self.start).nanos() as f64, value, censored);
        }
    }
}
