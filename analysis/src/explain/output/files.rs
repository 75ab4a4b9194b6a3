//! Writes a run's folder: the tables while the run goes on, and the rest when it is over.

use std::panic::resume_unwind;
use std::path::Path;
use std::thread;

use loopsim_core::{Config, Event, Failure, Observer, Outcome, Sites, Time};

use super::charts::Drawing;
use super::tables::Tables;
use super::watched::Watched;
use super::{devtools, trace};
use crate::charts::Chart;
use crate::explain::details::Details;
use crate::explain::entry::Task;
use crate::explain::interaction::page_of;
use crate::explain::report::{self, Invocation};
use crate::explain::watch::{Run, watch};
use crate::folder::{Folder, cannot};
use crate::scenario::Scenario;

/// How the files are written.
#[derive(Clone, Debug)]
pub struct Options {
    /// Whether charts are PNG and not SVG.
    pub png: bool,
    /// How they are drawn.
    pub drawing: Drawing,
    /// How many tasks `trace.json` holds one by one.
    pub max_trace_tasks: usize,
    /// How many tasks `report.html` holds one by one.
    pub max_report_tasks: usize,
    /// How many megabytes each table may take.
    pub max_table_mb: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            png: false,
            drawing: Drawing::default(),
            max_trace_tasks: 50_000,
            max_report_tasks: 20_000,
            max_table_mb: 128,
        }
    }
}

/// What [`Files::finish`] did.
#[non_exhaustive]
pub struct Written {
    /// The files' names.
    pub names: Vec<String>,
    /// What was left out, and how to have more.
    pub notes: Vec<String>,
}

/// Watches a run, streams its tables, and writes the other files when it is over.
pub struct Files {
    /// Before `folder`, so that its threads have stopped when that removes their drafts.
    tables: Tables,
    folder: Folder,
    options: Options,
    watched: Watched,
}

impl Observer for Files {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.tables.observe(now, event, sites);
        self.watched.keep(now, event, sites, |entry| self.tables.add(entry));
    }
}

impl Files {
    /// Locks the folder at `path`. Nothing in it is replaced before [`Files::finish`].
    pub fn create(path: &Path, config: &Config, options: Options) -> Result<Files, Failure> {
        let folder = Folder::open(path, "run")?;
        let tables = Tables::create(&folder, options.max_table_mb)?;
        let watched =
            Watched::new(config, &options.drawing, options.max_report_tasks, options.max_trace_tasks);
        Ok(Files { tables, folder, options, watched })
    }

    /// Runs `scenario`. If it turns out to be bad input, there is nothing to finish.
    pub fn watch(self, scenario: &Scenario, config: &Config) -> (Outcome, Option<Files>) {
        let (mut files, outcome) = watch(scenario, config, self);
        files.watched.close(outcome.time);
        let is_bad_input = outcome.error.as_ref().is_some_and(|error| error.bad_input);
        (outcome, (!is_bad_input).then_some(files))
    }

    /// Simulates parts of the run again, for what [`Files::finish`] needs and watching did not keep.
    pub fn repeat_for_details(&mut self, run: Run) -> Details {
        let mut details = self.watched.repeat_for_details(run);
        self.watched.follow_requests(run, &mut details);
        details
    }

    /// Writes the remaining files, and replaces the folder's earlier ones with all of them or with none.
    pub fn finish(mut self, run: Run, details: &Details, invocation: Invocation) -> Result<Written, Failure> {
        self.folder
            .write("summary.json", format!("{:#}\n", details.culprits.document(run, invocation.forecast)))?;
        let mut notes = self.tables.finish(run.outcome.time)?;

        let trace = self.watched.head("trace", self.options.max_trace_tasks, run.outcome);
        let tasks: Vec<Task> = details.notable.values().map(|delayed| delayed.task).collect();
        let (history, mut draft) = (&self.watched.history, self.folder.create("trace.json")?);
        let about = (run.scenario.name(), run.outcome);
        let write_trace = || {
            let written = match page_of(run.scenario) {
                Some(page) => devtools::write(&mut draft, page, run, trace.0),
                None => trace::write(&mut draft, (history, trace.0, &tasks), about, trace.1.as_deref()),
            };
            written.map_err(cannot("write", draft.path()))
        };
        let thinned = thread::scope(|scope| {
            let tracing = scope.spawn(write_trace);
            let report = self.watched.report(run, details, invocation);
            self.write_charts(&report.charts)?;
            self.folder.write(&self.folder.page(), report::page(&report))?;
            tracing.join().unwrap_or_else(|panic| resume_unwind(panic)).map(|()| report.thinned)
        })?;
        draft.finish()?;
        notes.extend(trace.1.into_iter().chain(thinned));
        Ok(Written { names: self.folder.commit()?, notes })
    }

    fn write_charts(&self, charts: &[(&str, Chart)]) -> Result<(), Failure> {
        charts.iter().try_for_each(|(stem, chart)| match self.options.png {
            true => self.folder.write(&format!("{stem}.png"), chart.png()),
            false => self.folder.write(&format!("{stem}.svg"), chart.svg()),
        })
    }
}
