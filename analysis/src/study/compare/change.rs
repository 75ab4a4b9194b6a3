//! How one statistic differs between two sides.

use serde::Serialize;

use crate::study::measure::{Measure, Measured, Reading};
use crate::study::record::Record;
use crate::study::statistics::{Estimate, rounded};

const SAME: &str = "same";
const UNKNOWN: &str = "cannot tell";

/// One statistic on the first side and on another. All three means are over the same pairs of runs, if any pair has it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Which.
    pub metric: Measure,
    /// The other side, as an index into `sides`.
    pub side: usize,
    /// On the first side.
    pub a: Option<Estimate>,
    /// On the other.
    pub b: Option<Estimate>,
    /// The other minus the first, over pairs of runs with one seed.
    pub change: Option<Estimate>,
    /// What may be concluded about the other side.
    pub verdict: &'static str,
}

impl Change {
    pub(super) fn new(metric: Measure, side: usize, a: &[Record], b: &[Record]) -> Change {
        let pairs: Vec<(Reading, Reading)> =
            a.iter().zip(b).filter_map(|(a, b)| a.reading(&metric).zip(b.reading(&metric))).collect();
        let alone =
            |runs: &[Record]| Estimate::of_readings(runs.iter().filter_map(|run| run.reading(&metric)));
        let a = Estimate::of_readings(pairs.iter().map(|(a, _)| *a)).or_else(|| alone(a));
        let b = Estimate::of_readings(pairs.iter().map(|(_, b)| *b)).or_else(|| alone(b));
        let [a_may_be_higher, b_may_be_higher] = [a, b].map(is_lower_bound);
        let change = Estimate::of(pairs.iter().map(|(a, b)| b.value - a.value))
            .map(|change| Estimate { lower_bound: b_may_be_higher && !a_may_be_higher, ..change });
        let verdict = match change.map(|change| (change.mean, change.interval())) {
            None if a.is_some() && b.is_some() => "no common run",
            None => "one side only",
            Some((_, Some((low, _)))) if low > 0.0 && !a_may_be_higher => "higher",
            Some((_, Some((_, high)))) if high < 0.0 && !b_may_be_higher => "lower",
            Some(_) if a_may_be_higher || b_may_be_higher => UNKNOWN,
            Some((0.0, None | Some((0.0, 0.0)))) => SAME,
            Some((_, None)) => "one run only",
            Some(_) => "within noise",
        };
        Change { metric, side, a, b, change, verdict }
    }

    pub(super) fn is_same(&self) -> bool {
        self.verdict == SAME
    }

    pub(super) fn has_lower_bound(&self) -> bool {
        is_lower_bound(self.a) || is_lower_bound(self.b)
    }

    /// For people: both means, the change, its share of the first mean, and the verdict.
    pub(super) fn cells(&self, reps: u32) -> [String; 5] {
        let mean = |side: Option<Estimate>| {
            side.map_or("-".into(), |side| format!("{}{}", side.mark(), rounded(side.mean, 4)))
        };
        let change = self.change.filter(|_| self.verdict != UNKNOWN);
        let mark = match [self.a, self.b].map(is_lower_bound) {
            [true, _] => "≤ ",
            [_, true] => "≥ ",
            _ => "",
        };
        let amount = change.map_or("-".into(), |change| {
            format!(
                "{mark}{}{}",
                if change.mean > 0.0 { "+" } else { "" },
                Estimate { lower_bound: false, ..change }
            )
        });
        let share = change.zip(self.a).map(|(change, a)| 100.0 * change.mean / a.mean.abs());
        let share =
            share.filter(|share| share.is_finite()).map(|share| format!("{mark}{:+}%", rounded(share, 2)));
        let verdict = match self.change.or(self.a).or(self.b).filter(|mean| mean.runs < reps) {
            Some(Estimate { runs, .. }) => format!("{} ({runs} of {reps} runs)", self.verdict),
            None => self.verdict.to_owned(),
        };
        [mean(self.a), mean(self.b), amount, share.unwrap_or_default(), verdict]
    }
}

fn is_lower_bound(mean: Option<Estimate>) -> bool {
    mean.is_some_and(|mean| mean.lower_bound)
}
