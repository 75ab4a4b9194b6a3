//! Which callbacks form a series of beats: an interval, a timeout that re-arms itself, or calls of `beat`.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::beat_series::BeatSeries;
use super::{Body, EventLoop, Flow, TaskKey, Timer};
use crate::site::LabelId;
use crate::{Site, SiteId, TaskId, TaskInfo, Time};

/// A timer's place in a series of beats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
// A whole word for the tag: copying a byte and its padding stalls the processor on every timer.
#[repr(u64)]
pub(crate) enum Beat {
    /// The first of an interval, or a timeout that may yet re-arm itself.
    #[default]
    First,
    /// A timeout that re-armed itself with a new delay: a series if it does so again with this one.
    Trial { due: Time, began: Time },
    /// A beat of the series in this slot.
    Of(usize),
    /// It is no series, as when its delay varies.
    Irregular,
}

/// A series that the script counts itself, and the task that last did so.
struct Own {
    series: BeatSeries,
    task: (TaskId, LabelId),
}

#[derive(Default)]
pub(super) struct Beats {
    of_timers: Vec<Option<BeatSeries>>,
    free_slots: Vec<usize>,
    own: BTreeMap<SiteId, Own>,
    /// Timeouts that call `beat` are not counted twice.
    labels_that_beat: FxHashSet<LabelId>,
}

impl EventLoop {
    /// Counts the beat of the timer that is starting, if it is part of a series.
    pub(super) fn count_timer_beat(&self, timer: &mut Timer, info: &TaskInfo) {
        if timer.beat == Beat::First && timer.repeats {
            timer.beat = self.keep_series(BeatSeries::new(info.site, timer.written, info.due));
        }
        if let Beat::Of(slot) = timer.beat
            && let Some(series) = &mut self.0.beats.borrow_mut().of_timers[slot]
        {
            series.count(self.world(), info.due, self.now());
        }
    }

    fn keep_series(&self, series: BeatSeries) -> Beat {
        let beats = &mut *self.0.beats.borrow_mut();
        let slot = beats.free_slots.pop().unwrap_or_else(|| {
            beats.of_timers.push(None);
            beats.of_timers.len() - 1
        });
        beats.of_timers[slot] = Some(series);
        Beat::Of(slot)
    }

    /// The beat of a timeout that is being set, if the running timeout is thereby re-arming itself.
    #[inline(always)]
    pub(super) fn next_in_chain(&self, site: SiteId, delay: Time) -> Beat {
        let running = self.with_running_timer(|task, timer| {
            (!timer.repeats).then_some((task.callback_site(), task.info.due, timer.written, timer.beat))
        });
        let Some((own_site, due, written, beat)) = running.flatten() else { return Beat::First };
        let label = |site| self.world().sites.borrow().label_of(site);
        match beat {
            // Without a delay it is a way to yield, and no clock.
            _ if delay == Time::ZERO || (site != own_site && label(site) != label(own_site)) => Beat::First,
            Beat::First if delay != written => Beat::Trial { due, began: self.task_started() },
            Beat::Irregular => Beat::Irregular,
            _ if delay != written => Beat::Irregular,
            _ => self.extend_chain(site, delay, due, beat),
        }
    }

    fn extend_chain(&self, site: SiteId, period: Time, due: Time, beat: Beat) -> Beat {
        // A callback has one successor. Any other timeouts that it sets are independent.
        self.with_running_timer(|_, timer| timer.beat = Beat::Irregular);
        let earlier = match beat {
            Beat::Of(_) => return beat,
            Beat::Trial { due, began } => Some((due, began)),
            _ => None,
        };
        let label = self.world().sites.borrow().label_of(site);
        // So are the waits of a request.
        if self.0.context.borrow().arrival.is_some()
            || self.0.beats.borrow().labels_that_beat.contains(&label)
        {
            return Beat::Irregular;
        }
        self.close_ended_series();
        let mut series = BeatSeries::new(site, period, earlier.map_or(due, |(due, _)| due));
        for (due, began) in earlier.into_iter().chain([(due, self.task_started())]) {
            series.count(self.world(), due, began);
        }
        self.keep_series(series)
    }

