//! The books of a run: metrics, findings, printed lines and failed checks.

mod findings;
mod histogram;
mod lag;
mod metrics;
mod output;
mod series;

use std::collections::BTreeMap;

pub use findings::Concern;
pub(crate) use findings::{Case, Culprit, Findings, NOTABLE, counted};
pub(crate) use histogram::EXACT;
pub(crate) use metrics::{Metric, Metrics};
pub(crate) use output::Output;

use crate::{Failure, Value};

#[derive(Default)]
pub(crate) struct Ledger {
    pub metrics: Metrics,
    pub findings: Findings,
    pub stdout: Output,
    pub stderr: Output,
    pub printed_bytes: u64,
    pub params: BTreeMap<String, Value>,
    pub failed_checks: Vec<Failure>,
    pub error: Option<Failure>,
}
