//! Small statistics for the readers of recordings. Those of no values are 0.

use std::collections::BTreeMap;

use loopsim_core::Summary;

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f64::total_cmp).1 }
}

/// A sequence that covers 0 to 1 evenly: the multiples of the golden ratio.
pub(super) fn spread(nth: usize) -> f64 {
    (0.5 + nth as f64 * 0.618_033_988_749_894_9).fract()
}

/// The statistics of each list that is not empty.
pub(super) fn summaries(samples: impl IntoIterator<Item = (String, Vec<f64>)>) -> BTreeMap<String, Summary> {
    let summary = |values: Vec<f64>| {
        Summary::of(values.into_iter().filter(|value| value.is_finite()).map(|value| (value, false)))
    };
    samples
        .into_iter()
        .map(|(name, values)| (name, summary(values)))
        .filter(|(_, summary)| summary.count > 0)
        .collect()
}