    /// Counts one beat of the series `name`, which should beat every `period`.
    pub fn beat(&self, name: &str, period: Time) -> Flow {
        let (site, beats) = (self.site(Site::named(name))?, &mut *self.0.beats.borrow_mut());
        let label = |site| self.world().sites.borrow().label_of(site);
        let running = self.with_running(|task| (task.info, task.callback_site()));
        let Some((info, callback_site)) = running else { return Ok(()) };
        match self.with_running_timer(|_, timer| (timer.repeats, timer.written)) {
            Some((false, _)) => _ = beats.labels_that_beat.insert(label(callback_site)),
            // The interval is this very series already.
            Some((true, own)) if own == period && label(site) == label(callback_site) => return Ok(()),
            _ => {}
        }
        // The beat is as late as its task was.
        let planned = self.now() - (self.task_started() - self.planned(self.running_key(), &info));
        let task = (info.id, label(callback_site));
        let own =
            beats.own.entry(site).or_insert(Own { series: BeatSeries::new(site, period, planned), task });
        (own.series.period, own.task) = (period, task);
        own.series.count_or_catch_up(self.world(), planned);
        Ok(())
    }

    /// When a task should have started. Only a timer is meant to start before it is ready.
    fn planned(&self, key: Option<TaskKey>, info: &TaskInfo) -> Time {
        let is_timer = key.is_some_and(|key| self.0.tasks.borrow_mut().timer(key).is_some());
        if is_timer { info.due } else { info.ready }
    }

    /// Nothing tells when a series has ended, so those that no timer holds are closed now and then.
    pub(super) fn close_ended_series(&self) {
        let (beats, tasks) = (&mut *self.0.beats.borrow_mut(), &mut *self.0.tasks.borrow_mut());
        if beats.of_timers.len() - beats.free_slots.len() <= 2 * tasks.capacity() + 64 {
            return;
        }
        let mut is_held = vec![false; beats.of_timers.len()];
        let keys: Vec<_> = tasks.iter().map(|(key, _)| key).chain(self.running_key()).collect();
        for key in keys {
            if let Some((_, Timer { beat: Beat::Of(slot), .. })) = tasks.timer(key) {
                is_held[*slot] = true;
            }
        }
        for (slot, series) in beats.of_timers.iter_mut().enumerate() {
            if let Some(series) = series.take_if(|_| !is_held[slot]) {
                series.close(self.world(), None);
                beats.free_slots.push(slot);
            }
        }
    }

    /// Closes every series. One whose next callback never came counts with its delay so far.
    pub(super) fn wind_up_beats(&self, pending: &[TaskKey]) {
        let (world, Beats { mut of_timers, own, .. }) = (self.world(), self.0.beats.take());
        let running = self.running_key().filter(|_| world.has_cut_a_task());
        let mut successors = BTreeMap::new();
        for &key in pending.iter().filter(|_| world.was_cut_short()).chain(&running) {
            let (info, site, timer) = {
                let tasks = &mut *self.0.tasks.borrow_mut();
                let timer = tasks.timer(key).map(|(_, timer)| *timer);
                let task = tasks.claimed(key);
                let site =
                    if let Body::Call(callback) = &task.body { callback.site } else { task.callback_site() };
                (task.info, site, timer)
            };
            let (label, is_running) = (world.sites.borrow().label_of(site), Some(key) == running);
            let planned = if is_running { Time::NEVER } else { self.planned(Some(key), &info) };
            if is_running || planned < self.now() {
                successors
                    .entry((if is_running { Some(info.id) } else { info.cause }, label))
                    .or_insert(planned);
            }
            let series = timer.and_then(|timer| match timer.beat {
                Beat::Of(slot) => of_timers[slot].take(),
                Beat::First if timer.repeats => Some(BeatSeries::new(info.site, timer.written, info.due)),
                _ => None,
            });
            series.into_iter().for_each(|series| series.close(world, Some(planned)));
        }
        of_timers.into_iter().flatten().for_each(|series| series.close(world, None));
        for Own { series, task: (id, label) } in own.into_values() {
            series.close(world, successors.get(&(Some(id), label)).copied());
        }
    }
}
