//! Explaining one run: `why`, `steps`, `explore`, and its files and page.

pub mod culprits;
pub mod details;
mod entry;
pub mod explore;
pub mod forecast;
mod history;
pub mod interaction;
pub mod metrics;
pub mod output;
pub mod report;
pub mod request;
pub mod steps;
pub mod wait;
mod watch;
pub mod why;

pub use watch::Run;
