//! The charts of one run.

use loopsim_core::{End, Source, Time};

use crate::charts::{Axis, COLOURS, Chart, Figure, HIDDEN, Series};
use crate::explain::history::{Drifts, History, Measured, colour_of};
use crate::explain::report::Judged;
use crate::explain::watch::Run;

/// A lane with more bars than this shows its load instead.
const MAX_BARS: usize = 600;
/// A run with more tasks than this is not even laid out in bars.
pub(super) const MAX_TASKS: usize = 2000;

/// How a run's charts are drawn.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub figure: Figure,
    /// The part of the run that the timeline shows, if not all.
    pub window: Option<(Time, Time)>,
    /// What the user set apart from host and seed, for the subtitle.
    pub conditions: Vec<String>,
}

/// Each chart with its file's stem, the timeline first. `zoomed` is the history of the window, if there is one.
pub(super) fn all(
    run: Run,
    (history, zoomed): (&History, Option<&History>),
    drawing: &Drawing,
    budgets: &[Judged],
) -> Vec<(&'static str, Chart)> {
    let about = format!("{} on {}, seed {}", run.scenario.name(), run.outcome.host, run.outcome.seed);
    let about = [&[about], &drawing.conditions[..]].concat().join(", ");
    let starved =
        (run.outcome.end == End::Starved).then_some(". The run starved, so its last waits never ended");
    let about = about + starved.unwrap_or_default();
    let charts = Charts { history, about: &about, end: run.outcome.time, budgets };
    let all = [
        ("timeline", Some(Charts { history: zoomed.unwrap_or(history), ..charts }.timeline())),
        ("latency", Some(charts.latency())),
        ("tail", charts.tail()),
        ("drift", charts.drift()),
    ];
    all.into_iter().filter_map(|(stem, chart)| Some((stem, chart?.styled(&drawing.figure)))).collect()
}

struct Charts<'a> {
    history: &'a History,
    about: &'a str,
    end: Time,
    budgets: &'a [Judged],
}

impl Charts<'_> {
    fn timeline(&self) -> Chart {
        let (history, (from, to)) = (self.history, self.history.window);
        let (head, end) = (history.head(MAX_TASKS), self.end.min(to).max(from));
        let entries = if head.cut.is_none() { head.entries } else { &[] };
        let mut lanes = history.lanes((entries, &[]), head.cut, 3, end);
        let (axis, unit) = Axis::of_time("time", (end - from).ms());
        for lane in &mut lanes.lanes {
            // Waits and drains too short to see need no bar.
            let waits = lane.waits;
            lane.bars.retain(|bar| !(waits || bar.inner) || bar.end - bar.start > (end - from).ms() / 2000.0);
            if head.cut.is_none() && lane.bars.len() <= MAX_BARS {
                lane.load.clear();
            } else {
                lane.bars.clear();
                lane.height = if lane.height > 20.0 { 64.0 } else { lane.height };
                lane.name += &lane.peak.map(|peak| format!(" (0 to {peak})")).unwrap_or_default();
            }
            lane.bars.iter_mut().for_each(|bar| (bar.start, bar.end) = (bar.start / unit, bar.end / unit));
        }
        lanes.lanes.retain(|lane| !lane.bars.is_empty() || !lane.load.is_empty());
        let crowded = lanes.lanes.iter().any(|lane| !lane.load.is_empty());
        let crowded =
            crowded.then(|| format!("Crowded lanes show their mean load per {}", Time::from_ms(lanes.slice)));
        let early = (self.end < to && to != Time::NEVER || self.end < from)
            .then(|| format!("The run ended at {}", self.end));
        (lanes.start, lanes.end, lanes.slice) = (lanes.start / unit, lanes.end / unit, lanes.slice / unit);
        Chart::lanes("Timeline: what ran, and what waited", axis, lanes)
            .with_shades(&self.hidden(unit), HIDDEN)
            .with_subtitle(self.about)
            .with_subtitle(crowded.unwrap_or_default())
            .with_subtitle(early.unwrap_or_default())
    }

    fn latency(&self) -> Chart {
        let mut seen: Vec<Source> = Vec::new();
        let series = self.history.delays.each().filter_map(|(measured, count, samples)| {
            let Measured::Wait(source) = measured else { return None };
            // Sources that share a colour differ in their marks.
            let alike = seen.iter().filter(|other| colour_of(**other) == colour_of(source)).count();
            seen.push(source);
            Some(
                Series::of(format!("{} ({count})", source.name()), samples)
                    .coloured(colour_of(source) + alike * COLOURS),
            )
        });
        let title = "Latency: how long tasks waited, by source";
        let chart = Chart::cdf(title, Axis::log("wait in the queue (ms)"), series.collect())
            .with_subtitle(self.about);
        let chart = self.limits("task.delay").fold(chart, |chart, (ms, name)| chart.with_x_limit(ms, name));
        match self.history.delays.censored {
            0 => chart,
            censored => {
                chart.with_subtitle(format!("Includes {censored} that never ran, with the wait so far"))
            }
        }
    }

    /// Only a run with requests or input has one.
    fn tail(&self) -> Option<Chart> {
        let (mut series, mut limits) = (Vec::new(), Vec::new());
        for (measured, count, samples) in self.history.delays.each() {
            if let Measured::Latency(metric) = measured {
                series.push(Series::of(format!("{metric} ({count})"), samples));
                limits.extend(self.limits(metric));
            }
        }
        let title = "Tail: latency from the median to p99.9";
        let chart =
            Chart::tail(title, Axis::auto("latency (ms)"), Some(series).filter(|all| !all.is_empty())?);
        Some(
            limits
                .into_iter()
                .fold(chart.with_subtitle(self.about), |chart, (ms, name)| chart.with_limit(ms, name)),
        )
    }

    /// Only a run in which a timer repeats has one.
    fn drift(&self) -> Option<Chart> {
        let drifts = &self.history.drifts;
        let ((x, x_unit), (y, y_unit)) =
            (Axis::of_time("time", self.end.ms()), Axis::of_time("drift", drifts.largest()));
        let series = Some(drifts.series((x_unit, y_unit))).filter(|series| !series.is_empty())?;
        let thinned =
            drifts.is_thinned().then(|| format!("The first {} timers that repeat", Drifts::MAX_LINES));
        let chart = Chart::lines("Timer drift: how far each timer is behind its schedule", x, y, series)
            .with_shades(&self.hidden(x_unit), HIDDEN)
            .with_subtitle(self.about)
            .with_subtitle(thinned.unwrap_or_default());
        Some(self.limits("timer.drift").fold(chart, |chart, (ms, name)| chart.with_limit(ms / y_unit, name)))
    }

    fn hidden(&self, unit: f64) -> Vec<(f64, f64)> {
        self.history
            .hidden
            .iter()
            .map(|(from, to)| (from.ms() / unit, self.end.min(*to).ms() / unit))
            .collect()
    }

    /// The bound and name of each budget on the samples of `metric`, or of a part of it.
    fn limits(&self, metric: &str) -> impl Iterator<Item = (f64, String)> {
        self.budgets.iter().filter_map(move |Judged { budget, .. }| {
            let (condition, bound) = budget.rsplit_once(' ')?;
            let rest = condition.strip_prefix(metric).filter(|rest| rest.starts_with(['.', '[']))?;
            let is_count = rest.contains(".count ") || rest.contains(".censored ");
            Some((bound.parse().ok().filter(|_| !is_count)?, format!("budget {budget} ms")))
        })
    }
}
