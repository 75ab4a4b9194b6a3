//! The questions that a run of a recording answers unasked: how it compares with what really happened, where its
//! limit is, and what to change.

mod page;
mod service;
mod table;

use std::collections::BTreeMap;

use loopsim_core::{End, Summary};
use loopsim_replay::Program;
use serde::Serialize;

use super::watch::Run;
use crate::charts::Chart;
use crate::recording::{Recorded, Warning};
pub use table::Table;

/// These are also the fields that it adds to `run --json` and `list --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Forecast {
    #[serde(flatten)]
    subject: Subject,
    /// The replay's metrics as they really were.
    pub recorded: BTreeMap<String, Summary>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Subject {
    Service(Box<service::Outlook>),
    Page(Box<page::Outlook>),
}

impl Forecast {
    /// `None` unless the run is a whole replay. `in_full` adds the curve and the fixes, for some hundred replays.
    pub fn by_replaying(run: Run, in_full: bool) -> Option<Forecast> {
        let recorded =
            run.scenario.recorded().filter(|_| matches!(run.outcome.end, End::Horizon | End::Finished))?;
        let subject = match &recorded.program {
            Program::Service(recording) => {
                Subject::Service(service::Outlook::by_replaying(recording, recorded, run, in_full).into())
            }
            Program::Page(page) => {
                Subject::Page(page::Outlook::by_replaying(page, recorded, run, in_full).into())
            }
        };
        (!run.was_interrupted()).then(|| Forecast::new(recorded, subject))
    }

    /// What the recording itself tells.
    pub fn of(recorded: &Recorded) -> Forecast {
        let subject = match &recorded.program {
            Program::Service(recording) => {
                Subject::Service(service::Outlook::of(recording, recorded, |_| None).into())
            }
            Program::Page(page) => Subject::Page(page::Outlook::of(page, recorded).into()),
        };
        Forecast::new(recorded, subject)
    }

    fn new(recorded: &Recorded, subject: Subject) -> Forecast {
        Forecast { subject, recorded: recorded.metrics.clone(), warnings: recorded.warnings.clone() }
    }

    /// What the user asked for, before any table.
    pub fn answer(&self) -> Vec<String> {
        match &self.subject {
            Subject::Service(service) => service.answer(),
            Subject::Page(page) => page.answer(),
        }
    }

    /// With at most `most_fixes` of the fixes.
    pub fn tables(&self, most_fixes: usize) -> Vec<Table> {
        let mut tables = match &self.subject {
            Subject::Service(service) => service.tables(most_fixes),
            Subject::Page(page) => page.tables(most_fixes),
        };
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    /// Whether it says all that matters, so that a table of the metrics would add nothing.
    pub fn is_enough(&self) -> bool {
        !matches!(&self.subject, Subject::Service(service) if service.routes.is_empty())
    }

    pub(crate) fn has_chart(&self) -> bool {
        match &self.subject {
            Subject::Service(service) => !service.curve.is_empty(),
            Subject::Page(page) => !page.curve.is_empty(),
        }
    }

    /// With its file's stem.
    pub(crate) fn chart(&self, run: Run) -> Option<(&'static str, Chart)> {
        match &self.subject {
            Subject::Service(service) => Some(("load", service.chart(run)?)),
            Subject::Page(page) => Some(("slowdown", page.chart(run)?)),
        }
    }
}
