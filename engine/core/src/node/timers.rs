//! Node's timer lists (lib/internal/timers.js) and the one libuv timer that serves them (src/env.cc).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use crate::kernel::Timer;
use crate::{Argument, EventLoop, Flow, Hold, Source, TaskKey, Time, TimerId};

const NO_EXPIRY: i64 = i64::MAX;

/// The timers of one duration, with the loop time at which each was started. Cleared ones are skipped.
struct List {
    members: VecDeque<(TaskKey, i64)>,
    /// Rises each time a list is queued: it breaks ties, and tells a live entry of the queue from a stale one.
    id: u64,
}

pub(super) struct Lists {
    by_duration: FxHashMap<i64, List>,
    /// Expiry, id and duration.
    queue: BinaryHeap<Reverse<(i64, u64, i64)>>,
    ids: u64,
    next_expiry: i64,
    /// When the libuv timer is due.
    pub handle_due: i64,
}

impl Default for Lists {
    fn default() -> Lists {
        Lists {
            by_duration: FxHashMap::default(),
            queue: BinaryHeap::new(),
            ids: 0,
            next_expiry: NO_EXPIRY,
            handle_due: NO_EXPIRY,
        }
    }
}

impl Lists {
    fn append(&mut self, duration: i64, key: TaskKey, start: i64, clock: i64) -> &mut List {
        self.by_duration
            .entry(duration)
            .and_modify(|list| list.members.push_back((key, start)))
            .or_insert_with(|| {
                self.ids += 1;
                self.queue.push(Reverse((start + duration, self.ids, duration)));
                if self.next_expiry > start + duration {
                    (self.next_expiry, self.handle_due) = (start + duration, clock + duration);
                }
                List { members: VecDeque::from([(key, start)]), id: self.ids }
            })
    }

    fn is_current(&self, duration: i64, id: u64) -> bool {
        self.by_duration.get(&duration).is_some_and(|list| list.id == id)
    }

    fn first(&mut self) -> Option<(i64, u64, i64)> {
        while let Some(&Reverse((expiry, id, duration))) = self.queue.peek() {
            if self.is_current(duration, id) {
                return Some((expiry, id, duration));
            }
            self.queue.pop();
        }
        None
    }

    fn drop_list(&mut self, duration: i64) {
        self.by_duration.remove(&duration);
        if self.queue.len() > 2 * self.by_duration.len() + 64 {
            self.queue.retain(|Reverse((_, id, duration))| {
                self.by_duration.get(duration).is_some_and(|list| list.id == *id)
            });
        }
    }
}

impl EventLoop {
    /// Outside 1 to 2³¹−1 a delay becomes 1; fractions are dropped.
    #[inline]
    pub(crate) fn node_delay(&self, delay_ms: f64) -> i64 {
        let least = self.world().settings.min_delay.0;
        if (f64::from(least)..=f64::from(i32::MAX)).contains(&delay_ms) {
            delay_ms as i64
        } else {
            least.into()
        }
    }

    #[inline]
    pub(crate) fn arm_node_timer(&self, timer: Timer) -> Flow {
        self.warm_up()?;
        let start = self.refresh_clock();
        self.insert_timer(timer, (self.now(), start), true)
    }

    /// Appends `timer` to its list, counting from `start` in virtual and in loop time.
    #[inline]
    fn insert_timer(&self, timer: Timer, (start, start_ms): (Time, i64), referenced: bool) -> Flow {
        let (id, duration, due) = (timer.id, timer.whole_ms, start + timer.written);
        let hold = if timer.written < Time::from_whole_ms(duration) { Hold::Clamp } else { Hold::Rounding };
        let mut task = self.draft_timer(Source::Timer, timer, due);
        task.info.ready = Time::from_whole_ms(start_ms + duration) - self.0.node.borrow().clock_phase;
        (task.info.hold, task.referenced) = (hold, referenced);
        task.info.scheduled = start;
        let key = self.schedule_timer(id, task)?;
        let node = &mut *self.0.node.borrow_mut();
        let members = &mut node.lists.append(duration, key, start_ms, node.clock_ms).members;
        if members.len() == members.capacity() && members.len() >= 64 {
            members.retain(|(key, _)| self.is_pending(*key));
            members.reserve(members.len());
        }
        Ok(())
    }

    /// Takes a timer out of its list, which keeps its expiry, so that it can be appended again.
    pub(crate) fn unlist_node_timer(&self, id: TimerId) -> TimerId {
        let key = self.0.timers.borrow().pending.get(&id).copied();
        drop(key.and_then(|key| self.withdraw(key)));
        id
    }

