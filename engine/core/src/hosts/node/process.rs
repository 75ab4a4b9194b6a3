//! The drain that follows every callback, and the start and end of the process.

use super::Node;
use crate::profile::Policy;
use crate::{Argument, Callback, Flow, Halt, Lifecycle, MicroQueue, Source, TaskKey};

/// Node's exit code for a top-level await that never settled.
const UNSETTLED_AWAIT: i32 = 13;

impl Node<'_> {
    /// `process.nextTick`.
    pub fn next_tick(&self, callback: Callback) -> Flow {
        if self.state.borrow().exiting {
            Ok(())
        } else {
            self.queue_in(MicroQueue::Tick, callback, self.context())
        }
    }

    /// An ES module runs inside a microtask, so its promises come before its ticks (lib/internal/modules/run_main.js).
    pub(super) fn run_main_module(&self, script: TaskKey, is_module: bool) -> Flow {
        self.run_task(script)?;
        if is_module && self.world().settings.microtasks == Policy::Scoped {
            self.checkpoint()?;
        }
        // Unlike a callback, the main module is followed by a drain even if it threw.
        self.drain_anyway()
    }

    /// The settings of what only a JavaScript guest models, by their names.
    #[doc(hidden)]
    pub fn guest_settings(&self) -> Vec<(&'static str, f64)> {
        let settings = self.settings;
        vec![
            ("module_throw_hops", settings.module_throw_hops.0.into()),
            ("requires_modules", settings.requires_modules.into()),
            ("imports_through_pool", settings.imports_through_pool.into()),
            ("first_import_hops", settings.first_import_hops.0.into()),
            ("import_hops", settings.import_hops.0.into()),
            ("cores", self.world().settings.cores.0.into()),
            ("md5_mb_ms", settings.md5_mb.ms()),
            ("sha1_mb_ms", settings.sha1_mb.ms()),
            ("sha256_mb_ms", settings.sha256_mb.ms()),
            ("sha512_mb_ms", settings.sha512_mb.ms()),
            ("random_mb_ms", settings.random_mb.ms()),
            ("real_pbkdf2_rounds", settings.real_pbkdf2_rounds.0.into()),
            ("min_delay_ms", settings.min_delay.0.into()),
            ("warns_of_bad_delay", settings.warns_of_bad_delay.into()),
            ("checks_promised_delay", settings.checks_promised_delay.into()),
            ("worker_print_race_ms", settings.worker_print_race.ms()),
            ("stream_version", settings.stream_version.0.into()),
            ("stream_high_water_kb", settings.stream_mark.0.into()),
            ("stream_high_water_objects", settings.object_mark.0.into()),
            ("file_stand_ins", settings.file_stand_ins.into()),
            ("read_chunk_kb", settings.read_chunk.0.into()),
            ("zlib_chunk_kb", settings.zlib_chunk.0.into()),
            ("deflate_mb_ms", settings.deflate_mb.ms()),
            ("inflate_mb_ms", settings.inflate_mb.ms()),
            ("read_stream_chunk_kb", settings.stream_chunk.0.into()),
            ("default_file_bytes", settings.file_size.0.into()),
            ("agent_keeps_alive", settings.agent_keeps_alive.into()),
            ("keep_alive_grace_ms", settings.keep_alive_grace.ms()),
            ("fetch_idle_ms", settings.fetch_idle.ms()),
            ("deflate_ratio", settings.deflate_ratio),
        ]
    }

    /// A worker is about to send what it has printed to its parent.
    #[doc(hidden)]
    pub fn pay_for_worker_print(&self) -> Flow {
        self.compute(self.settings.worker_print)
    }

    /// Time that one of Node's functions takes. Unlike `work`, it says nothing of what the script's own code costs.
    #[doc(hidden)]
    pub fn compute_for_host(&self, cost: crate::Time) -> Flow {
        self.compute(cost)
    }

    /// Drains even if the last callback threw.
    pub(super) fn drain_anyway(&self) -> Flow {
        self.state.borrow_mut().drain_is_due = true;
        self.drain_if_due()
    }

    /// Drains after the last callback, unless that threw, and ends its task.
    pub(super) fn drain_if_due(&self) -> Flow {
        let is_due = std::mem::take(&mut self.state.borrow_mut().drain_is_due);
        if is_due && (self.has_tick() || self.has_microtask() || self.has_rejections()) {
            self.as_one_drain(|| self.drain())?;
        }
        self.end_task()
    }

    /// Drains in the middle of a task, as Node does between two calls that one read leads to.
    #[doc(hidden)]
    pub fn drain_between_calls(&self) -> Flow {
        if self.is_draining() { Ok(()) } else { self.as_one_drain(|| self.drain()) }
    }

    /// lib/internal/process/task_queues.js, `processTicksAndRejections`.
    fn drain(&self) -> Flow {
        while self.drain_ticks()? {
            if self.world().settings.microtasks != Policy::Explicit {
                self.drain_microtasks()?;
            }
            if !self.has_tick() && !self.process_rejections()? {
                return Ok(());
            }
        }
        self.state.borrow_mut().tick_threw = true;
        Ok(())
    }

    /// Runs ticks until none is left; false if one threw, which abandons the drain.
    fn drain_ticks(&self) -> Flow<bool> {
        while self.has_tick() {
            if !self.run_tick()? {
                return Ok(false);
            }
            if self.world().settings.microtasks == Policy::Auto {
                self.drain_microtasks()?;
            }
        }
        Ok(true)
    }

    /// Emits `beforeExit`; true if that revived the loop (src/api/embed_helpers.cc).
    pub(super) fn emit_before_exit(&self) -> Flow<bool> {
        match self.guest().listeners(Lifecycle::BeforeExit) {
            Some(listeners) => {
                self.run_and_drain(self.schedule(self.draft_call(Source::Script, listeners))?)?
            }
            // Even with no listener the event ends in a drain, which runs what a throw left behind.
            None => self.drain_anyway()?,
        }
        Ok(self.is_alive())
    }

    pub(super) fn exit_naturally(&self) -> Halt {
        if self.exit_code().unwrap_or(0) == 0 && self.guest().main_is_pending() {
            self.set_exit_code(UNSETTLED_AWAIT);
        }
        // The listeners' promises still run; their ticks do not.
        let _ = self.emit_exit().and_then(|ran| if ran { self.checkpoint() } else { Ok(()) });
        self.close_thread()
    }

    /// `process.exit`: only the `exit` listeners run (lib/internal/process/per_thread.js).
    pub fn exit_process(&self) -> Halt {
        let _ = self.emit_exit();
        self.close_thread()
    }

    pub(super) fn emit_exit(&self) -> Flow<bool> {
        self.check_running()?;
        let again = std::mem::replace(&mut self.state.borrow_mut().exiting, true);
        let Some(listeners) = self.guest().listeners(Lifecycle::Exit).filter(|_| !again) else {
            return Ok(false);
        };
        if self.running_task().is_none() {
            self.begin(self.schedule(self.draft_call(Source::Script, listeners.clone()))?)?;
        }
        let completion = self.enter(&listeners, Argument::None);
        self.report(completion)
    }

    /// `process.exitCode`.
    pub fn exit_code(&self) -> Option<i32> {
        self.0.exit_code.get()
    }

    /// Sets `process.exitCode`.
    pub fn set_exit_code(&self, code: i32) {
        self.0.exit_code.set(Some(code));
    }
}
