//! The lists in which Node keeps its timers (lib/internal/timers.js): one per duration, in a priority queue.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::TaskKey;
use crate::kernel::{Calendar, Tasks};

pub const NO_EXPIRY: i64 = i64::MAX;

/// The timers of one duration, with the loop time at which each was started. Cleared ones are skipped.
#[derive(Default)]
struct List {
    duration: i64,
    members: VecDeque<(TaskKey, i64)>,
    /// Rises each time a list is queued. It breaks ties, and tells a live entry of the queue from a stale one.
    id: u64,
}

/// A list in the queue, as one number: its expiry, its id and its index.
#[derive(Clone, Copy)]
pub struct Queued(i128);

impl Queued {
    const ID_BITS: u32 = 48;
    const INDEX_BITS: u32 = 32;

    fn new(expiry: i64, id: u64, index: usize) -> Queued {
        Queued(((expiry as i128) << Queued::ID_BITS | i128::from(id)) << Queued::INDEX_BITS | index as i128)
    }

    pub fn expiry(self) -> i64 {
        (self.0 >> (Queued::ID_BITS + Queued::INDEX_BITS)) as i64
    }

    fn id(self) -> u64 {
        (self.0 >> Queued::INDEX_BITS) as u64 & ((1 << Queued::ID_BITS) - 1)
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

pub(super) struct Lists {
    /// A dropped list has id 0, and is kept for its buffer.
    all: Vec<List>,
    dropped: Vec<usize>,
    by_duration: FxHashMap<i64, usize>,
    queue: Calendar<{ Queued::ID_BITS + Queued::INDEX_BITS }>,
    ids: u64,
    pub next_expiry: i64,
    /// When the libuv timer is due.
    pub handle_due: i64,
}

impl Default for Lists {
    fn default() -> Lists {
        let (all, dropped, by_duration, queue) = Default::default();
        Lists { all, dropped, by_duration, queue, ids: 0, next_expiry: NO_EXPIRY, handle_due: NO_EXPIRY }
    }
}

impl Lists {
    /// Appends a timer that was started at `start`, when the loop's clock reads `clock`.
    pub fn append(&mut self, key: TaskKey, duration: i64, (start, clock): (i64, i64), tasks: &Tasks) {
        let index =
            self.by_duration.get(&duration).copied().unwrap_or_else(|| self.open(duration, start, clock));
        let members = &mut self.all[index].members;
        if members.len() == members.capacity() && members.len() >= 64 {
            members.retain(|(key, _)| tasks.has(*key));
            members.reserve(members.len());
        }
        members.push_back((key, start));
    }

    pub fn drop_if_empty(&mut self, duration: i64, tasks: &Tasks) {
        if let Some(&index) = self.by_duration.get(&duration)
            && self.all[index].first_member(tasks).is_none()
        {
            self.drop_list(index);
        }
    }

    fn open(&mut self, duration: i64, start: i64, clock: i64) -> usize {
        let index = self.dropped.pop().unwrap_or_else(|| {
            self.all.push(List::default());
            self.all.len() - 1
        });
        self.ids += 1;
        (self.all[index].duration, self.all[index].id) = (duration, self.ids);
        self.by_duration.insert(duration, index);
        self.queue.push(Queued::new(start + duration, self.ids, index).0);
        if self.next_expiry > start + duration {
            (self.next_expiry, self.handle_due) = (start + duration, clock + duration);
        }
        index
    }

    fn is_current(&self, queued: Queued) -> bool {
        self.all[queued.index()].id == queued.id()
    }

    pub fn first(&mut self) -> Option<Queued> {
        while let Some(queued) = self.queue.first().map(Queued) {
            if self.is_current(queued) {
                return Some(queued);
            }
            self.queue.pop();
        }
        None
    }

    fn drop_list(&mut self, index: usize) {
        self.all[index].id = 0;
        self.by_duration.remove(&self.all[index].duration);
        self.dropped.push(index);
        if self.queue.len() > 2 * self.by_duration.len() + 64 {
            self.queue.retain(|entry| self.all[Queued(entry).index()].id == Queued(entry).id());
        }
    }

    fn requeue(&mut self, queued: Queued, expiry: i64) {
        self.ids += 1;
        self.all[queued.index()].id = self.ids;
        self.queue.push(Queued::new(expiry, self.ids, queued.index()).0);
    }

    /// A list's oldest timer if it is due at `now`. If it is not, the list is queued again or dropped.
    pub fn due_member(&mut self, queued: Queued, now: i64, tasks: &Tasks) -> Option<TaskKey> {
        let list = Some(&mut self.all[queued.index()]).filter(|list| list.id == queued.id())?;
        match (list.first_member(tasks), list.duration) {
            (Some((key, start)), duration) if now - start >= duration => return Some(key),
            (Some((_, start)), duration) => self.requeue(queued, (start + duration).max(now + 1)),
            (None, _) => self.drop_list(queued.index()),
        }
        None
    }
}

impl List {
    fn first_member(&mut self, tasks: &Tasks) -> Option<(TaskKey, i64)> {
        while self.members.pop_front_if(|(key, _)| !tasks.has(*key)).is_some() {}
        self.members.front().copied()
    }
}
