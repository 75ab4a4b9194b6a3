//! One thread with an event loop: how it spends time, sleeps and is woken.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::beats::Beats;
use super::errors::Rejections;
use super::guard::Guard;
use super::guest::PlainGuest;
use super::microtasks::{Context, Microtasks};
use super::running::Running;
use super::timers::Timers;
use super::{Flow, Guest, Halt, Host, Origin, Program, TaskKey, Tasks, WorkerThread, World};
use crate::{Callback, Config, End, Event, Hold, Priority, Purpose, Source, ThreadId, Time};

/// The main thread's loop, or a worker's, as a callback sees it. What only one host has is behind
/// [`EventLoop::node`] and [`EventLoop::browser`].
#[derive(Clone)]
pub struct EventLoop(pub(crate) Rc<LoopState>);

pub(crate) struct LoopState {
    pub world: Rc<World>,
    pub host: Box<dyn Host>,
    /// What the host says of each source, asked once.
    pub(super) priorities: [Priority; Source::ALL.len()],
    pub thread: ThreadId,
    /// The main thread of its process.
    pub process: Cell<ThreadId>,
    /// Set for a worker, which runs as a coroutine of the main thread.
    pub worker: Option<WorkerThread>,
    pub guest: RefCell<Rc<dyn Guest>>,
    pub tasks: RefCell<Tasks>,
    pub(super) running: Running,
    pub(super) guard: Guard,
    pub(super) microtasks: Microtasks,
    pub context: RefCell<Context>,
    pub(super) rejections: RefCell<Rejections>,
    pub timers: RefCell<Timers>,
    pub(super) beats: RefCell<Beats>,
    /// Referenced ports, sockets, workers and sources of arrivals, which keep the loop alive.
    open_handles: Cell<u64>,
    pub exit_code: Cell<Option<i32>>,
    pub woken: Cell<bool>,
    pub idle_time: Cell<Time>,
    pub idle_in_warmup: Cell<Time>,
}

impl EventLoop {
    pub(crate) fn new(
        world: Rc<World>,
        host: Box<dyn Host>,
        thread: ThreadId,
        worker: Option<WorkerThread>,
    ) -> EventLoop {
        EventLoop(Rc::new(LoopState {
            world,
            priorities: std::array::from_fn(|source| host.priority(Source::ALL[source])),
            host,
            thread,
            process: Cell::new(0),
            worker,
            guest: RefCell::new(Rc::new(PlainGuest)),
            tasks: RefCell::default(),
            running: Running::default(),
            guard: Guard::default(),
            microtasks: Microtasks::default(),
            context: RefCell::default(),
            rejections: RefCell::default(),
            timers: RefCell::default(),
            beats: RefCell::default(),
            open_handles: Cell::new(0),
            exit_code: Cell::new(None),
            woken: Cell::new(false),
            idle_time: Cell::default(),
            idle_in_warmup: Cell::default(),
        }))
    }

    /// The virtual time. Unlike a script's clock read, asking costs nothing.
    pub fn now(&self) -> Time {
        self.0.world.now()
    }

    /// What the run was given.
    pub fn config(&self) -> &Config {
        &self.0.world.config
    }

    /// Its host, if that is an `H`.
    pub(crate) fn host<H: Host>(&self) -> Option<&H> {
        (&*self.0.host as &dyn Any).downcast_ref()
    }

    /// Counts one more handle that keeps this loop alive, or one less.
    pub(crate) fn keep_alive(&self, more: bool) {
        self.0.open_handles.update(|count| if more { count + 1 } else { count - 1 });
    }

    pub(crate) fn has_open_handles(&self) -> bool {
        self.0.open_handles.get() > 0
    }

    /// Ends this worker; on the main thread, the run.
    pub fn close_thread(&self) -> Halt {
        match &self.0.worker {
            Some(state) => {
                state.stopped.set(true);
                Halt(())
            }
            None => self.world().halt(End::Finished),
        }
    }

    /// 0 on the main thread.
    pub fn thread(&self) -> ThreadId {
        self.0.thread
    }

    /// Whether an observer is told of every microtask.
    #[doc(hidden)]
    pub fn is_stepped(&self) -> bool {
        self.world().wants_steps
    }

    /// How long this loop has slept so far.
    pub fn idle_time(&self) -> Time {
        self.0.idle_time.get()
    }

    /// Fails once the run, or this worker, is over.
    pub fn check_running(&self) -> Flow {
        match &self.0.worker {
            Some(worker) if worker.stopped.get() => Err(Halt(())),
            _ => self.world().check_running(),
        }
    }

    pub(crate) fn world(&self) -> &World {
        &self.0.world
    }

    pub(crate) fn guest(&self) -> Rc<dyn Guest> {
        self.0.guest.borrow().clone()
    }

