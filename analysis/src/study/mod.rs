//! Studies of many runs: `sweep`, `find`, `compare` and `plot`, with their budgets and statistics.

pub mod batch;
pub mod budget;
pub mod compare;
mod figures;
pub mod find;
pub mod output;
pub mod plot;
pub mod statistics;
pub mod sweep;
