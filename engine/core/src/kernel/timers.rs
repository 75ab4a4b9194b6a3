//! What timers have in common on all hosts: ids, clearing and their metrics. When one is ready is the host's rule.

use rustc_hash::{FxHashMap, FxHashSet};

use super::beats::Beat;
use super::{Body, EventLoop, Task, TaskKey};
use crate::ledger::Metric;
use crate::site::LabelId;
use crate::{Callback, Flow, SiteId, Source, TaskInfo, Time};

/// Names a timeout or an interval of one loop, counting from 1.
pub type TimerId = u64;

/// Both hosts keep a delay in a signed 32-bit integer.
const LONGEST_DELAY_MS: f64 = i32::MAX as f64;

pub(crate) struct Timer {
    pub id: TimerId,
    pub callback: Callback,
    pub repeats: bool,
    /// The delay as the script wrote it, and as the host cut it to whole milliseconds.
    pub written: Time,
    pub whole_ms: i64,
    /// A browser's nesting level.
    pub level: u32,
    beat: Beat,
}

/// The timer whose task is running.
#[derive(Clone, Copy)]
pub(crate) struct RunningTimer {
    pub id: TimerId,
    pub site: SiteId,
    pub repeats: bool,
    pub written: Time,
    pub whole_ms: i64,
    pub level: u32,
    pub started: Time,
    pub beat: Beat,
    pub referenced: bool,
    pub cleared: bool,
}

#[derive(Default)]
pub(crate) struct Timers {
    issued: TimerId,
    pub pending: FxHashMap<TimerId, TaskKey>,
    pub running: Option<RunningTimer>,
    /// Where the latest beat of each `beat()` series belonged.
    pub(super) beats: FxHashMap<SiteId, Time>,
    pub(super) labels_that_beat: FxHashSet<LabelId>,
}

impl EventLoop {
    /// Calls `callback` once, after `delay_ms` as the host understands it.
    #[inline]
    pub fn set_timeout(&self, callback: Callback, delay_ms: f64) -> Flow<TimerId> {
        self.start_timer(None, callback, delay_ms, false)
    }

    /// Calls `callback` every `delay_ms`.
    pub fn set_interval(&self, callback: Callback, delay_ms: f64) -> Flow<TimerId> {
        self.start_timer(None, callback, delay_ms, true)
    }

    /// Sets a new timer, or with an `id` starts that one again, as Node's `refresh` does.
    #[doc(hidden)]
    pub fn start_timer(
        &self,
        id: Option<TimerId>,
        callback: Callback,
        delay_ms: f64,
        repeats: bool,
    ) -> Flow<TimerId> {
        let whole_ms =
            if self.is_node() { self.node_delay(delay_ms) } else { crate::browser::whole_delay(delay_ms) };
        let written = if delay_ms > LONGEST_DELAY_MS {
            Time::from_whole_ms(whole_ms)
        } else {
            Time::from_ms(delay_ms.max(0.0))
        };
        let beat = if repeats { Beat::First } else { self.next_in_chain(callback.site, written) };
        let id = match id {
            Some(id) => self.unlist_node_timer(id),
            None => {
                let issued = &mut self.0.timers.borrow_mut().issued;
                *issued += 1;
                *issued
            }
        };
        let timer = Timer { id, callback, repeats, written, whole_ms, level: 0, beat };
        if self.is_node() { self.arm_node_timer(timer) } else { self.arm_browser_timer(timer) }.map(|()| id)
    }

    /// Clears a timeout or an interval; an unknown id is ignored.
    pub fn clear_timer(&self, id: TimerId) {
        let (key, running) = {
            let timers = &mut *self.0.timers.borrow_mut();
            let running = timers.running.as_mut().filter(|running| running.id == id && !running.cleared);
            let running =
                running.map(|running| std::mem::replace(running, RunningTimer { cleared: true, ..*running }));
            (timers.pending.remove(&id), running)
        };
        let task = key.and_then(|key| self.withdraw(key));
        match (task, running) {
            _ if !self.is_node() => {}
            (Some(Task { body: Body::Timer(timer), referenced, .. }), _) => {
                self.left_list(timer.whole_ms, referenced)
            }
            (_, Some(running)) => self.left_list(running.whole_ms, running.referenced),
            _ => {}
        }
    }

    /// The task for one firing of `timer`, due at `due`.
    #[inline]
    pub(crate) fn draft_timer(&self, source: Source, timer: Timer, due: Time) -> Task {
        let mut task = self.draft(source, timer.callback.site, Body::Timer(timer));
        task.info.due = due;
        task
    }

    #[inline]
    pub(crate) fn schedule_timer(&self, id: TimerId, task: Task) -> Flow<TaskKey> {
        let key = self.schedule(task)?;
        self.0.timers.borrow_mut().pending.insert(id, key);
        Ok(key)
    }

    pub(super) fn fire(&self, mut timer: Timer, task: &TaskInfo, referenced: bool) -> Flow {
        let (Timer { id, repeats, written, whole_ms, level, .. }, site, started) =
            (&timer, task.site, self.now());
        let (id, repeats, written, whole_ms, level) = (*id, *repeats, *written, *whole_ms, *level);
        self.world().sample(Metric::TimerLateness, site, started - task.due);
        let beat = self.count_timer_beat(timer.beat, repeats, site);
        if let Beat::Expected(expected) = beat {
            timer.beat = Beat::Expected(expected + written);
        }
        let running = RunningTimer {
            id,
            site,
            repeats,
            written,
            whole_ms,
            level,
            started,
            beat,
            referenced,
            cleared: false,
        };
        {
            let mut timers = self.0.timers.borrow_mut();
            timers.running = Some(running);
            // An interval's entry is about to be overwritten.
            if !repeats {
                timers.pending.remove(&id);
            }
        }
        if self.is_node() { self.fire_node_timer(timer) } else { self.fire_browser_timer(timer, task) }
    }

    /// The running timer, unless its own callback has cleared it.
    pub(crate) fn uncleared_timer(&self) -> Option<RunningTimer> {
        self.0.timers.borrow().running.filter(|running| !running.cleared)
    }
}

impl Timer {
    /// The same interval, for its next firing.
    pub fn again(&self) -> Timer {
        Timer { callback: self.callback.clone(), ..*self }
    }
}
