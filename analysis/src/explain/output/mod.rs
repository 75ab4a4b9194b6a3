//! The files that `run` writes.

mod charts;
mod number;
mod stream;
mod summary;
mod tables;
mod trace;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;

use loopsim_core::{Config, Event, Observer, Outcome, Sites, TaskId, Time};

use crate::charts::Chart;
pub use crate::explain::recording::Run;
use crate::explain::recording::{Entry, Head, Recording, Task, watch};
use crate::explain::report::{self, Report};
use crate::explain::why::{self, Delay};
use crate::scenario::Scenario;
pub use summary::Summary;
use tables::Tables;

/// How the files are written.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether charts are PNG and not SVG.
    pub png: bool,
    /// How many tasks `trace.json` holds one by one.
    pub max_trace_tasks: usize,
    /// How many tasks `report.html` holds one by one.
    pub max_report_tasks: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options { png: false, max_trace_tasks: 50_000, max_report_tasks: 20_000 }
    }
}

/// A file or folder that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {reason}", path.display())]
pub struct WriteError {
    path: PathBuf,
    reason: io::Error,
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> WriteError {
    |reason| WriteError { path: path.to_owned(), reason }
}

/// What [`Files::finish`] did.
#[non_exhaustive]
pub struct Written {
    /// The culprits of the findings.
    pub summary: Summary,
    /// The files' names.
    pub names: Vec<String>,
    /// What was thinned, and how to have more.
    pub notes: Vec<String>,
}

/// Watches a run, streams its tables, and writes the other files when it is over.
pub struct Files {
    folder: PathBuf,
    options: Options,
    tables: Tables,
    recording: Recording,
}

impl Observer for Files {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.tables.observe(now, event, sites);
        self.recording.observe(now, event, sites);
        if let Some(entry) = Entry::of(now, event) {
            self.tables.add(&entry);
            self.recording.add(&entry);
        }
    }
}

impl Files {
    /// Creates `folder` if need be. Nothing in it is replaced before [`Files::finish`].
    pub fn create(folder: &Path, options: Options) -> Result<Files, WriteError> {
        let tables = fs::create_dir_all(folder).and_then(|()| Tables::create(folder)).map_err(at(folder))?;
        let recording =
            Recording::new(options.max_trace_tasks.max(options.max_report_tasks).max(charts::MAX_TASKS));
        Ok(Files { folder: folder.to_owned(), options, tables, recording })
    }

    /// Runs `scenario`. If it turns out to be bad input, there is nothing to finish.
    pub fn watch(self, scenario: &Scenario, config: &Config) -> (Outcome, Option<Files>) {
        let (files, outcome) = watch(scenario, config, self);
        let is_bad_input = outcome.error.as_ref().is_some_and(|error| error.bad_input);
        (outcome, (!is_bad_input).then_some(files))
    }

    /// Writes the remaining files. `command` is the command line that reproduces the run.
    pub fn finish(mut self, run: Run, command: &str) -> Result<Written, WriteError> {
        self.recording.load.reach(run.outcome.time);
        let notable = self.notable(run);
        let summary = Summary::from_delays(run.outcome, &notable);
        let mut names = vec![self.write("summary.json", format!("{:#}\n", summary.document(run)))?];
        names.extend(self.tables.finish()?);

        let trace = self.head("trace", self.options.max_trace_tasks, run.outcome);
        let report = self.head("report", self.options.max_report_tasks, run.outcome);
        let tasks: Vec<Task> = notable.values().map(|(task, _)| *task).collect();
        let (recording, path) = (&self.recording, self.vacate("trace.json"));
        let about = (run.scenario.name(), run.outcome);
        let write_trace =
            || trace::write(File::create(&path)?, (recording, trace.0, &tasks), about, trace.1.as_deref());
        thread::scope(|scope| {
            let tracing = scope.spawn(write_trace);
            let charts = &self.charts(run, &mut names)?;
            let (head, thinned, summary, notable) = (report.0, report.1.as_deref(), &summary, &notable);
            let page =
                report::page(&Report { run, summary, recording, head, notable, charts, thinned, command });
            names.extend(["trace.json".to_owned(), self.write("report.html", page)?]);
            tracing.join().unwrap_or_else(|panic| resume_unwind(panic)).map_err(at(&path))
        })?;
        let of_sweep = self.folder.join("manifest.json").exists().then(|| {
            "This folder also holds a sweep. report.html is now this run's; the sweep's command writes its own again without a new run.".to_owned()
        });
        Ok(Written { summary, names, notes: trace.1.into_iter().chain(report.1).chain(of_sweep).collect() })
    }

