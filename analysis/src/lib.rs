//! Scenarios, sweeps, charts and explanations for loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

pub mod charts;
pub mod explain;
pub mod folder;
mod hidden;
pub mod real;
pub mod recording;
pub mod scenario;
pub mod study;
pub mod text;
pub mod workbench;
