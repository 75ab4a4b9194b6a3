//! The samples of one metric, and their statistics.

use super::histogram::{EXACT, Histogram, Sorted};
use crate::{LowerBounds, Summary, Time};

/// Each quantile's name, and its place in thousandths.
pub(super) const QUANTILES: [(&str, u64); 6] =
    [("p50", 500), ("p90", 900), ("p95", 950), ("p99", 990), ("p999", 999), ("max", 1000)];

#[derive(Clone, Default)]
pub(crate) struct Series {
    pub(super) finished: Histogram,
    /// Waits that the end of the run cut short, each with how often it occurs.
    pub(super) censored: Vec<(f64, u64)>,
    pub(super) last: (Time, f64),
}

/// Whether `value` differs from `figure` by more than a prediction could be trusted to: 5%, and 1 ms.
pub(super) fn is_clearly_above(value: f64, figure: f64) -> bool {
    value > figure + (0.05 * figure.abs()).max(1.0)
}

impl Series {
    #[inline(always)]
    pub fn add(&mut self, now: Time, value: f64, censored: bool) {
        if censored {
            self.censored.push((value, 1));
        } else {
            self.finished.add(value);
            self.last = (now, value);
        }
    }

    pub fn add_many(&mut self, now: Time, (value, times): (f64, u64), censored: bool) {
        if times == 1 {
            self.add(now, value, censored);
        } else if censored {
            self.censored.push((value, times));
        } else {
            self.finished.add_many(value, times);
            self.last = (now, value);
        }
    }

    pub fn merge(&mut self, other: &Series) {
        if self.finished.count == 0 || (other.finished.count > 0 && other.last.0 >= self.last.0) {
            self.last = other.last;
        }
        self.finished.merge(&other.finished);
        self.censored.extend(&other.censored);
    }

    /// A censored sample counts with its wait so far.
    pub fn summary(&self) -> Summary {
        let mut all = self.finished.clone();
        self.censored.iter().for_each(|(value, times)| all.add_many(*value, *times));
        let all = all.sorted();
        let Sorted { count, sum, min, max, .. } = all;
        let [p50, p90, p95, p99, p999, _] =
            QUANTILES.map(|(_, per_mille)| match all.at(all.rank(per_mille)) {
                value if count > EXACT && value != max => significant(value, 4).clamp(min, max),
                value => value,
            });
        let mean = significant(sum / count.max(1) as f64, 12).clamp(min, max);
        let lower_bounds = self.lower_bounds(&all);
        let last = if lower_bounds.contains("last") { max } else { self.last.1 };
        let censored = count - self.finished.count;
        Summary { count, censored, mean, min, p50, p90, p95, p99, p999, max, last, lower_bounds }
    }

    /// The statistics that would be clearly higher if the censored waits had been allowed to end.
    fn lower_bounds(&self, all: &Sorted) -> LowerBounds {
        let mut bounds = LowerBounds::default();
        if self.censored.is_empty() {
            return bounds;
        }
        if self.finished.count == 0 {
            return LowerBounds::ALL;
        }
        let longest_finished = self.finished.sorted().max;
        let mut is_bound = false;
        for (name, per_mille) in QUANTILES {
            let rank = all.rank(per_mille);
            let figure = all.at(rank);
            // What holds a quantile down holds down the higher ones too.
            is_bound |= is_clearly_above(figure, longest_finished)
                || is_clearly_above(all.at(rank + self.overtaking(all, rank)), figure);
            bounds.set(name, is_bound);
        }
        let is_stuck = is_clearly_above(all.max, 2.0 * longest_finished);
        bounds.set("mean", bounds.contains("p90") || is_stuck);
        bounds.set("last", is_clearly_above(all.max, longest_finished));
        bounds
    }

    /// How many censored waits should yet pass the sample at `rank`, less the chance spread of that rank.
    /// Each goes on like the samples that lasted at least as long, as in Kaplan and Meier's estimate.
    fn overtaking(&self, all: &Sorted, rank: u64) -> u64 {
        let (figure, above) = (all.at(rank), (all.count - rank).max(1) as f64);
        let shorter = self.censored.iter().filter(|(value, _)| *value < figure);
        let expected: f64 =
            shorter.map(|(value, times)| *times as f64 * above / all.count_from(*value).max(1) as f64).sum();
        (expected - (above * rank as f64 / all.count as f64).sqrt()).max(0.0) as u64
    }
}

impl Summary {
    /// The statistics of samples that no run took, each with whether it is censored.
    #[doc(hidden)]
    pub fn of(samples: impl IntoIterator<Item = (f64, bool)>) -> Summary {
        let mut series = Series::default();
        samples.into_iter().for_each(|(value, censored)| series.add(Time::ZERO, value, censored));
        series.summary()
    }
}

/// Drops the digits that are rounding noise.
pub(super) fn significant(value: f64, digits: usize) -> f64 {
    if value.fract() == 0.0 && value.abs() < 1000.0 {
        return value + 0.0;
    }
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds(
        finished: impl IntoIterator<Item = f64>,
        censored: impl IntoIterator<Item = f64>,
    ) -> Vec<&'static str> {
        let mut series = Series::default();
        finished.into_iter().for_each(|value| series.add(Time::ZERO, value, false));
        censored.into_iter().for_each(|value| series.add(Time::ZERO, value, true));
        series.summary().lower_bounds.iter().collect()
    }

    fn ramp(count: u32, to: f64) -> impl Iterator<Item = f64> {
        (1..=count).map(move |step| to * f64::from(step) / f64::from(count))
    }

    #[test]
    fn work_that_is_merely_in_flight_marks_nothing() {
        assert_eq!(bounds(ramp(100, 80.0), [3.0, 20.0, 41.0]), [""; 0]);
        assert_eq!(bounds([100.0; 50], ramp(5, 99.0)), [""; 0]);
    }

    #[test]
    fn a_few_stuck_waits_mark_only_what_they_decide() {
        assert_eq!(bounds(ramp(980, 80.0), [5000.0; 20]), ["mean", "p99", "max", "p999", "last"]);
    }

    #[test]
    fn a_growing_backlog_marks_every_quantile_although_it_looks_like_the_finished_waits() {
        assert_eq!(
            bounds(ramp(430, 5700.0), ramp(570, 5690.0)),
            ["mean", "p50", "p90", "p99", "max", "p95", "p999"]
        );
    }

    #[test]
    fn with_nothing_finished_all_is_a_lower_bound() {
        assert_eq!(bounds([], [7.0]).len(), Summary::STATS.len() - 2);
    }
}
