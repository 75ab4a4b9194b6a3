//! `loop.lag`: what a task that arrived at a random instant would wait for the running one to end.
//!
//! A task of duration d makes the lag exceed x for a time of d − x. So the lag follows from the durations,
//! and costs a run nothing.

use super::series::{QUANTILES, Series, is_clearly_above, significant};
use crate::Summary;

/// The lag over `span` ms, in which tasks took `durations`. It counts those tasks as its samples.
pub(super) fn summary(durations: &Series, span: f64) -> Summary {
    let finished = durations.finished.sorted();
    let cut = durations.censored.first().map(|(duration, _)| *duration);
    let with_cut_task = |factor: f64| {
        let mut all: Vec<_> = finished.values().chain(cut.map(|cut| (cut * factor, 1))).collect();
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        statistics(&all, span + cut.unwrap_or(0.0) * (factor - 1.0))
    };
    let mut lag = with_cut_task(1.0);
    (lag.censored, lag.last) = (cut.iter().len() as u64, cut.unwrap_or(durations.last.1));
    lag.count = finished.count + lag.censored;
    // A task that the end cut short may have been about to end, or only half done.
    if cut.is_some_and(|cut| is_clearly_above(cut, finished.max)) {
        let longer = with_cut_task(2.0);
        for name in QUANTILES.map(|(name, _)| name).into_iter().chain(["mean"]) {
            let moves =
                longer.stat(name).zip(lag.stat(name)).is_some_and(|(to, from)| is_clearly_above(to, from));
            lag.lower_bounds.set(name, moves);
        }
        lag.lower_bounds.set("last", true);
    }
    lag
}

/// `durations` are falling, each with how often it occurs.
fn statistics(durations: &[(f64, u64)], span: f64) -> Summary {
    let [p50, p90, p95, p99, p999, max] =
        QUANTILES.map(|(_, per_mille)| exceeded_for(durations, span * (1000 - per_mille) as f64 / 1000.0));
    let area: f64 = durations.iter().map(|(duration, times)| duration * duration / 2.0 * *times as f64).sum();
    let mean = if span > 0.0 { significant(area / span, 9) } else { 0.0 };
    Summary { mean, p50, p90, p95, p99, p999, max, ..Summary::default() }
}

/// The lag that is exceeded for `time` in all.
fn exceeded_for(durations: &[(f64, u64)], time: f64) -> f64 {
    let (mut count, mut sum, mut lag) = (0.0, 0.0, 0.0);
    for &(duration, times) in durations {
        if duration <= lag {
            break;
        }
        (count, sum) = (count + times as f64, sum + duration * times as f64);
        lag = f64::max((sum - time) / count, 0.0);
    }
    significant(lag, 12)
}
