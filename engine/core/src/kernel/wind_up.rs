//! The end of a loop: what was left undone, and the totals.

use super::{EventLoop, World};
use crate::ledger::Metric;
use crate::{End, Event, SiteId, Source, Time};

impl World {
    /// Whether work was left undone. A process that exits has dropped its tasks and starved none.
    pub fn was_cut_short(&self) -> bool {
        !matches!(self.end.get(), None | Some(End::Finished | End::Error))
    }

    /// Whether the task that was running at the end would have gone on.
    pub fn has_cut_a_task(&self) -> bool {
        matches!(self.end.get(), Some(End::Horizon | End::Starved | End::Limit))
    }
}

impl EventLoop {
    /// Closes this loop's books: what was due and never ran counts with its wait so far.
    pub(crate) fn wind_up(&self) {
        let world = self.world();
        let mut left: Vec<_> = self.0.tasks.borrow().iter().map(|(key, _)| key).collect();
        left.sort_unstable();
        self.wind_up_beats(&left);
        let _ = self.end_task();
        self.0.host.wind_up(self);
        let tasks = &mut *self.0.tasks.borrow_mut();
        for key in left {
            let info = &tasks.claimed(key).info.clone();
            world.emit(Event::Abandoned(info));
            if world.was_cut_short() {
                self.leave_unserved(tasks.claimed(key));
            }
            if world.was_cut_short() && info.ready < self.now() && info.source != Source::Script {
                world.take_sample(
                    Metric::TaskDelay,
                    Some(info.source),
                    info.site,
                    (self.now() - info.ready).ms(),
                    true,
                );
            }
            if world.was_cut_short() && tasks.timer(key).is_some() {
                world.censor(Metric::TimerLateness, info.site, info.due);
            }
        }
    }

    pub(crate) fn sample_totals(&self) {
        let (world, state) = (self.world(), &self.0);
        let total = |metric, value| world.take_sample(metric, None, SiteId::UNKNOWN, value, false);
        let elapsed = self.now() - world.config.warmup;
        let busy = elapsed - (state.idle_time.get() - state.idle_in_warmup.get());
        total(Metric::Utilization, if elapsed > Time::ZERO { busy.ms() / elapsed.ms() } else { 0.0 });
        total(Metric::BlockingTime, state.running.blocking_time.get().ms());
    }
}
