//! Records a window of a run. A microtask is known only once it has run, so the window is recorded first,
//! with each microtask's queueing put back in its place, and played afterwards.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use loopsim_core::{Event, Observer, SiteId, Sites, ThreadId, Time};

use super::Window;
use super::board::{Board, Microtask, Move};
use crate::explain::entry::Names;

/// How many events past the window are watched, to learn what was queued within it.
const LOOK_AHEAD: u64 = 200_000;

#[derive(Default)]
pub(super) struct Tape {
    window: Window,
    pub(super) names: Names,
    /// The board as it stood when the window opened.
    pub(super) board: Board,
    /// Each with the number of events before it.
    moves: Vec<(u64, Time, Move)>,
    /// Each with the number of events before its queueing.
    queued: Vec<(u64, Microtask)>,
    /// For each loop, where in `moves` and `queued` its running microtask is.
    running: BTreeMap<ThreadId, (Option<usize>, Option<usize>)>,
    events: u64,
    rows: usize,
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

    /// The window's moves in order. What was queued before it opened comes first, with no time.
    pub(super) fn take_moves(&mut self) -> Vec<(Option<Time>, Move)> {
        self.queued.sort_by_key(|&(after, microtask)| (after, microtask.queue));
        let mut queued = std::mem::take(&mut self.queued).into_iter().peekable();
        let (mut moves, mut earlier) = (Vec::new(), None);
        for (index, now, change) in std::mem::take(&mut self.moves) {
            while let Some((_, microtask)) = queued.next_if(|&(after, _)| after <= index) {
                moves.push((earlier, Move::QueueMicrotask(microtask)));
            }
            moves.push((Some(now), change));
            earlier = Some(now);
        }
        moves.extend(queued.map(|(_, microtask)| (earlier, Move::QueueMicrotask(microtask))));
        moves
    }

    fn record(&mut self, now: Time, change: Move) {
        if now < self.window.from {
            while let Some(task) = self.board.next_ready(now) {
                self.board.apply(now, &Move::Ready(task));
            }
            return self.board.apply(now, &change);
        }
        if self.closed.is_none() && (now > self.window.to || self.rows > self.window.max_steps) {
            self.closed = Some((self.events, now));
        }
        if self.closed.is_none() {
            let is_row = matches!(
                change,
                Move::Schedule(_) | Move::Start(_) | Move::StartMicrotask(_) | Move::Print(..)
            );
            self.rows += usize::from(is_row);
            self.moves.push((self.events, now, change));
        }
    }

    fn start_microtask(&mut self, now: Time, microtask: Microtask, queued_after: u64) {
        let (moves, queued) = (self.moves.len(), self.queued.len());
        self.record(now, Move::StartMicrotask(microtask));
        if now >= self.window.from && self.closed.is_none_or(|(closed, _)| queued_after <= closed) {
            self.queued.push((queued_after, microtask));
        }
        let added = |before, after| (after > before).then_some(before);
        self.running
            .insert(microtask.thread, (added(moves, self.moves.len()), added(queued, self.queued.len())));
    }

    fn end_microtask(&mut self, now: Time, thread: ThreadId, site: SiteId) {
        let (started, queued) = self.running.remove(&thread).unwrap_or_default();
        if let Some((_, _, Move::StartMicrotask(microtask))) = started.map(|index| &mut self.moves[index]) {
            microtask.site = site;
        }
        if let Some(index) = queued {
            self.queued[index].1.site = site;
        }
        // One that began before the window is on the stack with which the window opens.
        if started.is_none() && self.closed.is_none() {
            let unnamed = self.board.of(thread).stack.last_mut().filter(|top| **top == SiteId::UNKNOWN);
            unnamed.into_iter().for_each(|top| *top = site);
        }
        self.record(now, Move::Return(thread));
    }
}

impl Observer for Tape {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.names.learn(event, sites);
        match *event {
            Event::Scheduled(task) => self.record(now, Move::Schedule(*task)),
            Event::Updated(task) => self.record(now, Move::Update(*task)),
            Event::Cancelled(task) => self.record(now, Move::Cancel(*task)),
            Event::Started(task) => {
                self.open_tasks += 1;
                self.record(now, Move::Start(*task));
            }
            Event::Ended { task, .. } => {
                self.open_tasks -= 1;
                self.record(now, Move::End(task.thread));
            }
            Event::Phase { thread, name } => self.record(now, Move::Phase(thread, name)),
            Event::Called { thread, site } => self.record(now, Move::Call(thread, site)),
            Event::Returned { thread } => self.record(now, Move::Return(thread)),
            Event::MicrotaskStarted { thread, queue, queued_after } => {
                self.start_microtask(now, Microtask { thread, queue, site: SiteId::UNKNOWN }, queued_after);
            }
            Event::MicrotaskEnded { thread, site } => self.end_microtask(now, thread, site),
            Event::Printed { thread, line } => self.record(now, Move::Print(thread, line.to_owned())),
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

    fn is_done(&self) -> bool {
        self.closed.is_some() && self.open_tasks == 0
    }
}
