//! The result of `verify`.

use serde::Serialize;

use super::metrics::Metric;
use super::order::Order;

/// The model and the real runtime, side by side.
#[derive(Debug, Serialize)]
pub struct Verification {
    pub scenario: String,
    pub host: String,
    pub runtime: String,
    pub runs: u64,
    pub agrees: bool,
    pub order: Order,
    pub tolerance_ratio: f64,
    pub metrics: Vec<Metric>,
    /// The `sim.check` calls that failed in a real run.
    pub failed_checks: Vec<String>,
    pub notes: Vec<String>,
}
