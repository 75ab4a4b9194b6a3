//! Workers. Each is a loop on a coroutine, which gives way whenever it spends time and goes on when
//! the shared clock has caught up: so one runs during another's work, and no message arrives from the future.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

use crate::kernel::{Body, EventKey, World};
use crate::{
    Argument, Callback, EventLoop, Failure, Flow, Limit, PortId, Program, Purpose, Source, ThreadId, Time,
};

/// Address space only: pages are touched as the stack grows.
const STACK_BYTES_PER_CALL: usize = 64 << 10;

/// A parent's view of a worker.
#[derive(Clone, Copy, Debug)]
pub struct Worker {
    pub thread: ThreadId,
    /// The parent's end of the channel between them.
    pub port: PortId,
}

#[derive(Default)]
pub(crate) struct WorkerThread {
    yielder: Cell<Option<NonNull<Yielder<(), ()>>>>,
    resumption: Cell<Option<EventKey>>,
    asleep: Cell<bool>,
    pub stopped: Cell<bool>,
    /// Whether its parent has been told that it has stopped.
    pub has_left: Cell<bool>,
    /// The uncaught error that ended it.
    pub crash: RefCell<Option<Failure>>,
}

struct Entry {
    host: EventLoop,
    parent: EventLoop,
    /// Absent while it runs, and once it is done.
    coroutine: Option<Coroutine<(), (), ()>>,
    keeps_parent_alive: bool,
    exited: bool,
}

#[derive(Default)]
pub(super) struct Workers {
    entries: Vec<Entry>,
    live: u64,
}

impl WorkerThread {
    /// Gives way until `until`, or, if `asleep`, until it is roused.
    pub fn pause(&self, host: &EventLoop, until: Time, asleep: bool) -> Flow {
        host.alive()?;
        self.resume_at(host, until, asleep);
        if let Some(yielder) = self.yielder.get() {
            // SAFETY: the yielder lives on this worker's stack for as long as its loop runs, and
            // only code called from that loop pauses.
            unsafe { yielder.as_ref() }.suspend(());
        }
        host.alive()
    }

    pub fn rouse(&self, host: &EventLoop) {
        if self.asleep.get() {
            self.resume_at(host, host.now(), false);
        }
    }

    fn resume_at(&self, host: &EventLoop, time: Time, asleep: bool) {
        let (world, thread) = (host.world(), host.thread());
        world.cancel(self.resumption.take());
        self.asleep.set(asleep);
        if time != Time::NEVER || !asleep {
            self.resumption.set(Some(world.at(time, move |world| world.resume(thread))));
        }
    }
}

impl World {
    fn with_worker<T>(&self, thread: ThreadId, use_entry: impl FnOnce(&mut Entry) -> T) -> T {
        use_entry(&mut self.threads.workers.borrow_mut().entries[thread as usize - 1])
    }

    fn resume(&self, thread: ThreadId) {
        let (host, coroutine) =
            self.with_worker(thread, |entry| (entry.host.clone(), entry.coroutine.take()));
        host.0.worker.iter().for_each(|worker| worker.asleep.set(false));
        if let Some(mut coroutine) = coroutine
            && coroutine.resume(()) == CoroutineResult::Yield(())
        {
            self.with_worker(thread, |entry| entry.coroutine = Some(coroutine));
        }
    }

    /// Lets each worker see that the run is over, and return.
    pub fn stop_workers(&self) {
        let count = self.threads.workers.borrow().entries.len() as ThreadId;
        (1..=count).for_each(|thread| self.resume(thread));
    }
}

#[doc(hidden)]
impl EventLoop {
    /// How much stack a script may need, for a guest or a thread that runs one.
    pub fn stack_bytes(limits: &crate::Limits) -> usize {
        (limits.recursion.max(limits.nesting).min(1 << 16) as usize * STACK_BYTES_PER_CALL).max(8 << 20)
    }

