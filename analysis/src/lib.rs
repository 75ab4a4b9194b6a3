//! Scenarios, sweeps, charts and explanations for loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

#[allow(dead_code, reason = "sweeps will use the rest")]
pub mod budget;
pub mod chart;
pub mod report;
pub mod scenario;
#[allow(dead_code, reason = "sweeps will use the rest")]
pub mod statistics;
#[allow(dead_code, reason = "sweeps will use the rest")]
pub mod table;
