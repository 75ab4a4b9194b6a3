//! The machine's cores. The loops and the pool's threads share them evenly while they compute.

use std::cell::Cell;
use std::rc::Rc;

use super::agenda::Action;
use super::{EventLoop, FairShare, Flow, Ticket, World};
use crate::ledger::{Culprit, counted};
use crate::{Concern, SiteId, Time};

/// Computing that takes this much longer than alone is a finding.
const NOTABLE_SLOWDOWN: f64 = 1.2;

struct Job {
    site: SiteId,
    alone: Time,
    began: Time,
    done: Action,
}

#[derive(Default)]
pub(crate) struct Cores {
    jobs: FairShare<Job>,
    /// How long all computing would have taken alone, and how long it took.
    alone: Time,
    taken: Time,
    heaviest: Culprit,
}

impl World {
    /// Has a thread compute what would take `alone` on a core of its own, and then calls `done`.
    pub fn share_cores(&self, site: SiteId, alone: Time, done: impl FnOnce(&World) + 'static) -> Ticket {
        let job = Job { site, alone, began: self.now(), done: Box::new(done) };
        let ticket = self.cores.borrow_mut().jobs.add(self.now(), alone, job);
        self.set_cores_alarm();
        ticket
    }

    fn set_cores_alarm(&self) {
        self.cores.borrow_mut().jobs.set_alarm(self, self.settings.cores.0, |world| {
            let job = world.cores.borrow_mut().jobs.take_first(world.now());
            world.set_cores_alarm();
            if let Some(Job { site, alone, began, done }) = job {
                world.count_computing(site, alone, began);
                done(world);
            }
        });
    }

    fn count_computing(&self, site: SiteId, alone: Time, began: Time) {
        if began >= self.config.warmup {
            let cores = &mut *self.cores.borrow_mut();
            (cores.alone, cores.taken) = (cores.alone + alone, cores.taken + (self.now() - began));
            cores.heaviest.blame(site, alone);
        }
    }

    /// Says so if the threads held each other up, and drops their jobs.
    pub fn wind_up_cores(&self) {
        let Cores { alone, taken, heaviest, .. } = self.cores.take();
        let slowdown = taken.ms() / alone.ms();
        if slowdown >= NOTABLE_SLOWDOWN {
            self.count_finding(Concern::CoreSaturation, heaviest.site(), taken - alone, None, || {
                let cores = counted(self.settings.cores.0.into(), "core");
                format!("the threads share {cores} (host.cores), so computing took {slowdown:.1} times as long as alone")
            });
        }
    }
}

impl EventLoop {
    /// Has a thread that no loop waits for, such as the garbage collector's, compute for `cost`.
    #[doc(hidden)]
    pub fn compute_aside(&self, site: SiteId, cost: Time) {
        self.world().share_cores(site, self.world().on_cpu(cost), |_| ());
    }

    /// Keeps this thread on a core for `time`, which takes longer while there are too few.
    #[inline(always)]
    pub(super) fn use_core(&self, time: Time) -> Flow {
        if self.world().settings.cores.0 == 0 { self.pass(time) } else { self.compete_for_core(time) }
    }

    fn compete_for_core(&self, time: Time) -> Flow {
        let (world, site, began) = (self.world(), self.running_site(), self.now());
        let has_room = world.cores.borrow().jobs.len() < world.settings.cores.0 as usize;
        if time == Time::ZERO || (has_room && self.0.worker.is_none() && began + time < world.next_event()) {
            return self.pass(time).map(|()| world.count_computing(site, time, began));
        }
        let (own, is_done) = (self.clone(), Rc::new(Cell::new(false)));
        let finished = is_done.clone();
        let ticket = world.share_cores(site, time, move |world| {
            finished.set(true);
            own.0.worker.iter().for_each(|worker| worker.resume_at(&own, world.now(), false));
        });
        let mut flow = Ok(());
        while flow.is_ok() && !is_done.get() {
            flow = match &self.0.worker {
                Some(worker) => worker.pause(self, Time::NEVER, false),
                None => world.advance_to(world.next_event()),
            };
        }
        // A worker that is terminated gives up its core.
        flow.inspect_err(|_| {
            let _job = world.cores.borrow_mut().jobs.remove(world.now(), ticket);
            world.set_cores_alarm();
        })
    }
}
