//! Scenarios, sweeps, charts and explanations for loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

#[allow(dead_code, reason = "sweeps will use the rest")]
pub mod budget;
mod causal;
pub mod chart;
pub mod output;
mod recording;
pub mod report;
pub mod scenario;
#[allow(dead_code, reason = "sweeps will use the rest")]
pub mod statistics;
pub mod steps;
#[allow(dead_code, reason = "sweeps will use the rest")]
pub mod table;
pub mod text;
pub mod why;
