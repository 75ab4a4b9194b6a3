//! Microtasks and ticks, and the drains that run them.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::{Argument, Arrival, Callback, Completion, EventLoop, Flow, Halt};
use crate::ledger::{Case, Culprit, Metric};
use crate::{Concern, End, Event, Limit, MicroQueue, Scheduling, SiteId, Time};

/// A drain that has gone on this long when the horizon comes has starved the loop.
const STARVED_AT_HORIZON: Time = Time::from_whole_ms(100);
/// A long drain of fewer microtasks than this is just a long task.
const CHAIN: u64 = 4;
/// A drain of this many that runs out of memory, output or operations is taken for an endless one.
const ENDLESS: u64 = 100_000;

/// What a callback inherits from the code that scheduled it.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct Context {
    /// The request that it descends from.
    pub(crate) arrival: Option<Rc<Arrival>>,
    /// The posted task that it continues. Microtasks inherit this, other tasks do not.
    pub(crate) scheduling: Option<Scheduling>,
    /// The guest's own, such as the stores of `AsyncLocalStorage`. The box keeps the pointer thin.
    pub(crate) locals: Option<Rc<Box<dyn Any>>>,
}

impl Context {
    pub(super) fn for_task(&self) -> Context {
        Context { arrival: self.arrival.clone(), scheduling: None, locals: self.locals.clone() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.arrival.is_none() && self.scheduling.is_none() && self.locals.is_none()
    }

    pub fn is_same(&self, other: &Context) -> bool {
        self.arrival.as_ref().map(Rc::as_ptr) == other.arrival.as_ref().map(Rc::as_ptr)
            && self.scheduling == other.scheduling
            && self.locals.as_ref().map(Rc::as_ptr) == other.locals.as_ref().map(Rc::as_ptr)
    }
}

struct Microtask {
    callback: Callback,
    context: Context,
    queued_after: u64,
}

#[derive(Clone, Copy)]
struct Drain {
    started: Time,
    count: u64,
    culprit: Culprit,
    /// The limit that ended it.
    cut_by: Option<Limit>,
}

#[derive(Default)]
pub(super) struct Microtasks {
    /// Ring buffers that double when full, like V8's MicrotaskQueue: microtasks, then ticks.
    rings: [RefCell<VecDeque<Microtask>>; 2],
    drain: RefCell<Option<Drain>>,
    in_microtask: Cell<bool>,
    /// Where the running microtask or tick is, once known.
    site: Cell<Option<SiteId>>,
}

impl Microtasks {
    pub fn clear(&self) {
        drop(self.rings.each_ref().map(RefCell::take));
    }
}

impl EventLoop {
    /// Queues a microtask.
    pub fn queue_microtask(&self, callback: Callback) -> Flow {
        self.queue_in(MicroQueue::Microtask, callback, self.context())
    }

