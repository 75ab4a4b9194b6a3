//! The waits for a script's semaphores. A guest keeps the permits and the promises.

use std::collections::BTreeMap;

use crate::kernel::World;
use crate::ledger::{Metric, counted};
use crate::{Concern, End, Event, EventLoop, SiteId, Time};

struct Waiter {
    site: SiteId,
    since: Time,
    permits: u64,
}

#[derive(Default)]
pub(super) struct Limiters {
    tickets: u64,
    waiting: BTreeMap<u64, Waiter>,
}

impl Limiters {
    /// A run that finishes while some still wait has a permit that was never given back.
    pub fn wind_up(self, world: &World) {
        for waiter in self.waiting.values().filter(|_| world.end.get() != Some(End::Error)) {
            world.censor(Metric::SemaphoreWait, waiter.site, waiter.since);
            waiter.count_wait(world);
        }
    }
}

impl Waiter {
    fn count_wait(&self, world: &World) {
        world.count_finding(Concern::LimiterSaturation, self.site, world.now() - self.since, None, || {
            format!("it has {}", counted(self.permits, "permit"))
        });
    }
}

#[doc(hidden)]
impl EventLoop {
    /// A semaphore, which `site` names, had a permit free.
    pub fn pass_limiter(&self, site: SiteId) {
        self.world().sample(Metric::SemaphoreWait, site, Time::ZERO);
    }

    /// All its `permits` were taken. Gives a ticket for the wait.
    pub fn queue_at_limiter(&self, site: SiteId, permits: u64) -> u64 {
        let limiters = &mut *self.world().actors().limiters.borrow_mut();
        limiters.tickets += 1;
        limiters.waiting.insert(limiters.tickets, Waiter { site, since: self.now(), permits });
        self.emit_step(Event::LimiterQueued { thread: self.thread(), ticket: limiters.tickets, site });
        limiters.tickets
    }

    /// Ends a wait. The guest settles the waiter's promise next.
    pub fn grant_permit(&self, ticket: u64) {
        let world = self.world();
        if let Some(waiter) = world.actors().limiters.borrow_mut().waiting.remove(&ticket) {
            world.sample(Metric::SemaphoreWait, waiter.site, self.now() - waiter.since);
            waiter.count_wait(world);
            self.emit_step(Event::LimiterGranted { ticket });
        }
    }
}
