//! Records a window of a run. A microtask is known only once it has run, and a stack only once the call to the
//! host has returned. So the window is recorded first, with each put back in its place, and played afterwards.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use loopsim_core::{CallStack, Event, MicroQueue, Observer, SiteId, Sites, ThreadId, Time};

use super::board::{Board, Callback, Microtask, Move};
use super::window::Window;
use crate::explain::entry::{MAX_CHARS, Names};

/// How many events past the window are watched, to learn what was queued within it.
const LOOK_AHEAD: u64 = 200_000;
/// A stack is also taken wherever a microtask may be queued. A script that makes promises without end gets only
/// so many of those for each step.
const STACKS_PER_STEP: usize = 20;

/// The order of what belongs just before the same event.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Microtask,
    /// Of calls that began together, the outer returns last.
    StartOfCall(Reverse<u64>),
    Tick,
}

/// Where in `moves` and in `late` a callback that has not returned is.
#[derive(Default)]
struct Open {
    started: Option<usize>,
    queued: Option<usize>,
    has_stack: bool,
}

#[derive(Default)]
pub(super) struct Tape {
    window: Window,
    pub(super) names: Names,
    /// The board as it stood when the window opened.
    pub(super) board: Board,
    /// Each with the number of events before it.
    moves: Vec<(u64, Time, Move)>,
    /// What was learnt later, each with the number of events before it happened.
    late: Vec<(u64, Rank, Move)>,
    open: BTreeMap<ThreadId, Vec<Open>>,
    events: u64,
    rows: usize,
    /// The latest event that may be a row.
    last_row: Option<u64>,
    /// When pending tasks will become ready, which is a row without an event.
    readiness: BTreeSet<Time>,
    stacks: usize,
    /// The event, and the time, at which the window closed.
    pub(super) closed: Option<(u64, Time)>,
    open_tasks: usize,
    /// Ends the run within a task, which may be endless.
    interrupt: Arc<AtomicBool>,
}

impl Tape {
    pub(super) fn new(window: Window, interrupt: Arc<AtomicBool>) -> Tape {
        Tape { window, interrupt, ..Tape::default() }
    }

    /// The window's moves in order. What happened before it opened comes first, with no time.
    pub(super) fn take_moves(&mut self) -> Vec<(Option<Time>, Move)> {
        self.late.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        let mut late = std::mem::take(&mut self.late).into_iter().peekable();
        let (mut moves, mut earlier) = (Vec::new(), None);
        for (index, now, change) in std::mem::take(&mut self.moves) {
            while let Some((_, _, change)) = late.next_if(|&(after, ..)| after <= index) {
                moves.push((earlier, change));
            }
            moves.push((Some(now), change));
            earlier = Some(now);
        }
        moves.extend(late.map(|(_, _, change)| (earlier, change)));
        moves
    }

    /// Gives its place in `moves`, if it is within the window.
    fn record(&mut self, now: Time, change: Move) -> Option<usize> {
        if let Move::Schedule(task) | Move::Update(task) = change
            && (self.window.from..=self.window.to).contains(&task.ready)
            && task.ready > now
            && self.closed.is_none()
        {
            self.readiness.insert(task.ready);
        }
        if now < self.window.from {
            while let Some(task) = self.board.next_ready(now) {
                self.board.apply(now, &Move::Ready(task));
            }
            self.board.apply(now, &change);
            return None;
        }
        if self.closed.is_none() && (now > self.window.to || self.rows > self.window.max_steps) {
            self.closed = Some((self.events, now));
        }
        if self.closed.is_some() {
            return None;
        }
        if matches!(change, Move::Schedule(_) | Move::Start(_) | Move::StartMicrotask(..) | Move::Print(..)) {
            self.rows += 1;
        }
        if matches!(change, Move::Schedule(_) | Move::Update(_) | Move::Cancel(_) | Move::Print(..)) {
            self.last_row = Some(self.events);
        }
        self.moves.push((self.events, now, change));
        Some(self.moves.len() - 1)
    }

    fn has_stacks_left(&self) -> bool {
        self.stacks / STACKS_PER_STEP <= self.window.max_steps
    }

    fn start_microtask(&mut self, now: Time, thread: ThreadId, queue: MicroQueue, queued_after: u64) {
        let started = self.record(now, Move::StartMicrotask(thread, queue, Callback::default()));
        let is_seen = now >= self.window.from && self.closed.is_none_or(|(closed, _)| queued_after <= closed);
        let queued = is_seen.then(|| {
            let rank = if queue == MicroQueue::Tick { Rank::Tick } else { Rank::Microtask };
            let microtask = Microtask { thread, queue, site: SiteId::UNKNOWN };
            self.late.push((queued_after, rank, Move::QueueMicrotask(microtask)));
            self.late.len() - 1
        });
        self.open.entry(thread).or_default().push(Open { started, queued, has_stack: false });
    }

