//! One series of beats, and its four metrics. It knows nothing of timers.

use super::World;
use crate::ledger::{EXACT, Metric};
use crate::{SiteId, Time};

/// A timer that is on time may still start this much before its beat, since hosts round delays down.
const EARLY: Time = Time::from_whole_ms(2);

pub(super) struct BeatSeries {
    pub site: SiteId,
    pub period: Time,
    /// When the first beat after the warm-up was due.
    origin: Option<Time>,
    /// Where the next callback belongs, for a clock that counts them.
    expected: Time,
    /// How far that clock was behind when the warm-up ended.
    forgiven: Time,
    /// The first beat that no callback has answered.
    unanswered: Time,
    last_start: Time,
    last_drift: Time,
    callbacks: u64,
    skipped: i64,
    longest_delay: Time,
}

impl BeatSeries {
    pub fn new(site: SiteId, period: Time, first_due: Time) -> BeatSeries {
        BeatSeries {
            site,
            period,
            origin: None,
            expected: first_due,
            forgiven: Time::ZERO,
            unanswered: first_due,
            last_start: first_due - period,
            last_drift: Time::ZERO,
            callbacks: 0,
            skipped: 0,
            longest_delay: Time::ZERO,
        }
    }

    /// A callback that the host had `planned` for then has `started`.
    #[inline(always)]
    pub fn count(&mut self, world: &World, planned: Time, started: Time) {
        let due = self.due(planned);
        let passed = self.periods_in(started - due);
        (self.unanswered, self.last_start) = (due + self.period.times(passed + 1), started);
        match self.leave_warmup(world, due, started) {
            Some(due) => {
                let delay = (started - due).max(Time::ZERO);
                self.longest_delay = self.longest_delay.max(delay);
                self.sample_delays(world, delay, false);
                self.sample_drift(world, started);
            }
            None => self.expected += self.period,
        }
    }

    /// As `count`, for a script's own series, whose callbacks may come in a burst to make up for lost ones.
    pub fn count_or_catch_up(&mut self, world: &World, planned: Time) {
        let (now, half) = (world.now(), self.period.scaled(0.5));
        if now + half.min(EARLY) >= self.unanswered {
            self.count(world, planned, now);
        } else if self.origin.is_none() {
            self.expected += self.period;
        } else if self.forgiven > half {
            self.forgiven = self.forgiven - self.period;
        } else {
            self.last_start = now;
            self.sample_drift(world, now);
        }
    }

    /// The beat that a callback answers. Beats count on from the last callback, so that slow drift is no delay.
    fn due(&self, planned: Time) -> Time {
        let latest = self.last_start + self.period;
        if planned <= latest {
            return planned.max(self.unanswered.min(latest));
        }
        // The host has dropped a beat of its grid, or the script was slow to ask for the next.
        let dropped = planned - self.unanswered;
        if self.period.times(self.periods_in(dropped)) == dropped { self.unanswered } else { latest }
    }

    fn periods_in(&self, span: Time) -> i64 {
        if span < self.period { 0 } else { span.nanos().checked_div(self.period.nanos()).unwrap_or(0) }
    }

    /// The first beat from `due` to `now` that is not part of the warm-up. The series starts afresh there.
    fn leave_warmup(&mut self, world: &World, due: Time, now: Time) -> Option<Time> {
        if self.origin.is_some() {
            return Some(due);
        }
        let first = due + (world.config.warmup - due).max(Time::ZERO).round_up_to(self.period);
        if first > now.max(due) {
            return None;
        }
        (self.origin, self.forgiven, self.expected) = (Some(first), first - self.expected, first);
        self.origin
    }

    #[inline(always)]
    fn sample_drift(&mut self, world: &World, started: Time) {
        self.last_drift = started - self.expected;
        self.expected += self.period;
        self.callbacks += 1;
        world.sample(Metric::TimerDrift, self.site, self.last_drift);
    }

    /// One sample for the beat that has waited for `delay`, and one for each that came due meanwhile.
    #[inline(always)]
    fn sample_delays(&mut self, world: &World, delay: Time, censored: bool) {
        world.take_sample(Metric::BeatDelay, None, self.site, delay.ms(), censored);
        if let skipped @ 1.. = self.periods_in(delay) {
            self.sample_skipped(world, delay, skipped, censored);
        }
    }

    #[cold]
    fn sample_skipped(&mut self, world: &World, delay: Time, skipped: i64, censored: bool) {
        self.skipped += skipped;
        // Very many go in even groups, so that a block costs no more for being long.
        let group = (skipped as u64).div_ceil(EXACT) as i64;
        for first in (1..=skipped).step_by(group as usize) {
            let times = group.min(skipped - first + 1);
            let middle = delay.ms() - self.period.ms() * (first as f64 + (times - 1) as f64 / 2.0);
            world.take_samples(Metric::BeatDelay, self.site, (middle.max(0.0), times as u64), censored);
        }
    }

    /// Takes the totals. `planned` is set if the run ended while a callback was still to come.
    pub fn close(mut self, world: &World, planned: Option<Time>) {
        let (now, site, mut is_stuck) = (world.now(), self.site, false);
        let due = planned.map(|planned| self.due(planned)).filter(|due| *due < now);
        let overdue = due.and_then(|due| self.leave_warmup(world, due, now));
        let mut behind = self.last_drift;
        if let Some(due) = overdue {
            self.sample_delays(world, now - due, true);
            world.censor(Metric::TimerDrift, site, self.expected);
            behind = now - self.expected;
            // Every busy loop has a beat in flight at the horizon.
            is_stuck = now - due > self.longest_delay.times(2).max(self.period);
        }
        let Some(origin) = self.origin else { return };
        // A beat that was made up for later has run.
        let never_ran = self.skipped.min(self.periods_in(behind + self.period.scaled(0.5)));
        world.take_sample(Metric::SkippedBeats, None, site, never_ran as f64, is_stuck);
        let (drift, until) = if is_stuck { (behind, now) } else { (self.last_drift, self.last_start) };
        if until > origin && (is_stuck || self.callbacks > 1) {
            let rate = 1000.0 * drift.ms() / (until - origin).ms();
            world.take_sample(Metric::DriftRate, None, site, rate, is_stuck);
        }
    }
}
