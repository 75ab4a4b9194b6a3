//! Collects a run's history as it goes.

use std::collections::BTreeSet;

use loopsim_core::{Event, Sites, Source, Time};

use super::load::Load;
use super::notable::Notable;
use super::samples::{Delays, Drifts, Measured};
use super::stretch::Stretch;
use crate::explain::entry::{self, Entry, Names, Task};
use crate::explain::wait::Hidden;

/// Bounds what is kept beside each task: its drains, stages, pool jobs, display ticks and prints.
const EXTRAS_PER_TASK: usize = 8;

/// Something that happened at an instant.
pub(crate) enum Mark {
    Tick { missed: bool },
    Print { thread: u32, line: String },
}

#[derive(Default)]
pub(crate) struct History {
    pub(crate) names: Names,
    /// The first entries of the run.
    entries: Vec<Entry>,
    pub(crate) marks: Vec<(Time, Mark)>,
    /// What lies wholly outside it is not kept.
    pub(crate) window: (Time, Time),
    /// Its times count from the start of the window.
    pub(crate) load: Load,
    pub(crate) hidden: Hidden,
    pub(crate) delays: Delays,
    pub(crate) drifts: Drifts,
    pub(crate) notable: Notable,
    seen_sources: u32,
    max_tasks: usize,
    tasks: usize,
    is_cut: bool,
}

/// The beginning of a run, with nothing left out.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub(crate) entries: &'a [Entry],
    /// Where it ends, if the run went on.
    pub(crate) cut: Option<Time>,
}

impl<'a> Head<'a> {
    pub(crate) fn tasks(self) -> impl DoubleEndedIterator<Item = &'a Task> {
        self.entries.iter().filter_map(Entry::as_task)
    }
}

impl History {
    pub(crate) fn new(max_tasks: usize) -> History {
        History::within((Time::ZERO, Time::NEVER), max_tasks)
    }

    pub(crate) fn within(window: (Time, Time), max_tasks: usize) -> History {
        History { window, max_tasks, ..History::default() }
    }

    /// Tells it that the run ended at `end`.
    pub(crate) fn close(&mut self, end: Time) {
        self.load.reach(end.min(self.window.1).max(self.window.0) - self.window.0);
    }

    #[inline]
    pub(crate) fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.names.learn(event, sites);
        self.hidden.observe(now, event);
        match *event {
            Event::Sample { source: Some(source), value, censored, .. } => {
                self.delays.add(Measured::Wait(source), value, censored)
            }
            Event::Sample { metric: "request.latency", value, censored, .. } => {
                self.delays.add(Measured::Latency("request.latency"), value, censored)
            }
            Event::Sample { metric: "input.to_frame", value, censored, .. } => {
                self.delays.add(Measured::Latency("input.to_frame"), value, censored)
            }
            Event::Sample { metric: "timer.drift", site, value, .. } => {
                self.drifts.add(site, &sites[site], now, value)
            }
            Event::Tick { tick, missed } if self.overlaps(tick, tick) => {
                self.cover(Stretch::of_tick(tick, missed));
                self.mark(tick, || Mark::Tick { missed });
            }
            Event::Printed { thread, line } => {
                self.mark(now, || Mark::Print {
                    thread,
                    line: line.chars().take(entry::MAX_CHARS).collect(),
                });
            }
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, entry: &Entry) {
        let (start, end) = match entry {
            Entry::Task(task) => (task.info.due.min(task.start), task.end),
            Entry::Piece(piece) => (piece.start, piece.end),
        };
        if !self.overlaps(start, end) {
            return;
        }
        Stretch::each_of(entry, |stretch| self.cover(stretch));
        self.notable.add(entry);
        self.is_cut |= self.tasks == self.max_tasks || self.entries.len() == self.max_extras();
        if !self.is_cut {
            self.entries.push(*entry);
        }
        if let Entry::Task(task) = entry {
            self.tasks += 1;
            self.seen_sources |= 1 << task.info.source as u32;
        }
    }

    #[inline]
    fn cover(&mut self, Stretch { track, colour, start, end }: Stretch) {
        let (from, to) = self.window;
        if self.overlaps(start, end) {
            self.load.add(track, colour, start.max(from) - from, end.min(to) - from);
        }
    }

    #[inline]
    fn overlaps(&self, start: Time, end: Time) -> bool {
        end >= self.window.0 && start <= self.window.1
    }

    fn mark(&mut self, at: Time, mark: impl FnOnce() -> Mark) {
        if !self.is_cut && self.marks.len() < self.max_extras() {
            self.marks.push((at, mark()));
        }
    }

    fn max_extras(&self) -> usize {
        self.max_tasks.saturating_mul(EXTRAS_PER_TASK)
    }

    pub(crate) fn sources(&self) -> BTreeSet<Source> {
        Source::ALL.iter().copied().filter(|&source| self.seen_sources >> source as u32 & 1 == 1).collect()
    }

    /// The run up to its `tasks`-th task.
    pub(crate) fn head(&self, tasks: usize) -> Head<'_> {
        let places = self.entries.iter().enumerate().filter(|(_, entry)| entry.as_task().is_some());
        let length = places.take(tasks).last().map_or(0, |(index, _)| index + 1);
        if self.tasks <= tasks && !self.is_cut {
            return Head { entries: &self.entries, cut: None };
        }
        let entries = &self.entries[..length];
        Head {
            entries,
            cut: Some(entries.last().and_then(Entry::as_task).map_or(Time::ZERO, |task| task.end)),
        }
    }
}
