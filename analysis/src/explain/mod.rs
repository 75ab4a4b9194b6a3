//! Explaining one run: `why`, `steps`, `explore`, and its files and page.

mod causal;
pub mod explore;
pub mod output;
mod recording;
pub mod report;
pub mod steps;
pub mod why;
