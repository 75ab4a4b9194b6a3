//! Scenarios, sweeps, charts and explanations for loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

pub mod batch;
pub mod budget;
pub mod calibrate;
mod causal;
pub mod chart;
pub mod compare;
pub mod explore;
pub mod find;
mod folder;
pub mod output;
pub mod plot;
pub mod real;
mod recording;
pub mod report;
pub mod scenario;
mod settings;
pub mod statistics;
pub mod steps;
pub mod sweep;
pub mod table;
pub mod text;
pub mod verify;
pub mod why;
