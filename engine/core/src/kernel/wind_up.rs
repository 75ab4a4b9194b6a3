//! The end of a loop: what was left undone, and the totals.

use super::{EventLoop, World};
use crate::ledger::Metric;
use crate::{End, Event, SiteId, Source, Time};

impl World {
    /// Whether work was left undone. A process that exits has dropped its tasks and starved none.
    pub fn was_cut_short(&self) -> bool {
        !matches!(self.end.get(), None | Some(End::Finished | End::Error))
    }
}

impl EventLoop {
    /// Closes this loop's books: what was due and never ran counts with its wait so far.
    pub(crate) fn wind_up(&self) {
        let world = self.world();
        let _ = self.end_task();
        self.0.host.wind_up(self);
        let tasks = &mut *self.0.tasks.borrow_mut();
        let mut left: Vec<_> = tasks.iter().map(|(key, _)| key).collect();
        left.sort_unstable();
        for key in left {
            let info = &tasks.claimed(key).info.clone();
            world.emit(Event::Abandoned(info));
            if world.was_cut_short() && info.ready < self.now() && info.source != Source::Script {
                world.take_sample(
                    Metric::TaskDelay,
                    Some(info.source),
                    info.site,
                    (self.now() - info.ready).ms(),
                    true,
                );
            }
            if let Some((_, timer)) =
                tasks.timer(key).filter(|_| world.was_cut_short() && info.due < self.now())
            {
                world.censor(Metric::TimerLateness, info.site, info.due);
                self.censor_beat(timer.beat, info.site);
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
