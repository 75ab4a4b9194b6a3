//! A worker's thread. It is a coroutine, which gives way whenever it spends time and goes on when the
//! shared clock has caught up: so one runs during another's work, and no message arrives from the future.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::{EventKey, EventLoop, Flow};
use crate::{Failure, Time};

#[derive(Default)]
pub(crate) struct WorkerThread {
    /// Absent while it runs, and once it is done.
    coroutine: Cell<Option<Coroutine<(), (), ()>>>,
    yielder: Cell<Option<NonNull<Yielder<(), ()>>>>,
    resumption: Cell<Option<EventKey>>,
    asleep: Cell<bool>,
    pub stopped: Cell<bool>,
    /// Whether its parent has been told that it has stopped.
    pub has_left: Cell<bool>,
    /// The uncaught error that ended it.
    pub crash: RefCell<Option<Failure>>,
}

impl WorkerThread {
    /// Has `body` run on `stack` from `time` on.
    pub fn start(
        &self,
        event_loop: &EventLoop,
        stack: DefaultStack,
        time: Time,
        body: impl FnOnce(&EventLoop) + 'static,
    ) {
        let inside = event_loop.clone();
        self.coroutine.set(Some(Coroutine::with_stack(stack, move |yielder: &Yielder<(), ()>, ()| {
            inside.0.worker.iter().for_each(|thread| thread.yielder.set(Some(NonNull::from(yielder))));
            body(&inside);
        })));
        self.resume_at(event_loop, time, false);
    }

    pub fn resume(&self) {
        self.asleep.set(false);
        if let Some(mut coroutine) = self.coroutine.take()
            && coroutine.resume(()) == CoroutineResult::Yield(())
        {
            self.coroutine.set(Some(coroutine));
        }
    }

    /// Gives way until `until`, or, if `asleep`, until it is roused.
    pub fn pause(&self, event_loop: &EventLoop, until: Time, asleep: bool) -> Flow {
        event_loop.check_running()?;
        self.resume_at(event_loop, until, asleep);
        if let Some(yielder) = self.yielder.get() {
            // SAFETY: the yielder lives on this worker's stack for as long as its loop runs, and
            // only code called from that loop pauses. That code may be on the stack of an async function
            // that the loop has resumed: corosensei saves whichever stack pointer is current and goes on
            // from it, and the function's stack lives as long as the call that resumed it.
            unsafe { yielder.as_ref() }.suspend(());
        }
        event_loop.check_running()
    }

    pub fn rouse(&self, event_loop: &EventLoop) {
        if self.asleep.get() {
            self.resume_at(event_loop, event_loop.now(), false);
        }
    }

    pub fn resume_at(&self, event_loop: &EventLoop, time: Time, asleep: bool) {
        let (world, own) = (event_loop.world(), event_loop.clone());
        world.cancel(self.resumption.take());
        self.asleep.set(asleep);
        if time != Time::NEVER || !asleep {
            self.resumption
                .set(Some(world.at(time, move |_| own.0.worker.iter().for_each(WorkerThread::resume))));
        }
    }
}
