//! What the other threads will do, and when.

use std::collections::BTreeMap;

use super::World;
use crate::Time;

pub(crate) type Action = Box<dyn FnOnce(&World)>;

/// Events happen by time, then in the order they were put on the agenda. A loop that wakes or
/// finishes its work at the same instant comes after all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EventKey(Time, u64);

#[derive(Default)]
pub(super) struct Agenda {
    events: BTreeMap<EventKey, Action>,
    added: u64,
}

impl Agenda {
    pub fn add(&mut self, at: Time, action: Action) -> EventKey {
        self.added += 1;
        let key = EventKey(at, self.added);
        self.events.insert(key, action);
        key
    }

    pub fn remove(&mut self, key: EventKey) -> Option<Action> {
        self.events.remove(&key)
    }

    pub fn next_time(&self) -> Time {
        self.events.first_key_value().map_or(Time::NEVER, |(key, _)| key.0)
    }

    pub fn pop(&mut self) -> Option<(Time, Action)> {
        self.events.pop_first().map(|(key, action)| (key.0, action))
    }
}
