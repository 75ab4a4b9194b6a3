//! The display and its frames (HTML, "update the rendering"; the timing is recorded).

use std::collections::BTreeMap;

use super::Browser;
use crate::kernel::{EventKey, Origin};
use crate::ledger::{Case, Metric};
use crate::{Argument, Callback, Concern, Context, Event, Flow, Hold, Lane, Priority, Purpose};
use crate::{Limit, Site, SiteId, Source, Stage, TaskKey, Time};

/// Ticks are numbered from the one before the script started, which had a frame.
#[derive(Clone, Copy, Default)]
struct Display {
    millihertz: i128,
    phase: Time,
}

impl Display {
    const NANOS_PER_KILOSECOND: i128 = 1_000_000_000_000;

    fn latest_tick(self, now: Time) -> i64 {
        (i128::from((now + self.phase).nanos()) * self.millihertz / Display::NANOS_PER_KILOSECOND) as i64
    }

    fn time_of(self, tick: i64) -> Time {
        Time::from_nanos(
            ((i128::from(tick) * Display::NANOS_PER_KILOSECOND + self.millihertz - 1) / self.millihertz)
                as i64,
        ) - self.phase
    }
}

#[derive(Clone, Copy)]
struct Wanted {
    key: TaskKey,
    /// The first tick that it could miss.
    from_tick: i64,
    signal: Option<EventKey>,
    is_queued: bool,
}

#[derive(Default)]
pub(super) struct Frames {
    display: Display,
    wanted: Option<Wanted>,
    /// How many times a frame was asked for; input looks at whether its handler did.
    pub requests: u64,
    callbacks: BTreeMap<u64, (Callback, Context)>,
    callbacks_issued: u64,
    invalidated: [Time; Stage::ALL.len()],
    after_layout: Option<Callback>,
    in_frame: bool,
    /// Whether the running frame has yet to take its list of callbacks.
    before_callbacks: bool,
    /// The tick that queued the latest frame, and when the last one started and ended.
    tick: i64,
    last_start: Option<Time>,
    last_end: Time,
    /// The priority that frames keep until one has run.
    promotion: Option<Priority>,
    /// The time of render-blocking tasks since the last frame.
    blocked: Time,
    dropped: Option<u64>,
}

