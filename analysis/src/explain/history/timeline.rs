//! Lays a history out in lanes, for `timeline.svg` and for the report.

use std::collections::BTreeMap;

use loopsim_core::{SiteId, TaskId, Time};

use super::kept::{History, Mark};
use super::load::{Activity, LAST_THREAD, MICROTASKS, MISSED_TICKS, Track, colour_of};
use super::stretch::Stretch;
use crate::charts::{Bar, Lane, Lanes};
use crate::explain::entry::Entry;

/// Past this many rows, bars of a lane overlap.
const MAX_ROWS: usize = 8;
const MISSED_TICK: &str = "missed tick";

struct Item<'a> {
    stretch: Stretch,
    label: &'a str,
    task: Option<TaskId>,
    inner: bool,
}

impl History {
    /// Lanes with a bar for each of `entries` and `extra` and for the display ticks up to `cut`, and with the
    /// load of the whole run in groups of `merged` slices.
    pub(crate) fn lanes(
        &self,
        (entries, extra): (&[Entry], &[Entry]),
        cut: Option<Time>,
        merged: usize,
        end: Time,
    ) -> Lanes {
        let mut items: BTreeMap<Track, Vec<Item>> =
            self.load.tracks().map(|track| (track, Vec::new())).collect();
        let mut add = |stretch: Stretch, label, task| {
            let inner = stretch.colour == MICROTASKS;
            items.entry(stretch.track).or_default().push(Item { stretch, label, task, inner });
        };
        let label = |site: SiteId| self.names.site(site).label.as_str();
        for entry in entries.iter().chain(extra).copied() {
            let (site, task) = match entry {
                Entry::Task(task) => (task.info.site, task.info.id),
                Entry::Piece(piece) => (piece.site, piece.task),
            };
            Stretch::each_of(&entry, |stretch| add(stretch, label(site), Some(task)));
        }
        for (time, mark) in self.marks.iter().filter(|(time, _)| cut.is_none_or(|cut| *time <= cut)) {
            if let Mark::Tick { missed } = *mark {
                add(Stretch::of_tick(*time, missed), if missed { MISSED_TICK } else { "tick" }, None);
            }
        }
        let lanes = items.into_iter().map(|(track, items)| self.lane(track, items, merged, end)).collect();
        Lanes {
            lanes,
            legend: self.legend(),
            start: self.window.0.ms(),
            end: end.ms(),
            slice: self.load.slice().ms() * merged as f64,
        }
    }

    fn lane(&self, track: Track, items: Vec<Item>, merged: usize, end: Time) -> Lane {
        let is_one_loop = matches!(track, Track::Loop(thread, Activity::Running) if thread < LAST_THREAD);
        let is_marks = matches!(track, Track::Display | Track::Timers);
        let bars = pack(items, if is_one_loop || is_marks { 1 } else { MAX_ROWS });
        let rows = bars.iter().map(|bar| bar.row + 1).max().unwrap_or(1);
        let (load, peak) = stack(track, self.load.means(track, merged, end - self.window.0));
        let waits = matches!(track, Track::Loop(_, Activity::Waiting));
        let height = match track {
            Track::Loop(_, Activity::Running) => 44.0,
            Track::Display | Track::Timers => 16.0,
            _ => (rows as f64 * 16.0).clamp(28.0, 72.0),
        };
        let peak = (!is_one_loop && !is_marks).then_some(peak);
        Lane { name: self.lane_name(track), height, rows, waits, bars, load, peak }
    }

    fn lane_name(&self, track: Track) -> String {
        let thread = |id| {
            if id == LAST_THREAD && self.names.threads.len() > id as usize + 1 {
                "other workers"
            } else {
                self.names.thread(id)
            }
        };
        match track {
            Track::Loop(id, Activity::Running) => thread(id).to_owned(),
            Track::Loop(0, Activity::Waiting) => "waiting".to_owned(),
            Track::Loop(id, Activity::Waiting) => format!("waiting for {}", thread(id)),
            Track::Display => "display ticks".to_owned(),
            Track::Timers => "timers firing".to_owned(),
            Track::Pool => "pool".to_owned(),
            Track::Network => "network".to_owned(),
        }
    }

    fn legend(&self) -> Vec<(usize, String)> {
        let mut names: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for source in self.sources() {
            names.entry(colour_of(source)).or_default().push(source.name());
        }
        for (colour, name) in [(MISSED_TICKS, MISSED_TICK), (MICROTASKS, "microtasks")] {
            if self.load.has(colour) {
                names.insert(colour, vec![name]);
            }
        }
        names.into_iter().map(|(colour, names)| (colour, names.join(", "))).collect()
    }
}

/// Gives each item the first row that is free, or else the one that is free soonest. Inner bars come last.
fn pack(mut items: Vec<Item>, max_rows: usize) -> Vec<Bar> {
    items.sort_by_key(|item| (item.inner, item.stretch.start));
    let mut busy_until = vec![Time::ZERO; max_rows];
    let place = |Item { stretch: Stretch { colour, start, end, .. }, label, task, inner }: Item| {
        let row =
            if inner { 0 } else { (0..max_rows).min_by_key(|&row| busy_until[row].max(start)).unwrap_or(0) };
        busy_until[row] = busy_until[row].max(end);
        Bar { row, start: start.ms(), end: end.ms(), colour, label: label.to_owned(), task, inner }
    };
    items.into_iter().map(place).collect()
}

/// Piles the colours of a lane on each other, scaled to 100; also gives the mean count that 100 stands for.
fn stack(track: Track, mut colours: Vec<(usize, Vec<f64>)>) -> (Vec<(usize, Vec<u8>)>, f64) {
    let mut totals = vec![0.0; colours.first().map_or(0, |(_, means)| means.len())];
    // Microtasks run within tasks, so they lie over the pile and do not add to it.
    let microtasks = colours.pop_if(|(colour, _)| *colour == MICROTASKS);
    totals.resize(microtasks.as_ref().map_or(totals.len(), |(_, means)| means.len()), 0.0);
    for (_, means) in &mut colours {
        for (mean, total) in means.iter_mut().zip(&mut totals) {
            *total += *mean;
            *mean = *total;
        }
    }
    let highest = totals.iter().copied().fold(0.0, f64::max);
    let peak = (highest - 1e-3).ceil().max(1.0);
    let height = |(&mean, &total): (&f64, &f64)| {
        let full = match track {
            Track::Display => total,
            Track::Timers => highest,
            _ => peak,
        };
        // Whatever is there stays visible.
        if mean > 0.0 { (mean / full * 100.0).round().clamp(3.0, 100.0) as u8 } else { 0 }
    };
    (
        colours
            .iter()
            .rev()
            .chain(&microtasks)
            .map(|(colour, means)| (*colour, means.iter().zip(&totals).map(height).collect()))
            .collect(),
        peak,
    )
}
