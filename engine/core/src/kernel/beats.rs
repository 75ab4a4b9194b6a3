//! `timer.drift`: how far a clock that counts beats is behind.

use super::EventLoop;
use crate::ledger::Metric;
use crate::{Flow, Site, SiteId, Time};

/// A timer's place in a series of beats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
// A whole word for the tag: copying a byte and its padding stalls the processor on every timer.
#[repr(u64)]
pub(crate) enum Beat {
    /// The first of an interval, or a timeout that may yet re-arm itself.
    #[default]
    First,
    /// A timeout that re-armed itself with a new delay: a series if it does so again with this one.
    Trial { began: Time },
    /// Where the beat belongs.
    Expected(Time),
    /// Its delay varies, so it is no series.
    Irregular,
}

impl EventLoop {
    /// Samples a timer's beat; gives the instant where it belonged, if it is part of a series.
    pub(super) fn count_timer_beat(&self, beat: Beat, repeats: bool, site: SiteId) -> Beat {
        let beat = if beat == Beat::First && repeats { Beat::Expected(self.now()) } else { beat };
        if let Beat::Expected(expected) = beat {
            self.sample_drift(site, self.now() - expected);
        }
        beat
    }

    /// The beat of a timeout that is being set, if the running timeout is thereby re-arming itself.
    #[inline(always)]
    pub(super) fn next_in_chain(&self, site: SiteId, delay: Time) -> Beat {
        let running = self.with_running_timer(|task, timer| {
            (!timer.repeats).then_some((task.callback_site(), timer.written, timer.beat))
        });
        let Some((own_site, written, beat)) = running.flatten() else { return Beat::First };
        let same_label = site == own_site || {
            let sites = self.world().sites.borrow();
            sites.label_of(site) == sites.label_of(own_site)
        };
        match beat {
            // Without a delay it is a way to yield, and no clock.
            _ if !same_label || delay == Time::ZERO => Beat::First,
            Beat::First if delay != written => Beat::Trial { began: self.task_started() },
            _ if delay != written => Beat::Irregular,
            Beat::First => {
                self.sample_drift(site, Time::ZERO);
                Beat::Expected(self.task_started() + delay)
            }
            Beat::Trial { began } => {
                self.sample_drift(site, Time::ZERO);
                self.sample_drift(site, self.task_started() - (began + delay));
                Beat::Expected(began + delay + delay)
            }
            Beat::Expected(expected) => Beat::Expected(expected + delay),
            Beat::Irregular => Beat::Irregular,
        }
    }

    fn sample_drift(&self, site: SiteId, drift: Time) {
        if !self.counts_its_own_beats(site) {
            self.world().sample(Metric::TimerDrift, site, drift);
        }
    }

    /// An overdue beat that never came counts with its drift so far.
    pub(super) fn censor_beat(&self, beat: Beat, site: SiteId) {
        if let Beat::Expected(expected) = beat
            && !self.counts_its_own_beats(site)
        {
            self.world().censor(Metric::TimerDrift, site, expected);
        }
    }

    fn counts_its_own_beats(&self, site: SiteId) -> bool {
        let own = &self.0.timers.borrow().labels_that_beat;
        !own.is_empty() && own.contains(&self.world().sites.borrow().label_of(site))
    }

    /// Counts one beat of the series `name`, which should beat every `period`.
    pub fn beat(&self, name: &str, period: Time) -> Flow {
        let site = self.site(Site::named(name))?;
        let mut timers = self.0.timers.borrow_mut();
        if let Some((false, own_site)) =
            self.with_running_timer(|task, timer| (timer.repeats, task.callback_site()))
        {
            timers.labels_that_beat.insert(self.world().sites.borrow().label_of(own_site));
        }
        let expected =
            *timers.beats.entry(site).and_modify(|expected| *expected += period).or_insert(self.now());
        self.world().sample(Metric::TimerDrift, site, self.now() - expected);
        Ok(())
    }
}
