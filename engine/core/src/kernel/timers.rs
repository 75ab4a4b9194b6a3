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
    /// Whether it was cleared while it ran.
    pub cleared: bool,
    pub(super) beat: Beat,
}

#[derive(Default)]
pub(crate) struct Timers {
    issued: TimerId,
    /// Many runs never ask for a timer by its id, so this is made when one first does.
    by_id: Option<FxHashMap<TimerId, TaskKey>>,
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
            Some(id) => {
                self.withdraw_timer(id);
                id
            }
            None => {
                let issued = &mut self.0.timers.borrow_mut().issued;
                *issued += 1;
                *issued
            }
        };
        let timer = Timer { id, callback, repeats, written, whole_ms, level: 0, cleared: false, beat };
        if self.is_node() { self.arm_node_timer(timer) } else { self.arm_browser_timer(timer) }.map(|()| id)
    }

    /// Clears a timeout or an interval; an unknown id is ignored.
    pub fn clear_timer(&self, id: TimerId) {
        let clear = |timer: &mut Timer, referenced| {
            (timer.id == id && !std::mem::replace(&mut timer.cleared, true))
                .then_some((timer.whole_ms, referenced))
        };
        let running = self.with_running_timer(clear).flatten();
        if let Some((whole_ms, referenced)) = self.withdraw_timer(id).or(running).filter(|_| self.is_node()) {
            self.left_list(whole_ms, referenced);
        }
    }

    pub(crate) fn pending_timer(&self, id: TimerId) -> Option<TaskKey> {
        let index =
            || {
                let tasks = self.0.tasks.borrow();
                tasks
                    .iter()
                    .filter_map(|(key, task)| {
                        if let Body::Timer(timer) = &task.body { Some((timer.id, key)) } else { None }
                    })
                    .collect()
            };
        self.0.timers.borrow_mut().by_id.get_or_insert_with(index).get(&id).copied()
    }

    /// Gives its delay in whole milliseconds, and whether it was referenced.
    fn withdraw_timer(&self, id: TimerId) -> Option<(i64, bool)> {
        let key = self.pending_timer(id)?;
        self.forget_timer(id);
        let was = match self.0.tasks.borrow().get(key)? {
            Task { body: Body::Timer(timer), referenced, .. } => (timer.whole_ms, *referenced),
            _ => return None,
        };
        self.withdraw(key).then_some(was)
    }

    /// Withdraws the firing that an interval's own callback has set by `refresh`, if it has.
    #[inline]
    pub(crate) fn undo_refresh(&self, id: TimerId) {
        if self.0.timers.borrow().by_id.is_some() {
            self.withdraw_timer(id);
        }
    }

    #[inline]
    fn forget_timer(&self, id: TimerId) {
        self.0.timers.borrow_mut().by_id.as_mut().and_then(|by_id| by_id.remove(&id));
    }

    /// Schedules one firing of `timer`, as `adjust` describes it.
    #[inline(always)]
    pub(crate) fn schedule_timer(
        &self,
        source: Source,
        timer: Timer,
        referenced: bool,
        adjust: impl FnOnce(&mut TaskInfo),
    ) -> Flow<TaskKey> {
        let (id, mut task) = (timer.id, self.draft(source, timer.callback.site, Body::Timer(timer)));
        task.referenced = referenced;
        adjust(&mut task.info);
        let key = self.admit(self.keep(task))?;
        self.0.timers.borrow_mut().by_id.as_mut().and_then(|by_id| by_id.insert(id, key));
        Ok(key)
    }

    /// Looks at the timer whose task is running, and at whether that is referenced.
    #[inline]
    pub(crate) fn with_running_timer<T>(&self, use_timer: impl FnOnce(&mut Timer, bool) -> T) -> Option<T> {
        self.with_running(|task| {
            if let Body::Timer(timer) = &mut task.body {
                Some(use_timer(timer, task.referenced))
            } else {
                None
            }
        })?
    }

    #[inline(always)]
    pub(super) fn fire(&self) -> Flow {
        let fired = self.with_running(|Task { info, body, .. }| {
            let Body::Timer(timer) = body else { return None };
            self.world().sample(Metric::TimerLateness, info.site, self.now() - info.due);
            timer.beat = self.count_timer_beat(timer.beat, timer.repeats, info.site);
            self.forget_timer(timer.id);
            Some((timer.callback.clone(), timer.repeats, info.due))
        });
        match fired.flatten() {
            Some((callback, repeats, _)) if self.is_node() => self.fire_node_timer(&callback, repeats),
            Some((callback, repeats, due)) => self.fire_browser_timer(&callback, repeats, due),
            None => Ok(()),
        }
    }

    /// The running interval for its next firing, unless it has been cleared, and whether it is referenced.
    #[inline(always)]
    pub(crate) fn interval_again(&self) -> Option<(Timer, bool)> {
        self.with_running_timer(|timer, referenced| {
            let beat = if let Beat::Expected(expected) = timer.beat {
                Beat::Expected(expected + timer.written)
            } else {
                timer.beat
            };
            (!timer.cleared).then(|| (Timer { callback: timer.callback.clone(), beat, ..*timer }, referenced))
        })?
    }
}