impl Browser<'_> {
    pub(super) fn start_display(&self) {
        let (world, settings) = (self.world(), self.settings);
        let phase = world.between(
            Purpose::DisplayPhase,
            settings.display_phase,
            settings.display_phase + settings.display_phase_spread,
        );
        let display = Display { millihertz: (settings.refresh.0 * 1e3).round() as i128, phase };
        let frames = &mut self.state.borrow_mut().frames;
        (frames.display, frames.tick) = (display, display.latest_tick(self.now()));
    }

    fn with_frames<T>(&self, use_frames: impl FnOnce(&mut Frames) -> T) -> T {
        use_frames(&mut self.state.borrow_mut().frames)
    }

    /// Calls `callback` in the next frame, and gives an id.
    pub fn request_animation_frame(&self, callback: Callback) -> Flow<u64> {
        if self.with_frames(|frames| frames.callbacks.len() as u64) >= self.config().limits.pending {
            return Err(self.exceed(Limit::Pending, callback.site));
        }
        self.request_frame(callback.site)?;
        let context = Context { scheduling: None, ..self.context() };
        Ok(self.with_frames(|frames| {
            frames.callbacks_issued += 1;
            frames.callbacks.insert(frames.callbacks_issued, (callback, context));
            frames.callbacks_issued
        }))
    }

    /// Withdraws a request for a frame.
    pub fn cancel_animation_frame(&self, id: u64) {
        let _cancelled = self.with_frames(|frames| frames.callbacks.remove(&id));
    }

    /// The page has changed: adds these costs to the next frame's stages, and asks for that frame.
    pub fn invalidate(&self, costs: &[(Stage, Time)], site: impl FnOnce() -> Flow<SiteId>) -> Flow {
        let (in_frame, is_wanted) = self.with_frames(|frames| {
            costs.iter().for_each(|(stage, cost)| frames.invalidated[*stage as usize] += *cost);
            frames.requests += 1;
            (frames.in_frame, frames.wanted.is_some())
        });
        // What a frame's callbacks change is rendered by that frame.
        if in_frame || is_wanted { Ok(()) } else { self.request_frame(site()?) }
    }

    /// Sets what every frame calls between layout and paint. It stands for the resize and intersection observers.
    #[doc(hidden)]
    pub fn after_layout(&self, observers: Callback) {
        let _replaced = self.with_frames(|frames| frames.after_layout.replace(observers));
    }

    pub(super) fn request_frame(&self, site: SiteId) -> Flow {
        self.with_frames(|frames| frames.requests += 1);
        if self.with_frames(|frames| frames.wanted.is_some() || frames.before_callbacks) {
            return Ok(());
        }
        let mut place = self.world().sites.borrow()[site].clone();
        if !place.named {
            place = Site::described("frame").at(&place.file, place.line);
        }
        let mut task =
            self.draft(Source::Rendering, self.site(place)?, Browser::steps(|browser| browser.run_frame()));
        task.info.priority = self.frame_priority();
        let key = self.expect(task, Hold::Frame, Time::ZERO)?;
        let in_frame = self.with_frames(|frames| {
            let since = frames.last_start.filter(|_| frames.in_frame).unwrap_or(self.now());
            frames.wanted = Some(Wanted {
                key,
                from_tick: frames.display.latest_tick(since) + 1,
                signal: None,
                is_queued: false,
            });
            frames.in_frame
        });
        if !in_frame {
            self.signal_frame();
        }
        Ok(())
    }

    /// Has the display send the wanted frame: at once if ticks have passed unused, else at the next tick.
    fn signal_frame(&self) {
        let (world, settings) = (self.world(), self.settings);
        let (display, last, ended) =
            self.with_frames(|frames| (frames.display, frames.tick, frames.last_end));
        let latest = display.latest_tick(self.now());
        // The gap counts from the end of the last frame, however long that took (recorded).
        let gap = latest - display.latest_tick(ended);
        let at_once = settings.frame_catch_up
            && latest > last
            && (gap == 0 || gap != i64::from(settings.frame_gap_ticks.0));
        if self.is_visible() {
            let (tick, sent) =
                if at_once { (latest, self.now()) } else { (latest + 1, display.time_of(latest + 1)) };
            self.send_frame(tick, sent + world.jitter(Purpose::Frame, settings.frame_hop));
        }
    }

    fn send_frame(&self, tick: i64, arrival: Time) {
        let event_loop = self.event_loop.clone();
        let signal = self
            .world()
            .at(arrival, move |_| event_loop.browser().iter().for_each(|browser| browser.queue_frame(tick)));
        self.with_frames(|frames| frames.wanted.iter_mut().for_each(|wanted| wanted.signal = Some(signal)));
    }

    fn queue_frame(&self, tick: i64) {
        let key = self.with_frames(|frames| {
            let wanted = frames.wanted.as_mut()?;
            (wanted.is_queued, frames.tick) = (true, tick);
            Some(wanted.key)
        });
        if let Some((key, task)) = key.and_then(|key| Some((key, self.info(key)?))) {
            self.hand_over(key, Origin::Outside, self.now() - task.scheduled);
        }
    }

    fn run_frame(&self) -> Flow {
        self.count_frame(false);
        let stamp = self.with_frames(|frames| {
            (frames.wanted, frames.in_frame, frames.promotion, frames.last_start) =
                (None, true, None, Some(self.now()));
            (frames.before_callbacks, frames.blocked) = (true, Time::ZERO);
            frames.display.time_of(frames.tick)
        });
        self.end_idle_period();
        self.deliver_waiting_input()?;
        self.run_frame_callbacks(stamp)?;
        self.render()?;
        self.finish_frame();
        Ok(())
    }

    /// Those requested so far, the moves' handlers included; later ones wait for the next frame.
    fn run_frame_callbacks(&self, stamp: Time) -> Flow {
        let last = self.with_frames(|frames| {
            frames.before_callbacks = false;
            frames.callbacks_issued
        });
        let next = |frames: &mut Frames| {
            frames.callbacks.first_entry().filter(|entry| *entry.key() <= last).map(|entry| entry.remove())
        };
        while let Some((callback, context)) = self.with_frames(next) {
            *self.0.context.borrow_mut() = context;
            self.call(&callback, Argument::Frame(stamp))?;
        }
        Ok(())
    }

    fn render(&self) -> Flow {
        let settings = self.settings;
        self.run_stage(Stage::Style, settings.style)?;
        self.run_stage(Stage::Layout, settings.layout)?;
        if let Some(observers) = self.with_frames(|frames| frames.after_layout.clone()) {
            *self.0.context.borrow_mut() = Context::default();
            self.call(&observers, Argument::None)?;
            // What they have changed is laid out again within this frame.
            for stage in [Stage::Style, Stage::Layout] {
                if self.with_frames(|frames| frames.invalidated[stage as usize] > Time::ZERO) {
                    self.run_stage(stage, Time::ZERO)?;
                }
            }
        }
        self.run_stage(Stage::Paint, settings.paint)?;
        self.run_stage(Stage::Composite, settings.composite)
    }

    fn run_stage(&self, stage: Stage, always: Time) -> Flow {
        let added = self.with_frames(|frames| std::mem::take(&mut frames.invalidated[stage as usize]));
        let (site, task, started) =
            (self.running_site(), self.running_task().unwrap_or_default(), self.now());
        let rendered = self.compute(always + added);
        self.emit(Event::Span { lane: Lane::Stage(stage), started, site, task });
        rendered
    }

    fn finish_frame(&self) {
        let (display, tick, wants_another) = self.with_frames(|frames| {
            (frames.in_frame, frames.last_end) = (false, self.now());
            (frames.display, frames.tick, frames.wanted.is_some())
        });
        self.frame_answers_input();
        let latest = display.latest_tick(self.now());
        if wants_another && latest > tick && self.settings.frame_catch_up && self.is_visible() {
            // The compositor's answer takes a moment, in which the loop mostly takes one other task (recorded).
            self.release_due_tasks();
            self.send_frame(latest, self.now() + self.settings.late_frame_hop);
        } else if wants_another {
            self.signal_frame();
            self.begin_idle_period(display.time_of(latest + 1), false);
        } else {
            // With no frame to follow, nothing else counts the ticks that this one took.
            self.count_dropped(display.latest_tick(self.task_started()) + 1);
        }
    }

    /// Counts the ticks from `from_tick` that have passed without a frame, but for the latest, and gives how many.
    fn count_dropped(&self, from_tick: i64) -> i64 {
        let (display, warmup) = (self.with_frames(|frames| frames.display), self.config().warmup);
        let missed =
            (display.latest_tick(self.now()) - from_tick.max(display.latest_tick(warmup) + 1)).max(0);
        if self.now() >= warmup {
            self.with_frames(|frames| *frames.dropped.get_or_insert(0) += missed as u64);
        }
        missed
    }

    /// Samples the interval and the ticks missed, for a frame that starts now or never will.
    fn count_frame(&self, censored: bool) {
        let world = self.world();
        let (display, wanted, last_start) =
            self.with_frames(|frames| (frames.display, frames.wanted, frames.last_start));
        let Some(Wanted { key, from_tick, .. }) = wanted else { return };
        let latest = display.latest_tick(self.now());
        let missed = (latest - from_tick).max(0) as u64;
        let running_on = last_start.filter(|start| display.latest_tick(*start) + 1 >= from_tick);
        if let Some(start) = running_on.filter(|_| !censored || missed > 0) {
            world.take_sample(
                Metric::FrameInterval,
                None,
                SiteId::UNKNOWN,
                (self.now() - start).ms(),
                censored,
            );
        }
        if world.observer.is_some() {
            (from_tick.min(latest)..=latest).for_each(|tick| {
                world.emit(Event::Tick { tick: display.time_of(tick), missed: tick < latest })
            });
        }
        let missed = self.count_dropped(from_tick);
        if missed > 0 {
            let site = self.info(key).map_or(self.running_site(), |task| task.site);
            let wait = self.now() - display.time_of(from_tick - 1);
            let delay = display.time_of(latest) - display.time_of(latest - missed);
            let case = Case { times: missed as u64, delay, ..Case::of(wait) };
            world.count_case(Concern::DroppedFrames, site, case, || (Some(key.id()), String::new()));
        }
    }

    pub(super) fn wind_up_frames(&self) {
        if self.world().was_cut_short() && self.is_visible() {
            self.count_frame(true);
        }
        if let Some(dropped) = self.with_frames(|frames| frames.dropped) {
            self.world().take_sample(Metric::FramesDropped, None, SiteId::UNKNOWN, dropped as f64, false);
        }
    }

    /// A hidden page gets no frames; when it is shown, the wanted one comes and has missed nothing.
    pub(super) fn frames_follow_visibility(&self) {
        let waiting = self.with_frames(|frames| {
            let wanted = frames.wanted.as_mut().filter(|wanted| !wanted.is_queued && !frames.in_frame)?;
            (wanted.from_tick, frames.last_start) = (frames.display.latest_tick(self.now()) + 1, None);
            Some(wanted.signal.take())
        });
        if let Some(signal) = waiting {
            self.world().cancel(signal);
            self.signal_frame();
        }
    }

    pub(super) fn frame_is_expected(&self) -> bool {
        self.is_visible() && self.with_frames(|frames| frames.wanted.is_some())
    }

    pub(super) fn queued_frame(&self) -> Option<TaskKey> {
        self.with_frames(|frames| frames.wanted.filter(|wanted| wanted.is_queued).map(|wanted| wanted.key))
    }

    fn frame_priority(&self) -> Priority {
        self.with_frames(|frames| frames.promotion)
            .unwrap_or(Priority::BestEffort)
            .min(self.settings.rendering_priority)
    }

    /// Once a task ends long after the last frame, frames are promoted, even if none is wanted yet
    /// (main_thread_scheduler_impl.cc).
    pub(super) fn promote_starved_frames(&self) {
        let settings = self.settings;
        if self.with_frames(|frames| {
            frames.promotion.is_none() && self.now() - frames.last_end >= settings.frame_starvation
        }) {
            self.promote_frames(settings.starved_frame_priority);
        }
    }

    /// Tasks that block rendering outrank even a starved frame, but only for so long.
    pub(super) fn promote_blocked_frames(&self, duration: Time) {
        self.with_frames(|frames| frames.blocked += duration);
        if self.with_frames(|frames| frames.blocked) >= self.settings.blocking_starvation {
            self.promote_frames(self.settings.render_blocking_priority);
        }
    }

    pub(super) fn promote_frames(&self, priority: Priority) {
        let from = self.frame_priority();
        let wanted = self.with_frames(|frames| {
            frames.promotion = Some(frames.promotion.map_or(priority, |earlier| earlier.min(priority)));
            frames.wanted
        });
        let to = self.frame_priority();
        if let Some(Wanted { key, is_queued, .. }) = wanted.filter(|_| to != from) {
            self.update(key, |task| task.priority = to);
            if is_queued {
                self.state.borrow_mut().selector.move_tasks(from, to, &[key]);
            }
        }
    }
}
