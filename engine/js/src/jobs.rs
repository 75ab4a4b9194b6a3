//! QuickJS keeps its own microtask queue and tells nobody what it adds. Marker jobs between its jobs
//! carry what the host needs to know of them: the context that each runs in, and when it was queued.

use std::collections::VecDeque;
use std::rc::Rc;

use loopsim_core::{Completion, Context, MicroQueue, Time};

use crate::errors::Exception;
use crate::realm::{Marker, Realm, Waiters};
use crate::sites::Purpose;
use crate::vm::{Attempt, Js, NextJob, PromiseEvent};

impl Realm {
    fn push_marker(&self, first: VecDeque<Context>, rest: Context) {
        if self.vm.enqueue_marker() {
            self.jobs.tail.replace(first.is_empty().then(|| rest.clone()));
            self.jobs.markers.borrow_mut().push_back(Marker {
                first,
                rest,
                queued_after: self.jobs.events_so_far.get(),
            });
        }
    }

    /// Has the jobs queued from here on inherit the present context.
    #[inline]
    pub fn sync_context(self: &Rc<Self>) {
        if self.jobs.watches_waiters.get() || self.event_loop.has_context() || self.event_loop.wants_stacks()
        {
            self.mark_context();
        }
    }

    fn mark_context(self: &Rc<Self>) {
        let context = self.event_loop.context();
        if !self.jobs.watches_waiters.replace(true) {
            drop(
                self.call_glue("language/waiters", "watchWaiters", &[])
                    .map_err(|pending| self.vm.catch(pending)),
            );
        }
        if !self.jobs.tail.borrow().as_ref().is_some_and(|tail| tail.is_same(&context)) {
            self.push_marker(VecDeque::new(), context);
        }
    }

    pub fn mark_step(&self, events_so_far: u64) {
        self.jobs.events_so_far.set(events_so_far);
        self.push_marker(VecDeque::new(), self.event_loop.context());
    }

    /// `await` and `then` both read a promise's `constructor`, where the glue has put a getter that calls this.
    pub fn record_waiter(self: &Rc<Self>, promise: &Js) {
        self.sync_context();
        if self.event_loop.wants_stacks() {
            self.show_stack(None);
        }
        if promise.promise_state().is_some_and(|(state, _)| state == 0) {
            self.jobs
                .waiters
                .borrow_mut()
                .entry(promise.address())
                .or_default()
                .seen
                .push_back(self.event_loop.context());
            if self.jobs.sends_scouts.get() {
                drop(self.send_scout(promise).map_err(|pending| self.vm.catch(pending)));
            }
        }
    }

    /// QuickJS tells nobody of a rejection that has a handler, and a script's locals must be right even then. So a
    /// reaction of our own goes just ahead of the script's and brings them. The two run as one microtask.
    fn send_scout(self: &Rc<Self>, promise: &Js) -> Attempt<()> {
        promise.when_settled(&self.call_glue("async_hooks/context", "makeScout", &[])?)
    }

    /// Runs the job that a scout has gone ahead of, if one has.
    fn follow_scouts(self: &Rc<Self>) -> Attempt<()> {
        while let Some(locals) = self.jobs.scouted.take()
            && self.vm.next_job() == NextJob::Script
        {
            self.event_loop.set_locals(Some(locals).filter(Js::is_object));
            self.sync_context();
            self.vm.run_job()?;
            // Each scout stands for one waiter that was seen.
            if self.jobs.scouted.borrow().is_some() {
                self.jobs.head.borrow_mut().first.pop_front();
            }
        }
        Ok(())
    }

    /// A worker, and a message from one, also inherit locals, but those belong to another machine.
    pub fn locals(&self) -> Option<Js> {
        self.event_loop.locals()?.downcast_ref::<Js>().filter(|value| self.vm.holds(value)).cloned()
    }

    pub fn on_promise(self: &Rc<Self>, event: PromiseEvent, promise: Js) {
        let jobs = &self.jobs;
        // A job may be about to be queued.
        if self.event_loop.wants_stacks() && matches!(event, PromiseEvent::Created | PromiseEvent::Fulfilled)
        {
            self.show_stack(None);
        }
        match event {
            PromiseEvent::Created => {
                self.locate_microtask(false);
                if jobs.watches_waiters.get() {
                    // This replaces any promise that had the address and was never fulfilled.
                    let waiters = Waiters { seen: VecDeque::new(), creator: self.event_loop.context() };
                    jobs.waiters.borrow_mut().insert(promise.address(), waiters);
                    self.sync_context();
                }
            }
            PromiseEvent::Fulfilled if jobs.watches_waiters.get() => {
                let Waiters { seen: mut first, creator } =
                    jobs.waiters.borrow_mut().remove(&promise.address()).unwrap_or_default();
                let rest = first.pop_back().unwrap_or(creator);
                if !first.is_empty() || !jobs.tail.borrow().as_ref().is_some_and(|tail| tail.is_same(&rest)) {
                    self.push_marker(first, rest);
                }
            }
            PromiseEvent::Fulfilled => {}
            PromiseEvent::RejectedUnhandled(value) => {
                let frame =
                    (!value.is_error() && self.may_trace(Purpose::Rejection)).then(|| self.frame()).flatten();
                if let Some(locals) = self.locals() {
                    jobs.locals_of_rejections.borrow_mut().insert(promise.address(), locals);
                }
                let handled = Rc::default();
                jobs.unhandled.borrow_mut().insert(promise.address(), Rc::downgrade(&handled));
                self.event_loop.track_rejection(
                    Rc::new(Exception { realm: self.clone(), value, promise: Some(promise), frame }),
                    handled,
                );
            }
            PromiseEvent::HandledLate => {
                jobs.locals_of_rejections.borrow_mut().remove(&promise.address());
                let waiting =
                    jobs.unhandled.borrow_mut().remove(&promise.address()).and_then(|flag| flag.upgrade());
                match waiting {
                    Some(handled) => handled.set(true),
                    None => drop(self.hook("handledLate", &[promise])),
                }
            }
        }
    }

    #[inline]
    pub fn has_job(&self) -> bool {
        loop {
            match self.vm.next_job() {
                NextJob::Marker => {
                    // A marker does nothing, and so cannot throw.
                    let _ = self.vm.run_job();
                    self.jobs.head.replace(self.jobs.markers.borrow_mut().pop_front().unwrap_or_default());
                }
                next => return next == NextJob::Script,
            }
        }
    }

    pub fn run_job(self: &Rc<Self>) -> Completion {
        let (context, queued_after) = {
            let head = &mut *self.jobs.head.borrow_mut();
            (head.first.pop_front().unwrap_or_else(|| head.rest.clone()), head.queued_after)
        };
        self.event_loop.enter_microtask(MicroQueue::Microtask, context, queued_after);
        self.sync_context();
        let outer = self.sites.costliest_work.replace(Some(Time::ZERO));
        let result = self.vm.run_job().and_then(|()| self.follow_scouts());
        self.sites.costliest_work.set(outer);
        self.complete(result)
    }
}
