//! Sweeps: one run per point and replication, kept on disk as it ends.

mod charts;
pub(super) mod columns;
mod design;
mod effects;
mod extremes;
pub(super) mod factors;
mod finish;
mod grid;
pub(super) mod journal;
pub(super) mod manifest;
mod merge;
mod report;
mod results;
mod run;
pub(super) mod schedule;
mod series;
mod series_chart;
mod shard;
mod slurm;
pub(super) mod store;
pub(super) mod tables;

pub use design::Design;
pub use merge::merge;
pub use results::Results;
pub use run::Sweep;
pub use shard::Shard;
pub use slurm::{Array, Slurm, Submitted};
