//! Jobs that share a resource evenly: cores among threads, bandwidth among bodies.

use std::collections::BTreeMap;

use super::{EventKey, World};
use crate::Time;

/// All jobs are served at one rate, so a job is done when the service given so far reaches its mark.
pub(crate) struct FairShare<T> {
    by_mark: BTreeMap<(Time, u64), T>,
    added: u64,
    served: Time,
    rate: f64,
    updated: Time,
    alarm: Option<EventKey>,
}

/// Names a job of a [`FairShare`].
pub(crate) type Ticket = (Time, u64);

impl<T> Default for FairShare<T> {
    fn default() -> Self {
        FairShare {
            by_mark: BTreeMap::new(),
            added: 0,
            served: Time::ZERO,
            rate: 1.0,
            updated: Time::ZERO,
            alarm: None,
        }
    }
}

impl<T> FairShare<T> {
    fn catch_up(&mut self, now: Time) {
        let elapsed = now - std::mem::replace(&mut self.updated, now);
        self.served += if self.rate == 1.0 { elapsed } else { elapsed.scaled(self.rate) };
    }

    pub fn len(&self) -> usize {
        self.by_mark.len()
    }

    /// Adds a job that would take `alone` by itself. Call `set_alarm` after any change.
    pub fn add(&mut self, now: Time, alone: Time, job: T) -> Ticket {
        self.catch_up(now);
        self.added += 1;
        let ticket = (self.served + alone, self.added);
        self.by_mark.insert(ticket, job);
        ticket
    }

    pub fn remove(&mut self, now: Time, ticket: Ticket) -> Option<T> {
        self.catch_up(now);
        self.by_mark.remove(&ticket)
    }

    /// The job whose alarm has rung.
    pub fn take_first(&mut self, now: Time) -> Option<T> {
        self.catch_up(now);
        self.by_mark.pop_first().map(|(_, job)| job)
    }

    /// Has `ring` called when the next job is done. `capacity` jobs run at full speed; 0 means all.
    pub fn set_alarm(&mut self, world: &World, capacity: u32, ring: fn(&World)) {
        self.catch_up(world.now());
        world.cancel(self.alarm.take());
        self.rate =
            if capacity == 0 { 1.0 } else { (f64::from(capacity) / self.by_mark.len() as f64).min(1.0) };
        if let Some(((mark, _), _)) = self.by_mark.first_key_value() {
            let left = (*mark - self.served).max(Time::ZERO);
            self.alarm =
                Some(world.at(
                    world.now() + if self.rate == 1.0 { left } else { left.scaled(1.0 / self.rate) },
                    ring,
                ));
        }
    }
}
