//! Workers: starting one on a loop of its own, and telling its parent when it has ended.

use std::rc::Rc;

use corosensei::stack::DefaultStack;

use crate::kernel::{Body, WorkerThread, World};
use crate::{
    Argument, Callback, EventLoop, Failure, Flow, Limit, PortId, Program, Purpose, Source, ThreadId,
};

/// Address space only: pages are touched as the stack grows.
const STACK_BYTES_PER_CALL: usize = 64 << 10;

/// A parent's view of a worker.
#[derive(Clone, Copy, Debug)]
pub struct Worker {
    /// The number of its loop.
    pub thread: ThreadId,
    /// The parent's end of the channel between them.
    pub port: PortId,
}

impl PortId {
    /// From an end of the channel between a worker and its parent, the same end of the host's own channel
    /// between them.
    #[doc(hidden)]
    pub fn internal(self) -> PortId {
        PortId(self.0 - 2)
    }
}

struct Entry {
    event_loop: EventLoop,
    parent: EventLoop,
    keeps_parent_alive: bool,
    exited: bool,
}

#[derive(Default)]
pub(super) struct Workers {
    entries: Vec<Entry>,
    live: u64,
}

impl World {
    fn with_worker<T>(&self, thread: ThreadId, use_entry: impl FnOnce(&mut Entry) -> T) -> T {
        use_entry(&mut self.actors().workers.borrow_mut().entries[thread as usize - 1])
    }

    /// Lets each worker see that the run is over, and return.
    pub fn stop_workers(&self) {
        let count = self.actors().workers.borrow().entries.len() as ThreadId;
        (1..=count).for_each(|thread| {
            self.with_worker(thread, |entry| entry.event_loop.clone())
                .0
                .worker
                .iter()
                .for_each(WorkerThread::resume)
        });
    }
}

impl EventLoop {
    /// How much stack a script may need, for a guest or a thread that runs one.
    #[doc(hidden)]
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
        self.compute(world.actors().settings.worker_call)?;
        if world.actors().workers.borrow().live >= world.config.limits.workers {
            return Err(self.exceed(Limit::Workers, on_exit.site));
        }
        let refused = |error| Failure::from_machine(format!("the system refused a worker's stack: {error}"));
        let stack = DefaultStack::new(EventLoop::stack_bytes(&world.config.limits))
            .map_err(|error| self.fail(refused(error)))?;
        let thread = world.actors().workers.borrow().entries.len() as ThreadId + 1;
        let event_loop = EventLoop::new(
            self.0.world.clone(),
            self.0.host.for_worker(),
            thread,
            Some(WorkerThread::default()),
        );
        // The host's own channel is the older, and so Node polls it first (lib/internal/worker.js).
        self.open_channel_to(&event_loop)?;
        let worker = Worker { thread, port: self.open_channel_to(&event_loop)? };
        let (name, cause) = (format!("{name} #{thread}"), self.running_task());
        *event_loop.0.context.borrow_mut() = self.context();
        let body = move |inside: &EventLoop| {
            if inside.check_running().is_ok() {
                let program = load(inside, worker.port.peer()).map_err(|failure| inside.fail(failure));
                let _ = program.and_then(|program| inside.run(&name, Program { cause, ..program }));
            }
            inside.leave(worker, on_exit);
        };
        let start =
            self.now() + world.jitter(Purpose::Worker, world.on_cpu(world.actors().settings.worker_start));
        if let Some(thread) = &event_loop.0.worker {
            thread.start(&event_loop, stack, start, body);
        }
        self.keep_alive(true);
        let mut workers = world.actors().workers.borrow_mut();
        workers.live += 1;
        workers.entries.push(Entry {
            event_loop,
            parent: self.clone(),
            keeps_parent_alive: true,
            exited: false,
        });
        Ok(worker)
    }

    /// Makes this worker stand for a process, which has a pool of its own.
    #[doc(hidden)]
    pub fn become_process(&self) {
        self.0.process.set(self.thread());
    }

    fn leave(&self, worker: Worker, on_exit: Callback) {
        let world = self.world();
        self.wind_up();
        self.empty_port(worker.port.peer());
        self.empty_port(worker.port.peer().internal());
        let (code, crash) = (
            self.0.exit_code.get().unwrap_or(0),
            self.0.worker.as_ref().and_then(|state| state.crash.take()),
        );
        self.0.worker.iter().for_each(|state| state.stopped.set(true));
        self.release();
        world.actors().workers.borrow_mut().live -= 1;
        let (parent, site) = (world.with_worker(worker.thread, |entry| entry.parent.clone()), on_exit.site);
        let exit = Body::steps(move |parent| {
            parent.reference_worker(worker, false);
            parent.world().with_worker(worker.thread, |entry| entry.exited = true);
            parent.call(&on_exit, Argument::Exit(code, crash.map(Rc::new)))
        });
        let (event_loop, exit) = (self.clone(), self.draft(Source::Message, site, exit));
        let stopping = world.jitter(Purpose::Worker, world.on_cpu(world.actors().settings.worker_stop));
        world.at(self.now() + stopping, move |_| {
            event_loop.0.worker.iter().for_each(|state| state.has_left.set(true));
            let _ = parent.send(worker.port, exit);
        });
    }

    /// Stops a worker wherever it is.
    pub fn terminate_worker(&self, worker: Worker) {
        let event_loop = self.world().with_worker(worker.thread, |entry| entry.event_loop.clone());
        if let Some(state) = event_loop.0.worker.as_ref().filter(|state| !state.stopped.replace(true)) {
            event_loop.0.exit_code.set(Some(1));
            state.resume_at(&event_loop, self.now(), false);
        }
    }

    /// Says whether a worker keeps this loop alive.
    pub fn reference_worker(&self, worker: Worker, referenced: bool) {
        let change = |entry: &mut Entry| {
            !entry.exited && std::mem::replace(&mut entry.keeps_parent_alive, referenced) != referenced
        };
        if self.world().with_worker(worker.thread, change) {
            self.keep_alive(referenced);
        }
    }
}