    /// Clearing the last member drops the list, if that member was referenced (lib/timers.js, `unenroll`).
    pub(crate) fn left_list(&self, duration: i64, referenced: bool) {
        if referenced && self.first_member(duration).is_none() {
            self.0.node.borrow_mut().lists.drop_list(duration);
        }
    }

    #[inline]
    fn first_member(&self, duration: i64) -> Option<(TaskKey, i64)> {
        let mut node = self.0.node.borrow_mut();
        let members = &mut node.lists.by_duration.get_mut(&duration)?.members;
        while members.front().is_some_and(|(key, _)| !self.is_pending(*key)) {
            members.pop_front();
        }
        members.front().copied()
    }

    /// Says whether a timer keeps the loop alive.
    #[doc(hidden)]
    pub fn reference_timer(&self, id: TimerId, referenced: bool) {
        let timers = &mut *self.0.timers.borrow_mut();
        timers
            .running
            .iter_mut()
            .filter(|running| running.id == id)
            .for_each(|running| running.referenced = referenced);
        if let Some(key) = timers.pending.get(&id) {
            self.0.tasks.borrow_mut().set_referenced(*key, referenced);
        }
    }

    /// An interval rejoins its list after its callback, counting from the callback's start.
    pub(crate) fn fire_node_timer(&self, timer: Timer) -> Flow {
        let start = timer.repeats.then(|| (self.now(), self.refresh_clock()));
        let completion = self.enter(&timer.callback, Argument::None);
        if let Some((start, running)) = start.zip(self.uncleared_timer()) {
            self.unlist_node_timer(timer.id);
            self.insert_timer(timer, start, running.referenced)?;
        } else {
            // From here on, clearing this timer no longer touches its list.
            self.0.timers.borrow_mut().running.iter_mut().for_each(|running| running.cleared = true);
        }
        self.finish_call(completion)
    }

    /// `uv__run_timers`.
    pub(super) fn run_timers(&self) -> Flow {
        self.enter_phase("timers");
        if self.0.node.borrow().lists.handle_due == NO_EXPIRY {
            return Ok(());
        }
        self.refresh_clock();
        while self.0.node.borrow().lists.handle_due <= self.0.node.borrow().clock_ms {
            self.0.node.borrow_mut().lists.handle_due = NO_EXPIRY;
            self.compute(self.world().settings.turn_cold.scaled(self.chill()))?;
            self.process_timers(self.refresh_clock())?;
            self.drain_if_due()?;
            if !self.world().settings.timers_repeat {
                break;
            }
        }
        Ok(())
    }

    /// One pass, on a clock read once. It ends by re-arming the libuv timer, before the last drain.
    fn process_timers(&self, now: i64) -> Flow {
        self.0.node.borrow_mut().lists.next_expiry = NO_EXPIRY;
        loop {
            let first = self.0.node.borrow_mut().lists.first();
            match first {
                Some((expiry, id, duration)) if expiry <= now => {
                    self.drain_if_due()?;
                    self.run_list(duration, id, now)?;
                }
                Some((expiry, ..)) => {
                    let node = &mut *self.0.node.borrow_mut();
                    (node.lists.next_expiry, node.lists.handle_due) = (expiry, expiry.max(node.clock_ms + 1));
                    return Ok(());
                }
                None => return Ok(()),
            }
        }
    }

    /// Runs a list until a member is not due. The due test comes before the drain of the previous callback.
    fn run_list(&self, duration: i64, id: u64, now: i64) -> Flow {
        while self.0.node.borrow().lists.is_current(duration, id) {
            match self.first_member(duration) {
                None => self.0.node.borrow_mut().lists.drop_list(duration),
                Some((key, start)) if now - start >= duration => {
                    self.drain_if_due()?;
                    self.run_task(key)?;
                }
                Some((_, start)) => self.requeue(duration, (start + duration).max(now + 1)),
            }
        }
        Ok(())
    }

    fn requeue(&self, duration: i64, expiry: i64) {
        let lists = &mut self.0.node.borrow_mut().lists;
        lists.ids += 1;
        let old_id =
            lists.by_duration.get_mut(&duration).map(|list| std::mem::replace(&mut list.id, lists.ids));
        let entry = Reverse((expiry, lists.ids, duration));
        // Replacing the top is half the work of a pop and a push.
        if let Some(mut top) = lists.queue.peek_mut().filter(|top| Some(top.0.1) == old_id) {
            *top = entry;
            return;
        }
        lists.queue.push(entry);
    }
}
