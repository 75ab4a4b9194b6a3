//! `setImmediate` and the check phase (lib/internal/timers.js, `processImmediate`).

use super::Node;
use crate::{Callback, Flow, Source, TaskKey};

#[derive(Default)]
pub(super) struct Immediates {
    queue: Vec<TaskKey>,
}

impl Node<'_> {
    /// Calls `callback` in Node's next check phase.
    pub fn set_immediate(&self, callback: Callback) -> Flow<TaskKey> {
        let key = self.schedule(self.draft_call(Source::Immediate, callback))?;
        self.state.borrow_mut().immediates.queue.push(key);
        Ok(key)
    }

    /// Says whether an immediate keeps the loop alive.
    pub fn reference_immediate(&self, key: TaskKey, referenced: bool) {
        self.0.tasks.borrow_mut().set_referenced(key, referenced);
    }

    pub(super) fn has_referenced_immediate(&self) -> bool {
        let tasks = self.0.tasks.borrow();
        self.state
            .borrow()
            .immediates
            .queue
            .iter()
            .any(|key| tasks.get(*key).is_some_and(|task| task.referenced))
    }

    /// Runs the immediates queued before the phase began. If the last one throws, Node enters
    /// `processImmediate` again, and so runs those queued meanwhile too (src/env.cc, `CheckImmediate`).
    pub(super) fn run_immediates(&self) -> Flow {
        // Node's native immediates come first, and end in a drain of whatever a throw left behind.
        if self.has_tick() || self.has_microtask() || self.has_rejections() {
            self.drain_anyway()?;
        }
        while !self.state.borrow().immediates.queue.is_empty() {
            self.enter_phase("check");
            let batch = std::mem::take(&mut self.state.borrow_mut().immediates.queue);
            let mut last_threw = false;
            for key in batch {
                if self.is_pending(key) {
                    self.drain_if_due()?;
                }
                if self.is_pending(key) {
                    self.run_task(key)?;
                    last_threw = !self.state.borrow().drain_is_due;
                }
            }
            if !last_threw {
                break;
            }
        }
        self.drain_if_due()
    }
}