    /// Queues a promise reaction, which runs in the context where it was attached.
    #[doc(hidden)]
    pub fn queue_in(&self, queue: MicroQueue, callback: Callback, context: Context) -> Flow {
        self.check_running()?;
        let mut ring = self.0.microtasks.rings[queue as usize].borrow_mut();
        if ring.len() as u64 >= self.config().limits.pending {
            return Err(self.world().exceed(Limit::Pending, callback.site));
        }
        if self.wants_stacks() && queue == MicroQueue::Microtask {
            self.emit(Event::MicrotaskQueued);
        }
        ring.push_back(Microtask { callback, context, queued_after: self.world().events_emitted.get() });
        if queue == MicroQueue::Tick {
            self.emit_step(Event::TickQueued { thread: self.0.thread });
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn context(&self) -> Context {
        self.0.context.borrow().clone()
    }

    #[doc(hidden)]
    pub fn locals(&self) -> Option<Rc<Box<dyn Any>>> {
        self.0.context.borrow().locals.clone()
    }

    /// Whatever the running code schedules from here on inherits `value`.
    #[doc(hidden)]
    pub fn set_locals(&self, value: Option<impl Any>) {
        self.0.context.borrow_mut().locals = value.map(|value| Rc::new(Box::new(value) as Box<dyn Any>));
    }

    /// Whether the running code has anything to hand down.
    #[doc(hidden)]
    pub fn has_context(&self) -> bool {
        !self.0.context.borrow().is_empty()
    }

    pub(crate) fn has_queued_microtask(&self) -> bool {
        !self.0.microtasks.rings[MicroQueue::Microtask as usize].borrow().is_empty()
    }

    pub(crate) fn has_tick(&self) -> bool {
        !self.0.microtasks.rings[MicroQueue::Tick as usize].borrow().is_empty()
    }

    pub(crate) fn has_microtask(&self) -> bool {
        self.0.guest.borrow().has_microtask(self)
    }

    pub(crate) fn in_microtask(&self) -> bool {
        self.0.microtasks.in_microtask.get()
    }

    pub(crate) fn run_queued_microtask(&self) -> Completion {
        self.run_oldest(MicroQueue::Microtask)
    }

    fn run_oldest(&self, queue: MicroQueue) -> Completion {
        let oldest = self.0.microtasks.rings[queue as usize].borrow_mut().pop_front();
        let Some(Microtask { callback, context, queued_after }) = oldest else { return Ok(()) };
        self.enter_microtask(queue, context, queued_after);
        self.locate_microtask(callback.site);
        (callback.code)(self, Argument::None)
    }

    /// A guest with its own queue is about to run a microtask.
    #[doc(hidden)]
    pub fn enter_microtask(&self, queue: MicroQueue, context: Context, queued_after: u64) {
        *self.0.context.borrow_mut() = context;
        self.emit_step(Event::MicrotaskStarted { thread: self.0.thread, queue, queued_after });
        if let Some(arrival) = &self.0.context.borrow().arrival {
            self.serve_microtask(arrival);
        }
    }

    /// If a microtask is running and its site is not known, its number within the drain.
    #[doc(hidden)]
    pub fn unlocated_microtask(&self) -> Option<u64> {
        let state = &self.0.microtasks;
        (state.site.get() == Some(SiteId::UNKNOWN))
            .then(|| state.drain.borrow().map_or(0, |drain| drain.count))
    }

    #[doc(hidden)]
    pub fn locate_microtask(&self, site: SiteId) {
        self.0.microtasks.site.set(self.0.microtasks.site.get().and(Some(site)));
    }

    /// Runs microtasks until none is left (HTML, "perform a microtask checkpoint"). Within a microtask it does nothing.
    pub fn checkpoint(&self) -> Flow {
        if !self.in_microtask() && self.has_microtask() {
            self.as_one_drain(|| self.drain_microtasks())?;
        }
        if self.in_microtask() { Ok(()) } else { self.0.host.after_checkpoint(self) }
    }

    pub(crate) fn drain_microtasks(&self) -> Flow {
        let guest = self.guest();
        self.0.microtasks.in_microtask.set(true);
        while guest.has_microtask(self) {
            let completion = self.step_drain(|| guest.run_microtask(self));
            self.report(completion)?;
        }
        self.0.microtasks.in_microtask.set(false);
        Ok(())
    }

    /// Runs the oldest tick; false if it threw.
    pub(crate) fn run_tick(&self) -> Flow<bool> {
        self.report(self.step_drain(|| self.run_oldest(MicroQueue::Tick)))
    }

    fn step_drain(&self, run: impl FnOnce() -> Completion) -> Completion {
        let (world, state, began) = (self.world(), &self.0.microtasks, self.now());
        let count = state.drain.borrow().map_or(0, |drain| drain.count);
        if count >= world.config.limits.microtasks {
            return Err(self.starve(Limit::Microtasks).into());
        }
        if count % 4096 == 4095 {
            world.report_progress()?;
            if self.is_in_endless_drain()
                && self.0.guard.all_task_operations() > world.config.limits.operations
            {
                return Err(self.starve(Limit::Operations).into());
            }
        }
        self.compute(world.settings.microtask)?;
        world.microtasks_run.set(world.microtasks_run.get() + 1);
        state.drain.borrow_mut().iter_mut().for_each(|drain| drain.count += 1);
        self.0.running.clock_reads.set(0);
        // An endless chain of slow microtasks would take hours to reach its limit, so the watchdog takes many as one.
        if count.is_multiple_of(ENDLESS) {
            self.callback_began()
        } else {
            self.callback_goes_on(self.now() - began)
        }
        let outer = state.site.replace(Some(SiteId::UNKNOWN));
        let completion = self.attribute(run, || state.site.get());
        let site = state.site.replace(outer).unwrap_or_default();
        state.drain.borrow_mut().iter_mut().for_each(|drain| drain.culprit.blame(site, self.now() - began));
        self.emit_step(Event::MicrotaskEnded { thread: self.0.thread, site });
        completion
    }

    pub(crate) fn is_draining(&self) -> bool {
        self.0.microtasks.drain.borrow().is_some()
    }

    pub(super) fn is_in_endless_drain(&self) -> bool {
        self.0.microtasks.drain.borrow().is_some_and(|drain| drain.count >= ENDLESS)
    }

    /// Ends the run in the middle of a drain. Starvation is a result, and no error.
    pub(super) fn starve(&self, limit: Limit) -> Halt {
        self.0.microtasks.drain.borrow_mut().iter_mut().for_each(|drain| drain.cut_by = Some(limit));
        self.world().halt(End::Starved)
    }

    /// Counts all microtasks and ticks that `run` runs as one drain.
    pub(crate) fn as_one_drain<T>(&self, run: impl FnOnce() -> Flow<T>) -> Flow<T> {
        let slot = &self.0.microtasks.drain;
        if slot.borrow().is_some() {
            return run();
        }
        *slot.borrow_mut() =
            Some(Drain { started: self.now(), count: 0, culprit: Culprit::default(), cut_by: None });
        let context = self.context();
        let result = self.attribute(run, || slot.borrow().map(|drain| drain.culprit.site()));
        *self.0.context.borrow_mut() = context;
        if let Some(drain) = slot.take().filter(|drain| drain.count > 0) {
            self.close_drain(drain);
        }
        result
    }

    fn close_drain(&self, Drain { started, count, culprit, cut_by }: Drain) {
        let (world, length) = (self.world(), self.now() - started);
        let site =
            Some(culprit.site()).filter(|site| *site != SiteId::UNKNOWN).unwrap_or(self.running_site());
        let task = self.running_task().unwrap_or_default();
        self.emit(Event::Drained { thread: self.0.thread, task, started, count, site });
        if self.0.thread == 0 {
            world.sample(Metric::Checkpoint, SiteId::UNKNOWN, length);
            if world.end.get() == Some(End::Horizon) && length >= STARVED_AT_HORIZON {
                world.end.set(Some(End::Starved));
            }
        }
        let endless = world.end.get() == Some(End::Starved) && (cut_by.is_some() || self.0.thread == 0);
        if endless || (length >= world.settings.long_task && count >= CHAIN) {
            let describe = || self.describe_starvation(started, count, endless, cut_by);
            let case =
                Case { delay: self.unclaimed_delay(started), ends_the_run: endless, ..Case::of(length) };
            world.count_case(Concern::MicrotaskStarvation, site, case, describe);
        }
    }

    fn describe_starvation(
        &self,
        started: Time,
        count: u64,
        endless: bool,
        cut_by: Option<Limit>,
    ) -> (Option<u64>, String) {
        let (victim, waiting) = self.who_waits(started);
        let what = self.0.host.drained_words()[usize::from(count != 1)];
        let ending = match (endless, cut_by) {
            (true, Some(limit)) => &format!(", until the limit of --{}", limit.flag()),
            (true, None) => ", with no end by the horizon",
            (false, _) => "",
        };
        let waiting = if waiting.is_empty() { "nothing else was due yet" } else { &waiting };
        (victim, format!("{count} {what} in a row{ending}; {waiting}"))
    }
}
