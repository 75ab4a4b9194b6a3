//! What timers have in common on all hosts: ids, clearing and their metrics. When one is ready is the host's rule.

use rustc_hash::FxHashMap;

use super::beats::Beat;
use super::{Body, Callback, EventLoop, Flow, Task, TaskKey};
use crate::ledger::Metric;
use crate::{Source, TaskInfo, Time};

/// Names a timeout or an interval of one loop, counting from 1.
pub type TimerId = u64;

/// Both hosts keep a delay in a signed 32-bit integer.
const LONGEST_DELAY_MS: f64 = i32::MAX as f64;

#[derive(Clone, Copy, Default)]
pub(crate) struct Timer {
    pub id: TimerId,
    pub repeats: bool,
    /// The delay as the script wrote it, and as the host cut it to whole milliseconds.
    pub written: Time,
    pub whole_ms: i64,
    /// Its nesting level, on a host that counts them.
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
}

impl EventLoop {
    /// Calls `callback` once, after `delay_ms` as the host understands it.
    #[inline(always)]
    pub fn set_timeout(&self, callback: Callback, delay_ms: f64) -> Flow<TimerId> {
        self.start_timer(None, callback, delay_ms, false)
    }

    /// Calls `callback` every `delay_ms`.
    pub fn set_interval(&self, callback: Callback, delay_ms: f64) -> Flow<TimerId> {
        self.start_timer(None, callback, delay_ms, true)
    }

    /// Sets a new timer, or with an `id` starts that one again.
    #[doc(hidden)]
    pub fn start_timer(
        &self,
        id: Option<TimerId>,
        callback: Callback,
        delay_ms: f64,
        repeats: bool,
    ) -> Flow<TimerId> {
        let whole_ms = self.0.host.whole_delay(delay_ms);
        let written = if delay_ms > LONGEST_DELAY_MS {
            Time::from_whole_ms(whole_ms)
        } else {
            Time::from_ms(delay_ms.max(0.0))
        };
        if repeats {
            self.close_ended_series();
        }
        let beat = if repeats { Beat::First } else { self.next_in_chain(callback.site, written) };
        let mut outer_locals = None;
        let id = match id {
            Some(id) => {
                // A timer that is started again keeps its own locals.
                let own = |key| Some(self.0.tasks.borrow().get(key)?.context.locals.clone());
                if let Some(own) = self.pending_timer(id).and_then(own) {
                    outer_locals = Some(std::mem::replace(&mut self.0.context.borrow_mut().locals, own));
                }
                self.withdraw_timer(id);
                id
            }
            None => {
                let issued = &mut self.0.timers.borrow_mut().issued;
                *issued += 1;
                *issued
            }
        };
        let timer = Timer { id, repeats, written, whole_ms, level: 0, cleared: false, beat };
        let armed = self.0.host.arm_timer(self, timer, callback);
        if let Some(locals) = outer_locals {
            self.0.context.borrow_mut().locals = locals;
        }
        armed.map(|()| id)
    }

    /// Clears a timeout or an interval; an unknown id is ignored.
    pub fn clear_timer(&self, id: TimerId) {
        let clear = |task: &mut Task, timer: &mut Timer| {
            (timer.id == id && !std::mem::replace(&mut timer.cleared, true))
                .then_some((timer.whole_ms, task.referenced))
        };
        let running = self.with_running_timer(clear).flatten();
        if let Some((whole_ms, referenced)) = self.withdraw_timer(id).or(running) {
            self.0.host.timer_cleared(self, whole_ms, referenced);
        }
    }

    pub(crate) fn pending_timer(&self, id: TimerId) -> Option<TaskKey> {
        let index = || {
            let mut tasks = self.0.tasks.borrow_mut();
            let keys: Vec<_> = tasks.iter().map(|(key, _)| key).collect();
            keys.into_iter().filter_map(|key| Some((tasks.timer(key)?.1.id, key))).collect()
        };
        self.0.timers.borrow_mut().by_id.get_or_insert_with(index).get(&id).copied()
    }

    /// Gives its delay in whole milliseconds, and whether it was referenced.
    fn withdraw_timer(&self, id: TimerId) -> Option<(i64, bool)> {
        let key = self.pending_timer(id)?;
        self.forget_timer(id);
        let was =
            self.0.tasks.borrow_mut().timer(key).map(|(task, timer)| (timer.whole_ms, task.referenced))?;
        self.withdraw(key).then_some(was)
    }

    /// Withdraws the firing that an interval's own callback has set by `refresh`, if it has.
    pub(crate) fn undo_refresh(&self, id: TimerId) {
        if self.0.timers.borrow().by_id.is_some() {
            self.withdraw_timer(id);
        }
    }

    #[inline(always)]
    fn forget_timer(&self, id: TimerId) {
        self.0.timers.borrow_mut().by_id.as_mut().and_then(|by_id| by_id.remove(&id));
    }

    /// Schedules one firing of `timer`, as `adjust` describes it. It is built right in its slot, for speed.
    #[inline(always)]
    pub(crate) fn schedule_timer(
        &self,
        source: Source,
        (timer, callback): (Timer, Callback),
        referenced: bool,
        adjust: impl FnOnce(&mut TaskInfo),
    ) -> Flow<TaskKey> {
        let key = {
            let (id, mut tasks) = (self.world().tasks_scheduled.get() + 1, self.0.tasks.borrow_mut());
            let (key, task, state) = tasks.occupy(id, referenced);
            task.info = self.draft_info(source, callback.site);
            task.info.id = id;
            adjust(&mut task.info);
            *state = timer;
            task.body = Body::Timer(callback);
            if self.has_context() || !task.context.is_empty() {
                task.context = self.0.context.borrow().for_task();
            }
            key
        };
        self.admit(key)?;
        self.0.timers.borrow_mut().by_id.as_mut().and_then(|by_id| by_id.insert(timer.id, key));
        Ok(key)
    }

    #[inline(always)]
    pub(crate) fn with_running_timer<T>(
        &self,
        use_timer: impl FnOnce(&mut Task, &mut Timer) -> T,
    ) -> Option<T> {
        self.0.tasks.borrow_mut().timer(self.running_key()?).map(|(task, timer)| use_timer(task, timer))
    }

    /// Runs the timer whose task has begun.
    #[inline(always)]
    pub(super) fn fire(&self, callback: Callback) -> Flow {
        let fired = self.with_running_timer(|Task { info, .. }, timer| {
            self.world().sample(Metric::TimerLateness, info.site, self.now() - info.due);
            self.count_timer_beat(timer, info);
            self.forget_timer(timer.id);
            (timer.repeats, info.due)
        });
        let (repeats, due) = fired.unwrap_or_default();
        self.0.host.fire_timer(self, callback, repeats, due)
    }

    /// The running interval for its next firing, unless it has been cleared, and whether it is referenced.
    #[inline(always)]
    pub(crate) fn interval_again(&self) -> Option<(Timer, bool)> {
        let (timer, referenced) = self.with_running_timer(|task, timer| (*timer, task.referenced))?;
        (!timer.cleared).then_some((timer, referenced))
    }
}

impl Task {
    /// The site that a timer was set with, whatever `label()` has made of its task.
    pub(super) fn callback_site(&self) -> crate::SiteId {
        if let Body::Timer(callback) = &self.body { callback.site } else { self.info.site }
    }
}
