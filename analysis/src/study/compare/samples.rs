//! The distribution of each metric in one run, in memory that does not grow with the run.

use std::collections::BTreeMap;

use loopsim_core::{Event, Observer, Sites, Time};

/// Keeping 10 of a number's 52 fraction bits puts a sample within 0.1% of its value.
const KEPT_BITS: u64 = !((1 << 42) - 1);

#[derive(Debug, Default)]
pub(super) struct Samples(BTreeMap<String, BTreeMap<u64, f64>>);

impl Samples {
    /// The values of `metric`, each with how often it came.
    pub fn of(&self, metric: &str) -> Vec<(f64, f64)> {
        self.0
            .get(metric)
            .into_iter()
            .flatten()
            .map(|(bits, count)| (f64::from_bits(*bits), *count))
            .collect()
    }
}

impl Observer for Samples {
    fn observe(&mut self, _: Time, event: &Event, _: &Sites) {
        if let Event::Sample { metric, value, .. } = event {
            let counts = match self.0.get_mut(*metric) {
                Some(counts) => counts,
                None => self.0.entry((*metric).to_owned()).or_default(),
            };
            *counts.entry(value.to_bits() & KEPT_BITS).or_default() += 1.0;
        }
    }
}
