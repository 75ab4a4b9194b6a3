//! Hidden pages: wake-ups on a grid, an allowance of time, and intensive throttling (page_scheduler_impl.cc).

use super::Browser;
use super::Settings;
use crate::{Event, Source, TaskInfo, Time};

/// How a delayed task is treated on a hidden page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Throttling {
    Exempt,
    Throttled,
    Intensive,
}

impl Throttling {
    pub const ALL: [Throttling; 3] = [Throttling::Exempt, Throttling::Throttled, Throttling::Intensive];
}

#[derive(Default)]
pub(super) struct Page {
    pub hidden_since: Option<Time>,
    /// What was held back while it was hidden is released at this time.
    shown_at: Time,
    /// What throttled tasks may still spend, and as of when (cpu_time_budget_pool.cc).
    allowance: Option<(Time, Time)>,
}

impl Page {
    /// When a delayed task that is ready at `ready` may run.
    pub fn release_time(&self, ready: Time, throttling: Throttling, settings: &Settings) -> Time {
        let throttles =
            throttling != Throttling::Exempt && !settings.audible && settings.hidden_wake > Time::ZERO;
        match self.hidden_since {
            Some(since) if throttles && ready > since => {
                let wake = ready.max(self.solvent_at(settings)).round_up_to(settings.hidden_wake);
                let intensive =
                    throttling == Throttling::Intensive && wake > since + settings.intensive_after;
                if intensive { wake.round_up_to(settings.intensive_wake) } else { wake }
            }
            None if throttles => ready.max(self.shown_at),
            _ => ready,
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
}

impl Browser<'_> {
    /// Hides or shows the page; true if that is a change.
    pub fn set_visible(&self, visible: bool) -> bool {
        if visible == self.is_visible() {
            return false;
        }
        let shown_at = if visible { self.now() } else { Time::ZERO };
        self.state.borrow_mut().page =
            Page { hidden_since: (!visible).then(|| self.now()), shown_at, allowance: None };
        self.state.borrow_mut().delayed.forget_first();
        self.emit(Event::Visibility { visible });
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
        let was_delayed = matches!(task.source, Source::Timer | Source::NestedTimer | Source::Posted)
            && task.ready > task.scheduled;
        if was_delayed && self.now() - duration >= from {
            let (level, as_of) = page.allowance.unwrap_or((settings.allowance_initial, from));
            let gained =
                (level + (self.now() - as_of).scaled(settings.allowance_share)).min(settings.allowance_max);
            page.allowance = Some((gained - duration, self.now()));
        }
    }
}
