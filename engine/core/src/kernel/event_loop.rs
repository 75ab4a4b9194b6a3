//! One thread with an event loop: how it spends time, sleeps and is woken.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::errors::Rejections;
use super::guard::Guard;
use super::microtasks::{Context, Microtasks};
use super::running::Running;
use super::timers::Timers;
use super::{TaskKey, Tasks, World};
use crate::browser::Browser;
use crate::guest::PlainGuest;
use crate::node::{Channel, Node};
use crate::threads::WorkerThread;
use crate::{Config, Event, Flow, Guest, Halt, Program, Purpose, Source, ThreadId, Time};

/// The host as a callback sees it: the main thread's loop, or a worker's.
#[derive(Clone)]
pub struct EventLoop(pub(crate) Rc<LoopState>);

pub(crate) struct LoopState {
    pub world: Rc<World>,
    pub thread: ThreadId,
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
    /// Only the one that belongs to the profile's loop is ever used.
    pub browser: RefCell<Browser>,
    pub node: RefCell<Node>,
    pub woken: Cell<bool>,
    pub idle_time: Cell<Time>,
    pub idle_in_warmup: Cell<Time>,
}

impl EventLoop {
    pub(crate) fn new(world: Rc<World>, thread: ThreadId, worker: Option<WorkerThread>) -> EventLoop {
        EventLoop(Rc::new(LoopState {
            world,
            thread,
            worker,
            guest: RefCell::new(Rc::new(PlainGuest)),
            tasks: RefCell::default(),
            running: Running::default(),
            guard: Guard::default(),
            microtasks: Microtasks::default(),
            context: RefCell::default(),
            rejections: RefCell::default(),
            timers: RefCell::default(),
            browser: RefCell::default(),
            node: RefCell::default(),
            woken: Cell::new(false),
            idle_time: Cell::default(),
            idle_in_warmup: Cell::default(),
        }))
    }

    /// The virtual time. Unlike a script's clock read, asking costs nothing.
    #[inline]
    pub fn now(&self) -> Time {
        self.0.world.now()
    }

    /// What the run was given.
    pub fn config(&self) -> &Config {
        &self.0.world.config
    }

    #[doc(hidden)]
    pub fn is_node(&self) -> bool {
        self.0.world.is_node
    }

    /// 0 on the main thread.
    #[doc(hidden)]
    pub fn thread(&self) -> ThreadId {
        self.0.thread
    }

    /// Whether an observer is told of every microtask.
    #[doc(hidden)]
    pub fn is_stepped(&self) -> bool {
        self.world().wants_steps
    }

    /// How long this loop has slept so far.
    #[doc(hidden)]
    pub fn idle_time(&self) -> Time {
        self.0.idle_time.get()
    }

    /// Fails once the run, or this worker, is over.
    #[doc(hidden)]
    #[inline]
    pub fn alive(&self) -> Flow {
        match &self.0.worker {
            Some(worker) if worker.stopped.get() => Err(Halt(())),
            _ => self.world().check(),
        }
    }

    #[inline]
    pub(crate) fn world(&self) -> &World {
        &self.0.world
    }

    pub(crate) fn guest(&self) -> Rc<dyn Guest> {
        self.0.guest.borrow().clone()
    }

    /// Runs `program` on this loop until it ends.
    pub(crate) fn run(&self, name: &str, program: Program) -> Flow {
        self.world().tell(Event::ThreadStarted { thread: self.0.thread, name });
        *self.0.guest.borrow_mut() = program.guest;
        let mut script = self.draft_call(Source::Script, program.main);
        script.info.cause = program.cause;
        let script = self.schedule(script)?;
        if self.is_node() { self.run_node(script, program.is_module) } else { self.run_browser(script) }
    }

    /// Keeps the thread busy for `cost` of computing.
    #[inline]
    pub(crate) fn compute(&self, cost: Time) -> Flow {
        self.pass(self.world().on_cpu(cost))
    }

    #[inline(always)]
    pub(crate) fn pass(&self, time: Time) -> Flow {
        match &self.0.worker {
            None => self.world().advance_to(self.now() + time),
            Some(_) if time == Time::ZERO => self.alive(),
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
                let typical = settings.wake + settings.wake_cold.scaled(settings.chill(self.now() - began));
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
                deadline != Time::NEVER || self.0.tasks.borrow().len() > 0 || self.0.node.borrow().holds > 0;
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
    pub(crate) fn hand_over(&self, key: TaskKey, channel: Channel, held: Time) {
        let now = self.now();
        if self.update(key, |task| (task.due, task.ready) = (now - held, now)) {
            self.accept(key, channel);
        }
    }

    /// Puts a ready task from another thread where this loop will find it.
    pub(crate) fn accept(&self, key: TaskKey, channel: Channel) {
        if self.is_node() {
            self.signal(key, channel)
        } else {
            self.enqueue(key)
        }
        self.wake();
    }

    #[inline(always)]
    pub(crate) fn tell(&self, event: Event) {
        self.world().tell(event);
        if self.world().wants_steps {
            self.mark_step();
        }
    }

    #[cold]
    fn mark_step(&self) {
        self.guest().mark_step(self.world().events_told.get());
    }

    #[inline]
    pub(crate) fn tell_step(&self, event: Event) {
        if self.world().wants_steps {
            self.tell(event);
        }
    }

    #[inline]
    pub(crate) fn enter_phase(&self, name: &'static str) {
        self.tell_step(Event::Phase { thread: self.0.thread, name });
    }

    /// Drops every callback, since they hold the guest's values and this loop.
    pub(crate) fn release(&self) {
        let state = &self.0;
        drop((state.tasks.take(), state.browser.take(), state.node.take(), state.rejections.take()));
        state.microtasks.clear();
        drop(state.guest.replace(Rc::new(PlainGuest)));
    }
}
