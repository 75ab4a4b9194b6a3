//! Hidden pages: wake-ups on a grid, an allowance of time, and intensive throttling (page_scheduler_impl.cc).

use super::Browser;
use super::Settings;
use crate::{Event, Priority, Source, TaskInfo, Time};

/// How a delayed task is treated on a hidden page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Throttling {
    Throttled,
    Intensive,
}

impl Throttling {
    pub const ALL: [Throttling; 2] = [Throttling::Throttled, Throttling::Intensive];
}

#[derive(Default)]
pub(super) struct Page {
    pub hidden_since: Option<Time>,
    /// What was held back while it was hidden is released at this time.
    shown_at: Time,
    /// When the latest wake-up of each kind of throttling ends.
    awake_until: [Time; Throttling::ALL.len()],
    /// What throttled tasks may still spend, and from when that grows (cpu_time_budget_pool.cc).
    allowance: Option<(Time, Time)>,
}

impl Page {
    /// When a delayed task that is ready at `ready` may run.
    pub fn release_time(&self, ready: Time, throttling: Throttling, settings: &Settings) -> Time {
        let throttles = !settings.audible && settings.hidden_wake > Time::ZERO;
        match self.hidden_since {
            Some(since) if throttles && ready > since => {
                let is_rationed = ready.round_up_to(settings.hidden_wake) >= since + settings.allowance_after;
                let allowed = if is_rationed { ready.max(self.solvent_at(settings)) } else { ready };
                let (wake, awake_until) =
                    (allowed.round_up_to(settings.hidden_wake), self.awake_until[throttling as usize]);
                let intensive =
                    throttling == Throttling::Intensive && wake > since + settings.intensive_after;
                let wake = if intensive { wake.round_up_to(settings.intensive_wake) } else { wake };
                if allowed < awake_until {
                    wake.min(allowed.max(awake_until - settings.wake_length))
                } else {
                    wake
                }
            }
            None if throttles => ready.max(self.shown_at),
            _ => ready,
        }
    }

    /// A task has been released `now`. Those that are ready within the next moments need no wake-up of their own.
    pub fn wake_up(&mut self, throttling: Throttling, now: Time, settings: &Settings) {
        let until = &mut self.awake_until[throttling as usize];
        if self.hidden_since.is_some() && now >= *until {
            *until = now + settings.wake_length;
        }
    }

    fn solvent_at(&self, settings: &Settings) -> Time {
        match self.allowance {
            Some((level, as_of)) if level < Time::ZERO => {
                as_of + (Time::ZERO - level).scaled(1.0 / settings.allowance_share)
            }
            _ => Time::ZERO,
        }
    }

    fn allowance_at(&self, now: Time, settings: &Settings) -> Time {
        let (level, as_of) = self.allowance.unwrap_or((settings.allowance_initial, now));
        (level + (now - as_of).max(Time::ZERO).scaled(settings.allowance_share)).min(settings.allowance_max)
    }
}

impl Browser<'_> {
    /// Hides or shows the page; true if that is a change.
    pub fn set_visible(&self, visible: bool) -> bool {
        if visible == self.is_visible() {
            return false;
        }
        let (now, settings) = (self.now(), self.settings);
        // The allowance is kept from one hiding to the next, and grows only while it applies.
        let level = self.state.borrow().page.allowance_at(now, settings);
        self.state.borrow_mut().page = if visible {
            Page { shown_at: now, allowance: Some((level, Time::NEVER)), ..Page::default() }
        } else {
            let allowance = Some((level, now + settings.allowance_after));
            Page { hidden_since: Some(now), allowance, ..Page::default() }
        };
        self.state.borrow_mut().delayed.forget_first();
        self.emit(Event::Visibility { visible });
        let shown = settings.render_blocking_priority;
        let (from, to) = if visible { (Priority::Normal, shown) } else { (shown, Priority::Normal) };
        self.reprioritise(from, to, |task| task.info.source == Source::RenderBlocking);
        self.frames_follow_visibility();
        true
    }

    /// Whether the page is shown.
    pub fn is_visible(&self) -> bool {
        self.state.borrow().page.hidden_since.is_none()
    }

    /// Takes the time of a throttled task out of the allowance, once the page has been hidden long enough.
    pub(super) fn charge_allowance(&self, task: &TaskInfo, duration: Time) {
        let (settings, page) = (self.settings, &mut self.state.borrow_mut().page);
        let Some(from) = page.hidden_since.map(|since| since + settings.allowance_after) else { return };
        let was_delayed =
            matches!(task.source, Source::Timer | Source::NestedTimer | Source::Posted | Source::Idle)
                && task.ready > task.scheduled;
        if was_delayed && self.now() - duration >= from {
            page.allowance = Some((page.allowance_at(self.now(), settings) - duration, self.now()));
        }
    }
}
