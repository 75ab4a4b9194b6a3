//! Splits one task's wait into parts. All sums are in whole nanoseconds, so the parts add up exactly.

use std::cmp::Reverse;

use loopsim_core::{Hold, SiteId, Source, Stage, TaskId, TaskInfo, Time};
use rustc_hash::FxHashMap;

use crate::explain::entry::{Entry, Piece, PieceKind, Task};

const OUTSIDE_ANY_TASK: TaskId = 0;

/// What a stretch of a wait is put down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Reason {
    Held(Hold),
    Task,
    Microtasks,
    Stage(Stage),
    /// A task that became ready later, and went first by its priority.
    Priority,
    IdlePeriod,
    /// The loop ran no task: dispatching, or waking from its sleep.
    Host,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub(crate) reason: Reason,
    pub(crate) site: SiteId,
    pub(crate) time: Time,
    /// How many tasks, microtasks or jobs.
    pub(crate) count: u64,
    /// The one task behind it, if it was only one.
    pub(crate) task: Option<TaskId>,
    /// The task that took most of it, and how much.
    pub(crate) longest: Option<(Time, TaskId)>,
}

impl Share {
    fn new(reason: Reason, site: SiteId, time: Time, count: u64, task: Option<TaskId>) -> Share {
        Share { reason, site, time, count, task, longest: task.map(|task| (time, task)) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Wait {
    /// Largest first.
    pub(crate) shares: Vec<Share>,
    /// For a frame that the frame before it asked for, all of that frame. It can cost display ticks before it asks.
    pub(crate) previous_frame: Option<Share>,
}

#[derive(Default)]
struct Shares(FxHashMap<(Reason, SiteId), Share>);

impl Shares {
    fn add(&mut self, share: Share) {
        if share.time == Time::ZERO {
            return;
        }
        let join = |total: &mut Share| {
            total.time += share.time;
            total.count += share.count;
            total.task = total.task.filter(|_| total.task == share.task);
            total.longest = total.longest.max(share.longest);
        };
        self.0.entry((share.reason, share.site)).and_modify(join).or_insert(share);
    }

    fn sorted(self) -> Vec<Share> {
        let mut shares: Vec<_> = self.0.into_values().collect();
        shares.sort_by_key(|share| (Reverse(share.time), share.reason, share.site));
        shares
    }
}

/// Is given, in order, the entries that end while a task waits.
pub(crate) struct Account {
    pub(crate) task: TaskInfo,
    shares: Shares,
    /// The pieces of the task in its way, which is not known yet.
    pieces: Shares,
    /// What occupied the pool or the connections.
    jobs: Shares,
    /// When the last task in its way ended.
    free_since: Time,
    previous_frame: Option<Share>,
    /// How much of the time before it was ready is put down to the frame before it.
    behind_frame: Time,
}

impl Account {
    pub(crate) fn new(task: TaskInfo) -> Account {
        let (shares, pieces, jobs) = Default::default();
        Account {
            task,
            shares,
            pieces,
            jobs,
            free_since: Time::ZERO,
            previous_frame: None,
            behind_frame: Time::ZERO,
        }
    }

    /// From when the task is both due and ready.
    fn queued(&self) -> Time {
        self.task.ready.max(self.task.due)
    }

    /// What ended before this time does not matter.
    fn horizon(&self) -> Time {
        match self.task.hold {
            Hold::Pool | Hold::Connection => self.task.scheduled,
            Hold::Frame => self.task.scheduled - Time::from_nanos(1),
            _ => self.queued(),
        }
    }

    /// From when a frame is in the task's way: the next frame cannot be sent until it is done.
    fn behind_frames_from(&self) -> Time {
        if self.task.hold == Hold::Frame { self.task.due } else { self.queued() }
    }

    pub(crate) fn add(&mut self, entry: &Entry) {
        match entry {
            Entry::Piece(piece) if piece.task != self.task.id => self.add_piece(piece),
            Entry::Task(other) if other.ran && other.info.thread == self.task.thread => self.add_task(other),
            _ => {}
        }
    }

    fn add_piece(&mut self, piece: &Piece) {
        let Piece { site, start, end, .. } = *piece;
        let share = |reason, count, from: Time, to: Time| {
            let time = (end.min(to) - start.max(from)).max(Time::ZERO);
            Share::new(reason, site, time, count, Some(piece.task))
        };
        let (task, queued) = (&self.task, self.queued());
        match (piece.kind, task.hold) {
            (PieceKind::Pool(_), Hold::Pool) | (PieceKind::Connection(_), Hold::Connection) => {
                self.jobs.add(share(Reason::Held(task.hold), 1, task.scheduled, task.ready));
            }
            _ if piece.thread() != Some(task.thread) => {}
            (PieceKind::Microtasks { count, .. }, _) => {
                let shares = if piece.task == OUTSIDE_ANY_TASK { &mut self.shares } else { &mut self.pieces };
                shares.add(share(Reason::Microtasks, count, queued, end));
            }
            (PieceKind::Stage(stage), _) => {
                self.pieces.add(share(Reason::Stage(stage), 1, self.behind_frames_from(), end));
            }
            _ => {}
        }
    }

    fn add_task(&mut self, other: &Task) {
        let (task, queued) = (self.task, self.queued());
        let from = if other.info.source == Source::Rendering { self.meet_frame(other) } else { queued };
        self.free_since = other.end;

        let overtook =
            (other.info.ready, other.info.id) > (task.ready, task.id) && other.info.priority != task.priority;
        let mut rest = (other.end - other.start.max(from)).max(Time::ZERO);
        for (_, mut piece) in self.pieces.0.drain() {
            rest = rest - piece.time;
            if piece.site == SiteId::UNKNOWN {
                piece.site = other.info.site;
            }
            if overtook && piece.reason == Reason::Microtasks {
                (piece.reason, piece.count) = (Reason::Priority, u64::from(piece.site != other.info.site));
            }
            self.shares.add(piece);
        }
        let reason = if overtook { Reason::Priority } else { Reason::Task };
        self.shares.add(Share::new(reason, other.info.site, rest, 1, Some(other.info.id)));
    }

    /// Books what is particular to a frame, and says from when its run counts.
    fn meet_frame(&mut self, frame: &Task) -> Time {
        let (queued, from) = (self.queued(), self.behind_frames_from());
        // A loop that stands still until a frame comes is holding its tasks back for that frame.
        let standstill = frame.info.ready.min(frame.start) - self.free_since.max(queued);
        if self.task.source != Source::Idle && standstill > Time::ZERO {
            self.charge(Reason::Held(Hold::Frame), SiteId::UNKNOWN, standstill);
        }
        self.behind_frame += (frame.end.min(queued) - frame.start.max(from)).max(Time::ZERO);
        if self.task.hold == Hold::Frame && self.task.cause == Some(frame.info.id) {
            let (site, time, task) = (frame.info.site, frame.duration(), Some(frame.info.id));
            self.previous_frame = Some(Share::new(Reason::Task, site, time, 1, task));
        }
        from
    }

    fn charge(&mut self, reason: Reason, site: SiteId, time: Time) {
        self.shares.add(Share::new(reason, site, time, 0, None));
    }

    /// Ends the wait at `start`.
    pub(crate) fn close(mut self, start: Time) -> Wait {
        let main_job =
            std::mem::take(&mut self.jobs).sorted().first().map_or(SiteId::UNKNOWN, |job| job.site);
        let held = self.queued().min(start) - self.task.due - self.behind_frame;
        let hold = if held < Time::ZERO { Hold::Rounding } else { self.task.hold };
        self.charge(if hold == Hold::None { Reason::Host } else { Reason::Held(hold) }, main_job, held);

        let rest = self.shares.0.values().fold(start - self.task.due, |rest, share| rest - share.time);
        let reason = if self.task.source == Source::Idle { Reason::IdlePeriod } else { Reason::Host };
        self.charge(reason, SiteId::UNKNOWN, rest);
        Wait { shares: self.shares.sorted(), previous_frame: self.previous_frame }
    }

    /// The end of `entries` that matters to this task, and whether that is all that does.
    pub(crate) fn relevant<'a>(&self, entries: &'a [Entry]) -> (&'a [Entry], bool) {
        let horizon = self.horizon();
        let is_before = |entry: &Entry| {
            entry.as_task().is_some_and(|other| {
                other.ran && other.info.thread == self.task.thread && other.end <= horizon
            })
        };
        entries.iter().rposition(is_before).map_or((entries, false), |index| (&entries[index + 1..], true))
    }
}

/// What `task` spent its own time on, largest first, given its `pieces`.
pub(crate) fn spent(task: &Task, pieces: &[Piece]) -> Vec<Share> {
    let (mut shares, mut rest) = (Shares::default(), task.duration());
    for &Piece { kind, site, start, end, .. } in pieces {
        let (reason, count) = match kind {
            PieceKind::Microtasks { count, .. } => (Reason::Microtasks, count),
            PieceKind::Stage(stage) => (Reason::Stage(stage), 1),
            PieceKind::Pool(_) | PieceKind::Connection(_) => continue,
        };
        let site = if site == SiteId::UNKNOWN { task.info.site } else { site };
        shares.add(Share::new(reason, site, end - start, count, None));
        rest = rest - (end - start);
    }
    shares.add(Share::new(Reason::Task, task.info.site, rest, 1, None));
    shares.sorted()
}

/// The wait of `task`, from the entries `before` it, unless they begin too late; and how many it took to read.
pub(crate) fn wait_in(before: &[Entry], task: &Task, from_the_start: bool) -> (Option<Wait>, usize) {
    let mut account = Account::new(task.info);
    let (entries, is_all) = account.relevant(before);
    if !is_all && !from_the_start {
        return (None, entries.len());
    }
    entries.iter().for_each(|entry| account.add(entry));
    (Some(account.close(task.start)), entries.len())
}
