//! Writes a run's folder: the tables while the run goes on, and the rest when it is over.

use std::panic::resume_unwind;
use std::path::Path;
use std::thread;

use loopsim_core::{Config, Event, Failure, Observer, Outcome, Sites, Time};

use super::charts::{self, Drawing};
use super::tables::Tables;
use super::{devtools, trace};
use crate::charts::Chart;
use crate::explain::details::Details;
use crate::explain::entry::{Entry, Task};
use crate::explain::history::{Head, History};
use crate::explain::interaction::page_of;
use crate::explain::report::{self, Invocation, Report};
use crate::explain::request::Slowest;
use crate::explain::watch::{Run, watch};
use crate::folder::{Folder, cannot};
use crate::scenario::Scenario;

/// How many requests the page lists.
const SLOWEST: usize = 10;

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
    history: History,
    /// The history of the timeline's window, if that is not the whole run.
    zoomed: Option<History>,
    slowest: Slowest,
}

impl Observer for Files {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.tables.observe(now, event, sites);
        self.history.observe(now, event, sites);
        self.slowest.observe(now, event, sites);
        self.zoomed.iter_mut().for_each(|zoomed| zoomed.observe(now, event, sites));
        if let Some(entry) = Entry::of(now, event) {
            self.tables.add(&entry);
            self.history.add(&entry);
            self.zoomed.iter_mut().for_each(|zoomed| zoomed.add(&entry));
        }
    }
}

impl Files {
    /// Locks the folder at `path`. Nothing in it is replaced before [`Files::finish`].
    pub fn create(path: &Path, config: &Config, options: Options) -> Result<Files, Failure> {
        let folder = Folder::open(path, "run")?;
        let tables = Tables::create(&folder, options.max_table_mb)?;
        let history =
            History::new(options.max_trace_tasks.max(options.max_report_tasks).max(charts::MAX_TASKS));
        let zoomed = options.drawing.window.map(|window| History::within(window, charts::MAX_TASKS));
        Ok(Files {
            tables,
            folder,
            options,
            history,
            zoomed,
            slowest: Slowest::new(SLOWEST, config.warmup, None),
        })
    }

    /// Runs `scenario`. If it turns out to be bad input, there is nothing to finish.
    pub fn watch(self, scenario: &Scenario, config: &Config) -> (Outcome, Option<Files>) {
        let (mut files, outcome) = watch(scenario, config, self);
        files.zoomed.iter_mut().chain([&mut files.history]).for_each(|history| history.close(outcome.time));
        let is_bad_input = outcome.error.as_ref().is_some_and(|error| error.bad_input);
        (outcome, (!is_bad_input).then_some(files))
    }

    /// Simulates parts of the run again, for what [`Files::finish`] needs and watching did not keep.
    pub fn repeat_for_details(&mut self, run: Run) -> Details {
        Details::by_repeating(run, &mut self.history, &self.slowest.requests, self.options.max_report_tasks)
    }

    /// Writes the remaining files, and replaces the folder's earlier ones with all of them or with none.
    pub fn finish(mut self, run: Run, details: &Details, invocation: Invocation) -> Result<Written, Failure> {
        self.folder
            .write("summary.json", format!("{:#}\n", details.culprits.document(run, invocation.forecast)))?;
        let mut notes = self.tables.finish(run.outcome.time)?;

        let trace = self.head("trace", self.options.max_trace_tasks, run.outcome);
        let report = self.head("report", self.options.max_report_tasks, run.outcome);
        let tasks: Vec<Task> = details.notable.values().map(|delayed| delayed.task).collect();
        let (history, mut draft) = (&self.history, self.folder.create("trace.json")?);
        let about = (run.scenario.name(), run.outcome);
        let write_trace = || {
            let written = match page_of(run.scenario) {
                Some(page) => devtools::write(&mut draft, page, run, trace.0),
                None => trace::write(&mut draft, (history, trace.0, &tasks), about, trace.1.as_deref()),
            };
            written.map_err(cannot("write", draft.path()))
        };
        thread::scope(|scope| {
            let tracing = scope.spawn(write_trace);
            let (charts, head, thinned) = (&self.charts(run, invocation)?, report.0, report.1.as_deref());
            let page = report::page(&Report { run, invocation, details, history, head, charts, thinned });
            self.folder.write(&self.folder.page(), page)?;
            tracing.join().unwrap_or_else(|panic| resume_unwind(panic))
        })?;
        draft.finish()?;
        notes.extend(trace.1.into_iter().chain(report.1));
        Ok(Written { names: self.folder.commit()?, notes })
    }

    /// What the trace or the report holds in full, and a note if that is not the whole run.
    fn head(&self, what: &str, limit: usize, outcome: &Outcome) -> (Head<'_>, Option<String>) {
        let head = self.history.head(limit);
        let note = |cut| {
            format!(
                "The {what} is thinned: it holds every task up to {cut} of {}. After that it shows the load, and \
                 only the most notable of the {} tasks. Raise --max-{what}-tasks (now {limit}) for more.",
                outcome.time, outcome.tasks
            )
        };
        (head, head.cut.map(note))
    }

    fn charts(&self, run: Run, invocation: Invocation) -> Result<Vec<Chart>, Failure> {
        let (histories, mut charts) = ((&self.history, self.zoomed.as_ref()), Vec::new());
        let load = invocation.forecast.and_then(|forecast| forecast.chart(run));
        let load = load.map(|(stem, chart)| (stem, chart.styled(&self.options.drawing.figure)));
        for (stem, chart) in
            charts::all(run, histories, &self.options.drawing, invocation.budgets).into_iter().chain(load)
        {
            match self.options.png {
                true => self.folder.write(&format!("{stem}.png"), chart.png())?,
                false => self.folder.write(&format!("{stem}.svg"), chart.svg())?,
            }
            charts.push(chart);
        }
        Ok(charts)
    }
}
