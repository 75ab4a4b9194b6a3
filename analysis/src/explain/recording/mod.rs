//! What is kept of a run for its pictures: its beginning in full, its worst tasks, and an outline of
//! the whole. Memory does not grow with the length of the run.

mod entry;
mod load;
mod notable;
mod samples;
mod timeline;
mod watch;

use std::collections::BTreeSet;

use loopsim_core::{Event, Sites, Source, Time};

pub(crate) use entry::{Entry, Names, Piece, PieceKind, Task};
pub(crate) use load::{Activity, LAST_THREAD, Load, Track, colour_of};
pub(crate) use notable::Notable;
pub(crate) use samples::{Delays, Drifts};
pub use watch::Run;
pub(crate) use watch::watch;

/// Bounds what is kept beside each task: its drains, stages, pool jobs, display ticks and prints.
const EXTRAS_PER_TASK: usize = 8;

/// Something that happened at an instant.
pub(crate) enum Mark {
    Tick { missed: bool },
    Print { thread: u32, line: String },
}

/// A bar on a lane of the timeline.
pub(crate) struct Stretch {
    pub(crate) track: Track,
    pub(crate) colour: usize,
    pub(crate) start: Time,
    pub(crate) end: Time,
}

impl Stretch {
    /// Calls `visit` with each stretch that `entry` puts on the timeline.
    #[inline]
    pub(crate) fn each_of(entry: &Entry, mut visit: impl FnMut(Stretch)) {
        let mut visit =
            |track, source, start, end| visit(Stretch { track, colour: colour_of(source), start, end });
        match *entry {
            Entry::Task(Task { info, start, end, ran }) => {
                if ran {
                    visit(Track::of_loop(info.thread, Activity::Running), info.source, start, end);
                }
                if start > info.due {
                    visit(Track::of_loop(info.thread, Activity::Waiting), info.source, info.due, start);
                }
                if matches!(info.source, Source::Timer | Source::NestedTimer) && info.ready <= start {
                    visit(Track::Timers, info.source, info.ready, info.ready);
                }
            }
            Entry::Piece(Piece { kind: PieceKind::Pool(_), start, end, .. }) => {
                visit(Track::Pool, Source::Io, start, end);
            }
            Entry::Piece(Piece { kind: PieceKind::Connection(_), start, end, .. }) => {
                visit(Track::Network, Source::Networking, start, end);
            }
            Entry::Piece(_) => {}
        }
    }

    pub(crate) fn of_tick(tick: Time, missed: bool) -> Stretch {
        let colour = colour_of(if missed { Source::Input } else { Source::Rendering });
        Stretch { track: Track::Display, colour, start: tick, end: tick }
    }
}

#[derive(Default)]
pub(crate) struct Recording {
    pub(crate) names: Names,
    /// The first entries of the run.
    entries: Vec<Entry>,
    pub(crate) marks: Vec<(Time, Mark)>,
    pub(crate) load: Load,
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

impl Recording {
    pub(crate) fn new(max_tasks: usize) -> Recording {
        Recording { max_tasks, ..Recording::default() }
    }

    #[inline]
    pub(crate) fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.names.learn(event, sites);
        match *event {
            Event::Sample { source: Some(source), value, censored, .. } => {
                self.delays.add(source, value, censored)
            }
            Event::Sample { metric: "timer.drift", site, value, .. } => {
                self.drifts.add(site, &sites[site], now, value)
            }
            Event::Tick { tick, missed } => {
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
        self.load.add(track, colour, start, end);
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