    /// Starts a worker that runs what `load` makes, given its end of the channel. `on_exit` runs on
    /// this loop after the worker's last message.
    pub fn spawn_worker(
        &self,
        name: &str,
        on_exit: Callback,
        load: impl FnOnce(&EventLoop, PortId) -> Result<Program, Failure> + 'static,
    ) -> Flow<Worker> {
        let world = self.world();
        self.compute(world.settings.worker_call)?;
        let stack = DefaultStack::new(EventLoop::stack_bytes(&world.config.limits)).ok();
        let stack = stack.filter(|_| world.threads.workers.borrow().live < world.config.limits.workers);
        let stack = stack.ok_or_else(|| self.exceed(Limit::Workers, on_exit.site))?;
        let thread = world.threads.workers.borrow().entries.len() as ThreadId + 1;
        let host = EventLoop::new(self.0.world.clone(), thread, Some(WorkerThread::default()));
        let worker = Worker { thread, port: self.open_channel_to(&host)? };
        let (inside, name, cause) = (host.clone(), format!("{name} #{thread}"), self.running_task());
        *host.0.context.borrow_mut() = self.context();
        let coroutine = Coroutine::with_stack(stack, move |yielder: &Yielder<(), ()>, ()| {
            inside.0.worker.iter().for_each(|state| state.yielder.set(Some(NonNull::from(yielder))));
            if inside.alive().is_ok() {
                let program = load(&inside, worker.port.peer()).map_err(|failure| inside.fail(failure));
                let _ = program.and_then(|program| inside.run(&name, Program { cause, ..program }));
            }
            inside.leave(worker, on_exit);
        });
        let start = self.now() + world.jitter(Purpose::Worker, world.on_cpu(world.settings.worker_start));
        host.0.worker.iter().for_each(|state| state.resume_at(&host, start, false));
        self.0.node.borrow_mut().holds += 1;
        let mut workers = world.threads.workers.borrow_mut();
        workers.live += 1;
        workers.entries.push(Entry {
            host,
            parent: self.clone(),
            coroutine: Some(coroutine),
            keeps_parent_alive: true,
            exited: false,
        });
        Ok(worker)
    }

    fn leave(&self, worker: Worker, on_exit: Callback) {
        let world = self.world();
        self.wind_up();
        self.empty_port(worker.port.peer());
        let (code, crash) = (self.exit_code(), self.0.worker.as_ref().and_then(|state| state.crash.take()));
        self.0.worker.iter().for_each(|state| state.stopped.set(true));
        self.release();
        world.threads.workers.borrow_mut().live -= 1;
        let (parent, site) = (world.with_worker(worker.thread, |entry| entry.parent.clone()), on_exit.site);
        let exit = Body::steps(move |parent| {
            parent.reference_worker(worker, false);
            parent.world().with_worker(worker.thread, |entry| entry.exited = true);
            parent.call(&on_exit, Argument::Exit(code, crash.map(Rc::new)))
        });
        let (host, exit) = (self.clone(), self.draft(Source::Message, site, exit));
        let stopping = world.jitter(Purpose::Worker, world.on_cpu(world.settings.worker_stop));
        world.at(self.now() + stopping, move |_| {
            host.0.worker.iter().for_each(|state| state.has_left.set(true));
            let _ = parent.send(worker.port, exit);
        });
    }

    /// Stops a worker wherever it is.
    pub fn terminate_worker(&self, worker: Worker) {
        let host = self.world().with_worker(worker.thread, |entry| entry.host.clone());
        if let Some(state) = host.0.worker.as_ref().filter(|state| !state.stopped.replace(true)) {
            host.set_exit_code(1);
            state.resume_at(&host, self.now(), false);
        }
    }

    /// Says whether a worker keeps this Node loop alive.
    pub fn reference_worker(&self, worker: Worker, referenced: bool) {
        let change = |entry: &mut Entry| {
            !entry.exited && std::mem::replace(&mut entry.keeps_parent_alive, referenced) != referenced
        };
        if self.world().with_worker(worker.thread, change) {
            self.0.node.borrow_mut().holds += if referenced { 1 } else { -1 };
        }
    }

    /// Ends this worker; on the main thread, the run.
    pub fn close_thread(&self) -> crate::Halt {
        match &self.0.worker {
            Some(state) => {
                state.stopped.set(true);
                crate::Halt(())
            }
            None => self.world().halt(crate::End::Finished),
        }
    }
}
