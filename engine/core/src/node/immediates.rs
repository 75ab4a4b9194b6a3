//! `setImmediate` and the check phase (lib/internal/timers.js, `processImmediate`).

use crate::{Callback, EventLoop, Flow, Site, Source, TaskKey};

#[derive(Default)]
pub(super) struct Immediates {
    queue: Vec<TaskKey>,
}

impl EventLoop {
    /// Calls `callback` in Node's next check phase. Not for a browser host.
    #[doc(hidden)]
    pub fn set_immediate(&self, callback: Callback) -> Flow<TaskKey> {
        let key = self.schedule(self.draft_call(Source::Immediate, callback))?;
        self.0.node.borrow_mut().immediates.queue.push(key);
        Ok(key)
    }

    #[doc(hidden)]
    pub fn reference_immediate(&self, key: TaskKey, referenced: bool) {
        self.0.tasks.borrow_mut().set_referenced(key, referenced);
    }

    /// After a handled exception Node queues an empty immediate, so that what was abandoned is drained
    /// (lib/internal/process/execution.js).
    pub(crate) fn keep_turning(&self) -> Flow {
        let site = self.site(Site::described("after uncaughtException"))?;
        self.set_immediate(Callback::new(site, |_, _| Ok(()))).map(drop)
    }

    pub(super) fn has_referenced_immediate(&self) -> bool {
        let tasks = self.0.tasks.borrow();
        self.0
            .node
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
        while !self.0.node.borrow().immediates.queue.is_empty() {
            self.enter_phase("check");
            let batch = std::mem::take(&mut self.0.node.borrow_mut().immediates.queue);
            let mut last_threw = false;
            for key in batch {
                if self.is_pending(key) {
                    self.drain_if_due()?;
                }
                if self.is_pending(key) {
                    self.run_task(key)?;
                    last_threw = !self.0.node.borrow().drain_is_due;
                }
            }
            if !last_threw {
                break;
            }
        }
        self.drain_if_due()
    }
}
