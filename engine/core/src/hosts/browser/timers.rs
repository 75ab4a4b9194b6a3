//! `setTimeout` and `setInterval` (dom_timer.cc, timer.cc; HTML, "timer initialization steps").

use super::Browser;
use super::throttle::Throttling;
use crate::kernel::Timer;
use crate::{Argument, Callback, Concern, Flow, Hold, Source, Time};

/// Web IDL's `long`: cut, wrapped to 32 bits, and zero if negative.
pub(super) fn whole_delay(delay_ms: f64) -> i64 {
    const WRAP: f64 = (1u64 << 32) as f64;
    let wrapped = if (0.0..WRAP).contains(&delay_ms) { delay_ms } else { delay_ms.trunc().rem_euclid(WRAP) };
    (wrapped as u32 as i32).max(0).into()
}

impl Browser<'_> {
    fn nesting_level(&self) -> u32 {
        let kept = self.settings.microtasks_keep_nesting || !self.in_microtask();
        self.with_running_timer(|_, timer| timer.level).filter(|_| kept).unwrap_or(0)
    }

    /// The delay of a timer that is set from nesting level `level`.
    fn clamped(&self, whole_ms: i64, level: u32) -> Time {
        let (settings, delay) = (self.settings, Time::from_whole_ms(whole_ms));
        if level > settings.clamp_above.0 { delay.max(settings.clamp) } else { delay }
    }

    #[inline(always)]
    pub(super) fn arm_timer(&self, timer: Timer, callback: Callback) -> Flow {
        self.pay_for_cold_call()?;
        let level = self.nesting_level();
        let (due, ready) = (self.now() + timer.written, self.now() + self.clamped(timer.whole_ms, level));
        self.post_timer(timer, callback, level, due, ready)
    }

    #[inline(always)]
    fn post_timer(
        &self,
        mut timer: Timer,
        callback: Callback,
        outer_level: u32,
        due: Time,
        ready: Time,
    ) -> Flow {
        let (world, site) = (self.world(), callback.site);
        timer.level = outer_level.saturating_add(1);
        let is_deep = timer.level >= self.settings.intensive_level.0;
        let is_clamped = self.clamped(timer.whole_ms, outer_level) > Time::from_whole_ms(timer.whole_ms);
        let source =
            if outer_level > self.settings.clamp_above.0 { Source::NestedTimer } else { Source::Timer };
        let is_precise = Time::from_whole_ms(timer.whole_ms) < self.settings.precise_below;
        let leeway = if is_precise { Time::ZERO } else { self.settings.leeway };
        let hold = if is_clamped { Hold::Clamp } else { Hold::Rounding };
        let key = self.schedule_timer(source, (timer, callback), true, |task| {
            (task.due, task.ready, task.hold) = (due, ready, hold)
        })?;
        if is_clamped {
            world.count_finding(Concern::ClampedTimer, site, ready - due, Some(key.id()), || {
                format!(
                    "after {} nested timers, a delay is at least {}",
                    self.settings.clamp_above.0 + 1,
                    self.settings.clamp
                )
            });
        }
        if ready > self.now() {
            self.delay_until(
                key,
                ready,
                leeway,
                if is_deep { Throttling::Intensive } else { Throttling::Throttled },
            );
        } else {
            self.enqueue(key);
        }
        Ok(())
    }

    pub(super) fn fire_timer(&self, callback: Callback, repeats: bool, due: Time) -> Flow {
        let on_grid = self.settings.interval_grid;
        if repeats
            && on_grid
            && let Some((timer, _)) = self.interval_again()
        {
            self.post_next_on_grid(timer, callback.clone(), due)?;
        }
        self.call(&callback, Argument::None)?;
        if repeats
            && !on_grid
            && let Some((timer, _)) = self.interval_again()
        {
            self.arm_timer(timer, callback)?;
        }
        Ok(())
    }

    /// The next tick is posted before the callback runs, for the first point of the grid that is not too near.
    #[inline(always)]
    fn post_next_on_grid(&self, timer: Timer, callback: Callback, last_due: Time) -> Flow {
        let (level, period) = (timer.level, self.clamped(timer.whole_ms, timer.level));
        let last_period = self.clamped(timer.whole_ms, level - 1);
        // Reaching the clamp starts the timer afresh (`AugmentRepeatInterval`). Throttling leaves the grid alone.
        let anchor = if period > last_period { self.now() } else { last_due - timer.written + period };
        let too_near = self.now() + period.scaled(self.settings.interval_margin);
        let ready = if period == Time::ZERO {
            self.now()
        } else {
            anchor + (too_near - anchor + Time::from_nanos(1)).round_up_to(period)
        };
        let due = ready - period + timer.written;
        self.post_timer(timer, callback, level, due, ready)
    }

    /// A delay that is no timer of the page, such as `AbortSignal.timeout`: it has no nesting level.
    pub fn after_delay(&self, callback: Callback, delay: Time) -> Flow {
        let task = self.draft_call(Source::Timer, callback);
        if delay == Time::ZERO {
            self.post(task)
        } else {
            self.post_delayed(task, delay, Throttling::Throttled)
        }
        .map(drop)
    }
}
