//! The data that the report's script reads; `page/views.js` has its types.

use indexmap::IndexSet;
use loopsim_core::{End, SiteId, TaskId, Time};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::contents::{Extent, PINNED, Report};
use super::waterfall::Waterfall;
use crate::charts::{COLOURS, Lane, css_colours};
use crate::explain::entry::{Entry, Piece, Task};
use crate::explain::history::{Activity, Track};
use crate::explain::steps::{Step, Steps};
use crate::explain::wait::{PARTS_SHOWN, Part, Reason, Share, spent, wait_in};
use crate::text::one_line;

/// Behind deep queues each wait takes long to split, so the report reads only this many entries per task.
const READS_PER_TASK: usize = 400;
/// The page gives times to the microsecond.
const LEAST_SHOWN: Time = Time::from_nanos(1000);

/// A string's index, a line, a time, and the task that took most of it.
type PartRow = (usize, Option<u32>, f64, Option<TaskId>);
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
    /// Where its own time went, unless all of it went to its callback.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    spent: Vec<PartRow>,
}

#[derive(Serialize)]
struct LaneRow {
    name: String,
    rows: usize,
    waits: bool,
    height: f64,
    bars: Vec<BarRow>,
    load: Vec<(usize, Vec<u8>)>,
    /// Set if it is another run's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pinned: Option<Extent>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Data {
    #[serde(flatten)]
    extent: Extent,
    finished: bool,
    hidden: Vec<(f64, f64)>,
    same_run: String,
    requests: Vec<Waterfall>,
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
    /// The lane of the main loop, for a later run to be held against.
    #[serde(skip)]
    pub(super) main_lane: Option<(Lane, Extent)>,
    /// The words and line of each share met so far, since the same ones recur.
    #[serde(skip)]
    phrases: FxHashMap<(Reason, SiteId, u64, SiteId), PartRow>,
}

impl Data {
    pub(super) fn new(report: &Report, steps: &Steps) -> Data {
        let (end, scenario) = (report.run.outcome.time, report.run.scenario);
        let (colours, text_colours) = (0..COLOURS).map(css_colours).unzip();
        let in_scenario = |step: &Step| Step {
            line: step.line.filter(|_| step.file.as_deref() == Some(scenario.listing().0)),
            printed: step.printed.as_deref().map(|line| line.chars().take(1000).collect()),
            ..step.clone()
        };
        let in_ms = |(from, to): (Time, Time)| (from.ms(), to.min(end).ms());
        let excerpts = report.details.excerpts.iter().map(|excerpt| (excerpt.from, excerpt.to));
        let detail = [(Time::ZERO, report.head.cut.unwrap_or(end))].into_iter().chain(excerpts);
        let mut data = Data {
            extent: Extent { end: end.ms(), detail: detail.map(in_ms).collect(), slice: 0.0 },
            finished: report.run.outcome.end == End::Finished,
            hidden: report.history.hidden.iter().copied().map(in_ms).collect(),
            same_run: report.invocation.same_run.to_owned(),
            requests: report.details.requests.iter().map(Waterfall::new).collect(),
            source: scenario
                .listing()
                .1
                .lines()
                .map(|line| one_line(&line.replace('\t', "    "), 1000))
                .collect(),
            colours,
            text_colours,
            queue_names: steps.queue_names(),
            steps: steps.steps.iter().map(in_scenario).collect(),
            ..Data::default()
        };
        let later = beyond_the_head(report);
        data.add_tasks(report, &later);

        let lanes = report.history.lanes((report.head.entries, &later), report.head.cut, 2, end);
        (data.extent.slice, data.legend) = (lanes.slice, lanes.legend);
        data.main_lane = lanes.lanes.first().map(|lane| (lane.clone(), data.extent.clone()));
        data.lanes = lanes.lanes.into_iter().map(|lane| data.lane(lane)).collect();
        if let Some((lane, extent)) = report.pinned.and_then(|pin| pin.lane.clone()) {
            let mut row = data.lane(Lane { name: format!("{}, {PINNED}", lane.name), ..lane });
            // Its tasks have numbers of their own.
            row.bars.iter_mut().for_each(|bar| bar.5 = None);
            data.lanes.insert(data.lanes.len().min(1), LaneRow { pinned: Some(extent), ..row });
            data.tasks.iter_mut().for_each(|task| task.lane += usize::from(task.lane > 0));
        }
        data
    }

    pub(super) fn holds(&self, task: TaskId) -> bool {
        self.tasks.iter().any(|row| row.id == task)
    }

    /// JSON that can stand inside a `<script>` element.
    pub(super) fn json(&self) -> String {
        serde_json::to_string(self).expect("the data has only string keys").replace('<', "\\u003c")
    }

