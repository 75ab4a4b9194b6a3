//! The statistics of one metric.

use serde::{Serialize, Serializer};

/// The statistics of one metric. Quantiles are by nearest rank: exact up to 10,000 samples, then within 1%.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Summary {
    pub count: u64,
    /// How many of the samples are waits that had not ended when the run did.
    pub censored: u64,
    pub mean: f64,
    pub min: f64,
    pub p50: f64,
    pub p90: f64,
    pub p95: f64,
    pub p99: f64,
    /// The quantile at 99.9%.
    pub p999: f64,
    pub max: f64,
    /// The latest sample.
    pub last: f64,
    pub(crate) lower_bounds: LowerBounds,
}

impl Summary {
    /// The names that [`Summary::stat`] knows, in column order. A new one joins at the end.
    pub const STATS: &[&str] =
        &["count", "censored", "mean", "min", "p50", "p90", "p99", "max", "p95", "p999", "last"];

    /// One statistic by name.
    pub fn stat(&self, name: &str) -> Option<f64> {
        let Summary { count, censored, mean, min, p50, p90, p95, p99, p999, max, last, .. } = *self;
        let values = [count as f64, censored as f64, mean, min, p50, p90, p99, max, p95, p999, last];
        place_of(name).map(|index| values[index])
    }

    /// Whether the true value of a statistic may be much higher, because work never ran or the run starved.
    /// Work that is merely in flight at the horizon, too little to move the figure, does not count.
    pub fn is_lower_bound(&self, stat: &str) -> bool {
        self.lower_bounds.contains(stat)
    }

    /// Says that its worst samples may be missing.
    #[doc(hidden)]
    pub fn mark_as_lower_bounds(&mut self) {
        self.lower_bounds = LowerBounds::ALL;
    }
}

fn place_of(stat: &str) -> Option<usize> {
    Summary::STATS.iter().position(|known| *known == stat)
}

/// A set of statistics, with a bit for each of [`Summary::STATS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LowerBounds(u16);

impl LowerBounds {
    /// All but the two counts.
    pub const ALL: LowerBounds = LowerBounds((1 << Summary::STATS.len()) - 4);

    pub fn contains(self, stat: &str) -> bool {
        place_of(stat).is_some_and(|place| self.0 & 1 << place != 0)
    }

    pub fn set(&mut self, stat: &str, is_bound: bool) {
        self.0 |= place_of(stat).map_or(0, |place| u16::from(is_bound) << place);
    }

    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        Summary::STATS.iter().copied().filter(move |stat| self.contains(stat))
    }
}

impl Serialize for LowerBounds {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}
