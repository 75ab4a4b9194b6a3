//! Studies of many runs: `sweep`, `find`, `tune`, `compare` and `plot`, with their budgets and statistics.

pub mod batch;
pub mod budget;
pub mod causes;
pub mod compare;
mod course;
mod curve;
mod factor;
mod figures;
pub mod find;
pub(crate) mod headline;
mod mark;
pub mod measure;
pub mod output;
pub mod page;
pub mod plot;
mod record;
pub mod statistics;
pub mod sweep;
pub mod tune;
pub(crate) mod units;
pub mod vary;
