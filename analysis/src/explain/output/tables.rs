//! `tasks.csv` and `samples.csv`. Names are quoted once, when they first appear, and rows only copy them.

use loopsim_core::{Event, Failure, Sites, Source, Time};
use rustc_hash::FxHashMap;

use super::number::{push_float, push_integer, push_ms};
use super::stream::{Format, Stream};
use crate::explain::entry::{Entry, Task};
use crate::folder::Folder;

const TASKS: &str = "tasks.csv";
const SAMPLES: &str = "samples.csv";

pub(super) struct Tables {
    tasks: Stream<TaskRows>,
    samples: Stream<SampleRows>,
    most_mb: u64,
    sites: usize,
    metrics: FxHashMap<Box<str>, u32>,
}

impl Tables {
    pub(super) fn create(folder: &Folder, most_mb: u64) -> Result<Tables, Failure> {
        let most_bytes = most_mb.saturating_mul(1 << 20);
        let tasks = Stream::create(folder.create(TASKS)?, most_bytes)?;
        let samples = Stream::create(folder.create(SAMPLES)?, most_bytes)?;
        Ok(Tables { tasks, samples, most_mb, sites: 0, metrics: FxHashMap::default() })
    }

    #[inline]
    pub(super) fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        if self.sites < sites.iter().len() {
            self.learn(sites);
        }
        match *event {
            Event::ThreadStarted { thread, name } => self.tasks.push(TaskItem::Thread(thread, cell(name))),
            Event::Sample { metric, source, site, value, censored } => {
                let (metric, site) = (self.metric(metric), site.index() as u32);
                self.samples.push(SampleItem::Row { now, metric, source, site, value, censored });
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn add(&mut self, entry: &Entry) {
        if let Some(task) = entry.as_task().filter(|task| task.ran) {
            self.tasks.push(TaskItem::Row(*task));
        }
    }

    /// Waits for the last rows, and gives a note for each table that could not hold the run up to its `end`.
    pub(super) fn finish(&mut self, end: Time) -> Result<Vec<String>, Failure> {
        let cuts = [(TASKS, self.tasks.finish()?), (SAMPLES, self.samples.finish()?)];
        let note = |(name, cut): (&str, Option<Time>)| {
            Some(format!(
                "{name} is cut short: it lacks the rows from {} to the end at {end}. The metrics still cover the \
                 whole run. Raise --max-table-mb (now {}) to keep more.",
                cut?, self.most_mb
            ))
        };
        Ok(cuts.into_iter().filter_map(note).collect())
    }

    #[cold]
    fn learn(&mut self, sites: &Sites) {
        for site in sites.iter().skip(self.sites) {
            let (label, line) =
                (cell(&site.label), site.line.map(|line| line.to_string()).unwrap_or_default());
            self.tasks.push(TaskItem::Site(format!("{label},{line}").into()));
            // The first site stands for none.
            self.samples.push(SampleItem::Site(if self.sites == 0 { "".into() } else { label }));
            self.sites += 1;
        }
    }

    fn metric(&mut self, name: &str) -> u32 {
        if let Some(&index) = self.metrics.get(name) {
            return index;
        }
        let index = self.metrics.len() as u32;
        self.metrics.insert(name.into(), index);
        self.samples.push(SampleItem::Metric(cell(name)));
        index
    }
}

/// A script's text as one CSV cell, which no spreadsheet takes for a formula.
fn cell(text: &str) -> Box<str> {
    let text = crate::scenario::table::text_cell(text);
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text.into()
    }
}

#[inline]
fn push_cell(out: &mut Vec<u8>, text: &str) {
    out.push(b',');
    out.extend_from_slice(text.as_bytes());
}

pub(super) enum TaskItem {
    Row(Task),
    Site(Box<str>),
    Thread(u32, Box<str>),
}

#[derive(Default)]
pub(super) struct TaskRows {
    sites: Vec<Box<str>>,
    threads: FxHashMap<u32, Box<str>>,
}

impl Format for TaskRows {
    type Item = TaskItem;
    const HEADER: &str = "id,thread,source,priority,label,line,cause,scheduled_ms,due_ms,ready_ms,start_ms,end_ms,wait_ms,duration_ms";

    #[inline]
    fn write(&mut self, item: TaskItem, out: &mut Vec<u8>) -> Option<Time> {
        let task = match item {
            TaskItem::Row(task) => task,
            TaskItem::Site(cells) => {
                self.sites.push(cells);
                return None;
            }
            TaskItem::Thread(id, name) => {
                self.threads.insert(id, name);
                return None;
            }
        };
        let info = &task.info;
        push_integer(out, info.id);
        push_cell(out, self.threads.get(&info.thread).map_or("", |name| name));
        push_cell(out, info.source.name());
        push_cell(out, info.priority.name());
        push_cell(out, &self.sites[info.site.index()]);
        out.push(b',');
        if let Some(cause) = info.cause {
            push_integer(out, cause);
        }
        for time in [info.scheduled, info.due, info.ready, task.start, task.end, task.wait(), task.duration()]
        {
            out.push(b',');
            push_ms(out, time);
        }
        out.push(b'\n');
        Some(task.end)
    }
}

pub(super) enum SampleItem {
    Row { now: Time, metric: u32, source: Option<Source>, site: u32, value: f64, censored: bool },
    Site(Box<str>),
    Metric(Box<str>),
}

#[derive(Default)]
pub(super) struct SampleRows {
    sites: Vec<Box<str>>,
    metrics: Vec<Box<str>>,
}

impl Format for SampleRows {
    type Item = SampleItem;
    const HEADER: &str = "time_ms,metric,source,label,value,censored";

    #[inline]
    fn write(&mut self, item: SampleItem, out: &mut Vec<u8>) -> Option<Time> {
        match item {
            SampleItem::Site(label) => self.sites.push(label),
            SampleItem::Metric(name) => self.metrics.push(name),
            SampleItem::Row { now, metric, source, site, value, censored } => {
                push_ms(out, now);
                push_cell(out, &self.metrics[metric as usize]);
                push_cell(out, source.map_or("", Source::name));
                push_cell(out, &self.sites[site as usize]);
                out.push(b',');
                push_float(out, value);
                out.extend_from_slice(if censored { b",1\n" } else { b",0\n" });
                return Some(now);
            }
        }
        None
    }
}
