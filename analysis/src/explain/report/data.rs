//! The data that the report's script reads; `page/main.js` has its types.

use indexmap::IndexSet;
use loopsim_core::{SiteId, TaskId, Time};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::contents::Report;
use crate::charts::{COLOURS, Lane, css_colours};
use crate::explain::entry::{Entry, Task};
use crate::explain::history::{Activity, Track};
use crate::explain::steps::{Step, Steps};
use crate::explain::wait::{Part, Reason, Share, wait_in};
use crate::text::one_line;

/// The rest of a wait's parts are shown as one.
const MAX_PARTS: usize = 7;
/// Behind deep queues each wait takes long to split, so the report reads only this many entries per task.
const READS_PER_TASK: usize = 400;

/// A string's index, a line and a time.
type PartRow = (usize, Option<u32>, f64);
/// Row, start, end, colour, name, task, and whether it marks microtasks.
type BarRow = (usize, f64, f64, usize, usize, Option<TaskId>, bool);

#[derive(Serialize)]
struct TaskRow {
    id: TaskId,
    label: usize,
    source: usize,
    line: Option<u32>,
    cause: Option<TaskId>,
    lane: usize,
    ran: bool,
    due: f64,
    start: f64,
    end: f64,
    parts: Option<Vec<PartRow>>,
}

#[derive(Serialize)]
struct LaneRow {
    name: String,
    rows: usize,
    waits: bool,
    height: f64,
    bars: Vec<BarRow>,
    load: Vec<(usize, Vec<u8>)>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data {
    end: f64,
    detail_until: f64,
    slice: f64,
    worst: Option<TaskId>,
    source: Vec<String>,
    strings: IndexSet<String>,
    colours: Vec<String>,
    text_colours: Vec<String>,
    lanes: Vec<LaneRow>,
    tasks: Vec<TaskRow>,
    queue_names: Vec<&'static str>,
    steps: Vec<Step>,
    #[serde(skip)]
    pub(super) legend: Vec<(usize, String)>,
    /// The words and line of each share met so far, since the same ones recur.
    #[serde(skip)]
    phrases: FxHashMap<(Reason, SiteId, u64, SiteId), PartRow>,
}

impl Data {
    pub(super) fn new(report: &Report, steps: &Steps) -> Data {
        let (end, scenario) = (report.run.outcome.time, report.run.scenario);
        let (colours, text_colours) = (0..COLOURS).map(css_colours).unzip();
        let in_scenario = |step: &Step| Step {
            line: step.line.filter(|_| step.file.as_deref() == Some(scenario.file())),
            printed: step.printed.as_deref().map(|line| line.chars().take(1000).collect()),
            ..step.clone()
        };
        let mut data = Data {
            end: end.ms(),
            detail_until: report.head.cut.unwrap_or(end).ms(),
            source: scenario
                .source()
                .lines()
                .map(|line| one_line(&line.replace('\t', "    "), 1000))
                .collect(),
            colours,
            text_colours,
            queue_names: steps.queue_names(),
            steps: steps.steps.iter().map(in_scenario).collect(),
            ..Data::default()
        };
        let mut later: Vec<Task> = report.details.notable.values().map(|(task, _)| *task).collect();
        report.head.tasks().for_each(|held| later.retain(|task| task.info.id != held.info.id));
        data.add_tasks(report, &later);

        let lanes = report.history.lanes((report.head.entries, &later), report.head.cut, 2, end);
        (data.slice, data.legend) = (lanes.slice, lanes.legend);
        data.lanes = lanes.lanes.into_iter().map(|lane| data.lane(lane, report.head.cut.is_some())).collect();
        data
    }

    /// JSON that can stand inside a `<script>` element.
    pub(super) fn json(&self) -> String {
        serde_json::to_string(self).expect("the data has only string keys").replace('<', "\\u003c")
    }

    fn add_tasks(&mut self, report: &Report, later: &[Task]) {
        let entries = report.head.entries;
        let mut reads_left = entries.len().max(5000) * READS_PER_TASK;
        let in_head =
            entries.iter().enumerate().filter_map(|(index, entry)| Some((index, Entry::as_task(entry)?)));
        for (index, task) in in_head.chain(later.iter().map(|task| (0, task))) {
            let parts = if let Some((_, delay)) = report.details.notable.get(&task.info.id) {
                Some(delay.parts.iter().take(MAX_PARTS).map(|part| self.part(report, part)).collect())
            } else if reads_left > 0 || task.wait() <= Time::ZERO {
                let (wait, reads) = wait_in(&entries[..index], task, true);
                reads_left = reads_left.saturating_sub(reads);
                wait.map(|wait| {
                    wait.shares.iter().take(MAX_PARTS).map(|share| self.share(report, task, share)).collect()
                })
            } else {
                None
            };
            self.add_task(report, task, parts);
        }
        self.tasks.sort_by(|a, b| a.start.total_cmp(&b.start));
        let tasks = report.details.notable.values().map(|(task, _)| task);
        self.worst = tasks.rev().max_by_key(|task| task.wait()).map(|task| task.info.id);
    }

    fn add_task(&mut self, report: &Report, task: &Task, parts: Option<Vec<PartRow>>) {
        let (info, site) = (&task.info, report.history.names.site(task.info.site));
        let track = Track::of_loop(info.thread, Activity::Running);
        let row = TaskRow {
            id: info.id,
            label: self.intern(&site.label),
            source: self.intern(info.source.name()),
            line: site.line.filter(|_| site.file == report.run.scenario.file()),
            cause: info.cause,
            lane: report.history.load.tracks().position(|other| other == track).unwrap_or(0),
            ran: task.ran,
            due: info.due.ms(),
            start: task.start.ms(),
            end: task.end.ms(),
            parts,
        };
        self.tasks.push(row);
    }

    fn share(&mut self, report: &Report, task: &Task, share: &Share) -> PartRow {
        let key = (share.reason, share.site, share.count, task.info.site);
        if !self.phrases.contains_key(&key) {
            let row = self.part(report, &Part::new(share, task.info.site, &report.history.names));
            self.phrases.insert(key, row);
        }
        let (text, line, _) = self.phrases[&key];
        (text, line, share.time.ms())
    }

    fn part(&mut self, report: &Report, part: &Part) -> PartRow {
        let line = part.line.filter(|_| part.file.as_deref() == Some(report.run.scenario.file()));
        (self.intern(&part.to_string()), line, part.time.ms())
    }

    fn lane(&mut self, Lane { name, height, rows, waits, bars, load, .. }: Lane, thinned: bool) -> LaneRow {
        let bars = bars.iter().map(|bar| {
            (bar.row, bar.start, bar.end, bar.colour, self.intern(&bar.label), bar.task, bar.inner)
        });
        LaneRow {
            name,
            rows,
            waits,
            height,
            bars: bars.collect(),
            load: if thinned { load } else { Vec::new() },
        }
    }

    fn intern(&mut self, text: &str) -> usize {
        self.strings.get_index_of(text).unwrap_or_else(|| self.strings.insert_full(text.to_owned()).0)
    }
}