    fn callback_at(&mut self, index: Option<usize>) -> Option<&mut Callback> {
        match &mut self.moves[index?].2 {
            Move::Call(_, callback) | Move::StartMicrotask(_, _, callback) => Some(callback),
            _ => None,
        }
    }

    fn end_microtask(&mut self, now: Time, thread: ThreadId, site: SiteId) {
        let Open { started, queued, .. } = self.open.entry(thread).or_default().pop().unwrap_or_default();
        self.callback_at(started).into_iter().for_each(|callback| callback.site = site);
        if let Some((_, _, Move::QueueMicrotask(microtask))) = queued.map(|index| &mut self.late[index]) {
            microtask.site = site;
        }
        // One that began before the window is on the stack with which the window opens.
        if started.is_none() && self.closed.is_none() {
            let unnamed = self.board.of(thread).stack.last_mut().filter(|top| top.site == SiteId::UNKNOWN);
            unnamed.into_iter().for_each(|top| top.site = site);
        }
        self.record(now, Move::Return(thread));
    }

    fn take_stack(&mut self, now: Time, thread: ThreadId, since: Option<u64>, stack: Option<&CallStack>) {
        let stack = stack.cloned().map(|mut stack| {
            stack.functions.iter_mut().for_each(|name| *name = name.chars().take(MAX_CHARS).collect());
            Arc::new(stack)
        });
        self.stacks += 1;
        if let Some(open) = self.open.entry(thread).or_default().last_mut().filter(|open| !open.has_stack) {
            let started = open.started;
            open.has_stack = stack.is_some();
            self.callback_at(started).into_iter().for_each(|callback| callback.first = stack.clone());
        }
        let Some(since) = since else {
            // No later stack would replace the last one that may be taken.
            self.record(now, Move::Stack(thread, stack.filter(|_| self.has_stacks_left())));
            return;
        };
        self.record(now, Move::LeaveHost(thread));
        if self.closed.is_none_or(|(closed, _)| since <= closed) {
            self.late.push((since, Rank::StartOfCall(Reverse(self.events)), Move::EnterHost(thread, stack)));
        }
        while self.readiness.first().is_some_and(|&ready| ready <= now) {
            self.readiness.pop_first();
        }
    }
}

impl Observer for Tape {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.names.learn(event, sites);
        match *event {
            Event::Scheduled(task) => _ = self.record(now, Move::Schedule(*task)),
            Event::Updated(task) => _ = self.record(now, Move::Update(*task)),
            Event::Cancelled(task) => _ = self.record(now, Move::Cancel(*task)),
            Event::Started(task) => {
                self.open_tasks += 1;
                self.record(now, Move::Start(*task));
            }
            Event::Ended { task, .. } => {
                self.open_tasks -= 1;
                self.record(now, Move::End(task.thread));
            }
            Event::Phase { thread, name } => _ = self.record(now, Move::Phase(thread, name)),
            Event::Called { thread, site } => {
                let started = self.record(now, Move::Call(thread, Callback { site, ..Callback::default() }));
                self.open.entry(thread).or_default().push(Open { started, ..Open::default() });
            }
            Event::Returned { thread } => {
                self.open.entry(thread).or_default().pop();
                self.record(now, Move::Return(thread));
            }
            Event::MicrotaskQueued | Event::TickQueued { .. }
                if now >= self.window.from && self.closed.is_none() && self.has_stacks_left() =>
            {
                self.last_row = Some(self.events);
            }
            Event::MicrotaskStarted { thread, queue, queued_after } => {
                self.start_microtask(now, thread, queue, queued_after);
            }
            Event::MicrotaskEnded { thread, site } => self.end_microtask(now, thread, site),
            Event::Stack { thread, since, stack } => self.take_stack(now, thread, since, stack),
            Event::Printed { thread, line } => _ = self.record(now, Move::Print(thread, line.to_owned())),
            _ => {}
        }
        self.events += 1;
        if self.closed.is_some_and(|(closed, _)| self.events > closed + LOOK_AHEAD) {
            self.interrupt.store(true, Ordering::Relaxed);
        }
    }

    fn wants_steps(&self) -> bool {
        true
    }

    fn wants_stacks(&self) -> bool {
        true
    }

    fn wants_this_stack(&self, now: Time, thread: ThreadId, since: Option<u64>) -> bool {
        let open = self.open.get(&thread).and_then(|open| open.last());
        let is_first = open.is_some_and(|open| open.started.is_some() && !open.has_stack);
        let is_in_window = now >= self.window.from && self.closed.is_none();
        let spans_a_row = |since| {
            self.last_row.is_some_and(|row| row >= since)
                || self.readiness.first().is_some_and(|&ready| ready <= now)
        };
        since.is_some_and(spans_a_row)
            || (self.has_stacks_left() && (is_first || (is_in_window && since.is_none())))
    }

    fn is_done(&self) -> bool {
        self.closed.is_some() && self.open_tasks == 0
    }
}
