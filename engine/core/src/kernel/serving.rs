//! Which request the running code serves, and what that shows: its waits for the loop, and work that outlives it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{EventLoop, Flow, Task};
use crate::chance::Stream;
use crate::ledger::{Case, NOTABLE};
use crate::{Concern, Event, RequestId, SiteId, Source, TaskInfo, Time};

/// One request, as all the code that descends from its handler knows it.
pub(crate) struct Arrival {
    pub id: RequestId,
    /// Its place among the open ones.
    pub ticket: usize,
    pub handler: SiteId,
    pub arrived: Time,
    pub stream: RefCell<Stream>,
    /// Whether the handler returned a promise, which the guest is watching.
    pub deferred: Cell<bool>,
    pub ended: Cell<Option<Time>>,
    is_outlived: Cell<bool>,
    /// Whether its end is its last byte, which no handler can misplace by returning early.
    is_on_socket: Cell<bool>,
}

impl Arrival {
    pub fn new(id: RequestId, ticket: usize, handler: SiteId, arrived: Time, stream: Stream) -> Rc<Arrival> {
        let (stream, (deferred, ended, is_outlived, is_on_socket)) =
            (RefCell::new(stream), Default::default());
        Rc::new(Arrival { id, ticket, handler, arrived, stream, deferred, ended, is_outlived, is_on_socket })
    }

    pub fn may_be_outlived(&self) {
        self.is_on_socket.set(true);
    }
}

/// The request that the running task descends from, if that was over before the task's work.
#[derive(Default)]
pub(super) struct Leftover(RefCell<Option<(Rc<Arrival>, Source)>>);

impl EventLoop {
    /// `task` has begun, and the context is its own.
    pub(super) fn serve_task(&self, task: &TaskInfo) {
        let Some(arrival) = self.0.context.borrow().arrival.clone() else { return };
        self.tell_serving(&arrival);
        self.count_wait_for_loop(&arrival, task);
        if arrival.ended.get().is_some() {
            self.goes_on_after(arrival, task.source);
        }
    }

    pub(super) fn serve_microtask(&self, arrival: &Arrival) {
        self.tell_serving(arrival);
        // Work that resumes an open request is shared, as in a batch or a queue, and was not left behind.
        if let Some((starter, _)) = &*self.0.running.leftover.0.borrow()
            && starter.deferred.get()
            && arrival.ended.get().is_none()
        {
            self.world().ledger.borrow_mut().findings.excuse(Concern::EarlyReturn, starter.handler);
        }
    }

    /// A request on a socket runs much of the script in one task, so an observer is told where each work was.
    #[doc(hidden)]
    pub fn work_at(&self, cost: Time, locate: impl FnOnce() -> Option<SiteId>) -> Flow {
        let is_on_socket = |arrival: &Rc<Arrival>| arrival.is_on_socket.get();
        let is_wanted =
            self.is_stepped() && self.0.context.borrow().arrival.as_ref().is_some_and(is_on_socket);
        let (site, started) = (is_wanted.then(locate).flatten(), self.now());
        let worked = self.work(cost);
        site.into_iter().for_each(|site| self.emit(Event::Worked { thread: self.0.thread, site, started }));
        worked
    }

    fn tell_serving(&self, arrival: &Arrival) {
        self.emit_step(Event::Serving { thread: self.0.thread, request: arrival.id });
    }

    /// The rest of the running task comes after the end of `arrival`.
    pub(crate) fn goes_on_after(&self, arrival: Rc<Arrival>, source: Source) {
        self.0.running.leftover.0.replace(Some((arrival, source)));
    }

    #[inline(always)]
    pub(super) fn stop_serving(&self) {
        if self.0.running.leftover.0.borrow().is_some()
            && let Some((arrival, source)) = self.0.running.leftover.0.take()
        {
            self.count_leftover(&arrival, source, self.0.running.task_has_work.get());
        }
    }

    /// The end of the run has come before `task` could start.
    pub(super) fn leave_unserved(&self, task: &Task) {
        if let Some(arrival) = &task.context.arrival {
            self.count_wait_for_loop(arrival, &task.info);
            // Shared work has had no chance to show itself yet.
            if !arrival.deferred.get() {
                self.count_leftover(arrival, task.info.source, false);
            }
        }
    }

    fn count_wait_for_loop(&self, arrival: &Arrival, task: &TaskInfo) {
        if self.0.thread == 0 && task.ready < self.now() {
            let (world, wait) = (self.world(), self.now() - task.ready);
            world.count_finding(Concern::LoopSaturation, arrival.handler, wait, Some(task.id), String::new);
        }
    }

    fn count_leftover(&self, arrival: &Arrival, source: Source, has_work: bool) {
        let Some(size) = arrival.ended.get().map(|ended| self.now() - ended) else { return };
        // An unused timeout, or the notice that a worker or a handle has closed, is no work that was left behind.
        let is_notice =
            matches!(source, Source::Timer | Source::NestedTimer | Source::Message | Source::Close);
        if size >= NOTABLE
            && !arrival.is_on_socket.get()
            && !(is_notice && arrival.deferred.get() && !has_work)
        {
            let case = Case { times: u64::from(!arrival.is_outlived.replace(true)), ..Case::of(size) };
            self.world().count_case(Concern::EarlyReturn, arrival.handler, case, Default::default);
        }
    }
}
