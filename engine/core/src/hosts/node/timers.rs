//! Node's timers (lib/internal/timers.js) and the one libuv timer that serves them (src/env.cc).

use super::FirstUse;
use super::Node;
use super::timer_lists::{NO_EXPIRY, Queued};
use crate::kernel::Timer;
use crate::{Argument, Callback, Flow, Hold, Source, Time, TimerId};

/// Outside 1 to 2³¹−1 a delay becomes 1; fractions are dropped.
pub(super) fn whole_delay(delay_ms: f64, least: u32) -> i64 {
    if (f64::from(least)..=f64::from(i32::MAX)).contains(&delay_ms) { delay_ms as i64 } else { least.into() }
}

impl Node<'_> {
    #[inline(always)]
    pub(super) fn arm_timer(&self, timer: Timer, callback: Callback) -> Flow {
        self.pay_for_cold_call()?;
        let start = self.refresh_clock();
        self.insert_timer(timer, callback, (self.now(), start), true)?;
        // The first call runs cold code, so the next timer may start in a later millisecond.
        self.charge_first_use(FirstUse::Timer)
    }

    /// Appends `timer` to its list, counting from `start` in virtual and in loop time.
    #[inline(always)]
    fn insert_timer(
        &self,
        timer: Timer,
        callback: Callback,
        (start, start_ms): (Time, i64),
        referenced: bool,
    ) -> Flow {
        let (duration, due, node) = (timer.whole_ms, start + timer.written, &mut *self.state.borrow_mut());
        let hold = if timer.written < Time::from_whole_ms(duration) { Hold::Clamp } else { Hold::Rounding };
        let ready = Time::from_whole_ms(start_ms + duration) - node.clock_phase;
        let key = self.schedule_timer(Source::Timer, (timer, callback), referenced, |task| {
            (task.scheduled, task.due, task.ready, task.hold) = (start, due, ready, hold)
        })?;
        node.lists.append(key, duration, (start_ms, node.clock_ms), &self.0.tasks.borrow());
        Ok(())
    }

    /// Clearing the last member drops the list, if that member was referenced (lib/timers.js, `unenroll`).
    pub(super) fn unenroll(&self, duration: i64, referenced: bool) {
        if referenced {
            self.state.borrow_mut().lists.drop_if_empty(duration, &self.0.tasks.borrow());
        }
    }

    /// Says whether a timer keeps the loop alive.
    pub fn reference_timer(&self, id: TimerId, referenced: bool) {
        if self.with_running_timer(|_, timer| timer.id) == Some(id) {
            self.with_running(|task| task.referenced = referenced);
        }
        if let Some(key) = self.pending_timer(id) {
            self.0.tasks.borrow_mut().set_referenced(key, referenced);
        }
    }

    /// Whether a timer is waiting or running, and not cleared.
    pub fn has_timer(&self, id: TimerId) -> bool {
        self.with_running_timer(|_, timer| timer.id == id && !timer.cleared) == Some(true)
            || self.pending_timer(id).is_some()
    }

    /// An interval rejoins its list after its callback, counting from the callback's start.
    #[inline(always)]
    pub(super) fn fire_timer(&self, callback: Callback, repeats: bool) -> Flow {
        let start = repeats.then(|| (self.now(), self.refresh_clock()));
        let completion = self.enter(&callback, Argument::None);
        if let Some(start) = start
            && let Some((timer, referenced)) = self.interval_again()
        {
            self.undo_refresh(timer.id);
            self.insert_timer(timer, callback, start, referenced)?;
        }
        // From here on, clearing it concerns only its next firing.
        self.with_running_timer(|_, timer| timer.cleared = true);
        self.finish_call(completion)
    }

    /// `uv__run_timers`.
    pub(super) fn run_timers(&self) -> Flow {
        self.enter_phase("timers");
        if self.state.borrow().lists.handle_due == NO_EXPIRY {
            return Ok(());
        }
        self.refresh_clock();
        while self.state.borrow().lists.handle_due <= self.state.borrow().clock_ms {
            self.state.borrow_mut().lists.handle_due = NO_EXPIRY;
            self.compute(self.settings.turn_cold.scaled(self.coldness()))?;
            self.process_timers(self.refresh_clock())?;
            // Node enters `processTimers` again after a throw, so the pass always ends in a drain.
            self.drain_anyway()?;
            if !self.settings.timers_repeat {
                break;
            }
        }
        Ok(())
    }

    /// One pass, on a clock read once. It ends by re-arming the libuv timer, before the last drain.
    fn process_timers(&self, now: i64) -> Flow {
        self.state.borrow_mut().lists.next_expiry = NO_EXPIRY;
        loop {
            let first = self.state.borrow_mut().lists.first();
            match first.map(|list| (list, list.expiry())) {
                Some((list, expiry)) if expiry <= now => {
                    self.drain_if_due()?;
                    self.run_list(list, now)?;
                    // A throw forfeits only the drain before the next timer of its own list.
                    self.state.borrow_mut().drain_is_due = true;
                }
                Some((_, expiry)) => {
                    let node = &mut *self.state.borrow_mut();
                    (node.lists.next_expiry, node.lists.handle_due) = (expiry, expiry.max(node.clock_ms + 1));
                    return Ok(());
                }
                None => return Ok(()),
            }
        }
    }

    /// Runs a list until a member is not due. The due test comes before the drain of the previous callback.
    fn run_list(&self, list: Queued, now: i64) -> Flow {
        let due_member = || self.state.borrow_mut().lists.due_member(list, now, &self.0.tasks.borrow());
        while let Some(key) = due_member() {
            self.drain_if_due()?;
            self.run_task(key)?;
        }
        Ok(())
    }
}
