//! Node's loop: libuv's phases (unix/core.c) with Node's own queues inside them.

use super::Node;
use crate::{Event, Flow, Purpose, TaskKey, Time};

const MILLISECOND: Time = Time::from_whole_ms(1);

impl Node<'_> {
    pub(super) fn run_process(&self, script: TaskKey, is_module: bool) -> Flow {
        let phase = self.world().between(
            Purpose::ClockPhase,
            Time::ZERO,
            MILLISECOND.scaled(self.settings.clock_phase),
        );
        self.state.borrow_mut().clock_phase = phase;
        if is_module && self.settings.module_in_poll {
            self.uv_run(Some(script))?;
        } else {
            self.enter_phase("main");
            self.run_main_module(script, is_module)?;
            if self.is_alive() {
                self.compute(self.settings.loop_start)?;
                self.uv_run(None)?;
            }
        }
        while self.emit_before_exit()? {
            self.uv_run(None)?;
        }
        Err(self.exit_naturally())
    }

    /// Turns until nothing keeps the loop alive. An older Node runs its `main_module` in the first poll.
    ///
    /// libuv 1.45 moved the timers from the start of a turn to its end. The idle and prepare phases
    /// come before poll, but no script API puts a callback in them.
    fn uv_run(&self, mut main_module: Option<TaskKey>) -> Flow {
        let timers_last = self.settings.timers_last;
        if main_module.is_none() {
            self.run_timers()?;
        }
        loop {
            self.run_pending()?;
            self.poll(main_module.take())?;
            self.run_pending_again()?;
            self.run_immediates()?;
            self.run_closing_handles()?;
            if timers_last {
                self.run_timers()?;
            }
            if !self.is_alive() {
                return Ok(());
            }
            if !timers_last {
                self.run_timers()?;
            }
        }
    }

    /// What poll has put off is served at once, but only so many times over, lest it starve the loop.
    fn run_pending_again(&self) -> Flow {
        (0..self.settings.pending_repeats.0)
            .take_while(|_| !self.state.borrow().streams.pending.is_empty())
            .try_for_each(|_| self.run_pending())
    }

    /// Promises do not count, nor does what is unreferenced.
    pub(super) fn is_alive(&self) -> bool {
        self.0.tasks.borrow().any_referenced() || self.has_open_handles()
    }

    /// libuv keeps closing handles on a stack.
    fn run_closing_handles(&self) -> Flow {
        if self.state.borrow().closing.is_empty() {
            return Ok(());
        }
        self.enter_phase("closing");
        let closing = std::mem::take(&mut self.state.borrow_mut().closing);
        closing.into_iter().rev().try_for_each(|key| self.run_and_drain(key))
    }

    pub(super) fn run_and_drain(&self, key: TaskKey) -> Flow {
        self.run_task(key)?;
        self.drain_if_due()
    }

    /// `uv_update_time`: gives the loop's clock, cut to whole milliseconds.
    pub(super) fn refresh_clock(&self) -> i64 {
        let mut node = self.state.borrow_mut();
        let nanos = (self.now() + node.clock_phase).nanos();
        node.clock_ms = nanos / MILLISECOND.nanos();
        self.world()
            .emit(Event::ClockRead { margin: MILLISECOND - Time::from_nanos(nanos % MILLISECOND.nanos()) });
        node.clock_ms
    }
}