    /// Runs `program` on this loop until it ends.
    pub(crate) fn run(&self, name: &str, program: Program) -> Flow {
        self.world().emit(Event::ThreadStarted { thread: self.0.thread, name });
        *self.0.guest.borrow_mut() = program.guest;
        let mut script = self.draft_call(Source::Script, program.main);
        script.info.cause = program.cause;
        let script = self.schedule(script)?;
        self.0.host.run(self, script, program.is_module)
    }

    /// Keeps the thread busy for `cost` of computing.
    #[inline(always)]
    pub(crate) fn compute(&self, cost: Time) -> Flow {
        self.use_core(self.world().on_cpu(cost))
    }

    /// Keeps the thread waiting for `time`, without a core.
    #[inline(always)]
    pub(crate) fn pass(&self, time: Time) -> Flow {
        match &self.0.worker {
            None => self.world().advance_to(self.now() + time),
            Some(_) if time == Time::ZERO => self.check_running(),
            Some(worker) => worker.pause(self, self.now() + time, false),
        }
    }

    /// Sleeps until `deadline` or until another thread hands something over, and wakes up.
    /// False if neither can ever happen.
    pub(crate) fn sleep(&self, deadline: Time) -> Flow<bool> {
        self.end_task()?;
        let began = self.now();
        self.0.woken.set(false);
        let slept = self.wait(deadline).and_then(|woke| {
            if self.now() > began {
                let settings = &self.world().settings;
                let typical =
                    settings.wake + settings.wake_cold.scaled(settings.coldness(self.now() - began));
                self.0.running.last_duration.set(Time::ZERO);
                self.pass(self.world().jitter(Purpose::Wake, typical))?;
            }
            Ok(woke)
        });
        self.count_idle(began);
        slept
    }

    fn wait(&self, deadline: Time) -> Flow<bool> {
        if let Some(worker) = &self.0.worker {
            let may_be_woken =
                deadline != Time::NEVER || self.0.tasks.borrow().len() > 0 || self.has_open_handles();
            return if may_be_woken { worker.pause(self, deadline, true).map(|()| true) } else { Ok(false) };
        }
        loop {
            let next = self.world().next_event().min(deadline);
            if next == Time::NEVER {
                return Ok(false);
            }
            self.world().advance_to(next)?;
            if self.0.woken.get() || next == deadline {
                return Ok(true);
            }
        }
    }

    pub(crate) fn count_idle(&self, since: Time) {
        let in_warmup = (self.now().min(self.config().warmup) - since).max(Time::ZERO);
        self.0.idle_time.set(self.0.idle_time.get() + (self.now() - since));
        self.0.idle_in_warmup.set(self.0.idle_in_warmup.get() + in_warmup);
    }

    pub(crate) fn wake(&self) {
        self.0.woken.set(true);
        if let Some(worker) = &self.0.worker {
            worker.rouse(self);
        }
    }

    /// Another thread has made a task ready; `held` is how long it stood in that thread's queue.
    pub(crate) fn hand_over(&self, key: TaskKey, origin: Origin, held: Time) {
        let now = self.now();
        if self.update(key, |task| (task.due, task.ready) = (now - held, now)) {
            self.accept(key, origin);
        }
    }

    /// Calls `callback` as a network task, when something outside has taken `wait` to answer.
    #[doc(hidden)]
    pub fn await_outside(&self, wait: Time, callback: Callback) -> Flow {
        self.await_outside_as(self.0.host.network_source(), wait, callback)
    }

    /// The same from any source.
    #[doc(hidden)]
    pub fn await_outside_as(&self, source: Source, wait: Time, callback: Callback) -> Flow {
        self.expect_answer(source, wait, callback).map(drop)
    }

    pub(crate) fn expect_answer(&self, source: Source, wait: Time, callback: Callback) -> Flow<TaskKey> {
        let task = self.draft_call(source, callback);
        let (key, own) = (self.expect(task, Hold::None, wait)?, self.clone());
        self.world().at(self.now() + wait, move |_| own.hand_over(key, Origin::Outside, Time::ZERO));
        Ok(key)
    }

    /// Puts a ready task from another thread where this loop will find it.
    pub(crate) fn accept(&self, key: TaskKey, origin: Origin) {
        self.0.host.accept(self, key, origin);
        self.wake();
    }

    #[inline(always)]
    pub(crate) fn emit(&self, event: Event) {
        self.world().emit(event);
        if self.world().wants_steps {
            self.mark_step();
        }
    }

    #[cold]
    fn mark_step(&self) {
        self.guest().mark_step(self.world().events_emitted.get());
    }

    pub(crate) fn emit_step(&self, event: Event) {
        if self.world().wants_steps {
            self.emit(event);
        }
    }

    pub(crate) fn enter_phase(&self, name: &'static str) {
        self.emit_step(Event::Phase { thread: self.0.thread, name });
    }

    /// Drops every callback, since they hold the guest's values and this loop.
    pub(crate) fn release(&self) {
        let state = &self.0;
        drop((state.tasks.take(), state.rejections.take()));
        state.host.release();
        state.microtasks.clear();
        drop(state.guest.replace(Rc::new(PlainGuest)));
    }
}
