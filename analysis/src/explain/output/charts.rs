//! The charts of one run.

use loopsim_core::Time;

use crate::charts::{Axis, Chart, Series};
use crate::explain::history::{Drifts, History, colour_of};

/// A lane with more bars than this shows its load instead.
const MAX_BARS: usize = 600;
/// A run with more tasks than this is not even laid out in bars.
pub(super) const MAX_TASKS: usize = 2000;

/// Each chart with its file's stem. A run in which no timer repeats has no drift chart.
pub(super) fn all(history: &History, about: &str, end: Time) -> [(&'static str, Option<Chart>); 3] {
    [
        ("timeline", Some(timeline(history, about, end))),
        ("latency", Some(latency(history, about))),
        ("drift", drift(history, about, end)),
    ]
}

/// The time axis of a run, and its unit in ms.
fn time_axis(end: Time) -> (Axis, f64) {
    if end.ms() > 20_000.0 { (Axis::new("time (s)"), 1000.0) } else { (Axis::new("time (ms)"), 1.0) }
}

fn timeline(history: &History, about: &str, end: Time) -> Chart {
    let head = history.head(MAX_TASKS);
    let entries = if head.cut.is_none() { head.entries } else { &[] };
    let mut lanes = history.lanes((entries, &[]), head.cut, 3, end);
    let (axis, unit) = time_axis(end);
    let mut notes = vec![about.to_owned()];
    for lane in &mut lanes.lanes {
        // Waits and drains too short to see need no bar.
        let waits = lane.waits;
        lane.bars.retain(|bar| !(waits || bar.inner) || bar.end - bar.start > end.ms() / 2000.0);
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
    if lanes.lanes.iter().any(|lane| !lane.load.is_empty()) {
        notes.push(format!("Crowded lanes show their mean load per {}", Time::from_ms(lanes.slice)));
    }
    if lanes.lanes.iter().flat_map(|lane| &lane.bars).any(|bar| bar.inner) {
        notes.push("A dark foot marks microtasks".to_owned());
    }
    (lanes.end, lanes.slice) = (lanes.end / unit, lanes.slice / unit);
    Chart::lanes("Timeline: what ran, and what waited", axis, lanes).with_subtitle(notes.join(". "))
}

fn latency(history: &History, about: &str) -> Chart {
    let sources = history.delays.by_source();
    let series = sources.into_iter().map(|(source, counts)| {
        let tasks: f64 = counts.iter().map(|(_, count)| count).sum();
        Series::new(format!("{} ({tasks})", source.name()), counts).coloured(colour_of(source))
    });
    let subtitle = match history.delays.censored {
        0 => about.to_owned(),
        censored => format!("{about}. Includes {censored} that never ran, with the wait so far"),
    };
    Chart::cdf(
        "Latency: how long tasks waited, by source",
        Axis::log("wait in the queue (ms)"),
        series.collect(),
    )
    .with_subtitle(subtitle)
}

fn drift(history: &History, about: &str, end: Time) -> Option<Chart> {
    let (axis, unit) = time_axis(end);
    let series = Some(history.drifts.series(unit)).filter(|series| !series.is_empty())?;
    let subtitle = match history.drifts.is_thinned() {
        false => about.to_owned(),
        true => format!("{about}. The first {} timers that repeat", Drifts::MAX_LINES),
    };
    let title = "Timer drift: how far each timer is behind its schedule";
    Some(Chart::lines(title, axis, Axis::new("drift (ms)"), series).with_subtitle(subtitle))
}
