//! What a run's page is made of.

use std::collections::BTreeMap;

use loopsim_core::Summary;
use serde::Serialize;

use crate::charts::{Chart, Lane};
use crate::explain::details::Details;
use crate::explain::forecast::Forecast;
use crate::explain::history::{Head, History};
use crate::explain::watch::Run;

/// What marks the lines and the lane of a pinned run.
pub(super) const PINNED: &str = "pinned";

/// A budget, and how the run did against it.
#[derive(Clone, Debug, Serialize)]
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
    /// Each with its file's stem, the timeline first.
    pub(crate) charts: Vec<(&'static str, Chart)>,
    pub(crate) thinned: Option<String>,
    /// An earlier run to show beside this one.
    pub(crate) pinned: Option<&'a Pin>,
}

/// What is kept of a run so that later ones can be held against it.
pub(crate) struct Pin {
    pub(super) charts: Vec<(&'static str, Chart)>,
    pub(crate) metrics: BTreeMap<String, Summary>,
    /// The lane of its main loop.
    pub(super) lane: Option<(Lane, Extent)>,
}

/// What a lane covers, in ms.
#[derive(Clone, Default, Serialize)]
pub(super) struct Extent {
    pub end: f64,
    /// The stretches in which every task has a bar.
    pub detail: Vec<(f64, f64)>,
    /// The time that each figure of its load covers.
    pub slice: f64,
}

impl Report<'_> {
    /// Its charts as they are shown, each over the pinned run's.
    pub(super) fn figures(&self) -> Vec<(&'static str, Chart)> {
        let earlier = |stem| self.pinned?.charts.iter().find(|(other, _)| *other == stem);
        let figure = |(stem, chart): &(&'static str, Chart)| match earlier(*stem) {
            Some((_, earlier)) => (*stem, chart.clone().over(earlier, PINNED)),
            None => (*stem, chart.clone()),
        };
        self.charts.iter().map(figure).collect()
    }
}
