//! Node's loop: libuv's phases (unix/core.c) with Node's own queues inside them.

mod first_use;
mod immediates;
mod poll;
mod pool_work;
mod process;
mod timer_lists;
mod timers;

use std::collections::VecDeque;

pub(crate) use first_use::FirstUse;
pub(crate) use poll::Channel;
pub use pool_work::PoolWork;

use crate::{Event, EventLoop, Flow, PortId, Purpose, TaskKey, Time};

const MILLISECOND: Time = Time::from_whole_ms(1);

#[derive(Default)]
pub(crate) struct Node {
    /// The cached loop time, in whole milliseconds, and where in its millisecond the script began.
    clock_ms: i64,
    clock_phase: Time,
    lists: timer_lists::Lists,
    immediates: immediates::Immediates,
    poll: poll::Poll,
    /// Open ports, in the order that poll visits them.
    pub ports: VecDeque<PortId>,
    closing: Vec<TaskKey>,
    /// Referenced ports, workers and sources of arrivals.
    pub holds: i64,
    /// Whether the last callback returned. One that threw forfeits its drain.
    pub drain_is_due: bool,
    /// Set when a throwing tick abandons a drain.
    tick_threw: bool,
    used: [bool; FirstUse::COUNT],
    /// When this loop last gave the pool a job.
    pool_used: Option<Time>,
    process: process::Process,
}

impl EventLoop {
    pub(crate) fn run_node(&self, script: TaskKey, is_module: bool) -> Flow {
        let (world, settings) = (self.world(), &self.world().settings);
        let phase = world.between(Purpose::ClockPhase, Time::ZERO, MILLISECOND.scaled(settings.clock_phase));
        self.0.node.borrow_mut().clock_phase = phase;
        if is_module && settings.module_in_poll {
            self.enter_phase("poll");
            self.run_main_module(script, true)?;
            self.finish_turn()?;
            self.run_turns()?;
        } else {
            self.enter_phase("main");
            self.run_main_module(script, is_module)?;
            self.start_loop()?;
        }
        while self.emit_before_exit()? {
            self.uv_run()?;
        }
        Err(self.exit_naturally())
    }

    fn start_loop(&self) -> Flow {
        if self.is_alive() {
            self.compute(self.world().settings.loop_start)?;
        }
        self.uv_run()
    }

    fn uv_run(&self) -> Flow {
        if !self.is_alive() {
            return Ok(());
        }
        if self.world().settings.timers_last {
            self.run_timers()?;
        }
        self.run_turn()?;
        self.run_turns()
    }

    fn run_turns(&self) -> Flow {
        while self.is_alive() {
            self.run_turn()?;
        }
        Ok(())
    }

    /// The pending, idle and prepare phases come before poll, but no script API puts a callback in them.
    fn run_turn(&self) -> Flow {
        if !self.world().settings.timers_last {
            self.run_timers()?;
        }
        self.poll()?;
        self.finish_turn()
    }

    fn finish_turn(&self) -> Flow {
        self.run_immediates()?;
        self.run_closing_handles()?;
        if self.world().settings.timers_last { self.run_timers() } else { Ok(()) }
    }

    /// Promises do not count, nor does what is unreferenced.
    fn is_alive(&self) -> bool {
        self.0.tasks.borrow().any_referenced() || self.0.node.borrow().holds > 0
    }

    /// libuv keeps closing handles on a stack.
    fn run_closing_handles(&self) -> Flow {
        if self.0.node.borrow().closing.is_empty() {
            return Ok(());
        }
        self.enter_phase("closing");
        let closing = std::mem::take(&mut self.0.node.borrow_mut().closing);
        closing.into_iter().rev().try_for_each(|key| self.run_and_drain(key))
    }

    fn run_and_drain(&self, key: TaskKey) -> Flow {
        self.run_task(key)?;
        self.drain_if_due()
    }

    /// `uv_update_time`: gives the loop's clock, cut to whole milliseconds.
    #[inline]
    fn refresh_clock(&self) -> i64 {
        let mut node = self.0.node.borrow_mut();
        let nanos = (self.now() + node.clock_phase).nanos();
        node.clock_ms = nanos / MILLISECOND.nanos();
        self.world()
            .tell(Event::ClockRead { margin: MILLISECOND - Time::from_nanos(nanos % MILLISECOND.nanos()) });
        node.clock_ms
    }
}