    /// What the trace or the report holds in full, and a note if that is not the whole run.
    fn head(&self, what: &str, limit: usize, outcome: &Outcome) -> (Head<'_>, Option<String>) {
        let head = self.recording.head(limit);
        let note = |cut| {
            format!(
                "The {what} is thinned: it holds every task up to {cut} of {}, then only the load and the worst of \
                 the {} tasks. Raise --max-{what}-tasks (now {limit}) for more.",
                outcome.time, outcome.tasks
            )
        };
        (head, head.cut.map(note))
    }

    /// The worst tasks of the run and those that its findings name, each with its delay. The run is repeated
    /// only for those whose wait was not kept.
    fn notable(&mut self, run: Run) -> BTreeMap<TaskId, (Task, Delay)> {
        let kept = std::mem::take(&mut self.recording.notable).finish();
        let victims = run.outcome.findings.iter().filter_map(why::victim);
        let worst = kept.iter().map(|(task, _)| task).max_by_key(|task| task.wait()).map(|task| task.info.id);
        let names = &self.recording.names;
        let explain = |task: Task, wait: Option<why::Wait>| {
            Some((task.info.id, (task, Delay::new(&task, &wait?, names))))
        };
        let mut delays: BTreeMap<_, _> =
            kept.into_iter().filter_map(|(task, wait)| explain(task, wait)).collect();

        let entries = self.recording.head(usize::MAX).entries;
        let mut missing = Vec::new();
        for id in victims.chain(worst) {
            let is_it = |entry: &Entry| entry.as_task().is_some_and(|task| task.info.id == id);
            let found =
                entries.iter().position(is_it).and_then(|index| Some((index, entries[index].as_task()?)));
            match found {
                _ if delays.contains_key(&id) => {}
                Some((index, task)) => {
                    delays.extend(explain(*task, why::wait_in(&entries[..index], task, true).0))
                }
                None => missing.push(id),
            }
        }
        delays.extend(why::delays(run, missing));
        delays
    }

    fn charts(&self, run: Run, names: &mut Vec<String>) -> Result<Vec<Chart>, WriteError> {
        let about = format!("{} on {}, seed {}", run.scenario.name(), run.outcome.host, run.outcome.seed);
        let mut charts = Vec::new();
        for (stem, chart) in charts::all(&self.recording, &about, run.outcome.time) {
            let [name, stale] = if self.options.png { ["png", "svg"] } else { ["svg", "png"] }
                .map(|kind| format!("{stem}.{kind}"));
            self.vacate(&stale);
            let path = self.vacate(&name);
            let Some(chart) = chart else { continue };
            chart.save(&path).map_err(at(&path))?;
            names.push(name);
            charts.push(chart);
        }
        Ok(charts)
    }

    /// Removes an earlier run's file, which might pass for this run's. Overwriting it instead would also make
    /// some file systems flush, and so wait for the large tables.
    fn vacate(&self, name: &str) -> PathBuf {
        let path = self.folder.join(name);
        _ = fs::remove_file(&path);
        path
    }

    fn write(&self, name: &str, text: String) -> Result<String, WriteError> {
        let path = self.vacate(name);
        fs::write(&path, text).map_err(at(&path))?;
        Ok(name.to_owned())
    }
}
