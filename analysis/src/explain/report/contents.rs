//! What a run's page is made of.

use crate::charts::Chart;
use crate::explain::details::Details;
use crate::explain::forecast::Forecast;
use crate::explain::history::{Head, History};
use crate::explain::watch::Run;

/// A budget, and how the run did against it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Judged {
    /// Such as `loop.lag.p99 < 50`.
    pub budget: String,
    /// A sentence that says why it is broken, if it is.
    pub breach: Option<String>,
    /// The figure that the run gave, if any.
    pub value: Option<String>,
    /// Why the figure may hide what the budget is meant to catch.
    pub warnings: Vec<String>,
}

/// What the command line knows of a run.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    /// The arguments that give the same run to another command, quoted for a shell.
    pub same_run: &'a str,
    /// The whole command.
    pub command: &'a str,
    /// Each `--budget`.
    pub budgets: &'a [Judged],
    /// Set for a recording.
    pub forecast: Option<&'a Forecast>,
}

pub(crate) struct Report<'a> {
    pub(crate) run: Run<'a>,
    pub(crate) invocation: Invocation<'a>,
    pub(crate) details: &'a Details,
    pub(crate) history: &'a History,
    pub(crate) head: Head<'a>,
    pub(crate) charts: &'a [Chart],
    pub(crate) thinned: Option<&'a str>,
}
