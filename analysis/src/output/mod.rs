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
use std::path::{Path, PathBuf};

use loopsim_core::{Config, Event, Observer, Outcome, Sites, TaskId, Time};

use crate::chart::Chart;
pub use crate::recording::Run;
use crate::recording::{Entry, Recording, Task, watch};
use crate::report::{self, Report};
use crate::scenario::Scenario;
use crate::why::{self, Delay};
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
        self.tables.tasks.finish().map_err(at(self.tables.tasks.path()))?;
        self.tables.samples.finish().map_err(at(self.tables.samples.path()))?;
        names.extend(["tasks.csv".to_owned(), "samples.csv".to_owned()]);

        let charts = self.charts(run, &mut names)?;
        let tasks: Vec<Task> = notable.values().map(|(task, _)| *task).collect();
        let trace_note = self.trace(run, &tasks)?;
        let head = self.recording.head(self.options.max_report_tasks);
        let thinned = head.cut.map(|cut| thinning(self.options.max_report_tasks, "report", cut, run.outcome));
        let recording = &self.recording;
        let page = report::page(&Report {
            run,
            summary: &summary,
            recording,
            head,
            notable: &notable,
            charts: &charts,
            thinned: thinned.as_deref(),
            command,
        });
        names.extend(["trace.json".to_owned(), self.write("report.html", page)?]);
        Ok(Written { summary, names, notes: trace_note.into_iter().chain(thinned).collect() })
    }

    /// The worst tasks of the run and those that its findings name, each with its delay. The run is repeated
    /// only for those whose wait was not kept.
    fn notable(&mut self, run: Run) -> BTreeMap<TaskId, (Task, Delay)> {
        let kept = std::mem::take(&mut self.recording.notable).finish();
        let victims = run.outcome.findings.iter().filter_map(|finding| finding.task);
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
            let name = format!("{stem}.{}", if self.options.png { "png" } else { "svg" });
            let path = self.folder.join(&name);
            let Some(chart) = chart else {
                // One left by an earlier run would pass for this run's.
                _ = fs::remove_file(path);
                continue;
            };
            chart.save(&path).map_err(at(&path))?;
            names.push(name);
            charts.push(chart);
        }
        Ok(charts)
    }

    /// Gives a note if the trace was thinned.
    fn trace(&self, run: Run, notable: &[Task]) -> Result<Option<String>, WriteError> {
        let (path, head) =
            (self.folder.join("trace.json"), self.recording.head(self.options.max_trace_tasks));
        let thinned = head.cut.map(|cut| thinning(self.options.max_trace_tasks, "trace", cut, run.outcome));
        let (data, about) = ((&self.recording, head, notable), (run.scenario.name(), run.outcome));
        File::create(&path)
            .and_then(|file| trace::write(file, data, about, thinned.as_deref()))
            .map_err(at(&path))?;
        Ok(thinned)
    }

    fn write(&self, name: &str, text: String) -> Result<String, WriteError> {
        let path = self.folder.join(name);
        fs::write(&path, text).map_err(at(&path))?;
        Ok(name.to_owned())
    }
}

fn thinning(limit: usize, what: &str, cut: Time, outcome: &Outcome) -> String {
    format!(
        "The {what} is thinned: it holds every task up to {cut} of {}, and after that the load and the worst of \
         the {} tasks. Raise --max-{what}-tasks (now {limit}) for more.",
        outcome.time, outcome.tasks
    )
}
