//! What a sweep is asked to run.

use std::path::PathBuf;

use super::shard::Shard;
use crate::study::budget::Budget;
use crate::study::measure::Measure;
use crate::study::vary::Vary;

/// What to run, beside the scenario and the settings that hold at every point.
#[derive(Clone, Debug, Default)]
pub struct Design {
    /// A CSV file with a column per parameter and a row per point.
    pub grid: Option<PathBuf>,
    /// Each multiplies the points.
    pub vary: Vec<Vary>,
    /// The runs at each point or, with a precision, the fewest.
    pub reps: u32,
    /// Replicate until half the first metric's interval is within this share of its mean.
    pub precision: Option<f64>,
    /// Where the search for that precision gives up.
    pub max_reps: u32,
    /// What to print and chart.
    pub metrics: Vec<Measure>,
    /// The metrics to keep over time.
    pub series: Vec<String>,
    /// What every run must keep to.
    pub budgets: Vec<Budget>,
    /// The part to run, if not all.
    pub shard: Option<Shard>,
    /// The most that points times replications may be.
    pub max_runs: u32,
}