    fn add_tasks(&mut self, report: &Report, later: &[Entry]) {
        let Report { details, head, .. } = report;
        let mut pieces: FxHashMap<TaskId, Vec<Piece>> = FxHashMap::default();
        for entry in head.entries.iter().chain(later) {
            if let Entry::Piece(piece) = entry {
                pieces.entry(piece.task).or_default().push(*piece);
            }
        }
        let mut reads_left = head.entries.len().max(5000) * READS_PER_TASK;
        let excerpts = details.excerpts.iter().map(|excerpt| (&excerpt.entries[..], Some(false)));
        let mut added = FxHashSet::default();
        // Only an unbroken series of entries can explain a wait, and only the head begins with the run.
        for (entries, from_the_start) in
            [(head.entries, Some(true))].into_iter().chain(excerpts).chain([(later, None)])
        {
            for (index, entry) in entries.iter().enumerate() {
                let Some(task) = entry.as_task().filter(|task| added.insert(task.info.id)) else { continue };
                let parts = match (details.notable.get(&task.info.id), from_the_start) {
                    (Some(delayed), _) => Some(
                        delayed
                            .delay
                            .parts
                            .iter()
                            .take(PARTS_SHOWN)
                            .map(|part| self.part(report, part))
                            .collect(),
                    ),
                    (None, Some(from_the_start)) if reads_left > 0 || task.wait() <= Time::ZERO => {
                        let (wait, reads) = wait_in(&entries[..index], task, from_the_start);
                        reads_left = reads_left.saturating_sub(reads);
                        let wait = wait.map(|wait| report.history.hidden.blame(task, wait));
                        let share = |share| self.share(report, task, share);
                        wait.as_ref().map(|wait| wait.shares.iter().take(PARTS_SHOWN).map(share).collect())
                    }
                    _ => None,
                };
                self.add_task(report, task, parts, pieces.get(&task.info.id).map_or(&[], Vec::as_slice));
            }
        }
        self.tasks.sort_by(|a, b| a.start.total_cmp(&b.start));
        let tasks = details.notable.values().map(|delayed| &delayed.task);
        self.worst = tasks.rev().max_by_key(|task| task.wait()).map(|task| task.info.id);
    }

    fn add_task(&mut self, report: &Report, task: &Task, parts: Option<Vec<PartRow>>, pieces: &[Piece]) {
        let mut shares = spent(task, pieces);
        if task.duration() < LEAST_SHOWN || shares.iter().all(|share| share.reason == Reason::Task) {
            shares.clear();
        }
        let spent = shares.iter().take(PARTS_SHOWN).map(|share| self.share(report, task, share)).collect();
        let (info, site) = (&task.info, report.history.names.site(task.info.site));
        let track = Track::of_loop(info.thread, Activity::Running);
        let row = TaskRow {
            id: info.id,
            label: self.intern(&site.label),
            source: self.intern(info.source.name()),
            line: site.line.filter(|_| site.file == report.run.scenario.listing().0),
            cause: info.cause,
            lane: report.history.load.tracks().position(|other| other == track).unwrap_or(0),
            ran: task.ran,
            due: info.due.ms(),
            start: task.start.ms(),
            end: task.end.ms(),
            parts,
            spent,
        };
        self.tasks.push(row);
    }

    fn share(&mut self, report: &Report, task: &Task, share: &Share) -> PartRow {
        let key = (share.reason, share.site, share.count, task.info.site);
        if !self.phrases.contains_key(&key) {
            let row = self.part(report, &Part::new(share, task.info.site, &report.history.names));
            self.phrases.insert(key, row);
        }
        let (text, line, ..) = self.phrases[&key];
        (text, line, share.time.ms(), share.longest.map(|(_, task)| task))
    }

    fn part(&mut self, report: &Report, part: &Part) -> PartRow {
        let line = part.line.filter(|_| part.file.as_deref() == Some(report.run.scenario.listing().0));
        (self.intern(&part.to_string()), line, part.time.ms(), part.longest)
    }

    fn lane(&mut self, Lane { name, height, rows, waits, bars, load, .. }: Lane) -> LaneRow {
        let bars = bars.iter().map(|bar| {
            (bar.row, bar.start, bar.end, bar.colour, self.intern(&bar.label), bar.task, bar.inner)
        });
        LaneRow { name, rows, waits, height, bars: bars.collect(), load, pinned: None }
    }

    fn intern(&mut self, text: &str) -> usize {
        self.strings.get_index_of(text).unwrap_or_else(|| self.strings.insert_full(text.to_owned()).0)
    }
}

/// What the page holds besides the beginning of the run, each entry once.
fn beyond_the_head(Report { details, head, .. }: &Report) -> Vec<Entry> {
    let (mut tasks, mut pieces) = (FxHashSet::default(), FxHashSet::default());
    let mut is_new = |entry: &&Entry| match entry {
        Entry::Task(task) => tasks.insert(task.info.id),
        Entry::Piece(piece) => pieces.insert(*piece),
    };
    head.entries.iter().for_each(|entry| _ = is_new(&entry));
    let excerpts = details.excerpts.iter().flat_map(|excerpt| &excerpt.entries);
    excerpts
        .chain(details.notable.values().flat_map(|delayed| &delayed.involved))
        .filter(is_new)
        .copied()
        .collect()
}
